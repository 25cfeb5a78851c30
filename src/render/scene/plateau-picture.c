/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-axis.h"
#include "plateau-sides.h"

static const PlateauViewClass *const views[] = {
  [PLATEAU_VIEW_FLAME] = &plateau_flame_view,
  [PLATEAU_VIEW_CHART] = &plateau_chart_view,
  [PLATEAU_VIEW_MARKERS] = &plateau_marker_view,
  [PLATEAU_VIEW_SANDWICH] = &plateau_sandwich_view,
};

PlateauPicture *
plateau_picture_copy (const PlateauPicture *picture)
{
  PlateauPicture *copy = g_memdup2 (picture, sizeof *picture);

  if (copy->result != NULL)
    plateau_result_ref (copy->result);
  if (copy->chart != NULL)
    plateau_chart_ref (copy->chart);
  if (copy->marker_rows != NULL)
    plateau_marker_rows_ref (copy->marker_rows);
  if (copy->matches != NULL)
    plateau_matches_ref (copy->matches);
  if (copy->sandwich != NULL)
    plateau_sandwich_ref (copy->sandwich);
  return copy;
}

void
plateau_picture_free (PlateauPicture *copy)
{
  if (copy == NULL)
    return;
  g_clear_pointer (&copy->sandwich, plateau_sandwich_unref);
  g_clear_pointer (&copy->matches, plateau_matches_unref);
  g_clear_pointer (&copy->marker_rows, plateau_marker_rows_unref);
  g_clear_pointer (&copy->chart, plateau_chart_unref);
  g_clear_pointer (&copy->result, plateau_result_unref);
  g_free (copy);
}

const char *
plateau_picture_get_empty_reason (const PlateauPicture *picture)
{
  const GArray *tracks = picture->result->query->tracks;

  if (tracks != NULL && tracks->len == 0)
    return _ ("No track is chosen. Choose one from the list of tracks.");
  return views[picture->view]->get_empty_reason (picture);
}

static gboolean
is_empty (const PlateauPicture *picture)
{
  return plateau_picture_get_empty_reason (picture) != NULL;
}

double
plateau_picture_get_extent (const PlateauPicture *picture)
{
  double extent = is_empty (picture) ? 0 : views[picture->view]->get_extent (picture);

  return extent > 0 ? extent : 1;
}

double
plateau_picture_get_min_span (const PlateauPicture *picture)
{
  double extent = plateau_picture_get_extent (picture);

  if (is_empty (picture))
    return extent;
  /* Under this, doubles no longer tell neighbouring pixels apart. */
  return fmin (fmax (views[picture->view]->get_min_span (picture), extent * 1e-12), extent);
}

gboolean
plateau_picture_is_bottom_up (const PlateauPicture *picture)
{
  return picture->view == PLATEAU_VIEW_FLAME && !picture->top_down;
}

gboolean
plateau_picture_shows_change (const PlateauPicture *picture)
{
  return picture->result->comparison != NULL
         && (picture->view == PLATEAU_VIEW_SANDWICH
             || (picture->view == PLATEAU_VIEW_FLAME && !plateau_picture_is_split (picture)));
}

gboolean
plateau_picture_is_split (const PlateauPicture *picture)
{
  return picture->result->comparison != NULL && picture->view == PLATEAU_VIEW_FLAME
         && picture->pairing != PLATEAU_PAIRING_DIFFERENCE;
}

double
plateau_picture_get_position (const PlateauPicture *picture,
                              const PlateauViewport *viewport,
                              double x)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  if (plateau_picture_is_split (picture))
    return plateau_sides_get_position (&layout, x);
  return viewport->from + (x - layout.left) * layout.pixel;
}

gboolean
plateau_picture_is_timed (const PlateauPicture *picture)
{
  return !is_empty (picture) && views[picture->view]->is_timed (picture);
}

double
plateau_picture_get_height (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  return is_empty (picture) ? 2 * layout.row : views[picture->view]->get_height (&layout);
}

double
plateau_picture_get_top_inset (const PlateauPicture *picture)
{
  PlateauLayout layout = plateau_layout_make (picture, &(PlateauViewport){ 0 });

  return picture->view == PLATEAU_VIEW_FLAME || picture->view == PLATEAU_VIEW_SANDWICH
             ? layout.header
             : plateau_axis_get_height (&layout) + layout.row;
}

double
plateau_picture_get_blank_height (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  const PlateauViewClass *view = views[picture->view];
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  return is_empty (picture) || view->get_blank_height == NULL ? 0
                                                              : view->get_blank_height (&layout);
}

double
plateau_picture_get_home_scroll (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  const PlateauViewClass *view = views[picture->view];
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  if (is_empty (picture) || view->get_home_scroll == NULL)
    return 0;
  return fmax (
      fmin (view->get_home_scroll (&layout), view->get_height (&layout) - viewport->height), 0);
}

void
plateau_picture_prepare_search (const PlateauPicture *picture)
{
  const PlateauViewClass *view = views[picture->view];
  PlateauLayout layout = plateau_layout_make (picture, &(PlateauViewport){ 0 });

  if (picture->matches != NULL && view->prepare_search != NULL && !is_empty (picture))
    view->prepare_search (&layout);
}

PlateauScene *
plateau_picture_layout (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (PlateauElement));
  const char *reason = plateau_picture_get_empty_reason (picture);
  PlateauScene *scene =
      plateau_scene_new (picture->result->profile, viewport->width, viewport->height,
                         viewport->scale, picture->text_scale, picture->dark);

  layout.scene = scene;
  layout.found = found;
  layout.colors = plateau_color_cache_of_profile (picture->result->profile);
  if (reason == NULL)
    views[picture->view]->draw (&layout);
  else
    plateau_scene_add_text (scene,
                            (PlateauRect){ layout.left - PLATEAU_TEXT_PADDING, 0,
                                           layout.right - layout.left, 2 * layout.row },
                            reason, PLATEAU_TEXT_PLAIN, scene->theme->faint_text);
  return scene;
}

gboolean
plateau_picture_locate (const PlateauPicture *picture,
                        const PlateauViewport *viewport,
                        const PlateauItem *item,
                        PlateauRect *rect)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  return !is_empty (picture) && views[picture->view]->locate (&layout, item, rect);
}

gboolean
plateau_picture_step (const PlateauPicture *picture,
                      const PlateauViewport *viewport,
                      PlateauStep step,
                      PlateauItem *item)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  return !is_empty (picture) && views[picture->view]->step (&layout, step, item);
}

gboolean
plateau_picture_find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item)
{
  const PlateauViewClass *view = views[picture->view];

  return !is_empty (picture) && view->find_node != NULL
         && (picture->view == PLATEAU_VIEW_SANDWICH
             || node < plateau_picture_get_tree (picture, 0)->n_nodes)
         && view->find_node (picture, node, item);
}

gboolean
plateau_picture_find_marker (const PlateauPicture *picture, guint32 marker, PlateauItem *item)
{
  const PlateauViewClass *view = views[picture->view];

  return !is_empty (picture) && view->find_marker != NULL
         && marker < picture->result->profile->n_markers
         && view->find_marker (picture, marker, item);
}

const PlateauTree *
plateau_picture_get_tree (const PlateauPicture *picture, guint32 lane)
{
  const PlateauResult *result = picture->result;

  if (picture->view == PLATEAU_VIEW_SANDWICH && picture->sandwich != NULL)
    return lane == PLATEAU_LANE_CALLERS ? &picture->sandwich->callers : &picture->sandwich->callees;
  if (picture->view == PLATEAU_VIEW_CHART && result->query->invert)
    return &result->upright->tree;
  return &result->tree;
}

const PlateauTreePair *
plateau_picture_get_pair (const PlateauPicture *picture, guint32 lane)
{
  const PlateauSandwich *sandwich = picture->sandwich;
  const PlateauResult *result = picture->result;

  if (picture->view == PLATEAU_VIEW_SANDWICH && sandwich != NULL)
    return lane == PLATEAU_LANE_CALLERS ? &sandwich->caller_pair : &sandwich->callee_pair;
  return &(picture->view == PLATEAU_VIEW_CHART ? result->upright : result)->comparison->pair;
}

guint32
plateau_picture_get_function (const PlateauPicture *picture, const PlateauItem *item)
{
  const PlateauTree *tree = plateau_picture_get_tree (picture, item->lane);

  if ((item->kind != PLATEAU_ITEM_NODE && item->kind != PLATEAU_ITEM_SPAN)
      || item->id >= tree->n_nodes)
    return PLATEAU_NONE;
  return tree->nodes[item->id].function;
}
