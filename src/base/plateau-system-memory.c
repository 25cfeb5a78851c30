/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-system-memory.h"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define KIB ((guint64)1 << 10)
#define MIB ((guint64)1 << 20)
/* Version 1 writes "no limit" as a number near 2^63. */
#define NO_LIMIT ((guint64)1 << 62)

/* Where one version of control groups keeps its figures. */
typedef struct
{
  const char *entry; /* in /proc/self/cgroup, before the group's path */
  const char *mount;
  const char *limit;
  const char *usage;
  const char *caches[2]; /* in memory.stat */
} Hierarchy;

static const Hierarchy hierarchies[] = {
  { "0::", "sys/fs/cgroup", "memory.max", "memory.current", { "active_file ", "inactive_file " } },
  { ":memory:",
    "sys/fs/cgroup/memory",
    "memory.limit_in_bytes",
    "memory.usage_in_bytes",
    { "total_active_file ", "total_inactive_file " } },
};

/* Empty if it cannot be read. */
static char *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *text;

  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

/* The number on the first line that starts with @key, else 0. */
static guint64
find_number (const char *text, const char *key)
{
  for (const char *line = text; line != NULL; line = strchr (line, '\n'))
    {
      line += *line == '\n';
      if (g_str_has_prefix (line, key))
        return g_ascii_strtoull (line + strlen (key), NULL, 10);
    }
  return 0;
}

static guint64
read_number (const char *folder, const char *name)
{
  g_autofree char *text = read_file (folder, name);

  return g_ascii_strtoull (text, NULL, 10);
}

static guint64
get_room (guint64 limit, guint64 used)
{
  guint64 reserve = MIN (24 * MIB + limit / 16, 512 * MIB);

  return limit - MIN (limit, used + reserve);
}

guint64
plateau_system_get_machine_room (const char *root)
{
  g_autofree char *info = read_file (root, "proc/meminfo");
  guint64 total = find_number (info, "MemTotal:") * KIB;
  guint64 available = find_number (info, "MemAvailable:") * KIB;
  long pages = sysconf (_SC_PHYS_PAGES);

  if (strstr (info, "MemAvailable:") != NULL)
    return get_room (total + find_number (info, "SwapFree:") * KIB / 2,
                     total - MIN (available, total));
  return pages > 0 ? (guint64)pages / 4 * 3 * (guint64)sysconf (_SC_PAGESIZE) : G_MAXUINT64;
}

static guint64
measure_group (const Hierarchy *hierarchy, const char *folder)
{
  guint64 limit = read_number (folder, hierarchy->limit);
  g_autofree char *stat = NULL;
  guint64 used;

  if (limit == 0 || limit >= NO_LIMIT)
    return G_MAXUINT64;

  used = read_number (folder, hierarchy->usage);
  stat = read_file (folder, "memory.stat");
  for (gsize i = 0; i < G_N_ELEMENTS (hierarchy->caches); i++)
    {
      guint64 cached = find_number (stat, hierarchy->caches[i]);

      used -= MIN (cached, used);
    }
  return get_room (limit, used);
}

/* In a container the path may not exist, and the limit is then at the top. */
static guint64
measure_hierarchy (const Hierarchy *hierarchy, const char *root, const char *groups)
{
  const char *entry = strstr (groups, hierarchy->entry);
  g_autofree char *path = NULL;
  guint64 least = G_MAXUINT64;

  if (entry == NULL)
    return least;

  entry += strlen (hierarchy->entry);
  path = g_strndup (entry, strcspn (entry, "\n"));
  for (char *end = path + strlen (path); end != NULL; end = strrchr (path, '/'))
    {
      g_autofree char *folder = NULL;
      guint64 room;

      *end = '\0';
      folder = g_build_filename (root, hierarchy->mount, path, NULL);
      room = measure_group (hierarchy, folder);
      least = MIN (least, room);
    }
  return least;
}

guint64
plateau_system_get_group_room (const char *root)
{
  g_autofree char *groups = read_file (root, "proc/self/cgroup");
  guint64 unified = measure_hierarchy (&hierarchies[0], root, groups);
  guint64 legacy = measure_hierarchy (&hierarchies[1], root, groups);

  return MIN (unified, legacy);
}

static guint64
measure_resource (int resource, const char *key)
{
  g_autofree char *status = NULL;
  struct rlimit limit;

  if (getrlimit (resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return G_MAXUINT64;

#ifdef __GLIBC__
  /* A new thread's own heap would take 64 MB of addresses that may be claimed already. */
  if (resource == RLIMIT_AS)
    mallopt (M_ARENA_MAX, 1);
#endif
  status = read_file ("/proc/self", "status");
  return get_room (limit.rlim_cur, find_number (status, key) * KIB);
}

guint64
plateau_system_get_process_room (void)
{
  guint64 addresses = measure_resource (RLIMIT_AS, "VmSize:");
  guint64 data = measure_resource (RLIMIT_DATA, "VmData:");

  return MIN (addresses, data);
}
