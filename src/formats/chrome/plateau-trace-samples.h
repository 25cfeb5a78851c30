/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-trace.h"

/* A trace's samples: V8's CPU profiles within its events, and events that name a stack frame. */
typedef struct
{
  Trace *trace;
  PlateauJson *json; /* of the file */
  PlateauColumn embedded;
  PlateauMap embedded_index;
  V8Tree stack_frames;
  gboolean has_stack_frames; /* all of them */
  PlateauColumn samples;
} TraceSamples;

void plateau_trace_samples_init (TraceSamples *samples, Trace *trace, PlateauJson *json);
void plateau_trace_samples_clear (TraceSamples *samples);
/* FALSE if the event, whose @args are text, is no part of a CPU profile. */
gboolean plateau_trace_samples_add_part (TraceSamples *samples,
                                         const TraceRecord *record,
                                         guint32 thread,
                                         const PlateauColumn *args);
/* An event with a stack frame. */
void plateau_trace_samples_add (TraceSamples *samples, const TraceRecord *record, guint32 thread);
/* Reads the value of "stackFrames". */
void plateau_trace_samples_read_frames (TraceSamples *samples);
/* Hands them to the builder. */
gboolean plateau_trace_samples_finish (TraceSamples *samples, GError **error);
