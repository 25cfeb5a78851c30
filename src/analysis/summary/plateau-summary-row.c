/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-summary-row.h"

#include "plateau-escape.h"

static char *
take_line (char *text)
{
  g_autofree char *clipped = plateau_clip_text (text != NULL ? text : "", PLATEAU_LINE_CHARS);

  g_free (text);
  return plateau_escape_line (clipped);
}

PlateauSummaryRow *
plateau_summary_section_add (PlateauSummarySection *section, char *title, char *detail)
{
  g_assert (section->n_rows < PLATEAU_SUMMARY_MAX_ROWS);

  section->rows[section->n_rows] = (PlateauSummaryRow){
    .title = take_line (title),
    .detail = take_line (detail),
    .function = PLATEAU_NONE,
    .node = PLATEAU_NONE,
    .marker = PLATEAU_NONE,
    .module = PLATEAU_NONE,
    .call = PLATEAU_NONE,
  };
  return &section->rows[section->n_rows++];
}

void
plateau_summary_row_set_weight (PlateauSummaryRow *row, const PlateauResult *result, double weight)
{
  row->amount = weight;
  row->value = plateau_format_value_beside (weight, result->unit, result->whole);
  row->percent = plateau_format_percent (weight, result->whole);
  row->share = fmin (fabs (weight) / result->whole, 1);
}

void
plateau_summary_section_clear (PlateauSummarySection *section)
{
  for (guint i = 0; i < section->n_rows; i++)
    {
      g_free (section->rows[i].title);
      g_free (section->rows[i].detail);
      g_free (section->rows[i].value);
      g_free (section->rows[i].percent);
    }
  g_free (section->headline);
  g_free (section->note);
}

void
plateau_summary_append_part (GString *text, const char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", part);
}
