/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-document.h"

typedef enum
{
  FIREFOX_PRODUCER_OTHER,
  FIREFOX_PRODUCER_GECKO,
  FIREFOX_PRODUCER_VERNIER,
  FIREFOX_PRODUCER_SAMPLY,
  FIREFOX_PRODUCER_PERF,
} FirefoxProducer;

typedef enum
{
  FIREFOX_WAIT_UNTOLD,
  FIREFOX_WAIT_RUNNABLE,
  FIREFOX_WAIT_BLOCKED,
} FirefoxWait;

typedef struct
{
  guint16 id; /* the builder's */
  guint8 idle;
  guint8 wait;  /* FirefoxWait: which kind of idle */
  guint32 name; /* string */
} FirefoxCategory;

/* What holds for the whole file. */
typedef struct
{
  PlateauBuilder *builder;
  gboolean is_gecko;
  guint version; /* of the Gecko or of the processed layout */
  FirefoxProducer producer;
  double start_time;
  double interval;          /* nominal, in milliseconds; NAN if not given */
  double cpu_unit;          /* milliseconds per threadCPUDelta; 0 if that is not a time */
  gboolean has_time_axis;   /* the samples' times are times, not offsets in a file */
  gboolean lost_pauses;     /* the file ends before it says when sampling stopped */
  gboolean category_flags;  /* frames hold bit flags, not indexes */
  PlateauColumn categories; /* FirefoxCategory */
  FirefoxCategory default_category;
} FirefoxMeta;

/* Also tells the builder the format and the producer. */
gboolean plateau_firefox_meta_init (FirefoxMeta *meta,
                                    GPtrArray *processes,
                                    PlateauPool *pool,
                                    GError **error);
/* The default category for an @index that is out of range. */
FirefoxCategory plateau_firefox_meta_get_category (const FirefoxMeta *meta, guint32 index);
FirefoxCategory plateau_firefox_meta_get_frame_category (const FirefoxMeta *meta, guint32 cell);
/* The milliseconds to add to the times of @process. */
double plateau_firefox_meta_get_time_offset (const FirefoxMeta *meta,
                                             const FirefoxProcess *process);

static inline gint64
firefox_nanoseconds (double milliseconds)
{
  return plateau_round_time (milliseconds * 1e6);
}

/* FALSE for NAN too. */
static inline gboolean
firefox_is_time (double milliseconds)
{
  return plateau_time_fits (milliseconds * 1e6);
}
