/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

typedef enum
{
  PLATEAU_SORT_BY_NAME,
  PLATEAU_SORT_HEAVIEST_FIRST,
} PlateauSiblingOrder;

typedef enum
{
  PLATEAU_STATE_ANY,
  PLATEAU_STATE_RUNNING,
  PLATEAU_STATE_WAITING,  /* the next two together */
  PLATEAU_STATE_RUNNABLE, /* ready to run, but without a CPU or the runtime's global lock */
  PLATEAU_STATE_BLOCKED,
  PLATEAU_N_STATES,
} PlateauRunState;

typedef enum
{
  PLATEAU_BY_FUNCTION,
  PLATEAU_BY_PROCESS,
  PLATEAU_BY_THREAD,
  PLATEAU_BY_MODULE,
  PLATEAU_BY_FILE,
  PLATEAU_BY_LINE,
} PlateauGrouping;

/* What options, actions and the saved form call those, and the first three. Each ends in NULL. */
extern const char *const plateau_grouping_ids[];
extern const char *const plateau_roots_ids[];

/* @grouping is by process or by thread. */
static inline guint32
plateau_track_get_root (const PlateauTrack *track, PlateauGrouping grouping)
{
  return grouping == PLATEAU_BY_PROCESS ? track->process_root : track->thread_root;
}

/* A hidden frame's own weight goes to its caller. A sample that is left with no frame counts for
 * nothing, like one recorded without a stack. */
typedef enum
{
  PLATEAU_TRANSFORM_FOCUS,          /* only stacks with the function, from its outermost call on */
  PLATEAU_TRANSFORM_HIDE,           /* frames, by function */
  PLATEAU_TRANSFORM_HIDE_MODULE,    /* frames, by module */
  PLATEAU_TRANSFORM_HIDE_CATEGORY,  /* frames, by category */
  PLATEAU_TRANSFORM_FOLD_MODULE,    /* a run of one module's frames becomes its outermost frame */
  PLATEAU_TRANSFORM_ONLY_MINE,      /* hides what is not the user's code */
  PLATEAU_TRANSFORM_DROP,           /* whole samples that contain the function */
  PLATEAU_TRANSFORM_FOLD_RECURSION, /* a function that calls itself directly appears once */
} PlateauTransformKind;

typedef struct
{
  PlateauTransformKind kind;
  char *text;       /* the name of what it works on; NULL for the kinds that need none */
  gboolean regex;   /* @text is a pattern to find in the name, not the whole name */
  guint32 function; /* PLATEAU_NONE, or the only function of that name that is meant */
} PlateauTransform;

typedef enum
{
  PLATEAU_DURING_ALWAYS,
  PLATEAU_DURING_TEXT,   /* the markers with during_text in their name or label, in any case */
  PLATEAU_DURING_MARKER, /* during_marker alone */
  PLATEAU_DURING_GROUP,  /* the markers with during_marker's name and group */
} PlateauDuring;

/* Which inlined calls are frames of their own. The others are part of the line that calls them. */
typedef enum
{
  PLATEAU_INLINING_RECORDED, /* those that the file has, but none that were looked up */
  PLATEAU_INLINING_EXPAND,
  PLATEAU_INLINING_FOLD,
} PlateauInlining;

/* What the action and the saved form call those. It ends in NULL. */
extern const char *const plateau_inlining_ids[];

/* What is being looked at. A plain value that owns its members: copy it, change the copy. */
typedef struct
{
  char *metric;   /* its name; NULL for the profile's default */
  GArray *tracks; /* guint32, ascending; NULL for all */
  PlateauSiblingOrder order;
  gboolean invert;

  /* For a comparison. Both apply after everything else. */
  gboolean swap;      /* the baseline is AFTER */
  gboolean normalize; /* BEFORE is scaled to AFTER's total */
  /* A side's runs are the parts of one. Otherwise its figures are those of the mean run. */
  gboolean sum_runs;
  guint divisor; /* of every weight, unless 0. Only a comparison sets it, for its sides */

  /* What one of a bare count is worth. With PLATEAU_UNIT_COUNT it stays a count. */
  PlateauUnit count_unit;
  double count_factor;

  /* A sample counts for the share of it that is in the range, during its own track's markers and in
   * the state. One with no extent is in or out whole; an interval includes its start, not its end.
   */
  gboolean has_range;
  gint64 range_start;
  gint64 range_end;
  PlateauDuring during;
  char *during_text;
  guint32 during_marker;
  PlateauRunState state;

  PlateauInlining inlining; /* applies before the transforms */
  GArray *transforms;       /* PlateauTransform, applied in order; never NULL */
  /* Views leave out boxes and rows under this share of the whole. It changes no figure. */
  double min_share;
  /* By process or by thread, the result's tree has a root for each. It changes no figure. */
  PlateauGrouping roots;
  /* The result's tree has its library frames folded (see PlateauFolding). Nor does this change a
   * figure. */
  gboolean compact;
  GArray *opened; /* guint32: the paths to the runs that are unfolded all the same, each ended by
                     PLATEAU_NONE; NULL for none. See plateau_query_open_run() */

  /* Whose code a module is: see plateau_query_dup_own_modules(). Each may be NULL. */
  char *mine; /* a regular expression */
  char **own_modules;
  char **foreign_modules;
} PlateauQuery;

PlateauQuery *plateau_query_new (void);
PlateauQuery *plateau_query_copy (const PlateauQuery *query);
void plateau_query_free (PlateauQuery *query);
gboolean plateau_query_equal (const PlateauQuery *a, const PlateauQuery *b);
/* The index of its metric in @profile; PLATEAU_NONE if that has none of the name. */
guint32 plateau_query_find_metric (const PlateauQuery *query, const PlateauProfile *profile);
guint plateau_query_count_opened (const PlateauQuery *query);
gboolean plateau_query_has_track (const PlateauQuery *query, guint32 track);
/* The side of the joined profile that is @side in this query, and the other way round. */
PlateauSide plateau_query_map_side (const PlateauQuery *query, PlateauSide side);

/* Copies @text. */
void plateau_query_add_transform (PlateauQuery *query,
                                  PlateauTransformKind kind,
                                  const char *text,
                                  gboolean regex,
                                  guint32 function);
/* The index of the first transform of @kind, or -1. */
int plateau_query_find_transform (const PlateauQuery *query, PlateauTransformKind kind);
gboolean plateau_query_transforms_equal (const PlateauQuery *a, const PlateauQuery *b);
gboolean plateau_transform_equal (const PlateauTransform *a, const PlateauTransform *b);

/* Per module of @profile, whether it is the user's code. `mine` alone decides if it is set; else
 * the two lists of names; else the module's kind. A bad `mine` is PLATEAU_ERROR_USAGE. */
guint8 *plateau_query_dup_own_modules (const PlateauQuery *query,
                                       const PlateauProfile *profile,
                                       GCancellable *cancellable,
                                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauQuery, plateau_query_free)
