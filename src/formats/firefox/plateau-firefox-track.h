/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-meta.h"

/* A row of the file's stack table, resolved. */
typedef struct
{
  guint32 id; /* the builder's */
  FirefoxCategory category;
} FirefoxStack;

/* One thread on its way to becoming a track. */
typedef struct
{
  const FirefoxMeta *meta;
  FirefoxThread *thread;
  FirefoxThread *shared;
  const PlateauColumn *stacks; /* FirefoxStack */
  guint32 id;                  /* the builder's */
  guint number;                /* counted from 1, for messages */
  double time_offset;
  /* What its samples cover, in milliseconds with the offset. Without any, start is above end. */
  double start;
  double end;
} FirefoxTrack;

/* The thread's own table, else the shared one. */
const FirefoxTable *plateau_firefox_track_get_table (const FirefoxTrack *track, FirefoxTableId id);
/* These follow an index from the file, and warn if it leads nowhere. PLATEAU_NONE gives the empty
 * string and no stack, without a warning. */
guint32 plateau_firefox_track_get_string (const FirefoxTrack *track, guint32 index);
FirefoxStack plateau_firefox_track_miss_stack (const FirefoxTrack *track, guint32 index);

static inline FirefoxStack
plateau_firefox_track_get_stack (const FirefoxTrack *track, guint32 index)
{
  return index < track->stacks->len ? plateau_column_at (track->stacks, FirefoxStack, index)
                                    : plateau_firefox_track_miss_stack (track, index);
}

void plateau_firefox_track_warn (const FirefoxTrack *track, const char *message);
/* For a fault in a table that no other track shares. */
void plateau_firefox_track_warn_about (const FirefoxTrack *track,
                                       PlateauWarningSubject subject,
                                       const char *message);
/* Fails if @table has rows that lack @column. */
gboolean plateau_firefox_track_require (const FirefoxTrack *track,
                                        const FirefoxTable *table,
                                        FirefoxColumn column,
                                        GError **error);
