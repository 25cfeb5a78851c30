/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-memory.h"

#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define MEGABYTE 1000000
#define KIB ((guint64)1 << 10)
#define MIB ((guint64)1 << 20)
#define UNLIMITED (G_MAXSIZE / 4)

/* Where a version of control groups keeps its figures. */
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

/* The rest of the first line of a file that starts with @key, or with @anywhere that contains it.
 * NULL if there is none. */
static char *
read_value (const char *folder, const char *name, const char *key, gboolean anywhere)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;

  if (g_file_get_contents (path, &text, NULL, NULL))
    for (const char *at = strstr (text, key); at != NULL; at = strstr (at + 1, key))
      if (anywhere || at == text || at[-1] == '\n')
        return g_strndup (at + strlen (key), strcspn (at + strlen (key), "\n"));
  return NULL;
}

static guint64
read_number (const char *folder, const char *name, const char *key)
{
  g_autofree char *value = read_value (folder, name, key, FALSE);

  return value != NULL ? g_ascii_strtoull (value, NULL, 10) : 0;
}

/* Lowers @room to what @limit leaves. A @limit of 0 is none. */
static void
apply_limit (guint64 *room, guint64 limit, guint64 used)
{
  guint64 reserve = MIN (24 * MIB + limit / 16, 512 * MIB);

  if (limit != 0)
    *room = MIN (*room, limit - MIN (limit, used + reserve));
}

/* The limits of all groups above apply too. In a container only the top one may be mounted. */
static void
apply_groups (guint64 *room, const Hierarchy *hierarchy, const char *root)
{
  g_autofree char *path = read_value (root, "proc/self/cgroup", hierarchy->entry, TRUE);

  for (char *end = path != NULL ? path + strlen (path) : NULL; end != NULL;
       end = strrchr (path, '/'))
    {
      g_autofree char *folder = NULL;
      guint64 limit;
      guint64 used;
      guint64 cached;

      *end = '\0';
      folder = g_build_filename (root, hierarchy->mount, path, NULL);
      limit = read_number (folder, hierarchy->limit, "");
      if (limit == 0 || limit >= UNLIMITED)
        continue;
      used = read_number (folder, hierarchy->usage, "");
      cached = read_number (folder, "memory.stat", hierarchy->caches[0])
               + read_number (folder, "memory.stat", hierarchy->caches[1]);
      apply_limit (room, limit, used - MIN (cached, used));
    }
}

static guint64
get_rlimit (int resource)
{
  struct rlimit limit;

  return getrlimit (resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
}

gsize
plateau_memory_get_room (const char *root)
{
  const char *setting = g_getenv ("PLATEAU_MEMORY_LIMIT");
  guint64 room = UNLIMITED;

  if (setting != NULL
      && g_ascii_string_to_unsigned (setting, 10, 1, UNLIMITED / MEGABYTE, &room, NULL))
    {
      room *= MEGABYTE;
#ifdef __GLIBC__
      struct mallinfo2 heap = mallinfo2 ();

      room -= MIN (room, heap.uordblks + heap.hblkhd);
#endif
    }
  else
    {
      guint64 total = read_number (root, "proc/meminfo", "MemTotal:") * KIB;
      guint64 available = read_number (root, "proc/meminfo", "MemAvailable:") * KIB;
      guint64 swap = read_number (root, "proc/meminfo", "SwapFree:") * KIB;

      room = UNLIMITED;
      apply_limit (&room, total + swap / 2, total - MIN (available, total));
    }

  for (gsize i = 0; i < G_N_ELEMENTS (hierarchies); i++)
    apply_groups (&room, &hierarchies[i], root);
  apply_limit (&room, get_rlimit (RLIMIT_AS),
               read_number (root, "proc/self/status", "VmSize:") * KIB);
  apply_limit (&room, get_rlimit (RLIMIT_DATA),
               read_number (root, "proc/self/status", "VmData:") * KIB);
  return room;
}

void
plateau_memory_init (void)
{
#ifdef __GLIBC__
  if (get_rlimit (RLIMIT_AS) != 0)
    mallopt (M_ARENA_MAX, 1);
#endif
}
