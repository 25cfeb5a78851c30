/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-legend.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-delta.h"
#include "plateau-escape.h"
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
plateau_timeline_get_counter_color (guint32 counter, gboolean dark)
{
  static const PlateauColor colors[][2] = { { 0x3d3d45, 0xdededa }, { 0x0f6f78, 0x6fd6de } };

  return colors[counter % G_N_ELEMENTS (colors)][dark ? 1 : 0];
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
plateau_timeline_dup_counter_title (const PlateauTimeline *timeline, guint32 counter)
{
  const PlateauCounter *entry = &timeline->profile->counters[counter];
  PlateauLevel all = timeline->levels[counter][timeline->n_columns];
  g_autofree char *name =
      plateau_escape_line (plateau_profile_string (timeline->profile, entry->name));
  g_autofree char *range = isnan (all.low) ? NULL : format_level (all, entry->unit);

  return g_strjoin (" · ", name, range, NULL);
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
  append_line (markup, plateau_timeline_get_counter_color (counter, TRUE), "—", name, level);
}

static void
append_sides (GString *markup,
              const PlateauTimeline *timeline,
              const PlateauQuery *query,
              guint column)
{
  for (PlateauSide side = PLATEAU_BEFORE; side < PLATEAU_N_SIDES; side++)
    {
      PlateauSide joined = plateau_query_map_side (query, side);
      g_autofree char *file = plateau_profile_dup_side_title (timeline->profile, joined);
      g_autofree char *heading =
          g_markup_printf_escaped ("\n%s · %s", plateau_side_get_title (side), file);

      g_string_append (markup, heading);
      append_shares (markup, timeline, timeline->sides[joined], column);
    }
}

char *
plateau_timeline_describe (const PlateauTimelineData *data,
                           const PlateauQuery *query,
                           const PlateauItem *item,
                           gint64 time)
{
  const PlateauTimeline *timeline = data->timeline;
  guint column = plateau_timeline_get_column (timeline, time);
  double step = (double)timeline->duration / timeline->n_columns;
  g_autofree char *start = plateau_format_time (column * step, step);
  g_autofree char *heading = g_markup_printf_escaped ("<b>%s</b>", start);
  GString *markup = g_string_new (heading);

  if (item->kind == PLATEAU_ITEM_COUNTER)
    append_level (markup, timeline, item->id, column);
  else if (item->kind != PLATEAU_ITEM_OVERVIEW)
    append_shares (markup, timeline, plateau_timeline_data_get_track (data, item->id), column);
  else if (plateau_profile_is_comparison (data->profile))
    append_sides (markup, timeline, query, column);
  else
    {
      append_shares (markup, timeline, timeline->activity, column);
      append_markers (markup, timeline, column);
      for (guint32 i = 0; i < MIN (data->profile->n_counters, PLATEAU_OVERVIEW_COUNTERS); i++)
        append_level (markup, timeline, i, column);
    }
  return g_string_free (markup, FALSE);
}
