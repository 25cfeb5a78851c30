/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-private.h"

#include "plateau-weights.h"

/* A sample with no extent is drawn as this part of the profile at most. */
#define INSTANTS_PER_PROFILE 1000
#define ROWS_PER_CANCEL_CHECK 16384

typedef struct
{
  PlateauChart *chart;
  GCancellable *cancellable;
  PlateauPyramid walk; /* the depths of the nodes, in depth-first order */
  guint32 *stack_nodes;
  guint32 *shared;
  guint32 *shallow;
  double *values;
} Build;

/* A stack without weight has no node. Its nearest caller that has one stands in, so that the
 * caller's span is not cut in two. */
static guint32 *
map_stacks (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  guint32 *nodes = g_new0 (guint32, (gsize)profile->n_stacks + 1);

  for (guint32 i = 0; i < profile->n_stacks; i++)
    if (result->stack_nodes[i] != PLATEAU_NONE)
      nodes[i] = result->stack_nodes[i];
    else if (profile->stacks[i].parent != PLATEAU_NONE)
      nodes[i] = nodes[profile->stacks[i].parent];
  return nodes;
}

static void
index_walk (PlateauPyramid *walk, const PlateauTree *tree)
{
  guint32 *depths = g_new0 (guint32, tree->n_nodes);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    depths[tree->enter[i]] = tree->nodes[i].depth;
  plateau_pyramid_init (walk, depths, tree->n_nodes);
}

/* Between two nodes, the walk climbs no higher than a child of their last common caller. Following
 * parents instead would miss the cache at every step. */
static guint32
get_shared_depth (const Build *build, guint32 a, guint32 b)
{
  const PlateauTree *tree = &build->chart->result->tree;
  guint32 first = MIN (tree->enter[a], tree->enter[b]);
  guint32 last = MAX (tree->enter[a], tree->enter[b]);

  if (a == b)
    return tree->nodes[a].depth;
  return plateau_pyramid_get_minimum (&build->walk, first + 1, last + 1) - 1;
}

static guint32
get_node (const Build *build, const PlateauSamples *table, guint32 row)
{
  return table->stack[row] != PLATEAU_NONE ? build->stack_nodes[table->stack[row]] : 0;
}

/* NULL if the track is not chosen, or has nothing to draw. */
static const PlateauSamples *
get_table (const Build *build, guint32 track)
{
  const PlateauResult *result = build->chart->result;
  PlateauTrackWeights weights;

  if (!plateau_query_has_track (result->query, track)
      || !plateau_track_weights_init (&weights, result->profile, track, result->metric))
    return NULL;
  for (guint32 row = 0; row < weights.table->n_rows; row++)
    if (get_node (build, weights.table, row) != 0)
      return weights.table;
  return NULL;
}

/* One axis cannot show both time and weight, so time wins. Returns the number of rows. */
static guint32
choose_lanes (const Build *build)
{
  PlateauChart *chart = build->chart;
  guint32 n_tracks = chart->result->profile->n_tracks;
  g_autofree const PlateauSamples **tables = g_new0 (const PlateauSamples *, n_tracks);
  guint32 n_rows = 0;

  for (guint32 track = 0; track < n_tracks; track++)
    {
      tables[track] = get_table (build, track);
      chart->timed |= tables[track] != NULL && tables[track]->order == PLATEAU_ORDER_TIME;
    }

  chart->lanes = g_new0 (PlateauLane, n_tracks);
  chart->lane_start = g_new0 (guint32, n_tracks);
  for (guint32 track = 0; track < n_tracks; track++)
    {
      const PlateauSamples *table = tables[track];

      if (table == NULL)
        continue;
      if (table->order != (chart->timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE)
          || table->n_rows >= PLATEAU_NONE - n_rows)
        {
          chart->n_left_out++;
          continue;
        }
      chart->lane_start[chart->n_lanes] = n_rows;
      chart->lanes[chart->n_lanes++] = (PlateauLane){ .track = track, .n_rows = table->n_rows };
      n_rows += table->n_rows;
    }
  return n_rows;
}

static void
place_by_weight (const PlateauTrackWeights *weights, double *from, double *to)
{
  double position = 0;

  for (guint32 row = 0; row < weights->table->n_rows; row++)
    {
      from[row] = position;
      if (weights->table->stack[row] != PLATEAU_NONE)
        position += fabs (plateau_track_weights_get_value (weights, row));
      to[row] = position;
    }
}

static void
place_by_time (const PlateauSamples *table, double *from, double *to)
{
  for (guint32 row = 0; row < table->n_rows; row++)
    {
      gint64 end = table->start[row] + MAX (table->duration[row], 0);

      from[row] = (double)table->start[row];
      to[row] = (double)(row + 1 < table->n_rows ? MIN (end, table->start[row + 1]) : end);
    }
}

/* Samples of one moment share a slot, which ends before the next moment. */
static void
place_instants (const PlateauSamples *table, gint64 duration, double *from, double *to)
{
  double slot = MAX ((double)duration / MAX (table->n_rows, INSTANTS_PER_PROFILE), 1);

  for (guint32 first = 0, end = 0; first < table->n_rows; first = end)
    {
      double start = (double)table->start[first];
      double stop = start + slot;

      while (end < table->n_rows && table->start[end] == table->start[first])
        end++;
      if (end < table->n_rows)
        stop = MIN (stop, (double)table->start[end]);
      for (guint32 row = first; row < end; row++)
        {
          from[row] = row == first ? start : to[row - 1];
          to[row] = start + (stop - start) * (row + 1 - first) / (end - first);
        }
      to[end - 1] = stop;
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
index_rows (const Build *build, guint32 lane, const PlateauTrackWeights *weights)
{
  PlateauChart *chart = build->chart;
  const PlateauTree *tree = &chart->result->tree;

  /* In a loop of its own, the cache misses overlap. */
  for (guint32 row = 0; row < weights->table->n_rows; row++)
    chart->nodes[chart->lane_start[lane] + row] = get_node (build, weights->table, row);

  for (guint32 row = 0, i = chart->lane_start[lane]; row < weights->table->n_rows; row++, i++)
    {
      guint32 node = chart->nodes[i];
      guint32 depth = tree->nodes[node].depth;
      double width = chart->to[i] - chart->from[i];
      gboolean touches = row > 0 && chart->to[i - 1] >= chart->from[i];

      if (row % ROWS_PER_CANCEL_CHECK == 0 && g_cancellable_is_cancelled (build->cancellable))
        return;

      build->shallow[i] = ~depth;
      build->shared[i] = touches ? get_shared_depth (build, chart->nodes[i - 1], node) : 0;
      build->values[i] = node != 0 ? plateau_track_weights_get_value (weights, row) : 0;
      chart->total_before[i + 1] = chart->total_before[i] + build->values[i];
      chart->samples_before[i + 1] =
          chart->samples_before[i] + plateau_track_weights_get_count (weights, row);

      chart->lanes[lane].max_depth = MAX (chart->lanes[lane].max_depth, depth);
      chart->extent = MAX (chart->extent, chart->to[i]);
      if (node != 0 && width > 0 && (chart->finest == 0 || width < chart->finest))
        chart->finest = width;
    }
}

static void
fill_lane (const Build *build, guint32 lane)
{
  PlateauChart *chart = build->chart;
  const PlateauProfile *profile = chart->result->profile;
  double *from = chart->from + chart->lane_start[lane];
  double *to = chart->to + chart->lane_start[lane];
  PlateauTrackWeights weights;

  plateau_track_weights_init (&weights, profile, chart->lanes[lane].track, chart->result->metric);
  chart->lanes[lane].instants = has_only_instants (weights.table);
  if (!chart->timed)
    place_by_weight (&weights, from, to);
  else if (chart->lanes[lane].instants)
    place_instants (weights.table, profile->duration, from, to);
  else
    place_by_time (weights.table, from, to);
  index_rows (build, lane, &weights);
}

static gboolean
fill_chart (PlateauChart *chart, GCancellable *cancellable)
{
  g_autofree guint32 *stack_nodes = map_stacks (chart->result);
  Build build = { .chart = chart, .cancellable = cancellable, .stack_nodes = stack_nodes };
  guint32 n_rows = choose_lanes (&build);
  gsize size = (gsize)n_rows + 1;
  g_autofree double *values = g_new0 (double, size);

  build.values = values;
  build.shared = g_new0 (guint32, size);
  build.shallow = g_new0 (guint32, size);
  chart->from = g_new0 (double, size);
  chart->to = g_new0 (double, size);
  chart->nodes = g_new0 (guint32, size);
  chart->total_before = g_new0 (double, size);
  chart->samples_before = g_new0 (double, size);
  chart->self_before = g_new0 (double, size);
  chart->extent = chart->timed ? (double)chart->result->profile->duration : 0;

  index_walk (&build.walk, &chart->result->tree);
  for (guint32 i = 0; i < chart->n_lanes && !g_cancellable_is_cancelled (cancellable); i++)
    fill_lane (&build, i);
  plateau_pyramid_clear (&build.walk);
  plateau_pyramid_init (&chart->shared, build.shared, n_rows);
  plateau_pyramid_init (&chart->shallow, build.shallow, n_rows);
  if (g_cancellable_is_cancelled (cancellable))
    return FALSE;

  chart->by_node = plateau_buckets_sort (NULL, n_rows, chart->nodes, chart->result->tree.n_nodes);
  for (guint32 i = 0; i < n_rows; i++)
    chart->self_before[i + 1] = chart->self_before[i] + values[chart->by_node.items[i]];
  if (chart->finest == 0)
    chart->finest = 1;
  return TRUE;
}

PlateauChart *
plateau_chart_new (PlateauResult *result, GCancellable *cancellable)
{
  g_autoptr (PlateauChart) chart = g_atomic_rc_box_new0 (PlateauChart);

  chart->result = plateau_result_ref (result);
  return fill_chart (chart, cancellable) ? g_steal_pointer (&chart) : NULL;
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
  g_free (chart->from);
  g_free (chart->to);
  g_free (chart->nodes);
  plateau_pyramid_clear (&chart->shared);
  plateau_pyramid_clear (&chart->shallow);
  plateau_buckets_clear (&chart->by_node);
  g_free (chart->total_before);
  g_free (chart->samples_before);
  g_free (chart->self_before);
}

void
plateau_chart_unref (PlateauChart *chart)
{
  g_atomic_rc_box_release_full (chart, clear_chart);
}
