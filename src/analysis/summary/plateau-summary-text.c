/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-summary.h"
#include "plateau-table-text.h"

#define MAX_MARKDOWN_BYTES 4000

/* Text is read whole, so it has only the first rows. */
static guint
count_rows (const PlateauSummary *summary, PlateauSummaryKind kind)
{
  return MIN (summary->sections[kind].n_rows, kind == PLATEAU_SUMMARY_REPEATED ? 3 : 5);
}

static void
append_escaped (GString *out, const char *before, const char *text, const char *after, guint chars)
{
  g_autofree char *clipped = NULL;
  g_autofree char *escaped = NULL;

  if (text == NULL || *text == '\0')
    return;
  clipped = plateau_clip_text (text, chars);
  escaped = plateau_escape_markdown (clipped);
  g_string_append_printf (out, "%s%s%s", before, escaped, after);
}

/* A list reads well as source too, and chats that lack tables show it. No line starts with text
 * from the profile, which could there open a heading or a list. */
static char *
write_markdown (const PlateauSummary *summary, guint chars)
{
  GString *out = g_string_new ("## ");
  /* Translators: the name of a file. */
  g_autofree char *heading = g_strdup_printf (_ ("Profile summary: %s"), summary->title);

  append_escaped (out, "", heading, "\n", 2 * chars);
  append_escaped (out, "\n*", summary->subtitle, "*\n", 3 * chars);
  for (guint i = 0; i < PLATEAU_N_SUMMARY_SECTIONS; i++)
    {
      const PlateauSummarySection *section = &summary->sections[i];

      append_escaped (out, "\n### ", section->title, "\n", 2 * chars);
      append_escaped (out, "\n", section->headline, "\n", 2 * chars);
      for (guint j = 0; j < count_rows (summary, i); j++)
        {
          const PlateauSummaryRow *row = &section->rows[j];

          append_escaped (out, j == 0 ? "\n- **" : "- **", row->value, "**", MAX (chars, 24));
          append_escaped (out, " (", row->percent, ")", chars);
          append_escaped (out, " ", row->title, "", chars);
          append_escaped (out, " — ", row->detail, "", chars);
          g_string_append_c (out, '\n');
        }
      append_escaped (out, "\n", section->note, "\n", 2 * chars);
    }
  return g_string_free (out, FALSE);
}

char *
plateau_summary_to_markdown (const PlateauSummary *summary)
{
  /* Escaping can make a character nine bytes, so long texts are cut until all fits. */
  for (guint chars = 160;; chars = chars * 3 / 4)
    {
      g_autofree char *text = write_markdown (summary, chars);

      if (strlen (text) < MAX_MARKDOWN_BYTES || chars == 0)
        return g_steal_pointer (&text);
    }
}

static const PlateauSummaryRow *
get_row (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, PlateauSummaryRow, item);
}

static PlateauCell
get_value (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text = g_strdup (get_row (table, item)->value) };
}

static PlateauCell
get_percent (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text = g_strdup (get_row (table, item)->percent) };
}

static PlateauCell
get_title (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text = g_strdup (get_row (table, item)->title) };
}

static PlateauCell
get_detail (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text = g_strdup (get_row (table, item)->detail) };
}

static char *
write_rows (const PlateauSummarySection *section, guint n_rows)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_NUMBER, get_value, PLATEAU_SHOW_TERMINAL },
    { NULL, PLATEAU_CELL_NUMBER, get_percent, PLATEAU_SHOW_TERMINAL },
    { NULL, PLATEAU_CELL_TEXT, get_title, PLATEAU_SHOW_TERMINAL },
    { NULL, PLATEAU_CELL_TEXT, get_detail, PLATEAU_SHOW_TERMINAL },
    { NULL },
  };
  GArray *records = g_array_new (FALSE, FALSE, sizeof (PlateauSummaryRow));
  g_autoptr (PlateauTable) table =
      plateau_table_new (columns, NULL, g_array_append_vals (records, section->rows, n_rows), NULL);

  return plateau_table_to_terminal (table, 0, PLATEAU_TABLE_PLAIN);
}

char *
plateau_summary_to_text (const PlateauSummary *summary)
{
  GString *out = g_string_new (NULL);

  g_string_append_printf (out, "%s\n%s\n", summary->title, summary->subtitle);
  for (guint i = 0; i < PLATEAU_N_SUMMARY_SECTIONS; i++)
    {
      const PlateauSummarySection *section = &summary->sections[i];
      g_autofree char *rows =
          section->n_rows > 0 ? write_rows (section, count_rows (summary, i)) : g_strdup ("");

      if (section->title == NULL)
        continue;
      g_string_append_printf (out, "\n%s\n", section->title);
      if (section->headline != NULL)
        g_string_append_printf (out, "%s\n", section->headline);
      g_string_append (out, rows);
      if (section->note != NULL)
        g_string_append_printf (out, "%s\n", section->note);
    }
  return g_string_free (out, FALSE);
}
