/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "plateau-error.h"
#include "plateau-flamegraph-tree.h"
#include "plateau-importers.h"
#include "plateau-json.h"

/* What `stackprof --flamegraph` writes: this line, a line for each box, then "])". */
#define OPENING "flamegraph(["
#define MAX_POSITION ((gint64)1 << 52)
/* A limit on the sum of all strips' depths, which can be the square of the number of lines. */
#define MAX_STEPS 1000000000

typedef struct
{
  gint64 x;
  gint64 width;
  gint64 depth;
  guint32 frame;
  gsize line;
} Row;

/* The samples from one edge of any box to the next, which all have one stack. */
typedef struct
{
  gint64 x;
  guint32 stack;
} Strip;

/* @at is past a backslash of Ruby's String#dump. Appends what JSON has for that escape. */
static const char *
convert_escape (const char *at, GString *json)
{
  static const char letters[] = "aev#";
  const char *letter = *at != '\0' ? strchr (letters, *at) : NULL;
  const char *next = at + (*at != '\0');
  gunichar code;

  if (letter != NULL)
    code = (guchar) "\a\033\v#"[letter - letters];
  else if (at[0] == 'x' && g_ascii_isxdigit (at[1]) && g_ascii_isxdigit (at[2]))
    {
      code = g_ascii_xdigit_value (at[1]) * 16 + g_ascii_xdigit_value (at[2]);
      next = at + strlen ("xNN");
      if (code > 0x7f)
        {
          g_string_append_c (json, (char)code);
          return next;
        }
    }
  else if (at[0] == 'u' && at[1] == '{')
    {
      char *end;

      code = (gunichar)g_ascii_strtoull (at + 2, &end, 16);
      next = end + (*end == '}');
    }
  else
    {
      g_string_append_len (json, at - 1, next - at + 1);
      return next;
    }

  if (code <= 0x7f)
    g_string_append_printf (json, "\\u%04x", code);
  else
    g_string_append_unichar (json, g_unichar_validate (code) ? code : 0xfffd);
  return next;
}

static GString *
convert_to_json (const char *at)
{
  GString *json = g_string_sized_new (strlen (at));

  while (*at != '\0')
    if (*at == '\\')
      at = convert_escape (at + 1, json);
    else
      g_string_append_c (json, *at++);
  return json;
}

static guint32
read_string (PlateauJson *json, PlateauBuilder *builder)
{
  return plateau_builder_string (builder, plateau_json_read_string (json, NULL), -1);
}

static gboolean
read_row (const char *line, gsize line_number, PlateauBuilder *builder, PlateauColumn *rows)
{
  g_autoptr (GString) text = convert_to_json (line);
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (text->str, text->len);
  Row row = { -1, -1, -1, .line = line_number };
  guint32 name = 0;
  guint32 file = 0;
  const char *key;

  plateau_json_enter_object (json);
  while ((key = plateau_json_next_key (json)) != NULL)
    if (g_str_equal (key, "x"))
      row.x = plateau_json_read_int (json, -1);
    else if (g_str_equal (key, "y"))
      row.depth = plateau_json_read_int (json, -1);
    else if (g_str_equal (key, "width"))
      row.width = plateau_json_read_int (json, -1);
    else if (g_str_equal (key, "frame"))
      name = read_string (json, builder);
    else if (g_str_equal (key, "file"))
      file = read_string (json, builder);
    else
      plateau_json_skip (json);

  if (!plateau_json_finish (json, NULL) || MIN (row.x, row.width) < 0 || row.depth < 0
      || MAX (row.x, row.width) > MAX_POSITION)
    return FALSE;

  row.frame = plateau_flamegraph_ruby_frame (builder, name, file, 0);
  plateau_column_append (rows, &row, 1);
  return TRUE;
}

static gboolean
read_rows (PlateauInput *input, PlateauBuilder *builder, PlateauColumn *rows, GError **error)
{
  const char *bytes;
  gsize length;

  plateau_input_read_bytes (input, strlen (OPENING));
  while ((bytes = plateau_input_read_line (input, &length)) != NULL)
    {
      g_autofree char *copy = g_strndup (bytes, length);
      const char *line = g_strchomp (copy) + strspn (copy, ", \t");

      if (g_str_has_prefix (line, "])"))
        return TRUE;
      if (*line != '\0' && !read_row (line, plateau_input_get_line_number (input), builder, rows))
        {
          if (plateau_input_has_unended_line (input))
            break;
          g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
                       _ ("Line %zu is not a box of StackProf’s flame graph"),
                       plateau_input_get_line_number (input));
          return FALSE;
        }
    }

  /* The weight of a missing box would pass for its caller's own. */
  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
               _ ("The graph is cut short at line %zu"), plateau_input_get_line_number (input));
  return FALSE;
}

static int
compare_rows (const void *first, const void *second)
{
  const Row *a = first;
  const Row *b = second;

  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return (a->x > b->x) - (a->x < b->x);
}

static int
compare_strips (const void *first, const void *second)
{
  const Strip *a = first;
  const Strip *b = second;

  return (a->x > b->x) - (a->x < b->x);
}

/* The last strip only marks the right edge. */
static gboolean
make_strips (const PlateauColumn *rows, PlateauColumn *column)
{
  Strip *strips;
  gsize n_strips = 1;

  if (!plateau_column_resize (column, 2 * rows->len + 1))
    return FALSE;

  strips = column->data;
  strips[0].stack = PLATEAU_NONE;
  for (gsize i = 0; i < rows->len; i++)
    {
      const Row *row = &plateau_column_at (rows, Row, i);

      strips[2 * i + 1] = (Strip){ row->x, PLATEAU_NONE };
      strips[2 * i + 2] = (Strip){ row->x + row->width, PLATEAU_NONE };
    }
  qsort (strips, column->len, sizeof (Strip), compare_strips);

  for (gsize i = 1; i < column->len; i++)
    if (strips[i].x != strips[n_strips - 1].x)
      strips[n_strips++] = strips[i];
  column->len = n_strips;
  return TRUE;
}

static Strip *
find_strip (const PlateauColumn *strips, gint64 x)
{
  return bsearch (&(Strip){ x }, strips->data, strips->len, sizeof (Strip), compare_strips);
}

/* @rows are sorted. */
static gboolean
check_rows (const PlateauColumn *rows, const PlateauColumn *strips, GError **error)
{
  const Row *last = NULL;
  gint64 n_steps = 0;

  for (gsize i = 0; i < rows->len; i++)
    {
      const Row *row = &plateau_column_at (rows, Row, i);

      if (row->width == 0)
        continue;
      if (last != NULL && last->depth == row->depth && row->x < last->x + last->width)
        {
          g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
                       _ ("The boxes of lines %zu and %zu overlap"), last->line, row->line);
          return FALSE;
        }

      last = row;
      n_steps += find_strip (strips, row->x + row->width) - find_strip (strips, row->x);
      if (n_steps > MAX_STEPS)
        {
          g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                       _ ("The graph’s stacks have more than a billion frames in all (line %zu)"),
                       row->line);
          return FALSE;
        }
    }
  return TRUE;
}

static void
add_samples (PlateauBuilder *builder, const PlateauColumn *strips)
{
  guint32 metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  guint32 track = plateau_builder_add_track (builder, NULL, NULL);
  PlateauSampleWriter *writer =
      plateau_builder_add_table (builder, track, PLATEAU_ORDER_FILE, &metric, 1);

  for (gsize i = 0; i + 1 < strips->len; i++)
    {
      const Strip *strip = &plateau_column_at (strips, Strip, i);
      double count = (double)(strip[1].x - strip->x);
      guint32 stack = strip->stack;

      if (stack == PLATEAU_NONE)
        {
          guint32 name = plateau_builder_string (builder, "(not drawn)", -1);

          stack = plateau_builder_stack (builder, PLATEAU_NONE,
                                         plateau_flamegraph_ruby_frame (builder, name, 0, 0));
        }
      plateau_sample_writer_add (writer, stack, 0, 0, &count);
    }
}

gboolean
plateau_import_stackprof_rows (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_auto (PlateauColumn) rows = PLATEAU_COLUMN (Row, plateau_builder_get_budget (builder));
  g_auto (PlateauColumn) strips = PLATEAU_COLUMN (Strip, plateau_builder_get_budget (builder));
  gboolean lacks_a_depth = FALSE;

  if (!read_rows (input, builder, &rows, error))
    return FALSE;
  if (rows.len == 0 || !make_strips (&rows, &strips))
    return TRUE;

  qsort (rows.data, rows.len, sizeof (Row), compare_rows);
  if (!check_rows (&rows, &strips, error))
    return FALSE;

  /* StackProf joins neighbouring boxes of one function even where their callers differ, so the
   * boxes are not a tree. Each box adds its frame to the strips under it. */
  for (gsize i = 0; i < rows.len && plateau_input_poll (input); i++)
    {
      const Row *row = &plateau_column_at (&rows, Row, i);

      lacks_a_depth |= row->depth - 1 > (i > 0 ? row[-1].depth : -1);
      for (Strip *strip = find_strip (&strips, row->x);
           strip != NULL && strip->x < row->x + row->width; strip++)
        strip->stack = plateau_builder_stack (builder, strip->stack, row->frame);
    }
  add_samples (builder, &strips);
  if (lacks_a_depth)
    plateau_builder_warn (
        builder,
        _ ("StackProf left out the frames that all samples share, so samples that "
           "end in those may be missing; open the dump itself to see them"),
        NULL);
  return TRUE;
}
