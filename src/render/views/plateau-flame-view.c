/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-boxes.h"
#include "plateau-callouts.h"
#include "plateau-change.h"
#include "plateau-fold.h"
#include "plateau-sides.h"

/* A node's self weight counts as a plateau from this share of the visible axis. */
#define PLATEAU_SHARE 0.01

static double
get_extent (const PlateauPicture *picture)
{
  return picture->result->tree.nodes[0].width;
}

/* Row 0 is the root, or the fold. */
static PlateauGraph
make_graph (const PlateauLayout *layout)
{
  const PlateauPicture *picture = layout->picture;
  const PlateauViewport *viewport = &layout->viewport;

  return (PlateauGraph){
    .layout = layout,
    .tree = layout->tree,
    .base = picture->unfolded ? 0 : plateau_fold_get_depth (picture->result),
    .y = picture->top_down ? layout->header - viewport->scroll
                           : viewport->height + viewport->scroll - layout->row,
    .pitch = picture->top_down ? layout->row : -layout->row,
  };
}

static PlateauItem
make_base_item (const PlateauGraph *graph)
{
  PlateauItem item = plateau_graph_get_item (graph, 0);

  if (plateau_fold_get_depth (graph->layout->picture->result) > 0)
    item.kind = PLATEAU_ITEM_FOLD;
  return item;
}

/* An inverted graph needs no callouts: its first row is the functions' self weights. */
static gboolean
has_callouts (const PlateauPicture *picture)
{
  return plateau_picture_shows_change (picture) && !picture->result->query->invert;
}

static guint32
count_rows (const PlateauLayout *layout)
{
  PlateauGraph graph = make_graph (layout);
  guint32 n_rows = 1;
  PlateauLayout half;

  if (!plateau_picture_is_split (layout->picture))
    return plateau_graph_count_rows (&graph);
  for (PlateauSide side = PLATEAU_BEFORE; side < PLATEAU_N_SIDES; side++)
    if (plateau_sides_split (layout, side, &half))
      {
        graph = make_graph (&half);
        n_rows = MAX (n_rows, plateau_graph_count_rows (&graph));
      }
  return n_rows;
}

static guint32
count_spare_rows (const PlateauPicture *picture)
{
  return has_callouts (picture) ? PLATEAU_CALLOUT_ROWS : 0;
}

static double
get_height (const PlateauLayout *layout)
{
  return (count_rows (layout) + count_spare_rows (layout->picture)) * layout->row + layout->header;
}

/* The share of a node's self weight that changed significantly. */
static double
get_changed_share (const PlateauResult *result, guint32 id)
{
  PlateauDelta delta = plateau_delta_of_node_self (result, &result->comparison->pair, id);

  return plateau_shade_of_delta (&delta).strength;
}

/* The visible part of the plateaus of @depth, or only of what has @changed in them. */
static double
sum_plateaus (const PlateauGraph *graph, guint32 depth, gboolean changed)
{
  const PlateauViewport *viewport = &graph->layout->viewport;
  double least = PLATEAU_SHARE * (viewport->to - viewport->from);
  double sum = 0;

  for (guint32 id = plateau_graph_find_wide (graph, depth, 0, least); id != PLATEAU_NONE;
       id = plateau_graph_find_wide (graph, depth, id + 1, least))
    {
      const PlateauNode *node = &graph->tree->nodes[id];
      double width = fmin (node->x + node->width, viewport->to)
                     - fmax (plateau_tree_get_self_x (graph->tree, id), viewport->from);

      if (width >= least)
        sum += changed ? width * get_changed_share (graph->layout->picture->result, id) : width;
    }
  return sum;
}

/* The least scrolling that shows nearly as much of the plateaus as any does. In a comparison,
 * those that changed count, if there are any. */
static double
get_home_scroll (const PlateauLayout *layout)
{
  PlateauGraph graph = make_graph (layout);
  guint32 n_rows = count_rows (layout);
  /* One row is left for the edge hint. */
  guint32 window = (guint32)fmax ((layout->viewport.height - layout->header) / layout->row
                                      - fmax (count_spare_rows (layout->picture), 1),
                                  1);
  g_autofree double *below = NULL;
  double best = 0;
  guint32 first = 0;

  /* In an inverted graph, the plateaus are the first row. */
  if (n_rows <= window || layout->picture->result->query->invert)
    return 0;
  below = g_new0 (double, n_rows + 1);
  for (int changed = layout->picture->result->comparison != NULL;
       changed >= 0 && below[n_rows] == 0; changed--)
    for (guint32 row = 1; row < n_rows; row++)
      below[row + 1] = below[row] + sum_plateaus (&graph, graph.base + row, changed);
  for (guint32 row = 0; row + window <= n_rows; row++)
    best = fmax (best, below[row + window] - below[row]);
  while (first + window < n_rows && below[first + window] - below[first] < 0.95 * best)
    first++;
  return first * layout->row;
}

static gboolean
fold_has_match (const PlateauLayout *layout, guint32 hidden)
{
  const PlateauMatches *matches = layout->picture->matches;

  if (matches == NULL || matches->n_functions == 0)
    return FALSE;
  for (guint32 id = 1; id < layout->tree->depth_start[hidden + 1]; id++)
    if (matches->function_matches[layout->tree->nodes[id].function]
        && layout->tree->nodes[id].width > 0)
      return TRUE;
  return FALSE;
}

static void
draw_base (const PlateauGraph *graph)
{
  const PlateauLayout *layout = graph->layout;
  guint32 hidden = graph->base;
  PlateauScene *scene = layout->scene;
  PlateauItem item = make_base_item (graph);
  PlateauRect rect = plateau_layout_get_rect (layout, &item, graph->y);
  g_autofree char *title = plateau_fold_dup_title (layout->picture->result, hidden);
  PlateauColor fill = fold_has_match (layout, hidden)
                          ? plateau_palette_get_match_color (layout->picture->dark)
                          : scene->theme->band;
  double size = round (7 * layout->text_scale);

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, fill)->item = item;
  plateau_layout_add_gc_stripe (layout, rect, &graph->tree->nodes[0]);
  if (item.kind == PLATEAU_ITEM_FOLD)
    {
      plateau_scene_add (scene, hidden > 0 ? PLATEAU_SHAPE_ARROW_RIGHT : PLATEAU_SHAPE_ARROW_DOWN,
                         (PlateauRect){ rect.x + 4, rect.y + (rect.height - size) / 2, size, size },
                         scene->theme->text);
      rect.x += size + 4;
      rect.width -= size + 4;
    }
  plateau_scene_add_text (scene, rect, title, PLATEAU_TEXT_PLAIN, scene->theme->text);
}

static void
draw_graph (const PlateauGraph *graph, const guint32 *matches_below)
{
  if (graph->layout->viewport.scroll < graph->layout->row)
    draw_base (graph);
  plateau_graph_draw (graph, matches_below);
  plateau_layout_end_rows (graph->layout);
}

static void
draw_side (const PlateauLayout *layout, PlateauSide side)
{
  const PlateauMatches *matches = layout->picture->matches;
  GArray *elements = layout->scene->elements;
  guint first = elements->len;
  PlateauLayout half;
  PlateauGraph graph;

  if (!plateau_sides_split (layout, side, &half))
    return;
  graph = make_graph (&half);
  graph.lane = side;
  draw_graph (&graph, matches != NULL ? matches->sides_below[side] : NULL);

  /* Outside this view, items are on the merged axis. */
  for (guint i = first; i < elements->len; i++)
    {
      PlateauItem *item = &g_array_index (elements, PlateauElement, i).item;

      if (item->kind == PLATEAU_ITEM_NONE)
        continue;
      item->from = layout->tree->nodes[item->id].x;
      item->to = item->from + layout->tree->nodes[item->id].width;
    }
}

static void
draw (PlateauLayout *layout)
{
  const PlateauViewport *viewport = &layout->viewport;
  const PlateauPicture *picture = layout->picture;
  PlateauGraph graph = make_graph (layout);
  gboolean more_near = viewport->scroll >= layout->row;
  gboolean more_far = (count_rows (layout) - 1) * layout->row + layout->header
                      > viewport->scroll + viewport->height;

  if (plateau_picture_is_split (picture))
    {
      draw_side (layout, PLATEAU_BEFORE);
      draw_side (layout, PLATEAU_AFTER);
      plateau_sides_draw_titles (layout);
    }
  else
    draw_graph (&graph, picture->matches != NULL ? picture->matches->matches_below : NULL);
  if (has_callouts (picture) && picture->matches == NULL)
    plateau_callouts_draw (&graph);
  if (plateau_picture_shows_change (picture))
    plateau_change_draw_legend (layout);
  if (picture->top_down)
    plateau_layout_add_edge_hints (layout, layout->header, more_near, more_far);
  else
    plateau_layout_add_edge_hints (layout, layout->header, more_far, more_near);
}

static gboolean
is_in_graph (const PlateauLayout *layout, const PlateauItem *item)
{
  return (item->kind == PLATEAU_ITEM_NODE || item->kind == PLATEAU_ITEM_FOLD)
         && item->id < layout->tree->n_nodes;
}

static gboolean
locate_in_graph (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  PlateauGraph graph = make_graph (layout);
  PlateauItem base = make_base_item (&graph);

  if (item->id != 0)
    return plateau_graph_locate (&graph, item->id, rect);
  *rect = plateau_layout_get_rect (layout, &base, graph.y);
  return TRUE;
}

/* A call path that one side lacks is found on the other. */
static gboolean
locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  PlateauLayout half;

  if (!is_in_graph (layout, item))
    return FALSE;
  if (!plateau_picture_is_split (layout->picture))
    return locate_in_graph (layout, item, rect);
  for (guint32 i = 0; i < PLATEAU_N_SIDES; i++)
    if (plateau_sides_split (layout, (PlateauSide)((item->lane + i) % PLATEAU_N_SIDES), &half)
        && locate_in_graph (&half, item, rect))
      return TRUE;
  return FALSE;
}

static guint32
find_start (const PlateauGraph *graph)
{
  double row = fmax (ceil (graph->layout->viewport.scroll / graph->layout->row), 1);

  return plateau_graph_find_widest (graph,
                                    (guint32)fmin (row, plateau_graph_count_rows (graph) - 1));
}

static gboolean
take_step (const PlateauLayout *layout, PlateauStep step, PlateauItem *item)
{
  PlateauGraph graph = make_graph (layout);
  guint32 id = is_in_graph (layout, item) ? plateau_graph_find_neighbour (&graph, step, item->id)
                                          : find_start (&graph);

  if (id == PLATEAU_NONE)
    return FALSE;
  *item = layout->tree->nodes[id].depth <= graph.base ? make_base_item (&graph)
                                                      : plateau_graph_get_item (&graph, id);
  return TRUE;
}

static gboolean
find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item)
{
  *item = plateau_graph_get_item (&(PlateauGraph){ .tree = &picture->result->tree }, node);
  return TRUE;
}

const PlateauViewClass plateau_flame_view = {
  .title = N_ ("Flame Graph"),
  .accessible_name = N_ ("Flame Graph"),
  .axis = PLATEAU_AXIS_WEIGHT,
  .shows_stacks = TRUE,
  .inverts = TRUE,
  .get_extent = get_extent,
  .get_min_span = plateau_graph_get_min_span,
  .get_height = get_height,
  .get_home_scroll = get_home_scroll,
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .find_node = find_node,
};
