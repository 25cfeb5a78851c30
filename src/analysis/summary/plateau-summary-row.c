/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-summary-row.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-short-name.h"

/* The length up to which a name keeps its class, and at which it is cut. */
#define CLASS_CHARS 28
#define NAME_CHARS 60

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

const PlateauMarker *
plateau_summary_get_subject (const PlateauResult *result)
{
  return result->query->during == PLATEAU_DURING_MARKER && result->comparison == NULL
             ? &result->profile->markers[result->query->during_marker]
             : NULL;
}

double
plateau_summary_get_scale (const PlateauResult *result)
{
  return fmax (plateau_change_get_whole (result), result->states[PLATEAU_STATE_ANY]);
}

char *
plateau_summary_format_duration (const PlateauResult *result, gint64 duration, gint64 largest)
{
  double scale = (double)largest;

  if (scale >= 1e9 && result->unit == PLATEAU_UNIT_NANOSECONDS)
    scale = fmax (scale, plateau_summary_get_scale (result));
  return plateau_format_value_beside ((double)duration, PLATEAU_UNIT_NANOSECONDS, scale);
}

char *
plateau_summary_dup_brief_name (const PlateauProfile *profile, guint32 function)
{
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *with_class = plateau_shorten_name (title, PLATEAU_NAME_CLASS);
  g_autofree char *last = plateau_shorten_name (title, PLATEAU_NAME_LAST);

  return plateau_clip_text (g_utf8_strlen (with_class, -1) <= CLASS_CHARS ? with_class : last,
                            NAME_CHARS);
}

/* SELECT "a".* FROM "a" WHERE "a"."id" = ? reads as SELECT … FROM "a" WHERE "id" = ?, so that a
 * narrow row shows the table and the condition. */
static char *
shorten_query (const char *query)
{
  const char *from = g_str_has_prefix (query, "SELECT ") ? strstr (query, " FROM ") : NULL;
  g_autofree char *table = NULL;
  g_autofree char *qualifier = NULL;
  GString *text;

  if (from == NULL)
    return g_strdup (query);
  table = g_strndup (from + strlen (" FROM "), strcspn (from + strlen (" FROM "), " "));
  qualifier = g_strconcat (" ", table, ".", NULL);
  text = g_string_new (query);
  if (from[-1] == '*' || from - query > 32)
    {
      g_string_assign (text, "SELECT …");
      g_string_append (text, from);
    }
  g_string_replace (text, qualifier, " ", 0);
  return g_string_free (text, FALSE);
}

char *
plateau_summary_dup_brief_label (const PlateauProfile *profile, guint32 label)
{
  g_autofree char *text =
      plateau_clip_text (plateau_profile_string (profile, label), PLATEAU_PARAGRAPH_CHARS);

  return shorten_query (text);
}

char *
plateau_summary_describe_sender (const PlateauProfile *profile, guint32 function)
{
  g_autofree char *name = NULL;

  if (function == PLATEAU_NONE)
    return NULL;
  name = plateau_summary_dup_brief_name (profile, function);
  /* Translators: the function that sends a query. */
  return g_strdup_printf (_ ("from %s"), name);
}

void
plateau_summary_row_set_share (PlateauSummaryRow *row,
                               const PlateauResult *result,
                               double amount,
                               double whole)
{
  row->amount = amount;
  row->value =
      plateau_format_value_beside (amount, result->unit, plateau_summary_get_scale (result));
  row->percent = plateau_format_percent (amount, whole);
  row->share = fmin (fabs (amount / whole), 1);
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
