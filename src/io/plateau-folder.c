/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folder.h"

#include "plateau-perf-cut.h"

#define DIGITS "0123456789"
#define SIDECAR_SUFFIX ".syms.json"
#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,standard::is-symlink,id::file,time::modified,"     \
  "time::modified-usec"

static const char *const temporary_names[] = {
  ".*",     "*~",    "#*#",    "*.bak",  "*.crdownload", "*.lock", "*.old",
  "*.orig", "*.swp", "*.part", "*.temp", "*.partial",    "*.tmp",  NULL,
};

/* Prose can pass for folded stacks, so these are not left to their content. */
static const char *const other_names[] = {
  "readme", "readme.txt", "license", "license.txt", "copying", "makefile", "notes",     "notes.txt",
  "*.md",   "*.rst",      "*.sh",    "*.png",       "*.jpg",   "*.pdf",    "thumbs.db", NULL,
};

static const char *const profile_names[] = {
  "*.pb",           "*.pprof",
  "*.prof",         "*.profile",
  "*.cpuprofile",   "*.heapprofile",
  "*.folded",       "*.collapsed",
  "*.dump",         "*.speedscope.json",
  "*.gz",           "perf.data*",
  "*.callgrind",    "*.zst",
  "callgrind.out*", NULL,
};

static gboolean
matches (const char *name, const char *const *patterns)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *lower = g_ascii_strdown (valid, -1);

  for (; *patterns != NULL; patterns++)
    if (g_pattern_match_simple (*patterns, lower))
      return TRUE;
  return FALSE;
}

static PlateauSkip
judge_name (const char *name)
{
  if (matches (name, temporary_names))
    return PLATEAU_SKIP_HIDDEN;
  if (g_str_has_suffix (name, SIDECAR_SUFFIX))
    return PLATEAU_SKIP_SIDECAR;
  return matches (name, other_names) ? PLATEAU_SKIP_OTHER : PLATEAU_SKIP_NONE;
}

gboolean
plateau_folder_takes_name (const char *name)
{
  return judge_name (name) == PLATEAU_SKIP_NONE;
}

gboolean
plateau_folder_is_profile_name (const char *name)
{
  return matches (name, profile_names);
}

/* A link that leads nowhere is listed, so that reading it fails. A pipe would block. */
static PlateauSkip
judge (GFileInfo *info)
{
  PlateauSkip skip = judge_name (g_file_info_get_name (info));

  if (skip != PLATEAU_SKIP_HIDDEN && g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    return PLATEAU_SKIP_FOLDER;
  if (skip == PLATEAU_SKIP_NONE && g_file_info_get_file_type (info) == G_FILE_TYPE_SPECIAL)
    return PLATEAU_SKIP_OTHER;
  return skip;
}

static int
compare_naturally (const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0')
    {
      gsize length = 1;
      int order = (guchar)g_ascii_tolower (*a) - (guchar)g_ascii_tolower (*b);

      if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))
        {
          a += strspn (a, "0");
          b += strspn (b, "0");
          length = strspn (a, DIGITS);
          order = (int)length - (int)strspn (b, DIGITS);
          if (order == 0)
            order = strncmp (a, b, length);
        }
      if (order != 0)
        return order;
      a += length;
      b += length;
    }
  return (guchar)*a - (guchar)*b;
}

static int
compare_infos (gconstpointer first, gconstpointer second)
{
  const char *a = g_file_info_get_name (*(GFileInfo *const *)first);
  const char *b = g_file_info_get_name (*(GFileInfo *const *)second);
  int order = compare_naturally (a, b);

  return order != 0 ? order : strcmp (a, b);
}

static GPtrArray *
read_infos (GFile *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) infos = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, error);
  GFileInfo *info;

  while (children != NULL && g_file_enumerator_iterate (children, &info, NULL, cancellable, error))
    {
      if (info == NULL)
        {
          g_ptr_array_sort (infos, compare_infos);
          return g_steal_pointer (&infos);
        }

      /* Without the right to search the folder, only names can be had. */
      if (!g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_STANDARD_TYPE))
        g_file_info_set_file_type (info, G_FILE_TYPE_UNKNOWN);
      g_ptr_array_add (infos, g_object_ref (info));
    }
  return NULL;
}

static void
clear_entry (gpointer data)
{
  PlateauFolderEntry *entry = data;

  g_object_unref (entry->file);
  g_free (entry->name);
}

static GArray *
new_entries (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (PlateauFolderEntry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

static void
add_entry (GArray *entries, GFile *folder, GFileInfo *info, PlateauSkip skip)
{
  guint64 seconds = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
  PlateauFolderEntry entry = {
    .file = g_file_get_child (folder, g_file_info_get_name (info)),
    .name = g_strdup (g_file_info_get_name (info)),
    .modified =
        (gint64)(seconds * G_USEC_PER_SEC
                 + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC)),
    .size = (goffset)g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
    .skip = skip,
  };

  g_array_append_val (entries, entry);
}

/* A folder that “perf record --threads” wrote is one profile, for which its index stands. */
static gboolean
add_perf_index (GArray *entries, GFile *folder, GCancellable *cancellable)
{
  g_autoptr (GFile) index = g_file_get_child (folder, PLATEAU_PERF_INDEX_NAME);
  const char *path = g_file_peek_path (index);
  g_autoptr (GFileInfo) info = NULL;

  if (path != NULL && plateau_perf_is_index (path))
    info = g_file_query_info (index, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  if (info != NULL)
    add_entry (entries, folder, info, PLATEAU_SKIP_NONE);
  return info != NULL;
}

/* The same for a link and its target. Empty if unknown. */
static const char *
get_id (GFileInfo *info)
{
  const char *id = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE);

  return id != NULL ? id : "";
}

static gboolean
is_link (GFileInfo *info)
{
  return g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK);
}

GArray *
plateau_folder_list (GFile *folder, GArray **skipped, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) infos = read_infos (folder, cancellable, error);
  g_autoptr (GHashTable) targets = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *entries;

  if (infos == NULL)
    return NULL;

  for (guint i = 0; i < infos->len; i++)
    if (!is_link (infos->pdata[i]) && *get_id (infos->pdata[i]) != '\0'
        && judge (infos->pdata[i]) == PLATEAU_SKIP_NONE)
      g_hash_table_add (targets, (gpointer)get_id (infos->pdata[i]));

  entries = new_entries ();
  if (skipped != NULL)
    *skipped = new_entries ();
  if (add_perf_index (entries, folder, cancellable))
    return entries;

  for (guint i = 0; i < infos->len; i++)
    {
      GFileInfo *info = infos->pdata[i];
      PlateauSkip skip = judge (info);

      if (skip == PLATEAU_SKIP_FOLDER && !is_link (info))
        {
          g_autoptr (GFile) child = g_file_get_child (folder, g_file_info_get_name (info));

          if (add_perf_index (entries, child, cancellable))
            continue;
        }
      if (skip == PLATEAU_SKIP_NONE && is_link (info)
          && g_hash_table_contains (targets, get_id (info)))
        skip = PLATEAU_SKIP_LINK;
      if (skip == PLATEAU_SKIP_NONE)
        add_entry (entries, folder, info, skip);
      else if (skipped != NULL)
        add_entry (*skipped, folder, info, skip);
    }
  return entries;
}
