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

typedef struct
{
  guint32 run;     /* PLATEAU_NONE for the whole profile */
  guint32 message; /* string */
  guint32 place;   /* string */
  guint64 count;
  double n_samples; /* that it is about; if there are any, this is shown instead of the count */
} PlateauWarning;

typedef struct
{
  guint32 format; /* string */
  PlateauClock sample_clock;
} PlateauRunFacts;

/* What decides whether two files' metrics are one. */
typedef struct
{
  guint32 name;    /* string: as the importer gave it */
  guint32 measure; /* string */
} PlateauMetricKey;

/* What tells a function from others of its name, and its first frame. */
typedef struct
{
  guint32 library; /* or its start: see plateau_builder_function_at() */
  guint32 first_frame;
} PlateauFunctionKey;

/* Shared by the parts that collect, merge and make the profile. */
struct _PlateauBuilder
{
  PlateauBudget budget;
  PlateauStrings *strings;
  GPtrArray *runs;
  char *format;
  char *producer;
  gboolean estimated;
  gboolean partial;
  guint unended_run; /* counted from 1; 0 for none */
  PlateauProfile *baseline;
  guint32 default_metric;

  PlateauStackTable stacks;
  PlateauColumn modules;
  PlateauColumn functions;
  PlateauColumn mappings;
  PlateauColumn frames;
  PlateauColumn markers;
  PlateauColumn fields;
  PlateauColumn corrections;

  /* Few, and not charged, so that their indexes are always good. */
  PlateauColumn categories;
  PlateauColumn metrics;
  PlateauColumn metric_keys;
  PlateauColumn run_facts;
  PlateauColumn tracks;
  PlateauColumn tables;   /* PlateauTableDraft */
  PlateauColumn counters; /* PlateauCounterDraft */
  PlateauColumn warnings;

  /* Most names have one function and most functions one frame, which need no hashing. */
  PlateauColumn first_functions; /* by the string of their name */
  PlateauColumn function_keys;
  PlateauColumn groups; /* by the string of a marker's label */

  /* Keys of more than two parts are interned in two steps, through place_index. */
  PlateauMap place_modules; /* by file and library, if the name has no say */
  PlateauMap module_index;
  PlateauMap start_index;
  PlateauMap place_index;
  PlateauMap function_index;
  PlateauMap mapping_index;
  PlateauMap frame_index;
  PlateauMap category_index;
  PlateauMap warning_index;
  GString *scratch;

  gsize run_first_table;
  gsize run_first_marker;
  gsize run_first_metric;
  gboolean merges_files;
};

/* The last step in making a profile: sorts its markers, ranks its names and finds the tracks that
 * a name does not tell apart. */
void plateau_profile_sort (PlateauProfile *profile);
void plateau_profile_sort_until_cancelled (PlateauProfile *profile, GCancellable *cancellable);
/* Frees what serves only to add functions, frames, stacks and markers. */
void plateau_builder_forget_indexes (PlateauBuilder *self);
/* What can still be said of a metric that joins two kinds of recording. */
PlateauClock plateau_builder_merge_clocks (PlateauClock a, PlateauClock b);
/* Makes one metric of those that measure the same in each file. */
void plateau_builder_join_metrics (PlateauBuilder *self);
/* Makes one warning of those that very many files share. */
void plateau_builder_gather_warnings (PlateauBuilder *self);
/* Warns of each way in which a total over the files is not what it seems. */
void plateau_builder_compare_runs (PlateauBuilder *self);
