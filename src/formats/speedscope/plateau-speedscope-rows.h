/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

typedef struct
{
  const char *name;
  PlateauUnit unit;
  double factor;
} SpeedscopeUnit;

typedef struct
{
  double at;
  guint32 frame;
  gboolean opens;
} SpeedscopeEvent;

typedef struct
{
  PlateauSampleWriter *writer; /* NULL for a profile with nothing in it */
  guint32 metric;
  gboolean counts_samples; /* its weights do */
  double n_stackless;
  gsize n_stacks; /* how many the file had, up to the end of this profile */
} SpeedscopeTable;

/* One entry of "profiles", held until all its keys are known. */
typedef struct
{
  gsize number; /* from 1 */
  const char *name;
  const char *type;
  const SpeedscopeUnit *unit;
  double start;
  double end;
  PlateauColumn samples; /* stacks */
  PlateauColumn weights;
  PlateauColumn events;
  SpeedscopeTable table;
  gboolean timed;
  gboolean has_unit;
  gboolean has_start;
  gboolean is_truncated;

  /* From the keys that only Plateau writes. */
  const char *own_name;
  const char *metric;
  const char *order;
  PlateauColumn counts;
  gboolean uncounted;
  gboolean negative;
  gboolean before;
} SpeedscopeEntry;

/* The frames may come last, so stacks are keyed on the file's indexes until the end. */
typedef struct
{
  PlateauBuilder *builder;
  PlateauInput *input;
  PlateauJson *json; /* which any fault fails */
  PlateauSide side;  /* the one that is read */
  PlateauStackTable stacks;
  PlateauColumn frames;
  PlateauColumn tables; /* one per profile */
  gint64 active;
  gboolean is_own;     /* Plateau wrote it */
  gboolean is_partial; /* it was exported from a truncated file */
  gboolean has_before;
} SpeedscopeReader;

/* These add a track, and fill in the entry's table. */
void plateau_speedscope_add_samples (SpeedscopeReader *reader, SpeedscopeEntry *entry);
void plateau_speedscope_add_events (SpeedscopeReader *reader, SpeedscopeEntry *entry);
