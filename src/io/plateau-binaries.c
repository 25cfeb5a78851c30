/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-binaries.h"

#include "plateau-binary.h"
#include "plateau-elf.h"

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"
/* How many entries under the user's folders are looked at, the nearest first. */
#define MAX_LISTED 100000
#define HEX_DIGITS "0123456789abcdef"
/* perf once padded shorter ids to this many digits. */
#define PADDED_ID_LENGTH 40

struct _PlateauBinaries
{
  const PlateauSymbolFolders *folders;
  GCancellable *cancellable;
  GHashTable *found;  /* PlateauFoundBinary, by build id and path */
  GHashTable *listed; /* the paths under the user's folders, by name; NULL until needed */
};

typedef struct
{
  PlateauFoundBinary *binary;
  const char *build_id;
  char *link;    /* the name that the binary gives for its debug file */
  char *code_id; /* the binary's own build id */
  gboolean has_symbol_table;
} Search;

static void
found_free (gpointer data)
{
  PlateauFoundBinary *binary = data;

  g_free (binary->code);
  g_free (binary->debug);
  g_free (binary->symbols);
  g_clear_pointer (&binary->segments, g_array_unref);
  g_free (binary);
}

PlateauBinaries *
plateau_binaries_new (const PlateauSymbolFolders *folders, GCancellable *cancellable)
{
  PlateauBinaries self = { folders, cancellable,
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, found_free) };

  return g_memdup2 (&self, sizeof self);
}

void
plateau_binaries_free (PlateauBinaries *self)
{
  g_hash_table_unref (self->found);
  g_clear_pointer (&self->listed, g_hash_table_unref);
  g_free (self);
}

static gboolean
is_same_build (const char *recorded, const char *own)
{
  gsize length = strlen (own);

  return g_str_equal (recorded, own)
         || (length > 0 && strlen (recorded) == PADDED_ID_LENGTH && g_str_has_prefix (recorded, own)
             && recorded[length + strspn (recorded + length, "0")] == '\0');
}

static gboolean
is_complete (const Search *search)
{
  return search->binary->code != NULL && search->binary->debug != NULL;
}

static void
take (Search *search, const char *path, PlateauElfFacts *facts)
{
  PlateauFoundBinary *binary = search->binary;

  binary->finding = PLATEAU_FOUND_IT;
  /* A debug file keeps the segments' addresses, but not their places in the file. */
  if (binary->code == NULL)
    {
      g_clear_pointer (&binary->segments, g_array_unref);
      binary->segments = g_array_ref (facts->segments);
      binary->is_fixed = facts->is_fixed;
    }
  if (binary->code == NULL && facts->has_code)
    {
      binary->code = g_strdup (path);
      search->link = g_steal_pointer (&facts->debug_link);
      search->code_id = g_steal_pointer (&facts->build_id);
    }
  if (binary->debug == NULL && facts->has_dwarf)
    binary->debug = g_strdup (path);
  if (!search->has_symbol_table && (facts->has_symbol_table || facts->has_code))
    {
      g_free (binary->symbols);
      binary->symbols = g_strdup (path);
      search->has_symbol_table = facts->has_symbol_table;
    }
}

/* Takes @owned_path. */
static void
try_file (Search *search, char *owned_path)
{
  g_autofree char *path = owned_path;
  g_auto (PlateauElfFacts) facts = { NULL };
  PlateauFoundBinary *binary = search->binary;

  if (is_complete (search) || !plateau_elf_read_facts (path, &facts))
    return;

  if (facts.build_id != NULL && *search->build_id != '\0'
      && !is_same_build (search->build_id, facts.build_id))
    {
      binary->finding = MAX (binary->finding, PLATEAU_FOUND_OTHER_BUILD);
      binary->other_has_lines |= facts.has_dwarf;
    }
  else if (facts.is_damaged)
    binary->finding = MAX (binary->finding, PLATEAU_FOUND_DAMAGED);
  else
    take (search, path, &facts);
}

static void
list_folder (PlateauBinaries *self, const char *folder, GQueue *waiting, guint *n_listed)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL && ++*n_listed < MAX_LISTED)
    {
      char *path = g_build_filename (folder, name, NULL);
      GPtrArray *paths = g_hash_table_lookup (self->listed, name);

      if (paths == NULL)
        g_hash_table_insert (self->listed, g_strdup (name),
                             paths = g_ptr_array_new_with_free_func (g_free));
      g_ptr_array_add (paths, path);
      if (*name != '.' && g_file_test (path, G_FILE_TEST_IS_DIR)
          && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_queue_push_tail (waiting, path);
    }
}

static const GPtrArray *
find_under_folders (PlateauBinaries *self, const char *name)
{
  GQueue waiting = G_QUEUE_INIT;
  guint n_listed = 0;

  if (self->listed == NULL)
    {
      self->listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                            (GDestroyNotify)g_ptr_array_unref);
      for (const char *const *folder = self->folders->named; *folder != NULL; folder++)
        g_queue_push_tail (&waiting, (gpointer)*folder);
      while (waiting.length > 0 && n_listed < MAX_LISTED
             && !g_cancellable_is_cancelled (self->cancellable))
        list_folder (self, g_queue_pop_head (&waiting), &waiting, &n_listed);
      g_queue_clear (&waiting);
    }
  return g_hash_table_lookup (self->listed, name);
}

/* @folder is where the profile says that the binary was. */
static void
try_name (PlateauBinaries *self, Search *search, const char *folder, const char *name)
{
  const GPtrArray *paths;

  if (g_path_is_absolute (folder))
    {
      try_file (search, g_build_filename (folder, name, NULL));
      try_file (search, g_build_filename (folder, ".debug", name, NULL));
      try_file (search, g_build_filename (SYSTEM_DEBUG_FOLDER, folder, name, NULL));
    }
  if (self->folders->beside != NULL)
    try_file (search, g_build_filename (self->folders->beside, name, NULL));
  for (const char *const *named = self->folders->named; *named != NULL; named++)
    try_file (search, g_build_filename (*named, folder, name, NULL));

  paths = is_complete (search) ? NULL : find_under_folders (self, name);
  for (guint i = 0; paths != NULL && i < paths->len; i++)
    try_file (search, g_strdup (paths->pdata[i]));
}

/* The layouts of perf's cache, old and new, and of debug packages. */
static void
try_build_id (Search *search, const char *folder)
{
  static const char *const endings[] = { "/elf", "/debug", "", ".debug" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    try_file (search, g_strdup_printf ("%s/.build-id/%.2s/%s%s", folder, search->build_id,
                                       search->build_id + 2, endings[i]));
}

static void
search_by_id (PlateauBinaries *self, Search *search, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *debug_name = g_strconcat (plateau_binary_get_name (path), ".debug", NULL);
  g_autofree char *cache = g_build_filename (g_get_home_dir (), ".debug", NULL);

  try_name (self, search, folder, plateau_binary_get_name (path));
  try_build_id (search, cache);
  try_build_id (search, SYSTEM_DEBUG_FOLDER);
  for (const char *const *named = self->folders->named; *named != NULL; named++)
    try_build_id (search, *named);
  try_name (self, search, folder, debug_name);
  if (search->link != NULL)
    try_name (self, search, folder, plateau_binary_get_name (search->link));
}

/* The user vouches for one file. Its own build id then leads to its debug file. */
static void
search_without_id (PlateauBinaries *self, Search *search, const char *path)
{
  for (const char *const *named = self->folders->named; *named != NULL; named++)
    {
      if (search->binary->finding != PLATEAU_FOUND_IT)
        try_file (search, g_build_filename (*named, path, NULL));
      if (search->binary->finding != PLATEAU_FOUND_IT)
        try_file (search, g_build_filename (*named, plateau_binary_get_name (path), NULL));
    }
  if (search->code_id != NULL && strlen (search->code_id) > 2)
    {
      search->build_id = search->code_id;
      search_by_id (self, search, path);
    }
}

const PlateauFoundBinary *
plateau_binaries_find (PlateauBinaries *self, const char *path, const char *build_id)
{
  g_autofree char *id = g_ascii_strdown (build_id, -1);
  g_autofree char *key = g_strconcat (id, "\n", path, NULL);
  Search search = { g_hash_table_lookup (self->found, key), id };

  if (search.binary != NULL)
    return search.binary;

  search.binary = g_new0 (PlateauFoundBinary, 1);
  g_hash_table_insert (self->found, g_steal_pointer (&key), search.binary);
  if (plateau_binary_classify (path) != PLATEAU_BINARY_FILE)
    return search.binary;

  if (*id == '\0')
    search_without_id (self, &search, path);
  else if (strlen (id) > 2 && id[strspn (id, HEX_DIGITS)] == '\0')
    search_by_id (self, &search, path);
  g_free (search.link);
  g_free (search.code_id);
  return search.binary;
}

gboolean
plateau_found_binary_locate (const PlateauFoundBinary *binary,
                             const PlateauMapping *mapping,
                             guint64 address,
                             guint64 *elf_address)
{
  gboolean in_file = mapping->base == PLATEAU_ADDRESS_FILE;

  if (binary->segments == NULL || binary->segments->len == 0 || (in_file && binary->code == NULL)
      || (mapping->base == PLATEAU_ADDRESS_PROCESS && !binary->is_fixed))
    return FALSE;

  address += mapping->bias;
  if (mapping->base == PLATEAU_ADDRESS_IMAGE)
    address += g_array_index (binary->segments, PlateauElfSegment, 0).address;

  for (guint i = 0; i < binary->segments->len; i++)
    {
      const PlateauElfSegment *segment = &g_array_index (binary->segments, PlateauElfSegment, i);
      guint64 within = address - (in_file ? segment->offset : segment->address);

      /* A return address may be just past the end. */
      if (segment->is_code && within <= segment->size)
        {
          *elf_address = segment->address + within;
          return TRUE;
        }
    }
  return FALSE;
}
