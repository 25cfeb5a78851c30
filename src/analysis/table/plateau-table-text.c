/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-table-text.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"

#define GAP 2
#define MAX_COLUMN_WIDTH 72
/* Times are told apart to this many nanoseconds in a terminal, and to this share of the profile in
 * the window. */
#define TERMINAL_TIME_STEP 1e3
#define WINDOW_TIME_STEP 1e-4

static char *
format_function (const PlateauProfile *profile, const PlateauCell *cell, PlateauShow where)
{
  if (cell->index == PLATEAU_NONE)
    return g_strdup (cell->text != NULL ? cell->text : "");
  return where == PLATEAU_SHOW_TERMINAL ? plateau_profile_dup_function_cell (profile, cell->index)
                                        : plateau_profile_dup_function_title (profile, cell->index);
}

static char *
format_location (const PlateauProfile *profile, const PlateauCell *cell)
{
  g_autofree char *place = cell->index != PLATEAU_NONE
                               ? plateau_profile_dup_function_place (profile, cell->index)
                               : g_strdup ("");

  return g_strconcat (place, *place != '\0' && cell->text != NULL ? " · " : "", cell->text, NULL);
}

static char *
format_duration (const PlateauTable *table, const PlateauCell *cell, PlateauShow where)
{
  g_autofree char *value = plateau_format_value_beside (
      cell->value, cell->unit, fmin (table->largest, PLATEAU_MARKER_SCALE));

  if (cell->marker_flags & PLATEAU_MARKER_INSTANT)
    return g_strdup (where == PLATEAU_SHOW_TERMINAL ? "" : "–");
  return g_strconcat (cell->marker_flags & PLATEAU_MARKER_INCOMPLETE ? "≥" : "", value, NULL);
}

static char *
format_change (const PlateauDelta *delta, PlateauUnit unit, double largest)
{
  g_autofree char *change = plateau_delta_format_change_beside (delta, unit, largest);

  return g_strconcat (plateau_delta_is_noise (delta) ? "≈" : "", change, NULL);
}

static char *
format_relative (const PlateauCell *cell, PlateauShow where)
{
  const char *fate = plateau_change_get_fate (&cell->total);

  /* Only the window is short of room for a large percentage. */
  if (where != PLATEAU_SHOW_TERMINAL || fate != NULL)
    return plateau_change_format_share (&cell->delta, &cell->total);
  return cell->delta.before != 0 ? plateau_delta_format_percent (&cell->delta) : g_strdup ("");
}

char *
plateau_table_format_cell (const PlateauTable *table,
                           PlateauCellType type,
                           const PlateauCell *cell,
                           PlateauShow where)
{
  const PlateauProfile *profile = table->profile;

  if (cell->empty)
    return g_strdup ("");

  switch (type)
    {
    case PLATEAU_CELL_FUNCTION:
      return format_function (profile, cell, where);
    case PLATEAU_CELL_LOCATION:
      return format_location (profile, cell);
    case PLATEAU_CELL_MARKER:
      return g_strdup (plateau_profile_string (profile, profile->markers[cell->index].name));
    case PLATEAU_CELL_LABEL:
      return g_strdup (plateau_profile_string (profile, profile->markers[cell->index].label));
    case PLATEAU_CELL_NUMBER:
      return cell->text != NULL ? g_strdup (cell->text)
                                : g_strdup_printf ("%" G_GINT64_FORMAT, cell->integer);
    case PLATEAU_CELL_FIGURE:
    case PLATEAU_CELL_WEIGHT:
      return plateau_format_value_beside (cell->value, cell->unit, table->largest);
    case PLATEAU_CELL_TIME:
      return plateau_format_time (cell->value, where == PLATEAU_SHOW_TERMINAL
                                                   ? TERMINAL_TIME_STEP
                                                   : (double)profile->duration * WINDOW_TIME_STEP);
    case PLATEAU_CELL_DURATION:
      return format_duration (table, cell, where);
    case PLATEAU_CELL_CHANGE:
      return format_change (&cell->delta, cell->unit, table->largest);
    case PLATEAU_CELL_RELATIVE:
      return format_relative (cell, where);
    case PLATEAU_CELL_BEFORE:
      return plateau_format_value_beside (cell->delta.before, cell->unit, table->largest);
    case PLATEAU_CELL_AFTER:
      return plateau_format_value_beside (cell->delta.after, cell->unit, table->largest);
    default:
      return g_strdup (cell->text != NULL ? cell->text : "");
    }
}

/* A table spelled out: in text, one of its columns may take several. */
typedef struct
{
  const PlateauTable *table;
  PlateauShow where;
  PlateauTableFormat format;
  GPtrArray *cells; /* escaped for the format, row by row; the titles first, if there are any */
  GArray *columns;  /* TextColumn */
} Grid;

typedef struct
{
  gboolean right;
  const char *symbol; /* of the unit of its plain numbers, or NULL */
  gsize width;
} TextColumn;

static char *
escape_csv (const char *text)
{
  g_autofree char *line = plateau_escape_line (text);
  char first = line[strspn (line, " ")];
  gboolean formula = first != '\0' && strchr ("=+-@", first) != NULL;
  GString *quoted;

  /* Some spreadsheets split at semicolons. */
  if (!formula && strpbrk (line, "\",;") == NULL)
    return g_steal_pointer (&line);

  quoted = g_string_new (line);
  g_string_replace (quoted, "\"", "\"\"", 0);
  g_string_prepend (quoted, formula ? "\"'" : "\"");
  return g_string_free (g_string_append_c (quoted, '"'), FALSE);
}

static char *
escape (const Grid *grid, const char *text)
{
  if (grid->format == PLATEAU_TABLE_CSV)
    return escape_csv (text);
  return grid->format == PLATEAU_TABLE_MARKDOWN ? plateau_escape_markdown (text)
                                                : plateau_escape_line (text);
}

/* Takes @text. */
static void
add_text (Grid *grid, char *text)
{
  const TextColumn *column =
      &g_array_index (grid->columns, TextColumn, grid->cells->len % grid->columns->len);

  /* Figures are printable already, and they are most of a table. */
  if (grid->format == PLATEAU_TABLE_PLAIN && column->right)
    {
      g_ptr_array_add (grid->cells, text);
      return;
    }
  g_ptr_array_add (grid->cells, escape (grid, text));
  g_free (text);
}

static void
add_number (Grid *grid, double value, const char *symbol)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE] = "";

  if (isfinite (value))
    g_ascii_formatd (digits, sizeof digits, value == floor (value) ? "%.17g" : "%.15g",
                     value == 0 ? 0 : value);
  g_array_index (grid->columns, TextColumn, grid->cells->len % grid->columns->len).symbol = symbol;
  g_ptr_array_add (grid->cells, g_strdup (digits));
}

static void
add_figure (Grid *grid, double value, PlateauUnit unit)
{
  static const char *const symbols[] = {
    [PLATEAU_UNIT_NANOSECONDS] = "ns", [PLATEAU_UNIT_BYTES] = "B"
  };

  if (grid->format == PLATEAU_TABLE_CSV)
    add_number (grid, value, symbols[unit]);
  else
    add_text (grid, plateau_format_value_beside (value, unit, grid->table->largest));
}

static void
add_percent (Grid *grid, double part, double whole)
{
  if (grid->format == PLATEAU_TABLE_CSV)
    add_number (grid, whole != 0 ? part * 100 / whole : 0, "%");
  else
    add_text (grid, plateau_format_percent (part, whole));
}

static void
add_change (Grid *grid, const PlateauCell *cell)
{
  const PlateauDelta *delta = &cell->delta;
  const char *noise = plateau_delta_is_noise (delta) ? _ ("within noise") : "";
  const char *fate = plateau_change_get_fate (&cell->total);

  add_figure (grid, delta->before, cell->unit);
  add_figure (grid, delta->after, cell->unit);
  add_figure (grid, delta->after - delta->before, cell->unit);
  if (delta->before != 0)
    add_percent (grid, delta->after - delta->before, fabs (delta->before));
  else
    add_text (grid, g_strdup (""));
  add_text (grid, fate != NULL ? g_strconcat (fate, *noise != '\0' ? ", " : "", noise, NULL)
                               : g_strdup (noise));
}

static guint
count_parts (const Grid *grid, PlateauCellType type)
{
  if (type == PLATEAU_CELL_CHANGE && grid->where == PLATEAU_SHOW_COPY)
    return 5;
  return type == PLATEAU_CELL_WEIGHT ? 2 : 1;
}

static void
add_cell (Grid *grid, PlateauCellType type, const PlateauCell *cell)
{
  gboolean copy = grid->where == PLATEAU_SHOW_COPY;

  if (cell->empty)
    for (guint i = count_parts (grid, type); i > 0; i--)
      add_text (grid, g_strdup (""));
  else if (copy && type == PLATEAU_CELL_CHANGE)
    add_change (grid, cell);
  else if (copy && type >= PLATEAU_CELL_FIGURE && type <= PLATEAU_CELL_DURATION)
    add_figure (grid, cell->value, cell->unit);
  else
    add_text (grid, plateau_table_format_cell (grid->table, type, cell, grid->where));

  if (type == PLATEAU_CELL_WEIGHT && !cell->empty)
    add_percent (grid, cell->value, grid->table->whole);
}

static char *
dup_title (const Grid *grid, const PlateauTableColumn *column, guint part)
{
  const char *title = column->title != NULL ? _ (column->title) : "";
  const char *parts[] = { grid->table->normalized ? _ ("Before, Normalized") : _ ("Before"),
                          _ ("After"), _ ("Change"), _ ("Relative Change"), _ ("Note") };

  if (count_parts (grid, column->type) == G_N_ELEMENTS (parts))
    /* Translators: the title of a column, as in "Self: Before" */
    return g_strdup_printf (C_ ("column", "%s: %s"), title, parts[part]);
  if (part == 0)
    return g_strdup (title);
  /* Translators: the title of a column of percentages, as in "Self Share" */
  return grid->where == PLATEAU_SHOW_COPY ? g_strdup_printf (_ ("%s Share"), title)
                                          : g_strdup ("%");
}

/* Returns whether any column has a title. */
static gboolean
fill_grid (Grid *grid)
{
  const PlateauTable *table = grid->table;
  gboolean titled = FALSE;

  for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
    for (guint i = 0; column->shows & grid->where && i < count_parts (grid, column->type); i++)
      {
        /* The fifth part of a change is a note. */
        TextColumn added = { .right = column->type >= PLATEAU_CELL_NUMBER && i < 4 };

        g_array_append_val (grid->columns, added);
        g_ptr_array_add (grid->cells, dup_title (grid, column, i));
        titled |= column->title != NULL;
      }

  for (guint row = 0; row < table->rows->len; row++)
    for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
      if (column->shows & grid->where)
        {
          g_auto (PlateauCell) cell = column->get (table, plateau_table_get_item (table, row));

          add_cell (grid, column->type, &cell);
        }

  /* The units are known only now. */
  for (guint i = 0; i < grid->columns->len; i++)
    {
      const char *symbol = g_array_index (grid->columns, TextColumn, i).symbol;
      g_autofree char *title = grid->cells->pdata[i];
      g_autofree char *both = symbol != NULL ? g_strdup_printf ("%s (%s)", title, symbol) : NULL;

      grid->cells->pdata[i] = escape (grid, both != NULL ? both : title);
    }
  return titled;
}

static gsize
measure (const char *line)
{
  gsize width = 0;

  for (const char *p = line; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c < 0x80)
        width++;
      else if (!g_unichar_iszerowidth (c))
        width += g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

/* Spaces are written only when text follows them, so no line ends in any. */
static void
append_aligned (GString *out, const TextColumn *columns, guint n_columns, char *const *cells)
{
  gsize owed = 0;

  for (guint i = 0; i < n_columns; i++)
    {
      gsize slack = columns[i].width - MIN (columns[i].width, measure (cells[i]));
      gsize before = columns[i].right ? slack : 0;

      for (owed += before; owed > 0 && cells[i][0] != '\0'; owed--)
        g_string_append_c (out, ' ');
      g_string_append (out, cells[i]);
      owed += slack - before + GAP;
    }
  g_string_append_c (out, '\n');
}

static void
append_row (GString *out, const Grid *grid, guint first)
{
  const TextColumn *columns = (const TextColumn *)grid->columns->data;
  char **cells = (char **)grid->cells->pdata + first;
  guint n_columns = grid->columns->len;
  gboolean markdown = grid->format == PLATEAU_TABLE_MARKDOWN;

  if (grid->format == PLATEAU_TABLE_PLAIN)
    {
      append_aligned (out, columns, n_columns, cells);
      return;
    }

  g_string_append (out, markdown ? "| " : "");
  for (guint i = 0; i < n_columns; i++)
    {
      if (i > 0)
        g_string_append (out, markdown ? " | " : ",");
      g_string_append (out, cells[i]);
    }
  g_string_append (out, markdown ? " |\n" : "\n");

  if (!markdown || first > 0)
    return;
  for (guint i = 0; i < n_columns; i++)
    g_string_append (out, columns[i].right ? "| ---: " : "| --- ");
  g_string_append (out, "|\n");
}

char *
plateau_table_to_text (const PlateauTable *table, PlateauShow where, PlateauTableFormat format)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (TextColumn));
  Grid grid = { table, where, format, cells, columns };
  gboolean titled = fill_grid (&grid);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < cells->len && format == PLATEAU_TABLE_PLAIN; i++)
    {
      TextColumn *column = &g_array_index (columns, TextColumn, i % columns->len);
      gsize width = measure (cells->pdata[i]);

      if (width <= MAX_COLUMN_WIDTH)
        column->width = MAX (column->width, width);
    }
  for (guint i = titled ? 0 : columns->len; i < cells->len; i += columns->len)
    append_row (out, &grid, i);
  return g_string_free (out, FALSE);
}

char *
plateau_table_to_terminal (const PlateauTable *table, double largest, PlateauTableFormat format)
{
  PlateauTable scaled = *table;

  scaled.largest = largest;
  return plateau_table_to_text (&scaled, PLATEAU_SHOW_TERMINAL, format);
}
