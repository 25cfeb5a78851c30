/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-timeline-legend.h"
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

static const char *
describe_choice (const PlateauTrackGroup *group, const PlateauQuery *query)
{
  guint n_chosen = plateau_track_group_count_chosen (group, query);

  if (n_chosen == 0)
    return _ ("Not chosen");
  return n_chosen == group->tracks->len ? _ ("Chosen") : _ ("Partly chosen");
}

static char *
describe_cursor (const PlateauTimelineOutline *outline, const PlateauTimelineData *data)
{
  const PlateauQuery *query = plateau_view_state_get_query (plateau_pane_get_state (outline->pane));
  const PlateauTimelinePlan *plan = outline->plan;
  const PlateauTimelineRow *row;
  g_autofree char *summary = NULL;
  GString *text;

  if (outline->cursor == PLATEAU_NONE)
    return g_strdup (
        _ ("The up and down arrow keys go through the rows, and Enter chooses a thread."));
  row = plateau_timeline_plan_get_row (plan, outline->cursor);
  summary = plateau_timeline_summarize (data, query, plan->lines[outline->cursor].row);
  text = g_string_new (summary);
  if (row->group != NULL)
    g_string_append_printf (text, "\n%s", describe_choice (row->group, query));
  if (row->key != NULL)
    g_string_append_printf (text, "\n%s",
                            plan->lines[outline->cursor].folded ? _ ("Folded; plus unfolds it")
                                                                : _ ("Unfolded; minus folds it"));
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Row %u of %u"), outline->cursor + 1, plan->n_lines);
  return g_string_free (text, FALSE);
}

char *
plateau_timeline_dup_speech (const PlateauTimelineOutline *outline, const PlateauTimelineData *data)
{
  PlateauPane *pane = outline->pane;
  g_autofree char *cursor = describe_cursor (outline, data);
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

  return g_strjoin ("\n", cursor, range, total, selected, NULL);
}
