/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-fold.h"
#include "plateau-layout.h"

/* A node's own weight is a plateau from this share of the visible axis. */
#define PLATEAU_SHARE 0.01

static const char *
get_empty_reason (const PlateauPicture *picture)
{
  if (picture->result->tree.nodes[0].width > 0)
    return NULL;
  if (picture->result->profile->n_stacks == 0)
    return _ ("This profile holds no samples.");
  return _ ("The chosen tracks have no samples for this metric.");
}

static double
get_extent (const PlateauPicture *picture)
{
  return picture->result->tree.nodes[0].width;
}

static double
get_min_span (const PlateauPicture *picture)
{
  const PlateauResult *result = picture->result;
  double extent = get_extent (picture);

  /* Samples may differ in weight, so stay well under their mean. */
  return result->samples > 0 ? extent / result->samples / 1000 : extent * 1e-9;
}

static gboolean
is_timed (const PlateauPicture *picture)
{
  return FALSE;
}

/* Depth d is in row d - hidden; row 0 is the root, or the fold. */
static guint32
count_hidden (const PlateauLayout *layout)
{
  return layout->picture->unfolded ? 0 : plateau_fold_get_depth (layout->tree);
}

static double
get_row_y (const PlateauLayout *layout, guint32 row)
{
  double offset = row * layout->row - layout->viewport.scroll;

  return layout->picture->top_down ? offset : layout->viewport.height - offset - layout->row;
}

static PlateauItem
make_item (const PlateauTree *tree, guint32 id)
{
  const PlateauNode *node = &tree->nodes[id];

  return (PlateauItem){
    .kind = PLATEAU_ITEM_NODE, .id = id, .from = node->x, .to = node->x + node->width
  };
}

static PlateauItem
make_base_item (const PlateauTree *tree)
{
  PlateauItem item = make_item (tree, 0);

  if (plateau_fold_get_depth (tree) > 0)
    item.kind = PLATEAU_ITEM_FOLD;
  return item;
}

static guint32
find_first_visible (const PlateauLayout *layout, guint32 depth)
{
  const PlateauTree *tree = layout->tree;

  return plateau_tree_seek (tree, tree->depth_start[depth], tree->depth_start[depth + 1],
                            layout->viewport.from);
}

/* The next node of @depth, from @id on, that is in view and at least @width wide. */
static guint32
find_wide (const PlateauLayout *layout, guint32 depth, guint32 id, double width)
{
  const PlateauTree *tree = layout->tree;
  guint32 end = tree->depth_start[depth + 1];

  while (id < end && tree->nodes[id].x < layout->viewport.to)
    {
      if (tree->nodes[id].width >= width)
        return id;
      id = plateau_tree_seek (tree, id + 1, end, tree->nodes[id].x + width * 0.99);
    }
  return PLATEAU_NONE;
}

/* The deepest depth with anything to draw: the last with a box, or the slivers on that. */
static guint32
find_last_depth (const PlateauLayout *layout)
{
  guint32 low = 0;
  guint32 high = layout->tree->n_depths;

  while (low + 1 < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (find_wide (layout, middle, find_first_visible (layout, middle),
                     PLATEAU_MIN_BOX_WIDTH * layout->pixel)
          != PLATEAU_NONE)
        low = middle;
      else
        high = middle;
    }
  return MIN (low + 1, layout->tree->n_depths - 1);
}

static guint32
count_rows (const PlateauLayout *layout)
{
  guint32 hidden = count_hidden (layout);

  return MAX (find_last_depth (layout), hidden + 1) - hidden + 1;
}

static double
get_height (const PlateauLayout *layout)
{
  return count_rows (layout) * layout->row;
}

/* The visible part of the plateaus of @depth. */
static double
sum_plateaus (const PlateauLayout *layout, guint32 depth)
{
  const PlateauViewport *viewport = &layout->viewport;
  double least = PLATEAU_SHARE * (viewport->to - viewport->from);
  double sum = 0;

  for (guint32 id = find_wide (layout, depth, find_first_visible (layout, depth), least);
       id != PLATEAU_NONE; id = find_wide (layout, depth, id + 1, least))
    {
      const PlateauNode *node = &layout->tree->nodes[id];
      double end = node->x + node->width;
      double width = fmin (end, viewport->to) - fmax (end - fabs (node->self), viewport->from);

      if (width >= least)
        sum += width;
    }
  return sum;
}

/* The least scrolling that shows nearly as much of the plateaus as any does. */
static double
get_home_scroll (const PlateauLayout *layout)
{
  guint32 hidden = count_hidden (layout);
  guint32 n_rows = count_rows (layout);
  /* One row is left for the edge hint. */
  guint32 window = (guint32)fmax (layout->viewport.height / layout->row - 1, 1);
  g_autofree double *below = NULL;
  double best = 0;
  guint32 first = 0;

  if (n_rows <= window)
    return 0;
  below = g_new0 (double, n_rows + 1);
  for (guint32 row = 1; row < n_rows; row++)
    below[row + 1] = below[row] + sum_plateaus (layout, hidden + row);
  for (guint32 row = 0; row + window <= n_rows; row++)
    best = fmax (best, below[row + window] - below[row]);
  while (first + window < n_rows && below[first + window] - below[first] < 0.95 * best)
    first++;
  return first * layout->row;
}

/* One sliver for the narrow siblings from @first to @end. It stands for a match if they hold any.
 */
static void
draw_sliver (PlateauLayout *layout, guint32 first, guint32 end, double y)
{
  const PlateauMatches *matches = layout->picture->matches;
  const PlateauNode *nodes = layout->tree->nodes;
  gboolean found = matches != NULL && matches->matches_below[end] > matches->matches_below[first];
  guint32 id = first;
  PlateauItem item;

  for (guint32 high = end - 1; found && id < high;)
    {
      guint32 middle = id + (high - id) / 2;

      if (matches->matches_below[middle + 1] > matches->matches_below[first])
        high = middle;
      else
        id = middle + 1;
    }
  item = make_item (layout->tree, id);
  plateau_layout_add_sliver (
      layout, &item, nodes[first].x, nodes[end - 1].x + nodes[end - 1].width, y,
      plateau_palette_get_function_color (layout->profile, nodes[id].function, nodes[id].category,
                                          layout->picture->dark),
      found);
}

/* Draws those of the nodes from @first to @end that are in view. */
static void
draw_children (PlateauLayout *layout, guint32 first, guint32 end, double y)
{
  const PlateauTree *tree = layout->tree;
  guint32 id = plateau_tree_seek (tree, first, end, layout->viewport.from);

  while (id < end && tree->nodes[id].x < layout->viewport.to)
    {
      const PlateauNode *node = &tree->nodes[id];
      guint32 next = id + 1;

      if (node->width >= PLATEAU_MIN_BOX_WIDTH * layout->pixel)
        {
          PlateauItem item = make_item (tree, id);

          plateau_layout_add_frame (layout, &item, y, node->total < 0);
        }
      else
        {
          next = plateau_tree_seek (tree, next, end, node->x + 2 * layout->pixel);
          draw_sliver (layout, id, next, y);
        }
      id = next;
    }
}

/* Starts from the boxes one depth nearer the root, so rows off screen cost nothing. */
static void
draw_row (PlateauLayout *layout, guint32 depth, double y)
{
  double least = PLATEAU_MIN_BOX_WIDTH * layout->pixel;

  for (guint32 id = find_wide (layout, depth - 1, find_first_visible (layout, depth - 1), least);
       id != PLATEAU_NONE; id = find_wide (layout, depth - 1, id + 1, least))
    {
      const PlateauNode *parent = &layout->tree->nodes[id];

      draw_children (layout, parent->first_child, parent->first_child + parent->n_children, y);
    }
}

static gboolean
fold_has_match (const PlateauLayout *layout, guint32 hidden)
{
  const PlateauMatches *matches = layout->picture->matches;

  if (matches == NULL || matches->n_functions == 0)
    return FALSE;
  for (guint32 id = 1; id < layout->tree->depth_start[hidden + 1]; id++)
    if (matches->function_matches[layout->tree->nodes[id].function])
      return TRUE;
  return FALSE;
}

static void
draw_base (PlateauLayout *layout, guint32 hidden)
{
  PlateauScene *scene = layout->scene;
  PlateauItem item = make_base_item (layout->tree);
  PlateauRect rect = plateau_layout_get_rect (layout, &item, get_row_y (layout, 0));
  g_autofree char *title = plateau_fold_dup_title (layout->picture->result, hidden);
  PlateauColor fill = fold_has_match (layout, hidden)
                          ? plateau_palette_get_match_color (layout->picture->dark)
                          : scene->theme->band;
  double size = round (7 * layout->text_scale);

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, fill)->item = item;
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
draw (PlateauLayout *layout)
{
  const PlateauViewport *viewport = &layout->viewport;
  const guint32 *starts = layout->tree->depth_start;
  guint32 hidden = count_hidden (layout);
  guint32 n_rows = count_rows (layout);
  guint32 first = (guint32)CLAMP (viewport->scroll / layout->row, 0, n_rows);
  guint32 end =
      (guint32)CLAMP (ceil ((viewport->scroll + viewport->height) / layout->row), 0, n_rows);
  gboolean more_near = viewport->scroll >= layout->row;
  gboolean more_far = (n_rows - 1) * layout->row > viewport->scroll + viewport->height;

  for (guint32 row = first; row < end; row++)
    if (row == 0)
      draw_base (layout, hidden);
    else if (row == 1) /* its parents may be narrow, and folded away */
      draw_children (layout, starts[hidden + 1], starts[hidden + 2], get_row_y (layout, row));
    else
      draw_row (layout, hidden + row, get_row_y (layout, row));
  plateau_layout_end_rows (layout);
  if (layout->picture->top_down)
    plateau_layout_add_edge_hints (layout, 0, more_near, more_far);
  else
    plateau_layout_add_edge_hints (layout, 0, more_far, more_near);
}

static gboolean
is_in_graph (const PlateauLayout *layout, const PlateauItem *item)
{
  return (item->kind == PLATEAU_ITEM_NODE || item->kind == PLATEAU_ITEM_FOLD)
         && item->id < layout->tree->n_nodes;
}

static gboolean
locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  guint32 hidden = count_hidden (layout);
  PlateauItem box;
  guint32 depth;

  if (!is_in_graph (layout, item))
    return FALSE;
  depth = layout->tree->nodes[item->id].depth;
  if (depth > 0 && depth <= hidden)
    return FALSE;
  box = make_item (layout->tree, item->id);
  *rect =
      plateau_layout_get_rect (layout, &box, get_row_y (layout, depth > 0 ? depth - hidden : 0));
  return TRUE;
}

/* Of the nodes from @first to @end, the one with most in view; else the widest. */
static guint32
find_widest (const PlateauLayout *layout, guint32 first, guint32 end)
{
  guint32 widest = PLATEAU_NONE;
  double best = -INFINITY;

  for (guint32 id = first; id < end; id++)
    {
      const PlateauNode *node = &layout->tree->nodes[id];
      double seen =
          fmin (node->x + node->width, layout->viewport.to) - fmax (node->x, layout->viewport.from);
      double score = seen > 0 ? seen : node->width - layout->tree->nodes[0].width;

      if (score > best)
        {
          best = score;
          widest = id;
        }
    }
  return widest;
}

/* Passes over slivers, unless there is no box to go to. */
static guint32
find_beside (const PlateauLayout *layout, guint32 id, int direction)
{
  const PlateauTree *tree = layout->tree;
  guint32 depth = tree->nodes[id].depth;
  guint32 nearest = PLATEAU_NONE;

  for (gint64 i = (gint64)id + direction;
       i >= tree->depth_start[depth] && i < tree->depth_start[depth + 1]; i += direction)
    {
      if (tree->nodes[i].width >= PLATEAU_MIN_BOX_WIDTH * layout->pixel)
        return (guint32)i;
      if (nearest == PLATEAU_NONE)
        nearest = (guint32)i;
    }
  return nearest;
}

static guint32
find_neighbour (const PlateauLayout *layout, PlateauStep step, guint32 id)
{
  const PlateauTree *tree = layout->tree;
  const PlateauNode *node = &tree->nodes[id];
  guint32 hidden = count_hidden (layout);

  if (step == PLATEAU_STEP_LEFT || step == PLATEAU_STEP_RIGHT)
    return node->depth > hidden ? find_beside (layout, id, step == PLATEAU_STEP_LEFT ? -1 : 1)
                                : PLATEAU_NONE;
  if ((step == PLATEAU_STEP_UP) == !!layout->picture->top_down)
    return id != 0 && node->depth <= hidden + 1 ? 0 : node->parent;
  if (node->depth <= hidden)
    return find_widest (layout, tree->depth_start[hidden + 1], tree->depth_start[hidden + 2]);
  return find_widest (layout, node->first_child, node->first_child + node->n_children);
}

static guint32
find_start (const PlateauLayout *layout)
{
  guint32 row =
      (guint32)CLAMP (ceil (layout->viewport.scroll / layout->row), 1, count_rows (layout) - 1);
  const guint32 *start = &layout->tree->depth_start[count_hidden (layout) + row];

  return find_widest (layout, start[0], start[1]);
}

static gboolean
take_step (const PlateauLayout *layout, PlateauStep step, PlateauItem *item)
{
  guint32 id =
      is_in_graph (layout, item) ? find_neighbour (layout, step, item->id) : find_start (layout);

  if (id == PLATEAU_NONE)
    return FALSE;
  *item = id == 0 ? make_base_item (layout->tree) : make_item (layout->tree, id);
  return TRUE;
}

static gboolean
find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item)
{
  *item = make_item (&picture->result->tree, node);
  return TRUE;
}

const PlateauViewClass plateau_flame_view = {
  .get_empty_reason = get_empty_reason,
  .get_extent = get_extent,
  .get_min_span = get_min_span,
  .is_timed = is_timed,
  .get_height = get_height,
  .get_home_scroll = get_home_scroll,
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .find_node = find_node,
};
