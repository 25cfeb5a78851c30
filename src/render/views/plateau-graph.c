/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-graph.h"

#include <math.h>

#include "plateau-bisect.h"
#include "plateau-boxes.h"
#include "plateau-fold.h"

double
plateau_graph_get_min_span (const PlateauPicture *picture)
{
  const PlateauResult *result = picture->result;
  double extent = result->tree.nodes[0].width;

  /* Samples may differ in weight, so stay well under their mean. */
  return result->samples > 0 ? extent / result->samples / 1000 : extent * 1e-9;
}

PlateauItem
plateau_graph_get_item (const PlateauGraph *graph, guint32 id)
{
  const PlateauNode *node = &graph->tree->nodes[id];

  return (PlateauItem){ PLATEAU_ITEM_NODE, id, graph->lane, node->x, node->x + node->width };
}

double
plateau_graph_get_y (const PlateauGraph *graph, guint32 row)
{
  return graph->y + row * graph->pitch;
}

/* From the outer edge of row 0 to the row of the children of @id, whose depth is at least base. */
static double
get_reach (const PlateauGraph *graph, guint32 id)
{
  const PlateauLayout *layout = graph->layout;
  const PlateauFolding *folding = graph->tree->folding;
  guint32 depth = graph->tree->nodes[id].depth;
  /* The last depth that recedes. */
  guint32 floor = CLAMP (MAX (layout->viewport.zoom_depth, 1) - 1, graph->base, depth);
  guint32 n_thin = floor - graph->base;

  if (folding != NULL)
    n_thin += folding->boxes[id].n_folds
              - folding->boxes[plateau_tree_get_ancestor (graph->tree, id, floor)].n_folds;
  return (depth - graph->base + 1 - n_thin) * layout->row + n_thin * layout->thin;
}

/* The top of the row of @id, which starts at @reach. */
static double
get_top (const PlateauGraph *graph, guint32 id, double reach)
{
  const PlateauLayout *layout = graph->layout;

  return graph->pitch > 0 ? graph->y + reach
                          : graph->y + layout->row - reach
                                - plateau_layout_get_height (layout, &graph->tree->nodes[id]);
}

/* Like plateau_tree_seek(), where the answer is near @first. */
static guint32
seek_near (const PlateauTree *tree, guint32 first, guint32 end, double x)
{
  for (gsize step = 1; step < end - first; step *= 4)
    {
      const PlateauNode *node = &tree->nodes[first + step - 1];

      if (node->x + node->width > x)
        return plateau_tree_seek (tree, first, first + (guint32)step - 1, x);
      first += (guint32)step;
    }
  return plateau_tree_seek (tree, first, end, x);
}

/* The first of the nodes from @id to @end that is in view and at least @width wide; else @end. */
static guint32
skip_narrow (const PlateauGraph *graph, guint32 id, guint32 end, double width)
{
  const PlateauTree *tree = graph->tree;
  const PlateauViewport *viewport = &graph->layout->viewport;

  if (id < end && tree->nodes[id].x + tree->nodes[id].width <= viewport->from)
    id = plateau_tree_seek (tree, id, end, viewport->from);
  while (id < end && tree->nodes[id].x < viewport->to)
    {
      if (tree->nodes[id].width >= width)
        return id;
      id = seek_near (tree, id + 1, end, tree->nodes[id].x + width * 0.99);
    }
  return end;
}

guint32
plateau_graph_find_wide (const PlateauGraph *graph, guint32 depth, guint32 id, double width)
{
  const guint32 *start = &graph->tree->depth_start[depth];

  id = skip_narrow (graph, MAX (id, start[0]), start[1], fmax (width, graph->layout->least));
  return id < start[1] ? id : PLATEAU_NONE;
}

/* The last depth with a node in view that is at least @width wide. */
static guint32
find_last_depth (const PlateauGraph *graph, double width)
{
  return PLATEAU_BISECT (depth, 1, graph->tree->n_depths,
                         plateau_graph_find_wide (graph, depth, 0, width) == PLATEAU_NONE)
         - 1;
}

guint32
plateau_graph_count_rows (const PlateauGraph *graph)
{
  guint32 last = find_last_depth (graph, PLATEAU_MIN_BOX_WIDTH * graph->layout->pixel);

  /* One more row holds the slivers on top of the last boxes. */
  last = MAX (last, graph->base);
  if (last + 1 < graph->tree->n_depths
      && plateau_graph_find_wide (graph, last + 1, 0, 0) != PLATEAU_NONE)
    last++;
  return last - graph->base + 1;
}

double
plateau_graph_get_height (const PlateauGraph *graph)
{
  const PlateauLayout *layout = graph->layout;
  double width = PLATEAU_MIN_BOX_WIDTH * layout->pixel;
  guint32 depth = MAX (find_last_depth (graph, width), graph->base);
  double height = plateau_graph_count_rows (graph) > 1 ? 2 * layout->row : layout->row;

  /* A shallower box with fewer thin rows under it can reach further. */
  for (; depth > graph->base && (depth - graph->base + 2) * layout->row > height; depth--)
    for (guint32 id = plateau_graph_find_wide (graph, depth, 0, width); id != PLATEAU_NONE;
         id = plateau_graph_find_wide (graph, depth, id + 1, width))
      height = fmax (height, get_reach (graph, id)
                                 + (graph->tree->nodes[id].n_children > 0 ? layout->row : 0));
  return height;
}

guint32
plateau_graph_count_all_rows (const PlateauGraph *graph)
{
  PlateauLayout layout = *graph->layout;
  PlateauGraph whole = *graph;
  guint32 last;

  layout.viewport.from = -INFINITY;
  layout.viewport.to = INFINITY;
  whole.layout = &layout;
  last = find_last_depth (&whole, 0);
  return MAX (last, graph->base) - graph->base + 1;
}

/* One sliver for the narrow siblings from @first to @end. It is shown as a match if one is in or
 * under them.
 */
static void
draw_sliver (
    const PlateauGraph *graph, const guint32 *below, guint32 first, guint32 end, double reach)
{
  const PlateauLayout *layout = graph->layout;
  const PlateauNode *nodes = graph->tree->nodes;
  gboolean found = below != NULL && below[end] > below[first];
  guint32 id = found ? PLATEAU_BISECT (i, first, end - 1, below[i + 1] > below[first]) : first;
  PlateauItem item = plateau_graph_get_item (graph, nodes[id].width >= layout->least ? id : first);

  plateau_layout_add_sliver (layout, &item, nodes[first].x, nodes[end - 1].x + nodes[end - 1].width,
                             get_top (graph, item.id, reach),
                             plateau_layout_get_color (layout, &nodes[id]), found);
}

/* Draws those of the nodes from @id to @end that are in view, in the row that starts at @reach, and
 * adds to @boxes those whose children may be. */
static void
draw_nodes (const PlateauGraph *graph,
            const guint32 *below,
            guint32 id,
            guint32 end,
            double reach,
            GArray *boxes)
{
  const PlateauLayout *layout = graph->layout;
  /* The edges of the viewport, as reaches. */
  double near = graph->pitch > 0 ? -graph->y : graph->y + layout->row - layout->viewport.height;
  gboolean seen = reach + layout->row > near;

  if (reach >= near + layout->viewport.height)
    return;
  while ((id = skip_narrow (graph, id, end, layout->least)) < end)
    {
      const PlateauNode *node = &graph->tree->nodes[id];
      guint32 next = id + 1;

      if (node->width >= PLATEAU_MIN_BOX_WIDTH * layout->pixel)
        {
          PlateauItem item = plateau_graph_get_item (graph, id);

          if (seen)
            plateau_layout_add_frame (layout, &item, node, get_top (graph, id, reach));
          g_array_append_val (boxes, id);
        }
      else
        {
          next = seek_near (graph->tree, next, end, node->x + 2 * layout->pixel);
          if (seen)
            draw_sliver (graph, below, id, next, reach);
        }
      id = next;
    }
}

/* Each row starts from the boxes one depth nearer the root, so rows off screen cost nothing. */
void
plateau_graph_draw (const PlateauGraph *graph, const guint32 *matches_below)
{
  const PlateauTree *tree = graph->tree;
  double width = PLATEAU_MIN_BOX_WIDTH * graph->layout->pixel;
  double n_rows = fmax ((double)tree->n_depths - graph->base, 1);
  /* The rows, as fractions, that would lie just outside the viewport if none were thin. */
  double over = (-graph->layout->row - graph->y) / graph->pitch;
  double under = (graph->layout->viewport.height - graph->y) / graph->pitch;
  guint32 row = (guint32)CLAMP (floor (fmin (over, under)) + 1, 1, n_rows);
  guint32 depth = graph->base + row;
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (depth >= tree->n_depths)
    return;
  /* The parents of the first row may be narrow, and folded away. */
  if (row == 1)
    draw_nodes (graph, matches_below, tree->depth_start[depth], tree->depth_start[depth + 1],
                graph->layout->row, boxes);
  else
    for (guint32 id = plateau_graph_find_wide (graph, depth - 1, 0, width); id != PLATEAU_NONE;
         id = plateau_graph_find_wide (graph, depth - 1, id + 1, width))
      g_array_append_val (boxes, id);

  for (guint next = 0; next < boxes->len; next++)
    {
      guint32 id = g_array_index (boxes, guint32, next);
      const PlateauNode *parent = &tree->nodes[id];

      if (parent->n_children > 0)
        draw_nodes (graph, matches_below, parent->first_child,
                    parent->first_child + parent->n_children, get_reach (graph, id), boxes);
    }
}

gboolean
plateau_graph_locate (const PlateauGraph *graph, guint32 id, PlateauRect *rect)
{
  const PlateauNode *node = &graph->tree->nodes[id];
  PlateauItem item = plateau_graph_get_item (graph, id);

  if (node->depth <= graph->base || node->width < graph->layout->least)
    return FALSE;
  *rect = plateau_layout_get_rect (graph->layout, &item,
                                   get_top (graph, id, get_reach (graph, node->parent)));
  return TRUE;
}

/* Of the nodes from @first to @end, the one with most in view; else the widest. */
static guint32
find_widest (const PlateauGraph *graph, guint32 first, guint32 end)
{
  const PlateauViewport *viewport = &graph->layout->viewport;
  guint32 widest = PLATEAU_NONE;
  double best = -INFINITY;

  for (guint32 id = first; id < end; id++)
    {
      const PlateauNode *node = &graph->tree->nodes[id];
      double seen = fmin (node->x + node->width, viewport->to) - fmax (node->x, viewport->from);
      double score = seen > 0 ? seen : node->width - graph->tree->nodes[0].width;

      if (score > best && node->width >= graph->layout->least)
        {
          best = score;
          widest = id;
        }
    }
  return widest;
}

guint32
plateau_graph_find_widest (const PlateauGraph *graph, guint32 row)
{
  const guint32 *starts = graph->tree->depth_start;
  guint32 depth = graph->base + row;

  if (depth >= graph->tree->n_depths)
    return PLATEAU_NONE;
  return find_widest (graph, starts[depth], starts[depth + 1]);
}

/* Passes over slivers, unless there is no box to go to. */
static guint32
find_beside (const PlateauGraph *graph, guint32 id, int direction)
{
  const PlateauTree *tree = graph->tree;
  guint32 depth = tree->nodes[id].depth;
  guint32 nearest = PLATEAU_NONE;

  for (gint64 i = (gint64)id + direction;
       i >= tree->depth_start[depth] && i < tree->depth_start[depth + 1]; i += direction)
    {
      if (tree->nodes[i].width < graph->layout->least)
        continue;
      if (tree->nodes[i].width >= PLATEAU_MIN_BOX_WIDTH * graph->layout->pixel)
        return (guint32)i;
      if (nearest == PLATEAU_NONE)
        nearest = (guint32)i;
    }
  return nearest;
}

guint32
plateau_graph_find_neighbour (const PlateauGraph *graph, PlateauStep step, guint32 id)
{
  const PlateauNode *node = &graph->tree->nodes[id];
  gboolean in_base = node->depth <= graph->base;

  if (step == PLATEAU_STEP_LEFT || step == PLATEAU_STEP_RIGHT)
    return in_base ? PLATEAU_NONE : find_beside (graph, id, step == PLATEAU_STEP_LEFT ? -1 : 1);
  if ((step == PLATEAU_STEP_UP) == (graph->pitch > 0))
    {
      guint32 parent = node->parent;

      while (parent != PLATEAU_NONE && graph->tree->nodes[parent].depth > graph->base
             && graph->tree->nodes[parent].width < graph->layout->least)
        parent = graph->tree->nodes[parent].parent;
      return parent;
    }
  if (in_base)
    return plateau_graph_find_widest (graph, 1);
  return find_widest (graph, node->first_child, node->first_child + node->n_children);
}
