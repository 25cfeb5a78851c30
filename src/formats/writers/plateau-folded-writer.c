/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-folded-header.h"
#include "plateau-format.h"
#include "plateau-frame-name.h"
#include "plateau-stack-table.h"
#include "plateau-writers.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* Thirds of whole numbers, as in the mean of three runs, may miss a whole sum by this share. */
#define ROUNDING 1e-13

/* The stacks that differ only in their lines. */
typedef struct
{
  guint32 stack;
  double counts[PLATEAU_N_SIDES];
} Line;

typedef struct
{
  const PlateauExportData *data;
  PlateauOutput *output;
  GPtrArray *labels; /* per function */
  PlateauFoldedTally tally;
  gboolean escaped;
  gboolean has_twins;
  gboolean has_negatives;
  gboolean has_fractions;
} Writer;

/* Whether the byte at @at would end a frame or a line, be trimmed, or start a comment. */
static gboolean
is_syntax (const char *text, const char *at)
{
  if (*at == ' ')
    return at == text || at[1] == '\0';
  if (*at == '#')
    return at == text && (at[1] == ' ' || at[1] == '\0');
  if (*at == '%')
    return g_ascii_isxdigit (at[1]) && g_ascii_isxdigit (at[2]);
  if (at - text < (gssize)strlen (BYTE_ORDER_MARK) && g_str_has_prefix (text, BYTE_ORDER_MARK))
    return TRUE;
  /* As in "_[k]". */
  if (*at == '[' && at > text && at[-1] == '_')
    return at[1] == '#' || (at[1] != '\0' && at[2] == ']' && at[3] == '\0');
  return *at == ';' || g_ascii_iscntrl (*at);
}

static void
append_escaped (Writer *self, GString *label, const char *text, const char *also)
{
  for (const char *at = text; *at != '\0'; at++)
    if (is_syntax (text, at) || strchr (also, *at) != NULL)
      {
        g_string_append_printf (label, "%%%02X", (guchar)*at);
        self->escaped = TRUE;
      }
    else
      g_string_append_c (label, *at);
}

/* Returns whether a reader would find the name and the line where they are. */
static gboolean
try_label (Writer *self,
           GString *label,
           const PlateauExportFunction *function,
           gboolean with_line,
           const char *also_escaped)
{
  /* A reader takes nine digits at most. */
  guint32 line = *function->file != '\0' && function->line < 1000000000 ? function->line : 0;
  PlateauFrameName parts;
  gsize name_length;
  gsize file_length = 0;

  g_string_truncate (label, 0);
  append_escaped (self, label, function->name, also_escaped);
  name_length = label->len;
  if (*function->file != '\0')
    {
      g_string_append (label, " (");
      append_escaped (self, label, function->file, also_escaped);
      file_length = label->len - name_length - strlen (" (");
      if (with_line || line != 0)
        g_string_append_printf (label, ":%u", line);
      g_string_append_c (label, ')');
    }
  parts = plateau_frame_name_split (label->str, label->len);
  return parts.name_length == name_length && parts.file_length == file_length;
}

static char *
make_label (Writer *self, const PlateauExportFunction *function)
{
  GString *label = g_string_new (NULL);

  if (!try_label (self, label, function, FALSE, "") && !try_label (self, label, function, TRUE, ""))
    try_label (self, label, function, TRUE, "()");
  if (function->twin > 0)
    {
      g_string_append_printf (label, PLATEAU_FOLDED_TWIN "%u]", function->twin + 1);
      self->has_twins = TRUE;
    }
  return g_string_free (label, FALSE);
}

/* A line per stack; those that were merged into another have no count. */
static Line *
sum_lines (const PlateauExportData *data)
{
  Line *lines = g_new0 (Line, data->stacks->len);
  g_autofree guint32 *paths = g_new0 (guint32, data->stacks->len);
  g_auto (PlateauStackTable) table;

  plateau_stack_table_init (&table, NULL);
  for (guint i = 0; i < data->stacks->len; i++)
    {
      PlateauStack stack = g_array_index (data->stacks, PlateauStack, i);

      paths[i] = plateau_stack_table_intern (
          &table, stack.parent != PLATEAU_NONE ? paths[stack.parent] : PLATEAU_NONE,
          g_array_index (data->frames, PlateauFrame, stack.frame).function);
      lines[paths[i]].stack = i;
    }

  for (guint i = 0; i < data->tracks->len; i++)
    {
      const PlateauExportTrack *track = &g_array_index (data->tracks, PlateauExportTrack, i);

      for (guint j = 0; j < track->rows->len; j++)
        {
          const PlateauExportRow *row = &g_array_index (track->rows, PlateauExportRow, j);

          lines[paths[row->stack]].counts[track->side] += row->weight;
        }
    }
  return lines;
}

static void
write_count (Writer *self, double count)
{
  const PlateauColumn *bytes = &self->output->bytes;
  gsize start = bytes->len;

  if (fabs (count - round (count)) <= ROUNDING * fabs (count) && fabs (count) < 1e9)
    count = round (count);
  plateau_output_add (self->output, " ");
  plateau_output_add_number (self->output, count);
  /* With three decimals, the point could be taken to separate thousands. */
  if (bytes->len > start + 4 && plateau_column_at (bytes, char, bytes->len - 4) == '.'
      && memchr ((char *)bytes->data + bytes->len - 3, 'e', 3) == NULL)
    plateau_output_add (self->output, "0");
  self->has_negatives |= count < 0;
  self->has_fractions |= count != floor (count);
}

static void
write_line (Writer *self, const Line *line, GArray *functions)
{
  const PlateauExportData *data = self->data;
  PlateauColumn *bytes = &self->output->bytes;
  gsize start = bytes->len;

  plateau_export_data_list_functions (data, line->stack, functions);
  for (guint i = 0; i < functions->len; i++)
    {
      if (i > 0)
        plateau_column_push (bytes, char, ';');
      plateau_output_add (self->output, self->labels->pdata[g_array_index (functions, guint32, i)]);
    }
  if (data->is_comparison)
    write_count (self, line->counts[PLATEAU_BEFORE]);
  write_count (self, line->counts[PLATEAU_AFTER]);

  if (bytes->len > start)
    plateau_folded_tally_add (
        &self->tally, plateau_folded_trim ((char *)bytes->data + start, bytes->len - start), FALSE);
  plateau_column_push (bytes, char, '\n');
}

/* Other tools may stumble over the header, so it is there only if the file needs it. */
static gboolean
needs_header (const Writer *self)
{
  const PlateauColumn *bytes = &self->output->bytes;
  PlateauFoldedHeader above =
      plateau_folded_header_read (bytes->len > 0 ? bytes->data : "", bytes->len);

  return self->escaped || self->has_twins || self->has_negatives || self->data->profile->estimated
         || self->data->profile->partial
         || plateau_folded_tally_get_layout (&self->tally)
                != (self->data->is_comparison ? PLATEAU_FOLDED_COUNT_PAIR
                                              : PLATEAU_FOLDED_COUNT_LAST)
         || above.titles != 0 || above.doubtful != 0
         || g_strcmp0 (plateau_format_identify (bytes->data, bytes->len), "folded") != 0;
}

static void
insert_header (Writer *self)
{
  PlateauColumn *bytes = &self->output->bytes;
  g_autofree char *header =
      g_strconcat (PLATEAU_FOLDED_HEADER,
                   self->data->is_comparison ? PLATEAU_FOLDED_TWO_COUNTS : PLATEAU_FOLDED_ONE_COUNT,
                   self->data->profile->estimated ? PLATEAU_FOLDED_ESTIMATED : "",
                   self->data->profile->partial ? PLATEAU_FOLDED_PARTIAL : "", "\n", NULL);
  gsize length = strlen (header);

  if (!plateau_column_resize (bytes, bytes->len + length))
    return;
  memmove ((char *)bytes->data + length, bytes->data, bytes->len - length);
  memcpy (bytes->data, header, length);
}

static void
add_notes (const Writer *self)
{
  const PlateauExportData *data = self->data;
  g_autofree char *counts =
      g_strdup_printf (_ ("Folded stacks have no unit; the counts are “%s”"), data->metric);

  plateau_output_note (self->output, data->unit == PLATEAU_UNIT_NANOSECONDS,
                       _ ("Folded stacks have no unit; the counts are nanoseconds"));
  plateau_output_note (self->output, data->unit == PLATEAU_UNIT_BYTES,
                       _ ("Folded stacks have no unit; the counts are bytes"));
  plateau_output_note (self->output,
                       data->unit == PLATEAU_UNIT_COUNT && !g_str_equal (data->metric, "samples"),
                       counts);
  plateau_output_note (self->output, self->escaped,
                       _ ("Some characters in names are written as codes, such as "
                          "%3B for a semicolon; only Plateau turns them back"));
  plateau_output_note (self->output, self->has_twins,
                       _ ("Functions with the same name and file are numbered to "
                          "keep them apart"));
  plateau_output_note (self->output, self->has_negatives,
                       _ ("Some counts are negative; other tools may skip them"));
  plateau_output_note (self->output, self->has_fractions,
                       _ ("Some counts are fractions; other tools may round or skip them"));
}

void
plateau_write_folded (const PlateauExportData *data, PlateauOutput *output)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree Line *lines = sum_lines (data);
  Writer writer = { data, output, labels };

  for (guint i = 0; i < data->functions->len; i++)
    g_ptr_array_add (
        labels, make_label (&writer, &g_array_index (data->functions, PlateauExportFunction, i)));

  for (guint i = 0; i < data->stacks->len && !plateau_output_has_failed (output); i++)
    if (lines[i].counts[PLATEAU_BEFORE] != 0 || lines[i].counts[PLATEAU_AFTER] != 0)
      write_line (&writer, &lines[i], functions);

  if (needs_header (&writer))
    insert_header (&writer);
  add_notes (&writer);
}
