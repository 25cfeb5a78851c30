/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pprof-document.h"

#define PPROF_MAX_TYPES 255

/* The columns of a table of samples, the default first. */
typedef struct
{
  guint n;
  guint32 ids[PPROF_MAX_TYPES + 1];
  guint sources[PPROF_MAX_TYPES + 1]; /* which of a sample's values */
  double factors[PPROF_MAX_TYPES + 1];
} PprofMetrics;

/* @document has from 1 to PPROF_MAX_TYPES sample types. */
void plateau_pprof_metrics_init (PprofMetrics *metrics, const PprofDocument *document);
