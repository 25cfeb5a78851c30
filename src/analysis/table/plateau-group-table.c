/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-tables.h"

static const PlateauGroup *
get_group (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, PlateauGroup, item);
}

static PlateauCell
get_name (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_string (table, get_group (table, item)->name);
}

/* The groups come by name, so the item is what sorts. */
static PlateauCell
get_title (const PlateauTable *table, guint32 item)
{
  guint32 name = get_group (table, item)->name;
  const char *text = name != 0 ? plateau_profile_string (table->profile, name) : _ ("(unknown)");

  return (PlateauCell){ .text = g_strdup (text), .tooltip = g_strdup (text), .value = item };
}

static PlateauCell
get_function (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .index = get_group (table, item)->function };
}

static PlateauCell
get_function_name (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_string (table,
                                 table->profile->functions[get_group (table, item)->function].name);
}

static PlateauCell
get_line (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .integer = get_group (table, item)->line };
}

static PlateauCell
get_line_title (const PlateauTable *table, guint32 item)
{
  const PlateauGroup *group = get_group (table, item);
  g_autofree char *function = plateau_profile_dup_function_cell (table->profile, group->function);
  const char *file = plateau_profile_string (table->profile, group->name);
  PlateauCell cell = { .value = item };

  if (group->line == 0)
    /* Translators: %s is a function. */
    cell.text = g_strdup_printf (_ ("%s (no line)"), function);
  else
    cell.text = g_strdup_printf ("%s:%u", *file != '\0' ? file : function, group->line);
  cell.tooltip = g_strdup_printf ("%s\n%s", function, group->line != 0 ? cell.text : file);
  return cell;
}

/* The total or the @self weight; in a comparison, its change. */
static PlateauCell
get_weight (const PlateauTable *table, guint32 item, gboolean self)
{
  const PlateauTally *total = get_group (table, item)->total;
  const PlateauTally *sides = self ? get_group (table, item)->self : total;

  if (table->result->comparison == NULL)
    return plateau_cell_of_weight (table, sides[PLATEAU_AFTER].value);
  return plateau_cell_of_change (
      table, plateau_delta_new (table->result, sides[PLATEAU_BEFORE], sides[PLATEAU_AFTER]),
      plateau_delta_new (table->result, total[PLATEAU_BEFORE], total[PLATEAU_AFTER]));
}

static PlateauCell
get_self (const PlateauTable *table, guint32 item)
{
  return get_weight (table, item, TRUE);
}

static PlateauCell
get_total (const PlateauTable *table, guint32 item)
{
  return get_weight (table, item, FALSE);
}

/* clang-format off */
#define NAME_COLUMNS(title)                                                                        \
  { title, PLATEAU_CELL_TEXT, get_title, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_WINDOW, "name",          \
    PLATEAU_ASCENDING }

#define LINE_COLUMNS                                                                               \
  { N_ ("Line"), PLATEAU_CELL_TEXT, get_line_title, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_WINDOW,       \
    "name", PLATEAU_ASCENDING },                                                                   \
  { N_ ("Function"), PLATEAU_CELL_FUNCTION, get_function, PLATEAU_SHOW_TEXT }

#define NAME_KEYS                                                                                  \
  { NULL, PLATEAU_CELL_TEXT, get_name, PLATEAU_SHOW_JSON, "name" },                                \
  { NULL, PLATEAU_CELL_TEXT, get_title, PLATEAU_SHOW_JSON, "label" }

#define LINE_KEYS                                                                                  \
  { NULL, PLATEAU_CELL_TEXT, get_line_title, PLATEAU_SHOW_JSON, "name" },                          \
  { NULL, PLATEAU_CELL_TEXT, get_line_title, PLATEAU_SHOW_JSON, "label" },                         \
  { NULL, PLATEAU_CELL_TEXT, get_name, PLATEAU_SHOW_JSON, "file" },                                \
  { NULL, PLATEAU_CELL_NUMBER, get_line, PLATEAU_SHOW_JSON, "line" },                              \
  { NULL, PLATEAU_CELL_TEXT, get_function_name, PLATEAU_SHOW_JSON, "function" }

#define CHANGE_COLUMNS(get, ...) (const PlateauTableColumn[]){                                     \
  { N_ ("Change"), PLATEAU_CELL_CHANGE, get, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_BARE, "change",    \
    PLATEAU_DESCENDING },                                                                          \
  { N_ ("%"), PLATEAU_CELL_RELATIVE, get, PLATEAU_SHOW_WINDOW, "relative", PLATEAU_DESCENDING },   \
  { N_ ("Self"), PLATEAU_CELL_CHANGE, get_self, PLATEAU_SHOW_COPY },                               \
  { N_ ("Total"), PLATEAU_CELL_CHANGE, get_total, PLATEAU_SHOW_COPY },                             \
  __VA_ARGS__,                                                                                     \
  { N_ ("Before"), PLATEAU_CELL_BEFORE, get, PLATEAU_SHOW_HEADING, "before", PLATEAU_DESCENDING }, \
  { N_ ("After"), PLATEAU_CELL_AFTER, get, PLATEAU_SHOW_HEADING, "after", PLATEAU_DESCENDING },    \
  { NULL, PLATEAU_CELL_SIDES, get, PLATEAU_SHOW_BELOW },                                           \
  { NULL },                                                                                        \
}

/* Those of one profile, and of a comparison by self and by total. */
#define ALL_COLUMNS(names, keys) {                                                                 \
  (const PlateauTableColumn[]){                                                                    \
    { N_ ("Self"), PLATEAU_CELL_WEIGHT, get_self, PLATEAU_SHOW_ALL, "self", PLATEAU_DESCENDING },  \
    { N_ ("Total"), PLATEAU_CELL_WEIGHT, get_total, PLATEAU_SHOW_ALL, "total",                     \
      PLATEAU_DESCENDING },                                                                        \
    names, keys, { NULL },                                                                         \
  },                                                                                               \
  CHANGE_COLUMNS (get_self, names),                                                                \
  CHANGE_COLUMNS (get_total, names),                                                               \
}
/* clang-format on */

static const PlateauTableColumn *const columns[][3] = {
  [PLATEAU_BY_PROCESS] = ALL_COLUMNS (NAME_COLUMNS (N_ ("Process")), NAME_KEYS),
  [PLATEAU_BY_THREAD] = ALL_COLUMNS (NAME_COLUMNS (N_ ("Thread")), NAME_KEYS),
  [PLATEAU_BY_MODULE] = ALL_COLUMNS (NAME_COLUMNS (N_ ("Module")), NAME_KEYS),
  [PLATEAU_BY_FILE] = ALL_COLUMNS (NAME_COLUMNS (N_ ("File")), NAME_KEYS),
  [PLATEAU_BY_LINE] = ALL_COLUMNS (LINE_COLUMNS, LINE_KEYS),
};

PlateauTable *
plateau_group_table_new (PlateauResult *result,
                         PlateauGrouping grouping,
                         GArray *groups,
                         guint flags)
{
  guint of_comparison = flags & PLATEAU_FUNCTIONS_BY_TOTAL ? 2 : 1;

  return plateau_table_new (columns[grouping][result->comparison != NULL ? of_comparison : 0],
                            result, groups, NULL);
}
