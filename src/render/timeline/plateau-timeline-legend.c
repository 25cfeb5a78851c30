/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-legend.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-sides.h"
#include "plateau-states.h"

static const PlateauRunState series_states[PLATEAU_N_SERIES] = { PLATEAU_STATE_RUNNING,
                                                                 PLATEAU_STATE_RUNNABLE,
                                                                 PLATEAU_STATE_BLOCKED };

PlateauColor
plateau_timeline_get_series_color (const PlateauTimeline *timeline, guint series, gboolean dark)
{
  /* Green would claim that the thread ran, which such a file does not say. */
  if (!timeline->has_states && series == PLATEAU_SERIES_RUNNING)
    return dark ? 0x8a919c : 0x8d96a3;
  return plateau_palette_get_state_color (series_states[series], dark);
}

PlateauColor
plateau_timeline_get_tick_color (const PlateauTimeline *timeline, guint row, gboolean dark)
{
  return plateau_palette_get_marker_color (timeline->profile, timeline->ticks[row].marker, dark);
}

PlateauColor
plateau_timeline_get_counter_color (gboolean dark)
{
  return dark ? 0x6fd6de : 0x0f6f78;
}

static const char *
get_series_title (const PlateauTimeline *timeline, guint series)
{
  PlateauRunState state = series_states[series];

  if (!timeline->has_states)
    return series == PLATEAU_SERIES_RUNNING ? _ ("Active") : _ ("Idle");
  if (!plateau_state_is_offered (timeline->profile, timeline->metric, state))
    state = PLATEAU_STATE_WAITING;
  return plateau_state_get_title (timeline->profile, timeline->metric, state);
}

static char *
format_level (PlateauLevel level, PlateauUnit unit)
{
  g_autofree char *low = plateau_format_value (level.low, unit);
  g_autofree char *high = plateau_format_value (level.high, unit);

  return g_str_equal (low, high) ? g_steal_pointer (&low) : g_strjoin (" – ", low, high, NULL);
}

char *
plateau_timeline_dup_title (const PlateauTimelineData *data, const PlateauQuery *query, guint32 row)
{
  if (data->rows->items[row].kind == PLATEAU_TIMELINE_SUM)
    return plateau_track_groups_describe (query, data->profile);
  return plateau_clip_text (data->rows->items[row].title, PLATEAU_LINE_CHARS);
}

static char *
dup_full_title (const PlateauTimelineData *data, const PlateauQuery *query, guint32 index)
{
  const PlateauTimelineRow *row = &data->rows->items[index];
  g_autofree char *title = NULL;

  if (row->kind == PLATEAU_TIMELINE_THREAD)
    title = plateau_side_dup_track_title (data->profile, query,
                                          g_array_index (row->group->tracks, guint32, 0));
  else if (plateau_timeline_row_is_side (row))
    title = g_strjoin (" · ", row->title, row->group->title, NULL);
  else if (row->kind == PLATEAU_TIMELINE_GROUP)
    /* Translators: the name of a group, such as "worker-*", and its size. */
    title = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s · %u thread", "%s · %u threads", row->group->tracks->len),
        row->title, row->group->tracks->len);
  else
    title = plateau_timeline_dup_title (data, query, index);
  return plateau_clip_text (title, PLATEAU_LINE_CHARS);
}

char *
plateau_timeline_summarize (const PlateauTimelineData *data,
                            const PlateauQuery *query,
                            guint32 index)
{
  const PlateauTimeline *timeline = data->timeline;
  const PlateauTimelineRow *row = &data->rows->items[index];
  g_autofree char *title = dup_full_title (data, query, index);
  GString *text = g_string_new (title);

  for (guint series = 0; series < PLATEAU_N_SERIES; series++)
    if (row->sums[series] > 0)
      {
        g_autofree char *state =
            plateau_clip_text (get_series_title (timeline, series), PLATEAU_LINE_CHARS);
        g_autofree char *value =
            plateau_format_value (row->sums[series], data->profile->metrics[timeline->metric].unit);

        g_string_append_printf (text, "\n%s %s", state, value);
      }
  if (row->kind == PLATEAU_TIMELINE_COUNTER
      && !isnan (timeline->levels[row->counter][timeline->n_columns].low))
    {
      g_autofree char *range = format_level (timeline->levels[row->counter][timeline->n_columns],
                                             data->profile->counters[row->counter].unit);

      g_string_append_printf (text, "\n%s", range);
    }
  return g_string_free (text, FALSE);
}

static void
append_line (
    GString *markup, PlateauColor color, const char *symbol, const char *title, const char *figure)
{
  g_autofree char *clipped = plateau_clip_text (title, PLATEAU_LINE_CHARS);
  g_autofree char *line = g_markup_printf_escaped (
      "\n<span color=\"#%06x\">%s</span> %s  <b>%s</b>", color, symbol, clipped, figure);

  g_string_append (markup, line);
}

static void
append_shares (GString *markup,
               const PlateauTimeline *timeline,
               const PlateauActivity *activity,
               guint column)
{
  double sum = activity != NULL ? plateau_activity_get_sum (activity, column) : 0;

  for (guint series = 0; activity != NULL && series < PLATEAU_N_SERIES; series++)
    if (activity->columns[column][series] > 0)
      {
        g_autofree char *title = plateau_escape_line (get_series_title (timeline, series));
        g_autofree char *share = plateau_format_percent (activity->columns[column][series], sum);

        append_line (markup, plateau_timeline_get_series_color (timeline, series, FALSE), "■",
                     title, share);
      }
}

static void
append_markers (GString *markup, const PlateauTimeline *timeline, guint column)
{
  for (guint row = 0; row < timeline->n_ticks; row++)
    if (timeline->ticks[row].covered[column])
      {
        const PlateauTicks *ticks = &timeline->ticks[row];
        g_autofree char *title = plateau_escape_line (
            ticks->gc ? _ ("GC pause") : plateau_profile_string (timeline->profile, ticks->name));

        append_line (markup, plateau_timeline_get_tick_color (timeline, row, FALSE), "▪", title,
                     "");
      }
}

static void
append_level (GString *markup, const PlateauTimeline *timeline, guint32 counter, guint column)
{
  const PlateauCounter *entry = &timeline->profile->counters[counter];
  g_autofree char *name =
      plateau_escape_line (plateau_profile_string (timeline->profile, entry->name));
  g_autofree char *level = NULL;

  if (isnan (timeline->levels[counter][column].low))
    return;
  level = format_level (timeline->levels[counter][column], entry->unit);
  append_line (markup, plateau_timeline_get_counter_color (TRUE), "—", name, level);
}

char *
plateau_timeline_describe (const PlateauTimelineData *data,
                           const PlateauQuery *query,
                           guint32 index,
                           gint64 time)
{
  const PlateauTimeline *timeline = data->timeline;
  const PlateauTimelineRow *row = &data->rows->items[index];
  guint column = plateau_timeline_get_column (timeline, time);
  double step = (double)timeline->duration / timeline->n_columns;
  g_autofree char *start = plateau_format_time (column * step, step);
  g_autofree char *title = dup_full_title (data, query, index);
  g_autofree char *heading = g_markup_printf_escaped ("<b>%s</b>  %s", title, start);
  GString *markup = g_string_new (heading);

  if (row->kind == PLATEAU_TIMELINE_COUNTER)
    append_level (markup, timeline, row->counter, column);
  else if (row->kind == PLATEAU_TIMELINE_MARKERS)
    append_markers (markup, timeline, column);
  else
    append_shares (markup, timeline, plateau_timeline_data_get_activity (data, index), column);
  return g_string_free (markup, FALSE);
}
