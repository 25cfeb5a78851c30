/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-fold.h"

#include <glib/gi18n-lib.h>

#include "plateau-bisect.h"

/* At least this share of the weight passes through every folded depth. */
#define TRUNK_SHARE 0.97
#define MIN_FOLD_DEPTH 4
/* So many depths stay unfolded, or a profile of little but one stack would show nothing. */
#define MIN_OPEN_DEPTHS 24

/* Whether one node of @depth hands nearly all of the weight on to its children. */
static gboolean
is_trunk (const PlateauTree *tree, guint32 depth)
{
  double whole = tree->nodes[0].width;
  guint32 end = tree->depth_start[depth + 1];
  guint32 node = plateau_tree_seek (tree, tree->depth_start[depth], end, whole / 2);

  return node < end
         && plateau_tree_get_self_x (tree, node) - tree->nodes[node].x >= TRUNK_SHARE * whole;
}

guint32
plateau_fold_get_depth (const PlateauResult *result)
{
  const PlateauTree *tree = &result->tree;
  guint32 depth;

  if (result->query->invert || tree->rooted || tree->n_depths <= MIN_OPEN_DEPTHS)
    return 0;
  depth = PLATEAU_BISECT (d, 1, tree->n_depths - MIN_OPEN_DEPTHS, !is_trunk (tree, d)) - 1;
  return depth >= MIN_FOLD_DEPTH ? depth : 0;
}

static char *
describe_tracks (const PlateauResult *result)
{
  if (result->profile->n_tracks == 1 && result->profile->tracks[0].name == 0)
    /* Translators: all samples, at the root of the flame graph */
    return g_strdup (_ ("All"));
  return plateau_query_describe_tracks (result->query, result->profile);
}

char *
plateau_fold_dup_title (const PlateauResult *result, guint32 depth)
{
  g_autofree char *tracks = describe_tracks (result);
  g_autofree char *count = plateau_format_value (depth, PLATEAU_UNIT_COUNT);

  if (result->query->invert)
    return g_strdup_printf (_ ("%s, inverted: innermost functions first, then their callers"),
                            tracks);
  if (depth == 0)
    return g_steal_pointer (&tracks);
  /* Translators: "All tracks and 11 more frames" */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s and %s more frame", "%s and %s more frames", depth), tracks,
      count);
}
