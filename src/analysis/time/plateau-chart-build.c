/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart.h"

#include <math.h>

#include "plateau-budget.h"
#include "plateau-chart-walk.h"
#include "plateau-pages.h"
#include "plateau-sort.h"
#include "plateau-weights.h"

/* A sample with no duration is drawn at most a thousandth of the profile wide. */
#define INSTANTS_PER_PROFILE 1000
#define LOOKAHEAD 16
#define BLOCK_ROWS 256
/* A track with this share of the busiest one's weight is busy too. */
#define BUSY_SHARE 0.1
#define WAITING_WORTH 1e-6

typedef struct
{
  PlateauChart *chart;
  GCancellable *cancellable;
  gboolean cancelled;
  PlateauWalk walk;
  guint32 *stack_nodes;
  guint32 n_rows;
  guint32 n_indexed; /* of those rows */
  guint32 *shared;
  guint32 *shallow;
} Build;

/* A stack without weight has no node. Its nearest caller that has one stands in, so that the
 * caller's span is not split. */
static guint32 *
map_stacks (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  guint32 *nodes = g_new0 (guint32, (gsize)profile->n_stacks + 1);

  for (guint32 i = 0; i < profile->n_stacks; i++)
    if (result->stacks_left_out[i])
      nodes[i] = 0;
    else if (result->stack_nodes[i] != PLATEAU_NONE)
      nodes[i] = result->stack_nodes[i];
    else if (profile->stacks[i].parent != PLATEAU_NONE)
      nodes[i] = nodes[profile->stacks[i].parent];
  return nodes;
}

static guint32
get_any_node (const Build *build, const PlateauSamples *table, guint32 row)
{
  return table->stack[row] != PLATEAU_NONE ? build->stack_nodes[table->stack[row]] : 0;
}

/* The root for a sample that is wholly in another state. */
static guint32
get_node (const Build *build, const PlateauTrackWeights *weights, guint32 row)
{
  return plateau_state_get_share (weights->table, row, weights->state) != 0
             ? get_any_node (build, weights->table, row)
             : 0;
}

static gboolean
init_weights (const Build *build, guint32 track, PlateauTrackWeights *weights)
{
  const PlateauResult *result = build->chart->result;

  return plateau_track_weights_init (weights, result->profile, result->query, result->metric,
                                     result->intervals, track);
}

static gboolean
is_covered (const PlateauTrackWeights *weights, guint32 row)
{
  const PlateauSamples *table = weights->table;

  return !weights->limited
         || plateau_interval_list_overlaps (&weights->intervals, table->start[row],
                                            table->start[row] + table->duration[row]);
}

/* NULL if the track is not chosen, or has nothing to draw. */
static const PlateauSamples *
get_table (const Build *build, guint32 track)
{
  PlateauTrackWeights weights;

  if (!init_weights (build, track, &weights))
    return NULL;
  for (guint32 row = weights.first_row; row < weights.end_row; row++)
    if (get_node (build, &weights, row) != 0 && is_covered (&weights, row))
      return weights.table;
  return NULL;
}

/* Each interval can split a sample, which adds a row. */
static guint64
count_rows (const Build *build, guint32 track)
{
  PlateauTrackWeights weights;

  init_weights (build, track, &weights);
  return (guint64)(weights.end_row - weights.first_row) + weights.intervals.n_items;
}

/* Without a chosen state, waiting counts for next to nothing: a thread that waits all the time
 * would else be as busy as any. */
static double
rate_track (const Build *build, guint32 track)
{
  PlateauTrackWeights weights;
  double sum = 0;

  if (g_cancellable_is_cancelled (build->cancellable) || !init_weights (build, track, &weights))
    return 0;
  for (guint32 row = weights.first_row; row < weights.end_row; row++)
    {
      double value = fabs (plateau_track_weights_weigh (&weights, row).value);

      if (weights.state == PLATEAU_STATE_ANY)
        value *= fmax (plateau_state_get_share (weights.table, row, PLATEAU_STATE_RUNNING),
                       WAITING_WORTH);
      sum += get_any_node (build, weights.table, row) != 0 ? value : 0;
    }
  return sum;
}

static PlateauOrder
get_order (const PlateauChart *chart)
{
  return chart->timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE;
}

/* The busiest first. Also counts the busy ones among those with @tables. */
static guint32 *
order_tracks (const Build *build, const PlateauSamples **tables)
{
  PlateauChart *chart = build->chart;
  guint32 n_tracks = chart->result->profile->n_tracks;
  g_autofree PlateauKeyed *entries = g_new (PlateauKeyed, n_tracks);
  g_autofree double *ratings = g_new0 (double, n_tracks);
  guint32 *tracks = g_new0 (guint32, n_tracks);

  for (guint32 i = 0; i < n_tracks; i++)
    {
      if (n_tracks > 1 && tables[i] != NULL && tables[i]->order == get_order (chart))
        ratings[i] = rate_track (build, i);
      entries[i] = (PlateauKeyed){ plateau_key_by_magnitude (ratings[i]), i };
    }
  plateau_sort_keyed (entries, n_tracks);
  for (guint32 i = 0; i < n_tracks; i++)
    {
      tracks[i] = entries[i].item;
      chart->n_busy += ratings[tracks[i]] >= BUSY_SHARE * ratings[tracks[0]];
    }
  return tracks;
}

/* A track of which the query leaves nothing keeps its heading, unless all are like that. */
static void
add_empty_lanes (const Build *build, const guint32 *tracks, const PlateauSamples **tables)
{
  PlateauChart *chart = build->chart;
  PlateauTrackWeights weights;

  for (guint32 i = 0; i < chart->result->profile->n_tracks && chart->n_lanes > 0; i++)
    if (tables[tracks[i]] == NULL && init_weights (build, tracks[i], &weights)
        && weights.table->order == get_order (chart) && weights.table->n_rows > 0)
      chart->lanes[chart->n_lanes++] = (PlateauLane){ .track = tracks[i] };
}

/* One axis cannot show both time and weight, so time wins. Returns the most rows needed. */
static guint32
choose_lanes (const Build *build)
{
  PlateauChart *chart = build->chart;
  guint32 n_tracks = chart->result->profile->n_tracks;
  g_autofree const PlateauSamples **tables = g_new0 (const PlateauSamples *, n_tracks);
  g_autofree guint32 *tracks = NULL;
  guint32 n_rows = 0;

  /* An empty range still gets a time axis. */
  chart->timed = plateau_query_limits_time (chart->result->query);
  for (guint32 track = 0; track < n_tracks; track++)
    {
      tables[track] = get_table (build, track);
      chart->timed |= tables[track] != NULL && tables[track]->order == PLATEAU_ORDER_TIME;
    }

  tracks = order_tracks (build, tables);
  chart->lanes = g_new0 (PlateauLane, n_tracks);
  chart->lane_start = g_new0 (guint32, n_tracks);
  for (guint32 i = 0; i < n_tracks; i++)
    {
      guint32 track = tracks[i];
      const PlateauSamples *table = tables[track];

      if (table == NULL)
        continue;
      if (table->order != get_order (chart) || count_rows (build, track) >= PLATEAU_NONE - n_rows)
        {
          chart->n_left_out++;
          continue;
        }
      chart->lanes[chart->n_lanes++] = (PlateauLane){ .track = track, .max_depth = 1 };
      n_rows += (guint32)count_rows (build, track);
    }
  add_empty_lanes (build, tracks, tables);
  return n_rows;
}

/* Indexes the rows since the last block while they are in the cache. */
static void
end_block (Build *build)
{
  PlateauChart *chart = build->chart;
  const PlateauWalkStep *steps = build->walk.steps;
  guint32 first = build->n_indexed;
  double finest = chart->finest;

  /* A separate loop, so that its cache misses overlap. */
  for (guint32 i = first; i < build->n_rows; i++)
    build->shallow[i] = ~steps[chart->nodes[i]].depth;
  for (guint32 i = first; i < build->n_rows; i++)
    {
      guint32 node = chart->nodes[i];
      double width = chart->to[i] - chart->from[i];

      build->shared[i] = i > 0 && chart->to[i - 1] >= chart->from[i]
                             ? plateau_walk_get_shared_depth (
                                 &build->walk, &steps[chart->nodes[i - 1]], &steps[node])
                             : 0;
      if (width < finest && width > 0 && node != 0)
        finest = width;
    }
  chart->finest = finest;
  build->n_indexed = build->n_rows;
  build->cancelled = g_cancellable_is_cancelled (build->cancellable);
}

static inline void
add_row (Build *build, guint32 node, double from, double to)
{
  PlateauChart *chart = build->chart;
  guint32 row = build->n_rows++;

  __builtin_prefetch (&build->walk.steps[node]);
  if (chart->other_time != NULL)
    chart->other_time[row + 1] = chart->other_time[row];
  chart->nodes[row] = node;
  chart->from[row] = from;
  chart->to[row] = to;
  if (build->n_rows % BLOCK_ROWS == 0)
    end_block (build);
}

static void
place_by_weight (Build *build, PlateauTrackWeights *weights)
{
  double position = 0;

  for (guint32 row = weights->first_row; row < weights->end_row && !build->cancelled; row++)
    {
      PlateauWeight weight = plateau_track_weights_weigh (weights, row);
      guint32 stack = weights->table->stack[row];
      double from = position;

      if (stack != PLATEAU_NONE && !build->chart->result->stacks_left_out[stack])
        position += fabs (weight.value);
      add_row (build, get_node (build, weights, row), from, position);
    }
}

static void
add_piece (Build *build, guint32 node, gint64 start, gint64 end, double state_share)
{
  add_row (build, node, (double)start, (double)end);
  if (build->chart->other_time != NULL && node != 0)
    build->chart->other_time[build->n_rows] += (double)(end - start) * (1 - state_share);
}

/* Adds a row for each interval that the sample meets before @end. */
static void
cut_sample (Build *build, PlateauTrackWeights *weights, guint32 row, gint64 end)
{
  gint64 start = weights->table->start[row];
  guint32 node = get_any_node (build, weights->table, row);
  double state_share = plateau_state_get_share (weights->table, row, weights->state);
  gint64 covered = plateau_interval_list_measure (&weights->intervals, start,
                                                  start + MAX (weights->table->duration[row], 1));
  const PlateauInterval *interval = weights->intervals.items;
  const PlateauInterval *beyond = interval + weights->intervals.n_items;

  if (covered == 0)
    return;
  for (; interval + 1 < beyond && interval[1].start < end; interval++)
    add_piece (build, node, MAX (start, interval->start), interval->end, state_share);
  add_piece (build, node, CLAMP (interval->start, start, end), MIN (end, interval->end),
             state_share);
}

static void
place_by_time (Build *build, PlateauTrackWeights *weights)
{
  const PlateauSamples *table = weights->table;

  for (guint32 row = weights->first_row; row < weights->end_row && !build->cancelled; row++)
    {
      gint64 end = table->start[row] + MAX (table->duration[row], 0);

      if (row + LOOKAHEAD < table->n_rows && table->stack[row + LOOKAHEAD] != PLATEAU_NONE)
        __builtin_prefetch (&build->stack_nodes[table->stack[row + LOOKAHEAD]]);
      if (row + 1 < table->n_rows)
        end = MIN (end, table->start[row + 1]);
      if (weights->limited)
        cut_sample (build, weights, row, end);
      else
        add_piece (build, get_any_node (build, table, row), table->start[row], end,
                   plateau_state_get_share (weights->table, row, weights->state));
    }
}

/* Samples of one moment share a slot, which ends before the next moment. */
static void
place_instants (Build *build, PlateauTrackWeights *weights)
{
  const PlateauSamples *table = weights->table;
  double duration = (double)build->chart->result->profile->duration;
  double slot = MAX (duration / MAX (table->n_rows, INSTANTS_PER_PROFILE), 1);

  for (guint32 first = weights->first_row, end = first;
       first < weights->end_row && !build->cancelled; first = end)
    {
      double start = (double)table->start[first];
      double stop = start + slot;
      double from = start;

      while (end < weights->end_row && table->start[end] == table->start[first])
        end++;
      if (end < table->n_rows)
        stop = MIN (stop, (double)table->start[end]);
      for (guint32 row = first; row < end; row++)
        {
          double to =
              row + 1 < end ? start + (stop - start) * (row + 1 - first) / (end - first) : stop;

          if (is_covered (weights, row))
            add_row (build, get_node (build, weights, row), from, to);
          from = to;
        }
    }
}

static gboolean
has_only_instants (const PlateauSamples *table)
{
  if (table->order != PLATEAU_ORDER_TIME)
    return FALSE;
  for (guint32 row = 0; row < table->n_rows; row++)
    if (table->duration[row] > 0 && table->stack[row] != PLATEAU_NONE)
      return FALSE;
  return TRUE;
}

static void
fill_lane (Build *build, guint32 lane)
{
  PlateauChart *chart = build->chart;
  PlateauTrackWeights weights;

  init_weights (build, chart->lanes[lane].track, &weights);
  chart->lane_start[lane] = build->n_rows;
  chart->lanes[lane].instants = has_only_instants (weights.table);
  if (chart->lanes[lane].max_depth == 0)
    return;
  if (!chart->timed)
    place_by_weight (build, &weights);
  else if (chart->lanes[lane].instants)
    place_instants (build, &weights);
  else
    place_by_time (build, &weights);
  chart->lanes[lane].n_rows = build->n_rows - chart->lane_start[lane];
  if (chart->lanes[lane].n_rows > 0)
    chart->extent = MAX (chart->extent, chart->to[build->n_rows - 1]);
}

static guint32
count_frames (const PlateauChart *chart, guint32 lane)
{
  const PlateauFolding *folding = chart->result->tree.folding;
  const guint32 *nodes = chart->nodes + chart->lane_start[lane];
  const guint32 *shallow = chart->shallow.levels[0] + chart->lane_start[lane];
  guint32 most = 0;

  if (folding == NULL)
    return chart->lanes[lane].max_depth;
  for (guint32 row = 0; row < chart->lanes[lane].n_rows; row++)
    if (~shallow[row] > most)
      most = MAX (most, ~shallow[row] - folding->boxes[nodes[row]].n_folds);
  return most;
}

static void
measure_reach (PlateauChart *chart, guint32 index)
{
  PlateauLane *lane = &chart->lanes[index];
  g_autofree double *lengths = g_new0 (double, (gsize)lane->max_depth + 1);
  guint32 first = chart->lane_start[index];
  guint32 depth = lane->max_depth;
  double deeper = 0;

  for (guint32 row = first; row < first + lane->n_rows; row++)
    lengths[~chart->shallow.levels[0][row]] += chart->to[row] - chart->from[row];
  for (guint32 i = 1; i <= lane->max_depth; i++)
    lane->covered += lengths[i];
  for (int level = PLATEAU_LANE_LEVELS; level-- > 0;)
    {
      while (depth > 1 && deeper + lengths[depth] < ldexp (lane->covered, -level))
        deeper += lengths[depth--];
      lane->reach[level] = depth;
    }
}

static PlateauFoldBounds *
bound_folds (const PlateauTree *tree)
{
  PlateauFoldBounds *all = g_new0 (PlateauFoldBounds, tree->n_depths);

  for (guint32 depth = 1; tree->folding != NULL && depth < tree->n_depths; depth++)
    {
      all[depth].least = all[depth - 1].least + 1;
      for (guint32 id = tree->depth_start[depth]; id < tree->depth_start[depth + 1]; id++)
        {
          guint32 n_folds = tree->folding->boxes[tree->nodes[id].parent].n_folds;

          all[depth].least = MIN (all[depth].least, n_folds);
          all[depth].most = MAX (all[depth].most, n_folds);
        }
    }
  return all;
}

/* Five columns and the pyramids. */
#define BYTES_PER_ROW 32
#define BYTES_PER_STEP ((guint64)sizeof (PlateauWalkStep) + 3 * sizeof (guint32))

static void
fill_chart (PlateauChart *chart, PlateauBudget *budget)
{
  const PlateauResult *result = chart->result;
  g_autofree guint32 *stack_nodes = NULL;
  Build build = { .chart = chart, .cancellable = budget->cancellable };
  gboolean veiled;
  gsize size;

  if (!plateau_budget_charge (budget, (guint64)result->profile->n_stacks * sizeof *stack_nodes))
    return;
  build.stack_nodes = stack_nodes = map_stacks (result);
  size = (gsize)choose_lanes (&build) + 1;
  veiled = chart->timed && result->query->state != PLATEAU_STATE_ANY;
  if (!plateau_budget_charge (budget, (guint64)size * (BYTES_PER_ROW + veiled * sizeof (double))
                                          + result->tree.n_nodes * BYTES_PER_STEP))
    return;

  build.shared = plateau_pages_new (guint32, size);
  build.shallow = plateau_pages_new (guint32, size);
  chart->from = plateau_pages_new (double, size);
  chart->to = plateau_pages_new (double, size);
  chart->nodes = plateau_pages_new (guint32, size);
  chart->other_time = veiled ? plateau_pages_new0 (double, size) : NULL;
  chart->extent = chart->timed ? (double)chart->result->profile->duration : 0;
  chart->finest = INFINITY;

  plateau_walk_init (&build.walk, &chart->result->tree);
  for (guint32 i = 0; i < chart->n_lanes && !build.cancelled; i++)
    fill_lane (&build, i);
  end_block (&build);
  plateau_walk_clear (&build.walk);

  /* A lane's first row shares no frame with the row before, which is another lane's. */
  for (guint32 i = 0; i < chart->n_lanes; i++)
    build.shared[chart->lane_start[i]] = 0;
  plateau_pyramid_init (&chart->shared, build.shared, build.n_rows);
  plateau_pyramid_init (&chart->shallow, build.shallow, build.n_rows);
  for (guint32 i = 0; i < chart->n_lanes; i++)
    {
      chart->lanes[i].max_depth = ~plateau_pyramid_get_minimum (
          &chart->shallow, chart->lane_start[i], chart->lane_start[i] + chart->lanes[i].n_rows);
      chart->lanes[i].max_frames = count_frames (chart, i);
      measure_reach (chart, i);
    }
  chart->folds = bound_folds (&result->tree);
  if (isinf (chart->finest))
    chart->finest = 1;
}

PlateauChart *
plateau_chart_new (PlateauResult *result, GCancellable *cancellable, GError **error)
{
  g_autoptr (PlateauChart) chart = NULL;
  PlateauBudget budget = { .cancellable = cancellable };

  g_return_val_if_fail (plateau_result_has_tree (result), NULL);

  chart = g_atomic_rc_box_new0 (PlateauChart);
  chart->result = plateau_result_ref (plateau_chart_choose_result (result));
  fill_chart (chart, &budget);
  return plateau_budget_check (&budget, error) ? g_steal_pointer (&chart) : NULL;
}

PlateauChart *
plateau_chart_ref (PlateauChart *chart)
{
  return g_atomic_rc_box_acquire (chart);
}

static void
clear_chart (gpointer data)
{
  PlateauChart *chart = data;

  plateau_result_unref (chart->result);
  g_free (chart->lanes);
  g_free (chart->lane_start);
  g_free (chart->folds);
  g_free (chart->from);
  g_free (chart->to);
  g_free (chart->nodes);
  g_free (chart->other_time);
  plateau_pyramid_clear (&chart->shared);
  plateau_pyramid_clear (&chart->shallow);
}

void
plateau_chart_unref (PlateauChart *chart)
{
  g_atomic_rc_box_release_full (chart, clear_chart);
}
