/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-paths.h"

#include "plateau-map.h"
#include "plateau-transforms.h"

#define STACKS_PER_CHECK 65536

typedef struct
{
  PlateauPaths *paths;
  guint32 *first_child; /* most paths have one child at most, and then need no hashing */
  PlateauMap other_children;
} Interner;

static guint32
intern_path (Interner *interner, guint32 parent, guint32 function)
{
  PlateauPaths *paths = interner->paths;
  guint32 path = interner->first_child[parent];

  if (path == 0)
    path = interner->first_child[parent] = paths->n_paths;
  else if (paths->paths[path].function != function)
    path = plateau_map_intern (&interner->other_children, PLATEAU_PAIR (parent, function),
                               paths->n_paths);

  if (path == paths->n_paths)
    paths->paths[paths->n_paths++] =
        (PlateauPath){ .parent = parent, .function = function, .category = PLATEAU_NONE };
  return path;
}

static gboolean
map_stacks (PlateauPaths *paths,
            const PlateauProfile *profile,
            const guint8 *flags,
            GCancellable *cancellable)
{
  g_autofree guint32 *first_child = g_new0 (guint32, (gsize)profile->n_stacks + 1);
  Interner interner = { paths, first_child, PLATEAU_MAP (NULL) };
  guint32 i;

  for (i = 0; i < profile->n_stacks; i++)
    {
      const PlateauStack *stack = &profile->stacks[i];
      guint32 parent = stack->parent == PLATEAU_NONE ? 0 : paths->stack_paths[stack->parent];

      if (i % STACKS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        break;
      paths->stack_paths[i] =
          flags[i] & PLATEAU_STACK_HIDDEN
              ? parent
              : intern_path (&interner, parent, profile->frames[stack->frame].function);
    }
  plateau_map_clear (&interner.other_children);
  return i == profile->n_stacks;
}

static void
add_weights (PlateauPaths *paths,
             const PlateauProfile *profile,
             const PlateauWeight *weights,
             const guint8 *flags)
{
  g_autofree guint8 *weight_below = g_new0 (guint8, (gsize)profile->n_stacks + 1);

  for (guint32 i = profile->n_stacks; i-- > 0;)
    {
      const PlateauStack *stack = &profile->stacks[i];
      PlateauPath *path = &paths->paths[paths->stack_paths[i]];
      guint32 category;

      if (flags[i] & PLATEAU_STACK_DROPPED)
        paths->stack_paths[i] = 0;
      else if (paths->stack_paths[i] == 0)
        paths->hidden += weights[i].value;
      else
        {
          plateau_weight_add (&path->self, &weights[i]);
          weight_below[i] |= weights[i].value != 0;
        }

      if (!weight_below[i])
        continue;
      if (stack->parent != PLATEAU_NONE)
        weight_below[stack->parent] = TRUE;
      if (flags[i] & PLATEAU_STACK_HIDDEN)
        continue;
      category = profile->frames[stack->frame].category;
      path->category = path->category == PLATEAU_NONE || path->category == category ? category : 0;
    }
}

gboolean
plateau_paths_init (PlateauPaths *paths,
                    const PlateauProfile *profile,
                    const PlateauWeight *weights,
                    const guint8 *flags,
                    GCancellable *cancellable)
{
  paths->paths = g_new (PlateauPath, (gsize)profile->n_stacks + 1);
  paths->paths[0] = (PlateauPath){ .parent = PLATEAU_NONE, .function = PLATEAU_NONE };
  paths->n_paths = 1;
  paths->stack_paths = g_new (guint32, profile->n_stacks);

  if (!map_stacks (paths, profile, flags, cancellable))
    return FALSE;
  add_weights (paths, profile, weights, flags);
  return TRUE;
}

void
plateau_paths_clear (PlateauPaths *paths)
{
  g_clear_pointer (&paths->paths, g_free);
  g_clear_pointer (&paths->stack_paths, g_free);
}
