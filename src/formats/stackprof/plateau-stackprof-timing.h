/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-stackprof-dump.h"

/* On Ruby 3, a sample waits in a buffer until the running C call returns. The timer's signals are
 * missed meanwhile, and the next delta counts from the end of the wait. This gives each sample back
 * what it lost. Times are microseconds. */

typedef struct
{
  double delta;       /* before the sample was taken */
  double wait;        /* after it, in the same call */
  double pause;       /* after that, while the profiler may have been stopped */
  double missed;      /* signals during the wait; a whole number */
  gboolean overtaken; /* the collector's samples were recorded during a long wait */
} StackprofStep;

typedef struct
{
  const StackprofDump *dump;
  double share;       /* of a long gap that is a wait */
  double rate;        /* missed signals per microsecond of a long gap */
  double tail;        /* the last sample's wait, which no timestamp ends */
  gboolean is_unsure; /* many signals were missed, and the file does not show for how long */

  gsize next;
  double latest;  /* the highest timestamp so far */
  double carried; /* from the collector's samples to the one that they overtook */
  double missed;  /* so far */
} StackprofTiming;

/* @timed says that @dump has a delta for each sample. */
StackprofTiming plateau_stackprof_timing_new (const StackprofDump *dump, gboolean timed);
/* Call it once for each delta. */
StackprofStep plateau_stackprof_timing_next (StackprofTiming *self);
