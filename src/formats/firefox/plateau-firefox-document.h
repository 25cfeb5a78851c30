/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-fields.h"
#include "plateau-firefox-libraries.h"
#include "plateau-firefox-table.h"

/* What a processed or a Gecko file holds, with no index followed yet: any key may come after its
 * first use. Members marked "string" are the builder's. */

typedef enum
{
  FIREFOX_SAMPLES,
  FIREFOX_MARKERS,
  FIREFOX_JS_ALLOCATIONS,
  FIREFOX_NATIVE_ALLOCATIONS,
  FIREFOX_STACKS,
  FIREFOX_FRAMES,
  FIREFOX_FUNCS,
  FIREFOX_RESOURCES,
  FIREFOX_SOURCES,
  FIREFOX_N_TABLES,
} FirefoxTableId;

/* A thread, or what the threads of a process share. */
typedef struct
{
  guint32 name;         /* string */
  guint32 process_name; /* string */
  guint32 pid;          /* string */
  guint32 tid;          /* string */
  FirefoxTable tables[FIREFOX_N_TABLES];
  PlateauColumn strings; /* guint32: strings */
  FirefoxLibraries libraries;
  PlateauColumn pauses; /* double: the times at which sampling stopped */
  gboolean has_pauses;  /* the list was read whole */
  gboolean is_truncated;
} FirefoxThread;

typedef struct
{
  guint32 name;       /* string */
  guint32 category;   /* string */
  guint32 graph_type; /* string */
  guint32 unit;       /* string */
  FirefoxTable samples;
} FirefoxCounter;

/* A whole profile. Gecko nests one for each subprocess. */
typedef struct _FirefoxProcess FirefoxProcess;
struct _FirefoxProcess
{
  FirefoxProcess *parent;
  gboolean in_list;   /* one of its parent's `processes` */
  gboolean has_meta;  /* a whole object */
  PlateauColumn meta; /* PlateauField */
  FirefoxThread *shared;
  GPtrArray *threads;
  GPtrArray *counters;
  guint32 seen_keys;
  gboolean is_truncated;
};

/* The file's processes, outermost first. If it is truncated, they hold only what is whole. */
GPtrArray *plateau_firefox_read_document (PlateauInput *input, PlateauPool *pool, GError **error);
