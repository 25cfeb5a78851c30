/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-callouts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-change.h"
#include "plateau-fold.h"

#define MAX_PER_DIRECTION 2
#define MAX_CANDIDATES 32
/* The least change that gets a callout, as a share of the larger side's total. */
#define LEAST_SHARE 0.01
#define MAX_NAME_WIDTH 300
#define N_SHIFTS 8
/* A row further from the box is as bad as covering this many pixels of other boxes. */
#define ROW_COST 5

typedef struct
{
  const PlateauGraph *graph;
  guint n_graph_elements;
  GArray *taken; /* PlateauRect: the labels and lines so far */
} Board;

typedef struct
{
  PlateauElement box;
  double x; /* of the line */
  PlateauRect label;
  double cost;
} Place;

static const PlateauElement *
get_element (const Board *board, guint index)
{
  return &g_array_index (board->graph->layout->scene->elements, PlateauElement, index);
}

static gboolean
is_row_in_view (const PlateauLayout *layout, double y)
{
  return y >= layout->header && y + layout->row <= layout->viewport.height;
}

static double
get_overlap (const PlateauRect *a, const PlateauRect *b)
{
  if (a->y >= b->y + b->height || b->y >= a->y + a->height)
    return 0;
  return fmax (fmin (a->x + a->width, b->x + b->width) - fmax (a->x, b->x), 0);
}

static PlateauRect
get_line (const Place *place)
{
  const PlateauRect *box = &place->box.rect;
  double top = fmin (box->y, place->label.y) + box->height;

  return (PlateauRect){ place->x, top, 1, fmax (box->y, place->label.y) - top };
}

static gboolean
is_free (const Board *board, const Place *place)
{
  PlateauRect line = get_line (place);
  PlateauRect label = place->label;

  label.x -= 2;
  label.width += 4;
  for (guint i = 0; i < board->taken->len; i++)
    if (get_overlap (&label, &g_array_index (board->taken, PlateauRect, i)) > 0
        || get_overlap (&line, &g_array_index (board->taken, PlateauRect, i)) > 0)
      return FALSE;
  return TRUE;
}

/* Tries the label at several shifts along the row at its y. */
static void
try_row (const Board *board, Place place, Place *best)
{
  const PlateauLayout *layout = board->graph->layout;
  PlateauRect labels[N_SHIFTS + 1];
  double covered[N_SHIFTS + 1] = { 0 };
  double distance_cost = place.cost;

  for (int i = 0; i <= N_SHIFTS; i++)
    {
      double x = place.x - 4 - (place.label.width - 8) * i / N_SHIFTS;

      labels[i] = place.label;
      labels[i].x = round (fmax (fmin (x, layout->right - place.label.width), layout->left));
    }
  for (guint e = 0; e < board->n_graph_elements; e++)
    {
      const PlateauElement *element = get_element (board, e);
      PlateauRect rect = element->rect;
      /* On top of a box, the label would pass for one of its callees. */
      gboolean under = fabs (rect.y + board->graph->pitch - place.label.y) < rect.height / 2;

      if (element->item.kind == PLATEAU_ITEM_NONE
          || (!under && fabs (rect.y - place.label.y) >= rect.height - 1))
        continue;
      rect.y = place.label.y;
      for (int i = 0; i <= N_SHIFTS; i++)
        covered[i] += get_overlap (&labels[i], &rect) * (under ? 0.3 : 1);
    }
  for (int i = 0; i <= N_SHIFTS; i++)
    {
      place.label = labels[i];
      place.cost = distance_cost + 2 * covered[i] + abs (i - N_SHIFTS / 2);
      if (place.cost < best->cost && is_free (board, &place))
        *best = place;
    }
}

/* The line starts at the box's self weight, where no callee is in its way. */
static void
try_box (const Board *board, const PlateauElement *box, double width, Place *best)
{
  const PlateauGraph *graph = board->graph;
  const PlateauLayout *layout = graph->layout;
  const PlateauNode *node = &graph->tree->nodes[box->item.id];
  double from = plateau_layout_get_x (layout, plateau_tree_get_self_x (graph->tree, box->item.id));
  double to = plateau_layout_get_x (layout, node->x + node->width);
  Place place = { *box, floor ((from + to - 1) / 2), { 0, 0, width, layout->row - 1 }, 0 };

  for (int row = 1; to > from && row * ROW_COST < best->cost; row++)
    {
      place.label.y = box->rect.y + row * graph->pitch;
      place.cost = row * ROW_COST;
      if (!is_row_in_view (layout, place.label.y))
        break;
      try_row (board, place, best);
    }
}

/* The share of @function's @change that is in the self weight of @element; 0 if none is. */
static double
get_part (const Board *board, const PlateauElement *element, guint32 function, double change)
{
  const PlateauResult *result = board->graph->layout->picture->result;
  const PlateauTree *sides = result->comparison->pair.sides;
  guint32 id = element->item.id;

  /* A tip's self weight is also that of other functions. */
  if (element->function != function || plateau_tree_count_folded (&result->tree, id) > 0
      || !is_row_in_view (board->graph->layout, element->rect.y))
    return 0;
  return fmax (
      (sides[PLATEAU_AFTER].nodes[id].self - sides[PLATEAU_BEFORE].nodes[id].self) / change, 0);
}

/* Among the boxes with nearly the largest part of the change, takes the one with most room. */
static Place
find_place (const Board *board, guint32 function, double change, double width)
{
  Place best = { .cost = INFINITY };
  double largest = 0;
  int n_tries = 0;

  for (guint i = 0; i < board->n_graph_elements; i++)
    largest = fmax (largest, get_part (board, get_element (board, i), function, change));
  for (guint i = board->n_graph_elements; largest > 0 && n_tries < 4 && i-- > 0;)
    if (get_part (board, get_element (board, i), function, change) >= 0.7 * largest)
      {
        try_box (board, get_element (board, i), width, &best);
        n_tries++;
      }
  return best;
}

static gboolean
add_callout (const Board *board, guint32 function, const PlateauDelta *delta)
{
  const PlateauLayout *layout = board->graph->layout;
  PlateauScene *scene = layout->scene;
  PlateauTrend trend = delta->after > delta->before ? PLATEAU_TREND_GROWN : PLATEAU_TREND_SHRUNK;
  PlateauColor color = plateau_shade_get_color ((PlateauShade){ trend, 1 }, layout->picture->dark);
  PlateauColor edge = plateau_color_mix (color, scene->theme->text, 0.35);
  const char *name = plateau_profile_get_function_label (layout->profile, function);
  g_autofree char *change = plateau_delta_format_change (delta, layout->picture->result->unit);
  /* Translators: a change, such as “+120 ms”, in a function's own weight over all its callers. */
  g_autofree char *amount = g_strdup_printf (_ ("%s self, everywhere"), change);
  double amount_width = plateau_layout_guess_width (layout, amount);
  double width = fmin (plateau_layout_guess_width (layout, name) * 12 / 11,
                       MAX_NAME_WIDTH * layout->text_scale)
                 + amount_width + 12 * layout->text_scale;
  Place place = find_place (board, function, delta->after - delta->before, width);
  PlateauRect line = get_line (&place);
  PlateauRect inner = { place.label.x + 1, place.label.y + 1, width - 2, place.label.height - 2 };
  guint index;
  PlateauElement *label;
  int indent;

  if (isinf (place.cost) || width > layout->right - layout->left)
    return FALSE;
  g_array_append_val (board->taken, place.label);
  g_array_append_val (board->taken, line);
  g_array_append_val (board->taken, place.box.rect);
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, line, edge);
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, place.label, edge);
  index = scene->elements->len;
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, inner, scene->theme->background);
  indent = plateau_change_add_sign (layout, inner, trend, edge);

  label = &g_array_index (scene->elements, PlateauElement, index);
  label->item = place.box.item;
  label->text = name;
  label->style = PLATEAU_TEXT_FUNCTION;
  label->indent = (guint16)indent;
  label->reserve = (guint16)(amount_width - PLATEAU_TEXT_PADDING);
  plateau_scene_add_text (
      scene,
      (PlateauRect){ inner.x + inner.width - amount_width, inner.y, amount_width, inner.height },
      amount, PLATEAU_TEXT_SMALL, scene->theme->faint_text);
  return TRUE;
}

void
plateau_callouts_draw (const PlateauGraph *graph)
{
  const PlateauResult *result = graph->layout->picture->result;
  const PlateauTree *before = &result->comparison->pair.sides[PLATEAU_BEFORE];
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (PlateauRect));
  Board board = { graph, graph->layout->scene->elements->len, taken };
  double least = LEAST_SHARE * fmax (result->whole, before->nodes[0].width);
  int counts[2] = { 0 };

  for (guint32 i = 0; i < MIN (result->n_functions, MAX_CANDIDATES); i++)
    {
      PlateauDelta delta = plateau_delta_of_function_self (result, result->functions[i]);
      int *count = &counts[delta.after > delta.before ? 1 : 0];

      if (delta.significant && fabs (delta.after - delta.before) >= least
          && *count < MAX_PER_DIRECTION && add_callout (&board, result->functions[i], &delta))
        (*count)++;
    }
}
