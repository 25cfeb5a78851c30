/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-timeline-speech.h"

static char *
describe_range (const PlateauQuery *query)
{
  double step = (double)(query->range_end - query->range_start) / 100;
  g_autofree char *start = NULL;
  g_autofree char *end = NULL;

  if (!query->has_range)
    return g_strdup (_ ("No range is chosen. The arrow keys choose and move one, and with Shift "
                        "they resize it."));
  start = plateau_format_time ((double)query->range_start, step);
  end = plateau_format_time ((double)query->range_end, step);
  /* Translators: both are times, such as "1.25 s". */
  return g_strdup_printf (_ ("Range from %s to %s. Escape clears it."), start, end);
}

static char *
describe_function (const PlateauResult *result, guint32 function)
{
  const PlateauFunctionRow *row = &result->rows[function];
  g_autofree char *total = plateau_format_value (row->total, result->unit);
  g_autofree char *share = plateau_format_percent (row->total, result->whole);
  g_autofree char *self = plateau_format_value (row->self, result->unit);
  const char *name = plateau_profile_get_function_label (result->profile, function);

  if (result->comparison != NULL)
    /* Translators: a function, then its weight, share and own weight in the later profile. */
    return g_strdup_printf (_ ("%s, after: total %s, %s; self %s"), name, total, share, self);
  /* Translators: a function, then its weight, its share and its own weight. */
  return g_strdup_printf (_ ("%s: total %s, %s; self %s"), name, total, share, self);
}

char *
plateau_timeline_dup_speech (PlateauPane *pane)
{
  PlateauViewState *state = plateau_pane_get_state (pane);
  const PlateauResult *result = plateau_pane_get_result (pane);
  guint32 function = plateau_view_state_get_selection (state)->function;
  g_autofree char *range = NULL;
  g_autofree char *total = NULL;
  g_autofree char *selected = NULL;

  /* The range is the result's, so that no figure is spoken with a range that it is not for. */
  range = describe_range (result != NULL ? result->query : plateau_view_state_get_query (state));
  if (result != NULL)
    total = plateau_result_describe_total (result);
  if (result != NULL && function != PLATEAU_NONE)
    selected = describe_function (result, function);

  return g_strjoin ("\n", range, total, selected, NULL);
}
