/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

typedef enum
{
  STACKPROF_MODE_CUSTOM,
  STACKPROF_MODE_CPU,
  STACKPROF_MODE_WALL,
  STACKPROF_MODE_OBJECT,
} StackprofMode;

/* Frames are known by their index, given when an id is first met. */
typedef struct
{
  gboolean defined;
  guint32 name; /* the builder's strings */
  guint32 file;
  guint32 line;
  gint64 self;
  gint64 total;     /* negative if not given */
  gsize first_line; /* in the dump's self_lines */
  gsize n_lines;
} StackprofFrame;

typedef struct
{
  guint32 line;
  gint64 self;
} StackprofLine;

typedef struct
{
  guint32 caller;
  guint32 callee;
  gint64 count;
} StackprofEdge;

/* Consecutive samples with one stack. */
typedef struct
{
  guint32 stack;
  guint32 depth;
  gint64 count;
} StackprofRecord;

/* "raw", whose stacks are keyed on frames, or "raw_lines", whose stacks are keyed on lines. */
typedef struct
{
  PlateauStackTable stacks;
  PlateauColumn records;
} StackprofRaw;

/* What StackProf wrote, whether as Marshal or as JSON. */
typedef struct
{
  StackprofMode mode;
  gint64 interval;
  gint64 n_samples; /* negative if not given */
  gint64 n_missed;  /* signals of the timer that gave no sample */
  PlateauColumn frames;
  PlateauColumn edges;
  PlateauColumn self_lines;
  StackprofRaw raw;
  StackprofRaw lines;
  PlateauColumn deltas;     /* gint64 microseconds since the sample before */
  PlateauColumn timestamps; /* gint64 microseconds; may be empty */
  gboolean is_partial;      /* the file ends early, but after the frames */
} StackprofDump;

/* @dump is zeroed memory of @pool. */
gboolean plateau_stackprof_dump_read (StackprofDump *dump,
                                      PlateauPool *pool,
                                      PlateauInput *input,
                                      GError **error);
