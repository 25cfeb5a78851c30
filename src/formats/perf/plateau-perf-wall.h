/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-perf-switches.h"

/* Makes the metric "wall" of a recording's switches: each thread's time as spans in which it was
 * running, runnable or blocked. Time that the file does not account for is in no span. */
typedef struct _PlateauPerfWall PlateauPerfWall;

/* A sample of a thread on a CPU. */
typedef struct
{
  gint64 time;
  gint64 interval; /* the CPU time that it stands for */
  guint32 stack;
} PlateauPerfTick;

/* @switches must be finished. @start and @end are the times of the first sample and the last, or
 * -1.
 * @has_clock says that the ticks' intervals are exact. NULL if the file cannot give wall time. */
PlateauPerfWall *plateau_perf_wall_new (PlateauPool *pool,
                                        const PlateauPerfSwitches *switches,
                                        gint64 start,
                                        gint64 end,
                                        gboolean has_clock);
/* Call it once for each thread. @ticks are in order of time. */
void plateau_perf_wall_add_thread (PlateauPerfWall *wall,
                                   guint32 tid,
                                   const PlateauPerfTick *ticks,
                                   gsize n_ticks);
/* Adds the metric, its tables and its warnings. @get_track is called for each thread that has
 * spans.
 */
void plateau_perf_wall_finish (PlateauPerfWall *wall,
                               guint32 (*get_track) (guint32 tid, gpointer data),
                               gpointer data);
