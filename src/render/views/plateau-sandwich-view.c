/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-boxes.h"
#include "plateau-change.h"
#include "plateau-graph.h"

/* The function's node in both trees. */
#define BAR 1

/* Row 0 of each half holds its caption, and the bar is between those. */
typedef struct
{
  PlateauGraph callees;
  PlateauGraph callers;
  double bar_y;
  PlateauLayout layouts[2]; /* by lane, each along its own tree's axis */
} Halves;

static const char *
get_empty_reason (const PlateauPicture *picture)
{
  if (picture->sandwich == NULL)
    return _ ("Select a function to see its callers and callees.");
  if (picture->sandwich->callees.n_nodes <= BAR || picture->sandwich->callers.n_nodes <= BAR)
    return _ ("The function is in none of these samples. Select another, or remove a filter.");
  return NULL;
}

/* The two trees differ in width where negative weights or changes cancel out in only one.
 */
static double
get_extent (const PlateauPicture *picture)
{
  return fmax (picture->sandwich->callees.nodes[0].width,
               picture->sandwich->callers.nodes[0].width);
}

/* How much of the picture's axis a unit of @lane's tree takes. In a comparison both halves fill the
 * bar, since a gap would look like the function's self weight. */
static double
get_stretch (const PlateauPicture *picture, guint32 lane)
{
  double width = plateau_picture_get_tree (picture, lane)->nodes[0].width;

  return picture->result->comparison != NULL && width > 0 ? get_extent (picture) / width : 1;
}

static void
stretch_item (const PlateauPicture *picture, PlateauItem *item)
{
  item->from *= get_stretch (picture, item->lane);
  item->to *= get_stretch (picture, item->lane);
}

static PlateauGraph
make_half (const PlateauLayout *layout, guint32 lane, double pitch, PlateauLayout *own)
{
  double stretch = get_stretch (layout->picture, lane);

  *own = *layout;
  own->viewport.from /= stretch;
  own->viewport.to /= stretch;
  own->pixel /= stretch;
  own->tree = plateau_picture_get_tree (layout->picture, lane);
  return (PlateauGraph){ own, own->tree, lane, BAR, .pitch = pitch };
}

/* There is room for every caller, seen or not, so that the bar stays put while zooming. */
static void
make_halves (const PlateauLayout *layout, Halves *halves)
{
  double row = layout->row;
  double room = layout->viewport.height - row;
  double above;
  double below;

  halves->callees =
      make_half (layout, PLATEAU_LANE_CALLEES, row, &halves->layouts[PLATEAU_LANE_CALLEES]);
  halves->callers =
      make_half (layout, PLATEAU_LANE_CALLERS, -row, &halves->layouts[PLATEAU_LANE_CALLERS]);
  above = plateau_graph_count_all_rows (&halves->callers) * row + layout->header;
  below = plateau_graph_count_all_rows (&halves->callees) * row;
  halves->bar_y = fmax (above, fmin (floor (room / 2), room - below)) - layout->viewport.scroll;
  halves->callers.y = halves->bar_y - row;
  halves->callees.y = halves->bar_y + row;
}

static double
get_far_y (const PlateauGraph *half)
{
  return plateau_graph_get_y (half, plateau_graph_count_rows (half) - 1);
}

static double
get_height (const PlateauLayout *layout)
{
  Halves halves;

  make_halves (layout, &halves);
  return get_far_y (&halves.callees) + layout->row + layout->viewport.scroll;
}

static double
get_blank_height (const PlateauLayout *layout)
{
  Halves halves;

  make_halves (layout, &halves);
  return get_far_y (&halves.callers) + layout->viewport.scroll - layout->header;
}

static double
get_home_scroll (const PlateauLayout *layout)
{
  Halves halves;

  make_halves (layout, &halves);
  return halves.bar_y + layout->viewport.scroll
         - floor ((layout->viewport.height - layout->row) / 2);
}

static PlateauItem
make_bar_item (const PlateauPicture *picture)
{
  return (PlateauItem){ PLATEAU_ITEM_NODE, BAR, PLATEAU_LANE_CALLEES, 0, get_extent (picture) };
}

/* Counts the matches as PlateauMatches.matches_below does, for the tree of @lane. NULL if nothing
 * matches. */
static GBytes *
count_matches (const PlateauPicture *picture, guint32 lane)
{
  const PlateauMatches *matches = picture->matches;
  const PlateauTree *tree = plateau_picture_get_tree (picture, lane);
  const char *slot = lane == PLATEAU_LANE_CALLERS ? "callers" : "callees";
  GBytes *counts;

  if (matches == NULL || matches->n_functions == 0)
    return NULL;
  counts = plateau_search_cache_get (matches->cache, slot, picture->sandwich->function);
  if (counts != NULL)
    return counts;
  return plateau_search_cache_put (
      matches->cache, slot, picture->sandwich->function,
      g_bytes_new_take (plateau_matches_count_below (matches, tree),
                        (tree->n_nodes + (gsize)1) * sizeof (guint32)));
}

static void
prepare_search (const PlateauLayout *layout)
{
  g_bytes_unref (count_matches (layout->picture, PLATEAU_LANE_CALLERS));
  g_bytes_unref (count_matches (layout->picture, PLATEAU_LANE_CALLEES));
}

static void
draw_half (const PlateauGraph *half, PlateauShape arrow, const char *caption, const char *if_none)
{
  const PlateauLayout *layout = half->layout;
  PlateauScene *scene = layout->scene;
  gboolean any = half->tree->nodes[BAR].n_children > 0;
  double size = round (7 * layout->text_scale);
  guint first = scene->elements->len;
  g_autoptr (GBytes) below = count_matches (layout->picture, half->lane);

  plateau_graph_draw (half, below != NULL ? g_bytes_get_data (below, NULL) : NULL);
  plateau_layout_end_rows (layout);
  for (guint i = first; i < scene->elements->len; i++)
    stretch_item (layout->picture, &g_array_index (scene->elements, PlateauElement, i).item);
  plateau_scene_add (
      scene, arrow,
      (PlateauRect){ layout->left + 2, half->y + (layout->row - 1 - size) / 2, size, size },
      scene->theme->faint_text);
  plateau_scene_add_text (scene,
                          (PlateauRect){ layout->left + size + 2, half->y,
                                         layout->right - layout->left - size, layout->row - 1 },
                          any ? caption : if_none, PLATEAU_TEXT_SMALL, scene->theme->faint_text);
}

static void
draw (PlateauLayout *layout)
{
  Halves halves;
  PlateauItem bar = make_bar_item (layout->picture);

  make_halves (layout, &halves);
  plateau_layout_add_frame (layout, &bar, &halves.callees.tree->nodes[BAR], halves.bar_y);
  draw_half (&halves.callers, PLATEAU_SHAPE_ARROW_UP, _ ("Callers"), _ ("No callers"));
  draw_half (&halves.callees, PLATEAU_SHAPE_ARROW_DOWN, _ ("Callees"), _ ("No callees"));
  if (plateau_picture_shows_change (layout->picture))
    plateau_change_draw_legend (layout);
}

/* NULL if @item is not in the sandwich. */
static const PlateauGraph *
get_half (const Halves *halves, const PlateauItem *item)
{
  const PlateauGraph *half =
      item->lane == PLATEAU_LANE_CALLERS ? &halves->callers : &halves->callees;

  return item->kind == PLATEAU_ITEM_NODE && item->id >= BAR && item->id < half->tree->n_nodes
             ? half
             : NULL;
}

static gboolean
locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  Halves halves;
  const PlateauGraph *half;
  PlateauItem bar = make_bar_item (layout->picture);

  make_halves (layout, &halves);
  half = get_half (&halves, item);
  if (half == NULL)
    return FALSE;
  if (item->id != BAR)
    return plateau_graph_locate (half, item->id, rect);
  *rect = plateau_layout_get_rect (layout, &bar, halves.bar_y);
  return TRUE;
}

static gboolean
take_step (const PlateauLayout *layout, PlateauStep step, PlateauItem *item)
{
  Halves halves;
  const PlateauGraph *half;
  guint32 id = BAR;

  make_halves (layout, &halves);
  half = get_half (&halves, item);
  if (half != NULL && item->id == BAR)
    half = step == PLATEAU_STEP_UP ? &halves.callers : &halves.callees;
  if (half != NULL)
    id = plateau_graph_find_neighbour (half, step, item->id);
  if (id == PLATEAU_NONE)
    return FALSE;
  *item = id == BAR ? make_bar_item (layout->picture) : plateau_graph_get_item (half, id);
  if (id != BAR)
    stretch_item (layout->picture, item);
  return TRUE;
}

static gboolean
find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item)
{
  *item = make_bar_item (picture);
  return TRUE;
}

const PlateauViewClass plateau_sandwich_view = {
  .title = N_ ("Callers and Callees"),
  .accessible_name = N_ ("Callers and Callees"),
  .axis = PLATEAU_AXIS_SANDWICH,
  .shows_stacks = TRUE,
  .needs_sandwich = TRUE,
  .get_empty_reason = get_empty_reason,
  .get_extent = get_extent,
  .get_min_span = plateau_graph_get_min_span,
  .get_height = get_height,
  .get_blank_height = get_blank_height,
  .get_home_scroll = get_home_scroll,
  .prepare_search = prepare_search,
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .find_node = find_node,
};
