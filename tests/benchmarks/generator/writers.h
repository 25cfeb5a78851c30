/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "output.h"
#include "recording.h"

/* These share no code with Plateau's own writers, so that a fault cannot cancel itself out. */
typedef void Writer (Output *out, const Recording *recording);

Writer write_folded;
Writer write_perf_script;
Writer write_speedscope;
Writer write_firefox;
Writer write_pprof;
Writer write_jfr;
Writer write_trace_events;
Writer write_cpuprofile;
Writer write_stackprof_dump;
Writer write_stackprof_json;

/* Microseconds since the sample before: a timer is never exact. */
static inline guint
get_sample_delta (guint sample)
{
  return 950 + sample % 101 * 37 % 101;
}
