/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-boxes.h"
#include "plateau-callouts.h"
#include "plateau-change.h"
#include "plateau-fold.h"
#include "plateau-sides.h"

/* So many callers of a box that is zoomed to keep a row; row 0 takes the rest. */
#define MAX_CALLER_ROWS 3

static double
get_extent (const PlateauPicture *picture)
{
  return picture->result->tree.nodes[0].width;
}

/* The depths that row 0 stands for, unless it is unfolded. */
static guint32
get_fold_depth (const PlateauLayout *layout)
{
  guint32 zoomed = MIN (layout->viewport.zoom_depth, layout->tree->n_depths);

  return MAX (plateau_fold_get_depth (layout->picture->result),
              MAX (zoomed, MAX_CALLER_ROWS + 1) - (MAX_CALLER_ROWS + 1));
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
    .base = picture->unfolded ? 0 : get_fold_depth (layout),
    .y = picture->top_down ? layout->header - viewport->scroll
                           : viewport->height + viewport->scroll - layout->row,
    .pitch = picture->top_down ? layout->row : -layout->row,
  };
}

static PlateauItem
make_base_item (const PlateauGraph *graph)
{
  PlateauItem item = plateau_graph_get_item (graph, 0);

  if (get_fold_depth (graph->layout) > 0)
    item.kind = PLATEAU_ITEM_FOLD;
  return item;
}

/* An inverted graph needs no callouts: its first row is the functions' self weights. */
static gboolean
has_callouts (const PlateauPicture *picture)
{
  return plateau_picture_shows_change (picture) && !picture->result->query->invert;
}

static double
get_height (const PlateauLayout *layout)
{
  gboolean split = plateau_picture_is_split (layout->picture);
  PlateauGraph graph = make_graph (layout);
  double height = split ? layout->row : plateau_graph_get_height (&graph);
  PlateauLayout half;

  for (PlateauSide side = PLATEAU_BEFORE; split && side < PLATEAU_N_SIDES; side++)
    if (plateau_sides_split (layout, side, &half))
      {
        graph = make_graph (&half);
        height = fmax (height, plateau_graph_get_height (&graph));
      }
  return height + layout->header
         + (has_callouts (layout->picture) ? PLATEAU_CALLOUT_ROWS * layout->row : 0);
}

/* The node of row 0's last depth that is in the middle of the viewport. */
static guint32
find_base_node (const PlateauGraph *graph)
{
  const PlateauViewport *viewport = &graph->layout->viewport;
  const guint32 *start = &graph->tree->depth_start[graph->base];

  return plateau_tree_seek (graph->tree, start[0], start[1] - 1,
                            (viewport->from + viewport->to) / 2);
}

static gboolean
fold_has_match (const PlateauGraph *graph, guint32 id)
{
  const PlateauMatches *matches = graph->layout->picture->matches;

  for (; matches != NULL && matches->n_functions > 0 && id != 0; id = graph->tree->nodes[id].parent)
    if (plateau_matches_has_node (matches, graph->tree, id) && graph->tree->nodes[id].width > 0)
      return TRUE;
  return FALSE;
}

static void
draw_base (const PlateauGraph *graph)
{
  const PlateauLayout *layout = graph->layout;
  const PlateauFolding *folding = graph->tree->folding;
  guint32 last = find_base_node (graph);
  guint32 hidden =
      folding != NULL ? folding->full->nodes[folding->boxes[last].origin].depth : graph->base;
  PlateauScene *scene = layout->scene;
  PlateauItem item = make_base_item (graph);
  PlateauRect rect = plateau_layout_get_rect (layout, &item, graph->y);
  g_autofree char *title = plateau_fold_dup_title (layout->picture->result, hidden);
  PlateauColor fill = fold_has_match (graph, last)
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
  const PlateauPicture *picture = layout->picture;
  PlateauGraph graph = make_graph (layout);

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
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .find_node = find_node,
};
