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
  guint32 run;
  guint32 message; /* string */
  guint32 place;   /* string */
  guint64 count;
} PlateauWarning;

/* Shared by the half that collects and the half that makes the profile. */
struct _PlateauBuilder
{
  PlateauBudget budget;
  PlateauStrings *strings;
  GPtrArray *runs;
  char *format;
  char *producer;
  gboolean estimated;
  guint32 default_metric;

  PlateauStackTable stacks;
  PlateauColumn modules;
  PlateauColumn functions;
  PlateauColumn frames;
  PlateauColumn markers;
  PlateauColumn fields;
  PlateauColumn corrections;

  /* Few, and not charged, so that their indexes are always good. */
  PlateauColumn categories;
  PlateauColumn metrics;
  PlateauColumn tracks;
  PlateauColumn tables;   /* PlateauTableDraft */
  PlateauColumn counters; /* PlateauCounterDraft */
  PlateauColumn warnings;

  /* Keys of more than two parts are interned in two steps, through place_index and style_index. */
  PlateauMap module_index;
  PlateauMap start_index;
  PlateauMap place_index;
  PlateauMap function_index;
  PlateauMap style_index;
  PlateauMap frame_index;
  PlateauMap category_index;
  PlateauMap warning_index;
  PlateauMap group_index;
  GString *scratch;

  gsize run_first_table;
  gsize run_first_marker;
};

/* The last step in making a profile: sorts its markers and ranks its names. */
void plateau_profile_sort (PlateauProfile *profile);
