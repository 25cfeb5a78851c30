/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-marks.h"

#include <math.h>

#include "plateau-bisect.h"
#include "plateau-chart-matches.h"

/* What a scene needs to name the match under the pointer. */
typedef struct
{
  PlateauPicture *picture;
  PlateauViewport viewport;
} Source;

typedef struct
{
  guint32 first;
  guint32 end;
} Rows;

typedef struct
{
  const PlateauLayout *layout;
  guint32 lane;
  double top;
  const guint32 *cuts;
  GBytes *matches; /* the index of the band that is being drawn */
} LaneMarks;

double
plateau_chart_get_offset (const PlateauLayout *layout, guint32 node)
{
  const PlateauTree *tree = layout->tree;
  guint32 n_folds = tree->folding != NULL && node != 0
                        ? tree->folding->boxes[tree->nodes[node].parent].n_folds
                        : 0;

  return (tree->nodes[node].depth - n_folds) * layout->row + n_folds * layout->thin;
}

static guint32
count_columns (const PlateauLayout *layout)
{
  return (guint32)(layout->right - layout->left);
}

/* Edges round to the nearest pixel, so the rows that start in a column start half a pixel early. */
static guint32 *
cut_columns (const PlateauLayout *layout, guint32 lane)
{
  const PlateauChart *chart = layout->picture->chart;
  guint32 n_columns = count_columns (layout);
  guint32 *cuts = plateau_chart_cut (chart, lane, layout->viewport.from - layout->pixel / 2,
                                     layout->pixel, n_columns + 1);
  g_autofree guint32 *beyond =
      plateau_chart_cut (chart, lane, nextafter (layout->viewport.to, INFINITY), 0, 1);

  /* The outer columns take just what is in view. */
  cuts[0] = plateau_chart_find_row (chart, lane, layout->viewport.from);
  cuts[n_columns] = MAX (*beyond, cuts[n_columns - 1]);
  return cuts;
}

/* The sample rows that start in @column, and an earlier one that covers its middle. */
static Rows
get_rows (const PlateauLayout *layout, guint32 lane, const guint32 *cuts, guint32 column)
{
  Rows rows = { cuts[column], cuts[column + 1] };

  if (rows.first > 0
      && plateau_chart_get_row_end (layout->picture->chart, lane, rows.first - 1)
             >= layout->viewport.from + (column + 0.5) * layout->pixel)
    rows.first--;
  return rows;
}

static gboolean
has_match (const PlateauChart *chart,
           GBytes *matches,
           guint32 lane,
           guint32 depth,
           guint32 first,
           guint32 end)
{
  return (plateau_chart_get_match_depths (chart, matches, lane, first, end)
              >> depth % PLATEAU_BAND_DEPTHS
          & 1)
         != 0;
}

/* The first of @rows with a match at @depth, else the last. */
static guint32
find_match (const PlateauChart *chart, GBytes *matches, guint32 lane, guint32 depth, Rows rows)
{
  if (rows.first < rows.end && has_match (chart, matches, lane, depth, rows.first, rows.first + 1))
    return rows.first;
  return PLATEAU_BISECT (last, rows.first, MAX (rows.end, 1) - 1,
                         has_match (chart, matches, lane, depth, rows.first, last + 1));
}

static gboolean
resolve (const PlateauElement *mark, double x, gconstpointer data, PlateauItem *item)
{
  const Source *source = data;
  const PlateauChart *chart = source->picture->chart;
  PlateauLayout layout = plateau_layout_make (source->picture, &source->viewport);
  guint32 lane = mark->item.lane;
  guint32 depth = mark->item.id;
  g_autoptr (GBytes) matches =
      plateau_chart_marks_index_matches (&layout, depth / PLATEAU_BAND_DEPTHS);
  g_autofree guint32 *cuts = cut_columns (&layout, lane);
  double column = CLAMP (x, mark->rect.x, mark->rect.x + mark->rect.width - 1) - layout.left;
  Rows rows = get_rows (&layout, lane, cuts, (guint32)column);
  guint32 row = find_match (chart, matches, lane, depth, rows);
  PlateauSpan span;

  if (!plateau_chart_get_row_span (chart, lane, depth, row, &span))
    return FALSE;
  *item = (PlateauItem){ PLATEAU_ITEM_SPAN, span.node, lane, span.from, span.to };
  return TRUE;
}

static void
free_source (gpointer data)
{
  Source *source = data;

  plateau_picture_free (source->picture);
  g_free (source);
}

static void
attach_source (const PlateauLayout *layout)
{
  Source source = { plateau_picture_copy (layout->picture), layout->viewport };

  layout->scene->resolver =
      (PlateauResolver){ resolve, g_memdup2 (&source, sizeof source), free_source };
}

/* Per column, the depths of @band that need a mark. */
static guint64 *
find_marks (const LaneMarks *self, guint32 band, const GArray *boxes)
{
  const PlateauLayout *layout = self->layout;
  const PlateauPicture *picture = layout->picture;
  GBytes *matches = self->matches;
  const guint32 *cuts = self->cuts;
  guint32 lane = self->lane;
  guint32 n_columns = count_columns (layout);
  guint64 *marks = g_new0 (guint64, n_columns);

  for (guint32 column = 0; column < n_columns; column++)
    {
      Rows rows = get_rows (layout, lane, cuts, column);

      marks[column] =
          plateau_chart_get_match_depths (picture->chart, matches, lane, rows.first, rows.end);
    }
  for (guint i = 0; i < boxes->len; i++)
    {
      const PlateauSpan *box = &g_array_index (boxes, PlateauSpan, i);
      guint32 first = (guint32)round (plateau_layout_get_x (layout, box->from) - layout->left);
      guint32 end = (guint32)round (plateau_layout_get_x (layout, box->to) - layout->left);

      /* The box's last rows may start in the column after it. */
      if (end < n_columns && cuts[end] < box->end_row
          && !has_match (picture->chart, matches, lane, box->depth, box->end_row,
                         MAX (cuts[end + 1], box->end_row)))
        end++;
      for (guint32 column = MIN (first, n_columns - 1);
           box->depth / PLATEAU_BAND_DEPTHS == band && column < end; column++)
        marks[column] &= ~((guint64)1 << box->depth % PLATEAU_BAND_DEPTHS);
    }
  return marks;
}

/* Folds move the boxes of one depth up, each by its own callers, so a mark follows its match. */
static PlateauRect
place_mark (const LaneMarks *self, guint32 depth, guint32 column)
{
  const PlateauLayout *layout = self->layout;
  const PlateauChart *chart = layout->picture->chart;
  double x = layout->left + column;
  guint32 row;
  guint32 node;

  if (layout->tree->folding == NULL)
    return (PlateauRect){ x, self->top + depth * layout->row, 1, layout->row - 1 };
  row = find_match (chart, self->matches, self->lane, depth,
                    get_rows (layout, self->lane, self->cuts, column));
  node = plateau_tree_get_ancestor (layout->tree,
                                    plateau_chart_get_row_node (chart, self->lane, row), depth);
  return (PlateauRect){ x, self->top + plateau_chart_get_offset (layout, node), 1,
                        plateau_layout_get_height (layout, &layout->tree->nodes[node]) - 1 };
}

/* Neighbouring columns that line up are one element. */
static void
draw_depth (const LaneMarks *self, guint32 depth, const guint64 *marks)
{
  const PlateauLayout *layout = self->layout;
  guint64 bit = (guint64)1 << depth % PLATEAU_BAND_DEPTHS;
  guint32 n_columns = count_columns (layout);
  PlateauElement *mark = NULL;

  for (guint32 column = 0; column < n_columns; column++)
    if (marks[column] & bit)
      {
        PlateauRect rect = place_mark (self, depth, column);

        if (mark != NULL && (marks[column - 1] & bit) && mark->rect.y == rect.y
            && mark->rect.height == rect.height)
          {
            mark->rect.width++;
            continue;
          }
        mark = plateau_scene_add (layout->scene, PLATEAU_SHAPE_SLIVER, rect,
                                  plateau_palette_get_match_color (layout->picture->dark));
        mark->item = (PlateauItem){ PLATEAU_ITEM_SPAN, depth, self->lane };
        mark->unresolved = TRUE;
      }
}

void
plateau_chart_marks_draw (const PlateauLayout *layout,
                          guint32 lane,
                          guint32 first_depth,
                          guint32 end_depth,
                          double top,
                          const GArray *boxes)
{
  g_autofree guint32 *cuts = cut_columns (layout, lane);

  if (layout->scene->resolver.func == NULL)
    attach_source (layout);
  for (guint32 depth = first_depth; depth < end_depth;)
    {
      guint32 band = depth / PLATEAU_BAND_DEPTHS;
      g_autoptr (GBytes) matches = plateau_chart_marks_index_matches (layout, band);
      LaneMarks self = { layout, lane, top, cuts, matches };
      g_autofree guint64 *marks = find_marks (&self, band, boxes);

      for (; depth < end_depth && depth / PLATEAU_BAND_DEPTHS == band; depth++)
        draw_depth (&self, depth, marks);
    }
}

void
plateau_chart_marks_draw_strip (const PlateauLayout *layout, guint32 lane, double y, double height)
{
  g_autoptr (GBytes) matches = plateau_chart_marks_index_matches (layout, PLATEAU_BAND_ALL);
  g_autofree guint32 *cuts = cut_columns (layout, lane);
  PlateauElement *mark = NULL;

  for (guint32 column = 0; column < count_columns (layout); column++)
    {
      Rows rows = get_rows (layout, lane, cuts, column);

      if (!has_match (layout->picture->chart, matches, lane, 0, rows.first, rows.end))
        mark = NULL;
      else if (mark != NULL)
        mark->rect.width++;
      else
        mark = plateau_scene_add (layout->scene, PLATEAU_SHAPE_BOX,
                                  (PlateauRect){ layout->left + column, y, 1, height },
                                  plateau_palette_get_match_color (layout->picture->dark));
    }
}

/* A screen shows the first band, and two more that follow each other. */
GBytes *
plateau_chart_marks_index_matches (const PlateauLayout *layout, guint32 band)
{
  static const char *const slots[] = { "first band", "even band", "odd band" };
  const PlateauMatches *matches = layout->picture->matches;
  const char *slot = band == PLATEAU_BAND_ALL ? "all bands" : slots[band > 0 ? 1 + band % 2 : 0];
  GBytes *index = plateau_search_cache_get (matches->cache, slot, band);

  if (index != NULL)
    return index;
  index = plateau_chart_index_matches (layout->picture->chart, matches, layout->least, band);
  return plateau_search_cache_put (matches->cache, slot, band, index);
}
