/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-trace.h"

/* A trace's counters, held until its processes have their names. */
typedef struct
{
  Trace *trace;
  PlateauColumn series;
  PlateauMap series_index;
  PlateauColumn levels;
} TraceCounters;

void plateau_trace_counters_init (TraceCounters *counters, Trace *trace);
void plateau_trace_counters_clear (TraceCounters *counters);
/* Takes the values from the trace's fields. @counter is the same for all events of one counter. */
void
plateau_trace_counters_add (TraceCounters *counters, const TraceRecord *record, guint32 counter);
/* Hands them to the builder. */
void plateau_trace_counters_finish (TraceCounters *counters);
