/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-libraries.h"

#include "plateau-order.h"

#define DEBUG_ID_DIGITS 32

guint32
plateau_firefox_read_debug_id (PlateauBuilder *builder, PlateauJson *json)
{
  char digits[DEBUG_ID_DIGITS + 1] = "";
  gsize length = 0;

  for (const char *p = plateau_json_read_string (json, NULL);
       *p != '\0' && length < DEBUG_ID_DIGITS; p++)
    if (g_ascii_isxdigit (*p))
      digits[length++] = g_ascii_tolower (*p);
  if (length < DEBUG_ID_DIGITS || strspn (digits, "0") == length)
    return 0;
  return plateau_builder_string (builder, digits, (gssize)length);
}

static FirefoxLibrary
read_library (PlateauBuilder *builder, PlateauJson *json)
{
  FirefoxLibrary library = { 0 };
  guint32 name = 0;

  PLATEAU_JSON_FOR_KEYS (json, key)
    if (g_str_equal (key, "path"))
      library.path = plateau_json_read_interned (json, builder);
    else if (g_str_equal (key, "name"))
      name = plateau_json_read_interned (json, builder);
    else if (g_str_equal (key, "debugName") || g_str_equal (key, "pdbName"))
      library.debug_name = plateau_json_read_interned (json, builder);
    else if (g_str_equal (key, "breakpadId") && plateau_json_peek (json) == PLATEAU_JSON_STRING)
      library.debug_id = plateau_firefox_read_debug_id (builder, json);
    else if (g_str_equal (key, "codeId") && plateau_json_peek (json) == PLATEAU_JSON_STRING)
      library.build_id = plateau_json_read_interned (json, builder);
    else if (g_str_equal (key, "offset") && plateau_json_peek (json) == PLATEAU_JSON_NUMBER)
      library.bias = plateau_json_read_double (json, 0);
    else if (g_str_equal (key, "start") && plateau_json_peek (json) == PLATEAU_JSON_NUMBER)
      library.start = plateau_json_read_double (json, 0);
    else if (g_str_equal (key, "end") && plateau_json_peek (json) == PLATEAU_JSON_NUMBER)
      library.end = plateau_json_read_double (json, 0);

  library.bias -= library.start;
  if (library.path == 0)
    library.path = name != 0 ? name : library.debug_name;
  return library;
}

static gboolean
starts_lower (gconstpointer a, gconstpointer b)
{
  return ((const FirefoxLibrary *)a)->start < ((const FirefoxLibrary *)b)->start;
}

/* An address in two libraries goes to the one that starts lower. */
static void
map_libraries (FirefoxLibraries *libraries)
{
  PlateauColumn *column = &libraries->mappings;
  FirefoxLibrary *mappings;
  gsize n_kept = 0;

  column->len = 0;
  plateau_column_append (column, libraries->list.data, libraries->list.len);
  mappings = column->data;
  plateau_order_sort (mappings, column->len, sizeof *mappings, starts_lower, column->budget);
  for (gsize i = 0; i < column->len; i++)
    {
      if (n_kept > 0)
        mappings[i].start = MAX (mappings[i].start, mappings[n_kept - 1].end);
      if (mappings[i].start < mappings[i].end)
        mappings[n_kept++] = mappings[i];
    }
  column->len = n_kept;
}

void
plateau_firefox_read_libraries (PlateauBuilder *builder,
                                PlateauJson *json,
                                FirefoxLibraries *libraries)
{
  g_autoptr (PlateauJson) embedded = NULL;
  PlateauJson *list = json;

  if (plateau_json_peek (json) == PLATEAU_JSON_STRING)
    {
      gsize length = 0;
      const char *text = plateau_json_read_string (json, &length);

      list = embedded = plateau_json_new_for_text (text, length);
    }

  PLATEAU_JSON_FOR_ELEMENTS (list)
    plateau_column_push (&libraries->list, FirefoxLibrary, read_library (builder, list));

  if (embedded != NULL && plateau_json_failed (embedded))
    plateau_json_fail (json, _ ("The list of libraries is not valid"));
  libraries->is_whole = !plateau_json_failed (json);
  if (!libraries->is_whole)
    libraries->list.len = 0;
  map_libraries (libraries);
}

static int
compare_address (gconstpointer key, gconstpointer item)
{
  double address = *(const double *)key;
  const FirefoxLibrary *mapping = item;

  return (address >= mapping->end) - (address < mapping->start);
}

PlateauMapping
plateau_firefox_find_mapping (const FirefoxLibraries *libraries, double address)
{
  const PlateauColumn *mappings = &libraries->mappings;
  const FirefoxLibrary *found = NULL;

  if (mappings->len > 0)
    found = bsearch (&address, mappings->data, mappings->len, sizeof *found, compare_address);
  if (found == NULL)
    return (PlateauMapping){ 0 };

  /* A JSON number is exact only up to 2^53, which is short of a kernel's addresses. */
  if (!(fabs (found->bias) < 0x1p53))
    return (PlateauMapping){ found->path, found->build_id, PLATEAU_ADDRESS_PROCESS };
  return (PlateauMapping){ found->path, found->build_id, PLATEAU_ADDRESS_FILE,
                           .bias = (guint64)(gint64)found->bias };
}
