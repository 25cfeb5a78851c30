/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-sides.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-bisect.h"
#include "plateau-fold.h"

#define GUTTER 24
/* A side with less than this share of the span in view is empty but for rounding errors. */
#define ROUNDING 1e-9

PlateauSide
plateau_side_of_track (const PlateauProfile *profile, const PlateauQuery *query, guint32 track)
{
  return plateau_query_map_side (query, plateau_profile_get_track_side (profile, track));
}

char *
plateau_side_dup_track_title (const PlateauProfile *profile,
                              const PlateauQuery *query,
                              guint32 track)
{
  g_autofree char *title = plateau_profile_dup_track_title (profile, track);

  if (!plateau_profile_is_comparison (profile))
    return g_steal_pointer (&title);
  return g_strdup_printf (
      "%s · %s", plateau_side_get_title (plateau_side_of_track (profile, query, track)), title);
}

/* The node of @depth at @x, or PLATEAU_NONE. */
static guint32
find_at (const PlateauTree *tree, guint32 depth, double x)
{
  guint32 end = tree->depth_start[depth + 1];
  guint32 id = plateau_tree_seek (tree, tree->depth_start[depth], end, x);

  return id < end && tree->nodes[id].x <= x ? id : PLATEAU_NONE;
}

/* The innermost node at @x, which therefore lies in its self weight. */
static guint32
find_innermost (const PlateauTree *tree, double x)
{
  guint32 depth = PLATEAU_BISECT (d, 1, tree->n_depths, find_at (tree, d, x) == PLATEAU_NONE) - 1;

  return depth > 0 ? find_at (tree, depth, x) : 0;
}

/* Maps the position @x from one tree to another of the same shape. */
static double
translate (const PlateauTree *from, const PlateauTree *to, double x)
{
  guint32 id = find_innermost (from, x);
  double start = plateau_tree_get_self_x (from, id);
  double width = from->nodes[id].x + from->nodes[id].width - start;
  double share = width > 0 ? CLAMP ((x - start) / width, 0, 1) : 1;
  double target = plateau_tree_get_self_x (to, id);

  if (x >= from->nodes[0].width)
    return to->nodes[0].width;
  return target + share * (to->nodes[id].x + to->nodes[id].width - target);
}

static PlateauRect
get_column (const PlateauLayout *layout, PlateauSide side)
{
  double width = fmax (floor ((layout->right - layout->left - GUTTER) / 2), 1);

  return (PlateauRect){ .x = side == PLATEAU_BEFORE ? layout->left : layout->right - width,
                        .width = width };
}

gboolean
plateau_sides_split (const PlateauLayout *layout, PlateauSide side, PlateauLayout *half)
{
  const PlateauTree *trees = layout->picture->result->comparison->pair.sides;
  const PlateauTree *other = &trees[side == PLATEAU_BEFORE ? PLATEAU_AFTER : PLATEAU_BEFORE];
  const PlateauViewport *merged = &layout->viewport;
  PlateauRect column = get_column (layout, side);
  double span;
  double full;

  *half = *layout;
  half->tree = &trees[side];
  half->least = fmax (layout->least, DBL_MIN);
  half->viewport.from = translate (layout->tree, half->tree, merged->from);
  half->viewport.to = translate (layout->tree, half->tree, merged->to);
  span = full = half->viewport.to - half->viewport.from;
  if (span <= ROUNDING * (merged->to - merged->from))
    return FALSE;
  if (layout->picture->pairing == PLATEAU_PAIRING_SIDE_BY_SIDE)
    full = fmax (span, translate (layout->tree, other, merged->to)
                           - translate (layout->tree, other, merged->from));
  half->pixel = fmax (full / column.width, DBL_MIN);
  half->left = column.x;
  half->right = column.x + fmax (span / half->pixel, 1);
  return TRUE;
}

double
plateau_sides_get_position (const PlateauLayout *layout, double x)
{
  PlateauSide side = x < (layout->left + layout->right) / 2 ? PLATEAU_BEFORE : PLATEAU_AFTER;
  PlateauLayout half;

  if (!plateau_sides_split (layout, side, &half))
    return (layout->viewport.from + layout->viewport.to) / 2;
  return translate (half.tree, layout->tree,
                    half.viewport.from
                        + (CLAMP (x, half.left, half.right) - half.left) * half.pixel);
}

char *
plateau_sides_dup_title (const PlateauResult *result, PlateauSide side)
{
  PlateauDelta whole = plateau_delta_of_whole (result);
  g_autofree char *file = plateau_comparison_dup_title (result, side);
  g_autofree char *total =
      plateau_format_value (side == PLATEAU_BEFORE ? whole.before : whole.after, result->unit);
  gboolean scaled = side == PLATEAU_BEFORE && result->comparison->scale != 1;

  /* The file comes last, because a long title is ellipsized. */
  return g_strjoin (" · ", plateau_side_get_title (side), total, scaled ? _ ("normalized") : file,
                    scaled ? file : NULL, NULL);
}

void
plateau_sides_draw_titles (const PlateauLayout *layout)
{
  PlateauScene *scene = layout->scene;
  PlateauRect line = plateau_layout_add_header (layout);

  for (PlateauSide side = PLATEAU_BEFORE; side < PLATEAU_N_SIDES; side++)
    {
      g_autofree char *title = plateau_sides_dup_title (layout->picture->result, side);
      PlateauRect column = get_column (layout, side);
      PlateauLayout half;

      plateau_scene_add_text (scene, (PlateauRect){ column.x, line.y, column.width, line.height },
                              title, PLATEAU_TEXT_BOLD, scene->theme->text);
      /* The root may be scrolled away, so a rule shows how wide the graph is. */
      if (plateau_sides_split (layout, side, &half))
        plateau_scene_add (
            scene, PLATEAU_SHAPE_BOX,
            (PlateauRect){ half.left, line.y + line.height + 1, half.right - half.left, 2 },
            scene->theme->faint_text);
      else
        plateau_scene_add_text (
            scene, (PlateauRect){ column.x, layout->header + 2, column.width, line.height },
            _ ("None of this is on this side."), PLATEAU_TEXT_PLAIN, scene->theme->faint_text);
    }
  plateau_scene_add (
      scene, PLATEAU_SHAPE_BOX,
      (PlateauRect){ floor ((layout->left + layout->right) / 2), 0, 1, scene->height },
      scene->theme->grid);
}
