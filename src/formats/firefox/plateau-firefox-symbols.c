/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-symbols.h"
#include "plateau-firefox-libraries.h"

#define SUFFIX ".syms.json"

/* Rows of the string table. */
typedef struct
{
  guint32 name;
  guint32 file;
} Symbol;

typedef struct
{
  guint32 debug_name; /* string */
  guint32 debug_id;   /* string */
  gsize first_symbol;
  gsize n_symbols;
} Library;

struct _FirefoxSymbols
{
  PlateauBuilder *builder;
  GFile *profile; /* NULL once the search for its sidecar is over */
  PlateauColumn strings;
  PlateauColumn symbols;
  PlateauMap addresses; /* by library and address: a symbol, counted from the library's first */
  PlateauColumn libraries;
};

FirefoxSymbols *
plateau_firefox_symbols_new (PlateauPool *pool, GFile *profile)
{
  FirefoxSymbols *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (FirefoxSymbols){ pool->builder, profile };
  plateau_pool_column (pool, &self->strings, guint32);
  plateau_pool_column (pool, &self->symbols, Symbol);
  plateau_pool_column (pool, &self->libraries, Library);
  plateau_pool_map (pool, &self->addresses);
  return self;
}

static guint32
read_index (PlateauJson *json)
{
  return firefox_to_index (plateau_json_read_double (json, -1));
}

/* The last frame is the symbol's own function. The inlined ones before it, and all lines, hold for
 * just one of the symbol's addresses. */
static guint32
read_outer_file (PlateauJson *json)
{
  guint32 file = PLATEAU_NONE;

  PLATEAU_JSON_FOR_ELEMENTS (json)
    {
      file = PLATEAU_NONE;
      PLATEAU_JSON_FOR_KEYS (json, key)
        if (g_str_equal (key, "file"))
          file = read_index (json);
    }
  return file;
}

static void
read_symbol (FirefoxSymbols *self, PlateauJson *json)
{
  Symbol symbol = { PLATEAU_NONE, PLATEAU_NONE };

  PLATEAU_JSON_FOR_KEYS (json, key)
    if (g_str_equal (key, "symbol"))
      symbol.name = read_index (json);
    else if (g_str_equal (key, "frames"))
      symbol.file = read_outer_file (json);
  plateau_column_append (&self->symbols, &symbol, 1);
}

/* Of the library that is being read. */
static void
read_address (FirefoxSymbols *self, PlateauJson *json)
{
  g_auto (PlateauColumn) pair = PLATEAU_COLUMN (double, self->symbols.budget);

  plateau_json_read_doubles (json, &pair);
  if (pair.len > 0)
    plateau_map_set (
        &self->addresses,
        PLATEAU_PAIR (self->libraries.len, firefox_to_index (plateau_column_at (&pair, double, 0))),
        pair.len > 1
            ? MIN (firefox_to_index (plateau_column_at (&pair, double, 1)), FIREFOX_BAD_INDEX)
            : FIREFOX_BAD_INDEX);
}

static void
read_library (FirefoxSymbols *self, PlateauJson *json)
{
  Library library = { .first_symbol = self->symbols.len };
  gsize n_addresses = self->addresses.len;

  PLATEAU_JSON_FOR_KEYS (json, key)
    if (g_str_equal (key, "debug_name"))
      library.debug_name = plateau_json_read_interned (json, self->builder);
    else if (g_str_equal (key, "debug_id"))
      library.debug_id = plateau_firefox_read_debug_id (self->builder, json);
    else if (g_str_equal (key, "symbol_table"))
      PLATEAU_JSON_FOR_ELEMENTS (json)
        read_symbol (self, json);
    else if (g_str_equal (key, "known_addresses"))
      PLATEAU_JSON_FOR_ELEMENTS (json)
        read_address (self, json);

  library.n_symbols = self->symbols.len - library.first_symbol;
  if (self->addresses.len > n_addresses)
    plateau_column_append (&self->libraries, &library, 1);
}

static gboolean
read_file (FirefoxSymbols *self, GFile *file, GError **error)
{
  g_autoptr (PlateauInput) input = plateau_input_new_for_file (file, NULL, error);
  g_autoptr (PlateauJson) json = NULL;
  gboolean has_strings = FALSE;

  if (input == NULL)
    return FALSE;

  plateau_input_set_budget (input, plateau_builder_get_budget (self->builder));
  json = plateau_json_new (input);
  PLATEAU_JSON_FOR_KEYS (json, key)
    if (g_str_equal (key, "string_table"))
      {
        has_strings = TRUE;
        PLATEAU_JSON_FOR_ELEMENTS (json)
          plateau_column_push (&self->strings, guint32,
                               plateau_json_read_interned (json, self->builder));
      }
    else if (g_str_equal (key, "data"))
      PLATEAU_JSON_FOR_ELEMENTS (json)
        read_library (self, json);

  if (!has_strings && !plateau_json_failed (json))
    plateau_json_fail (json, _ ("There is no “string_table”"));
  return plateau_input_check (input, error) && plateau_json_finish (json, error);
}

/* The sidecar must be a regular file, since opening a pipe would block. */
static GFile *
find_regular_file (GFile *folder, const char *stem)
{
  g_autofree char *name = g_strconcat (stem, SUFFIX, NULL);
  g_autoptr (GFile) file = g_file_get_child (folder, name);

  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return NULL;
  return g_steal_pointer (&file);
}

/* samply replaces the last extension, which is gone if the profile was unpacked since. */
static GFile *
find_sidecar (GFile *profile)
{
  g_autoptr (GFile) folder = g_file_get_parent (profile);
  g_autofree char *name = g_file_get_basename (profile);
  g_autofree char *stem = NULL;
  const char *dot;
  GFile *file;

  if (folder == NULL || name == NULL)
    return NULL;

  dot = strrchr (name, '.');
  stem = dot != NULL && dot != name ? g_strndup (name, dot - name) : g_strdup (name);
  file = find_regular_file (folder, stem);
  return file != NULL ? file : find_regular_file (folder, name);
}

static void
load (FirefoxSymbols *self)
{
  g_autoptr (GFile) file = find_sidecar (g_steal_pointer (&self->profile));
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *message = NULL;

  if (file == NULL || read_file (self, file, &error))
    return;

  self->libraries.len = 0;
  name = g_file_get_basename (file);
  shown = g_filename_display_name (name);
  message = g_strdup_printf (_ ("The names in “%s” could not be read: %s"), shown, error->message);
  plateau_builder_warn (self->builder, message, NULL);
}

/* Another build of a library has other functions at the same addresses. */
static const Library *
find_library (const FirefoxSymbols *self, const FirefoxLibrary *wanted)
{
  const Library *libraries = self->libraries.data;
  const Library *unproven = NULL;
  gboolean has_namesake = FALSE;

  for (gsize i = 0; i < self->libraries.len; i++)
    if (libraries[i].debug_name == wanted->debug_name && wanted->debug_name != 0)
      {
        if (libraries[i].debug_id == wanted->debug_id)
          return &libraries[i];
        if (libraries[i].debug_id == 0 || wanted->debug_id == 0)
          unproven = &libraries[i];
        has_namesake = TRUE;
      }

  if (has_namesake && unproven == NULL)
    plateau_builder_warn (self->builder,
                          _ ("A name in the .syms.json file was not used, as it is from another "
                             "build of the library"),
                          NULL);
  return unproven;
}

static guint32
get_string (const FirefoxSymbols *self, guint32 index)
{
  return index < self->strings.len ? plateau_column_at (&self->strings, guint32, index) : 0;
}

void
plateau_firefox_symbols_look_up (FirefoxSymbols *self,
                                 const FirefoxLibrary *library,
                                 guint64 address,
                                 FirefoxLocation *location)
{
  Symbol symbol = { PLATEAU_NONE, PLATEAU_NONE };
  const Library *known;
  guint32 found;

  if (self->profile != NULL)
    load (self);

  known = find_library (self, library);
  found =
      known != NULL && address < FIREFOX_BAD_INDEX ? plateau_map_get (
          &self->addresses, PLATEAU_PAIR (known - (const Library *)self->libraries.data, address))
                                                   : PLATEAU_NONE;
  if (found == PLATEAU_NONE)
    return;

  if (found < known->n_symbols)
    symbol = plateau_column_at (&self->symbols, Symbol, known->first_symbol + found);
  if (get_string (self, symbol.name) == 0)
    {
      plateau_builder_warn (self->builder, _ ("An address in the .syms.json file leads to no name"),
                            NULL);
      return;
    }

  location->name = get_string (self, symbol.name);
  location->file = get_string (self, symbol.file);
}
