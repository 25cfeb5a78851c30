/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-v8-tree.h"

/* A CPU profile: a whole file, or the chunks of one in a trace. */
typedef struct
{
  V8Tree tree;
  gint64 start;          /* or CHROME_NO_TIME */
  gint64 end;            /* likewise */
  double end_as_written; /* the old layout counts it in seconds */
  PlateauColumn chunks;
  PlateauColumn samples;    /* node ids; in the end, stacks */
  PlateauColumn idle;       /* guint8 per sample, in the end */
  PlateauColumn lines;      /* per sample, as far as they are known */
  PlateauColumn deltas;     /* microseconds before each sample */
  PlateauColumn timestamps; /* the old layout's, in their place */
  int priority;             /* among profiles of one thread, by who started it, as in DevTools */
  gboolean tree_is_whole;
  gboolean is_truncated;
} V8Profile;

V8Profile *plateau_v8_profile_new (PlateauPool *pool);
/* Reads a whole profile, or the "args" of a trace event that was written at @time. */
void plateau_v8_profile_read (V8Profile *profile, PlateauJson *json, gint64 time);
/* For a file that ends early: keeps the samples that are whole. FALSE if the tree is not, or there
 * are none. */
gboolean plateau_v8_profile_trim (V8Profile *profile);
gboolean plateau_v8_profile_add_samples (V8Profile *profile, guint32 track, GError **error);
