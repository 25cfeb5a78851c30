/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-callers.h"
#include "plateau-change-origin.h"
#include "plateau-description.h"
#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-fuzz.h"
#include "plateau-join.h"
#include "plateau-lines.h"
#include "plateau-marker-groups.h"
#include "plateau-marker-list.h"
#include "plateau-painter.h"
#include "plateau-summary.h"
#include "plateau-table-text.h"
#include "plateau-tables.h"
#include "plateau-timeline-layout.h"

#define WIDTH 200
#define HEIGHT 100
/* A few bytes may rightly stand for a large profile, which would only slow the search down. */
#define MAX_STACKS 20000

static guint32
pick (GRand *dice, guint32 n)
{
  return g_rand_int (dice) % n;
}

static gboolean
one_in (GRand *dice, guint32 n)
{
  return pick (dice, n) == 0;
}

static void
check_text (char *taken)
{
  g_assert_true (g_utf8_validate (taken, -1, NULL));
  g_free (taken);
}

static void
check_samples (const PlateauProfile *profile, const PlateauSamples *table)
{
  for (guint32 row = 0; row < table->n_rows; row++)
    {
      g_assert_true (table->stack[row] == PLATEAU_NONE || table->stack[row] < profile->n_stacks);
      for (guint32 i = 0; i < table->n_weights; i++)
        g_assert_true (table->weights[i].values == NULL
                       || isfinite (table->weights[i].values[row]));
      g_assert_true (table->running == NULL
                     || (table->running[row] >= 0 && table->running[row] <= 1));
      if (table->order != PLATEAU_ORDER_TIME)
        continue;
      g_assert_cmpint (table->start[row], >=, row > 0 ? table->start[row - 1] : 0);
      g_assert_cmpint (table->duration[row], >=, 0);
      g_assert_cmpint (table->duration[row], <=, profile->duration - table->start[row]);
    }
}

static void
check_profile (const PlateauProfile *profile)
{
  for (char **warning = profile->warnings; *warning != NULL; warning++)
    g_assert_true (g_utf8_validate (*warning, -1, NULL));
  g_assert_cmpuint (profile->default_metric, <, profile->n_metrics);

  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      g_assert_true (profile->stacks[i].parent == PLATEAU_NONE || profile->stacks[i].parent < i);
      g_assert_cmpuint (profile->stacks[i].frame, <, profile->n_frames);
    }
  for (guint32 i = 0; i < profile->n_tracks; i++)
    for (guint32 table = 0; table < profile->tracks[i].n_tables; table++)
      check_samples (profile, &profile->tracks[i].tables[table]);
  for (guint32 i = 0; i < profile->n_markers; i++)
    {
      g_assert_cmpint (profile->markers[i].start, >=, i > 0 ? profile->markers[i - 1].start : 0);
      g_assert_cmpint (profile->markers[i].end, >=, profile->markers[i].start);
      g_assert_cmpint (profile->markers[i].end, <=, profile->duration);
    }
  for (guint32 i = 0; i < profile->n_counters; i++)
    for (guint32 point = 0; point < profile->counters[i].n_points; point++)
      g_assert_true (isfinite (profile->counters[i].value[point]));
}

static void
check_result (const PlateauResult *result)
{
  double self = 0;

  g_assert_true (isfinite (result->total) && isfinite (result->whole));
  g_assert_true (isfinite (result->samples) && isfinite (result->hidden));
  for (guint32 i = 0; i < result->n_functions; i++)
    {
      const PlateauFunctionRow *row = &result->rows[result->functions[i]];

      g_assert_true (isfinite (row->self) && isfinite (row->total));
      self += row->self;
    }
  g_assert_cmpfloat (fabs (self - result->total), <=, result->whole * 1e-9);
  for (guint32 i = 0; i < result->tree.n_nodes; i++)
    g_assert_true (isfinite (result->tree.nodes[i].x) && result->tree.nodes[i].width >= 0);
  check_text (plateau_result_describe_total (result));
}

static void
add_transform (PlateauQuery *query, const PlateauProfile *profile, GRand *dice)
{
  PlateauTransformKind kind = pick (dice, PLATEAU_TRANSFORM_FOLD_RECURSION + 1);
  const PlateauFunction *function = &profile->functions[pick (dice, profile->n_functions)];
  guint32 name = function->name;

  if (kind == PLATEAU_TRANSFORM_HIDE_MODULE || kind == PLATEAU_TRANSFORM_FOLD_MODULE)
    name = profile->modules[function->module].name;
  else if (kind == PLATEAU_TRANSFORM_HIDE_CATEGORY)
    name = profile->categories[pick (dice, profile->n_categories)].name;
  plateau_query_add_transform (query, kind,
                               kind == PLATEAU_TRANSFORM_ONLY_MINE
                                       || kind == PLATEAU_TRANSFORM_FOLD_RECURSION
                                   ? NULL
                                   : plateau_profile_string (profile, name),
                               FALSE, PLATEAU_NONE);
}

static PlateauQuery *
make_query (const PlateauProfile *profile, GRand *dice)
{
  PlateauQuery *query = plateau_query_new ();
  guint32 metric = pick (dice, profile->n_metrics);

  query->metric = g_strdup (plateau_profile_string (profile, profile->metrics[metric].name));
  query->order = pick (dice, 2);
  query->invert = one_in (dice, 3);
  query->compact = one_in (dice, 2);
  query->roots = one_in (dice, 3) ? PLATEAU_BY_PROCESS + pick (dice, 2) : PLATEAU_BY_FUNCTION;
  query->normalize = one_in (dice, 2);
  if (one_in (dice, 4) && profile->has_times)
    {
      query->has_range = TRUE;
      query->range_start = profile->duration / 4;
      query->range_end = profile->duration / 4 * 3;
    }
  if (one_in (dice, 6) && profile->n_markers > 0)
    {
      query->during = PLATEAU_DURING_GROUP;
      query->during_marker = pick (dice, profile->n_markers);
    }
  if (one_in (dice, 3) && profile->metrics[metric].clock == PLATEAU_CLOCK_SPLIT)
    query->state = one_in (dice, 2) ? PLATEAU_STATE_RUNNING : PLATEAU_STATE_WAITING;
  while (profile->n_functions > 0 && one_in (dice, 3))
    add_transform (query, profile, dice);
  return query;
}

static void
ask_about_function (const PlateauResult *result, guint32 function)
{
  check_text (plateau_profile_dup_function_cell (result->profile, function));
  check_text (plateau_profile_dup_function_place (result->profile, function));
  g_array_unref (plateau_list_callers (result, &function, 1));
  g_array_unref (plateau_list_callees (result, &function, 1));
  g_array_unref (plateau_list_own_callers (result, &function, 1));
  g_array_unref (plateau_list_lines (result, function));
  if (result->comparison != NULL)
    plateau_find_change_origin (result, function);
}

static void
copy_groups (PlateauResult *result, PlateauGrouping grouping)
{
  GArray *groups = plateau_list_groups (result, grouping, NULL, NULL);
  g_autoptr (PlateauTable) table = NULL;
  g_autoptr (PlateauTable) first_rows = NULL;

  if (groups == NULL)
    return;
  table = plateau_group_table_new (result, grouping, groups, 0);
  first_rows = plateau_table_limit (table, 20);
  check_text (plateau_table_to_text (first_rows, PLATEAU_SHOW_COPY, PLATEAU_TABLE_CSV));
}

static void
make_lists (PlateauResult *result, GRand *dice)
{
  g_autoptr (GArray) markers = plateau_list_markers (result, NULL, NULL);
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();
  g_autoptr (PlateauTable) tree = NULL;
  g_autoptr (PlateauTable) first_rows = NULL;
  g_autoptr (PlateauSummary) summary = plateau_summary_new (result, NULL, NULL);

  g_array_unref (plateau_group_markers (result->profile, markers));
  copy_groups (result, PLATEAU_BY_PROCESS + pick (dice, PLATEAU_BY_LINE));
  if (summary != NULL)
    g_free (plateau_summary_to_markdown (summary));
  plateau_outline_set_result (outline, result);
  tree = plateau_tree_table_new (outline);
  first_rows = plateau_table_limit (tree, 20);
  check_text (plateau_table_to_text (first_rows, PLATEAU_SHOW_COPY, PLATEAU_TABLE_CSV));
  if (markers->len > 0)
    {
      g_autoptr (PlateauDescription) description = plateau_describe_marker (
          result->profile, g_array_index (markers, guint32, pick (dice, markers->len)));

      check_text (plateau_description_to_text (description));
    }
}

static void
check_svg (GBytes *svg)
{
  static const GMarkupParser parser = { NULL };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);
  g_autoptr (GError) error = NULL;
  gssize size = (gssize)g_bytes_get_size (svg);

  g_assert_true (g_utf8_validate (g_bytes_get_data (svg, NULL), size, NULL));
  if (g_markup_parse_context_parse (context, g_bytes_get_data (svg, NULL), size, &error))
    g_markup_parse_context_end_parse (context, &error);
  g_assert_no_error (error);
}

/* Shaping text takes longer than all the rest, so most scenes stay unpainted. */
static void
draw (const PlateauPicture *picture, GRand *dice)
{
  PlateauViewport viewport = { .width = WIDTH, .height = HEIGHT, .scale = 1 };
  g_autoptr (PlateauScene) scene = NULL;
  PlateauItem item = { PLATEAU_ITEM_NONE };

  if (plateau_picture_get_empty_reason (picture) != NULL)
    return;

  viewport.to = plateau_picture_get_extent (picture);
  g_assert_true (isfinite (viewport.to));
  if (one_in (dice, 4) && viewport.to / 2 > plateau_picture_get_min_span (picture))
    viewport.from = viewport.to / 2;
  viewport.scroll = plateau_picture_get_home_scroll (picture, &viewport);
  plateau_picture_prepare_search (picture);
  scene = plateau_picture_layout (picture, &viewport);

  plateau_scene_pick (scene, pick (dice, WIDTH), pick (dice, HEIGHT), &item);
  for (int i = 0; i < 3; i++)
    plateau_picture_step (picture, &viewport, pick (dice, PLATEAU_STEP_DOWN + 1), &item);
  if (item.kind != PLATEAU_ITEM_NONE)
    {
      g_autoptr (PlateauDescription) description = plateau_describe_item (picture, &item);
      PlateauRect rect;

      check_text (plateau_description_to_text (description));
      plateau_picture_locate (picture, &viewport, &item, &rect);
    }

  if (one_in (dice, 16))
    {
      g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
      cairo_surface_t *image = plateau_painter_paint (painter, scene);

      g_assert_cmpint (cairo_surface_status (image), ==, CAIRO_STATUS_SUCCESS);
      cairo_surface_destroy (image);
    }
  if (one_in (dice, 32))
    {
      g_autoptr (GBytes) svg =
          plateau_export_to_bytes (picture, &viewport, PLATEAU_EXPORT_SVG, NULL, NULL, NULL);

      check_svg (svg);
    }
  if (one_in (dice, 16) && picture->view == PLATEAU_VIEW_FLAME)
    g_bytes_unref (
        plateau_export_to_bytes (picture, &viewport, PLATEAU_EXPORT_HTML, NULL, NULL, NULL));
}

static void
draw_views (PlateauResult *result, guint32 function, GRand *dice)
{
  g_autoptr (PlateauMatches) matches =
      one_in (dice, 2) ? plateau_matches_new (result, "a", one_in (dice, 4), NULL, NULL) : NULL;
  g_autoptr (PlateauSandwich) sandwich =
      function != PLATEAU_NONE ? plateau_sandwich_new (result, function, NULL, NULL) : NULL;
  g_autoptr (PlateauChart) chart = plateau_chart_new (result, NULL, NULL);
  g_autoptr (PlateauMarkerRows) marker_rows = plateau_marker_rows_new (result, NULL, NULL);
  PlateauPicture picture = { .result = result,
                             .chart = chart,
                             .marker_rows = marker_rows,
                             .matches = matches,
                             .sandwich = sandwich };

  picture.top_down = one_in (dice, 2);
  picture.chart_markers = one_in (dice, 2);
  picture.pairing = pick (dice, PLATEAU_PAIRING_EQUAL_WIDTHS + 1);
  for (picture.view = 0; picture.view < PLATEAU_VIEW_TREE; picture.view++)
    draw (&picture, dice);
}

static void
draw_timeline (const PlateauResult *result, GRand *dice)
{
  g_autoptr (PlateauTimelineData) data =
      plateau_timeline_data_new (result->profile, result->query, result->intervals, WIDTH);

  plateau_timeline_data_fill (data, NULL);
  if (one_in (dice, 4))
    {
      g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
      PlateauTimelineOptions options = { .room = PLATEAU_TIMELINE_ROOM, .text_scale = 1 };
      g_autoptr (PlateauTimelinePlan) plan = plateau_timeline_plan_new (data->rows, &options);
      PlateauTimelinePicture picture = { data, plan, result->query, .text_scale = 1 };
      g_autoptr (PlateauScene) scene = plateau_timeline_layout (
          &picture, (PlateauViewport){ .width = WIDTH, .height = HEIGHT, .scale = 1 },
          plateau_painter_get_labels (painter));

      cairo_surface_destroy (plateau_painter_paint (painter, scene));
    }
}

static void
export_data (const PlateauResult *result, GRand *dice)
{
  g_auto (GStrv) notes = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      plateau_export_data (result, PLATEAU_EXPORT_FOLDED + pick (dice, 3), &notes, NULL, &error);

  g_assert_true ((bytes == NULL) == (error != NULL));
}

static void
examine (PlateauProfile *profile, gboolean with_itself, GRand *dice)
{
  g_autoptr (PlateauQuery) query = make_query (profile, dice);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, &error);
  guint32 function = PLATEAU_NONE;

  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE)
      || g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE))
    return;
  g_assert_no_error (error);
  check_result (result);
  if (with_itself)
    g_assert_cmpfloat (fabs (result->comparison->sides[PLATEAU_BEFORE]->total - result->total), <=,
                       result->whole * 1e-9);

  if (result->n_functions > 0)
    {
      function = result->functions[pick (dice, result->n_functions)];
      ask_about_function (result, function);
    }
  make_lists (result, dice);
  draw_views (result, function, dice);
  if (one_in (dice, 4) && profile->has_times)
    draw_timeline (result, dice);
  if (one_in (dice, 4))
    export_data (result, dice);
}

void
plateau_fuzz_explore (PlateauProfile *profile, guint variation)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (variation);
  g_autoptr (PlateauProfile) joined = NULL;

  check_profile (profile);
  if (profile->n_stacks > MAX_STACKS)
    return;

  if (variation % 4 == 3)
    joined = plateau_profile_join (profile->baseline != NULL ? profile->baseline : profile, profile,
                                   NULL, NULL);
  if (joined != NULL)
    check_profile (joined);
  examine (joined != NULL ? joined : profile, joined != NULL && profile->baseline == NULL, dice);
}
