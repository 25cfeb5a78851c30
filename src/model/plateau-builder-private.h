/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

typedef struct
{
  guint32 track;
  PlateauSampleWriter *writer;
} PlateauTableDraft;

typedef struct
{
  gint64 time;
  double value;
} PlateauCounterPoint;

typedef struct
{
  guint32 name;
  PlateauUnit unit;
  guint32 run;
  PlateauColumn points;
} PlateauCounterDraft;

/* Shared by the parts that collect, merge and make the profile. */
struct _PlateauBuilder
{
  PlateauBudget budget;
  PlateauStrings *strings;
  char *producer;
  guint n_metadata_offered;
  gboolean estimated;
  gboolean partial;
  PlateauProfile *baseline;
  guint32 default_metric;
  guint32 compared_metric;    /* the default of the baseline's runs */
  gsize n_baseline_functions; /* those come first */

  PlateauStackTable stacks;
  PlateauColumn modules;
  PlateauColumn functions;
  PlateauColumn mappings;
  PlateauColumn frames;
  PlateauColumn markers;
  PlateauColumn slices;
  PlateauColumn fields;
  PlateauColumn corrections;

  /* Few, and not charged, so that their indexes are always good. */
  PlateauColumn categories;
  PlateauColumn metrics;
  PlateauColumn runs;
  PlateauColumn tracks;
  PlateauColumn tables;   /* PlateauTableDraft */
  PlateauColumn counters; /* PlateauCounterDraft */
  PlateauColumn warnings;

  /* Most names have one function and most functions one frame, which need no hashing. */
  PlateauColumn first_functions; /* by the string of their name */
  PlateauColumn first_frames;    /* by function */
  PlateauColumn groups;          /* by the string of a marker's label */

  /* Keys of more than two parts are interned in two steps, through place_index. */
  PlateauMap place_modules; /* by file and library, if the name has no say */
  PlateauMap module_index;
  PlateauMap start_index;
  PlateauMap place_index;
  PlateauMap function_index;
  PlateauMap mapping_index;
  PlateauMap binary_kinds; /* by path */
  PlateauMap frame_index;
  PlateauMap category_index;
  PlateauMap warning_index;
  GHashTable *sources; /* texts by file; NULL until one is embedded */
  GString *scratch;
};

/* The last step in making a profile: sorts its markers, ranks its names and finds the tracks that
 * a name does not tell apart. */
void plateau_profile_sort (PlateauProfile *profile, GCancellable *cancellable);

/* Frees what serves only to add functions, frames, stacks and markers. */
void plateau_builder_forget_indexes (PlateauBuilder *self);
/* What can still be said of a metric that joins two kinds of recording. */
PlateauClock plateau_builder_merge_clocks (PlateauClock a, PlateauClock b);
/* The function that is identified as @function is, whose strings are the builder's. */
guint32 plateau_builder_function_like (PlateauBuilder *self, const PlateauFunction *function);
/* Whether runs of PLATEAU_BEFORE were added. */
gboolean plateau_builder_has_baseline (PlateauBuilder *self);

/* plateau_builder_add_runs(), where each of the default metric, a count, is @factor of @unit,
 * unless that is PLATEAU_UNIT_COUNT. Returns the builder's index for each metric of @profile, or
 * NULL once the builder is stopped. */
guint32 *plateau_builder_add_runs_with_unit (PlateauBuilder *self,
                                             const PlateauProfile *profile,
                                             PlateauSide side,
                                             PlateauUnit unit,
                                             double factor);
/* The part of that which plateau_match_functions() needs: the runs, functions and stacks. */
void
plateau_builder_add_code (PlateauBuilder *self, const PlateauProfile *profile, PlateauSide side);
/* Makes one function of those that match. None can be added afterwards. */
void plateau_builder_unite_functions (PlateauBuilder *self);
/* A profile that serves only to be added to another builder. It may have no metric. */
PlateauProfile *plateau_builder_finish_unsorted (PlateauBuilder *self, GError **error);

/* Corrects the modules by what only the whole of @profile shows, which the builder is finishing.
 * Its modules are still the builder's. */
void plateau_builder_settle_modules (PlateauBuilder *self, PlateauProfile *profile);

/* These hand on the texts of plateau-embedded-source.h. */
void plateau_builder_add_sources (PlateauBuilder *self, const PlateauProfile *profile);
void plateau_builder_finish_sources (PlateauBuilder *self, PlateauProfile *profile);

/* A warning about the whole profile. */
void plateau_builder_warn_of_all (PlateauBuilder *self,
                                  PlateauWarningScope scope,
                                  const char *format,
                                  ...) G_GNUC_PRINTF (3, 4);
/* Warns of each way in which a total over the runs of @profile, which the builder is finishing, is
 * not what it seems. */
void plateau_builder_warn_of_unlike_runs (PlateauBuilder *self, const PlateauProfile *profile);
