/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-search.h"

/* More would not fit in a page, nor their results in memory. */
#define PLATEAU_REPORT_MAX_SCENARIOS 200

/* One graph of a report. It owns its members. */
typedef struct
{
  char *title;
  PlateauResult *result;
  PlateauMatches *matches; /* NULL without a search */
  guint64 runs;            /* how often it ran; 0 takes the file's average, else one run */
} PlateauScenario;

/* Fits g_array_set_clear_func(). */
void plateau_scenario_clear (gpointer scenario);

/* A page with a summary and a graph for each of @scenarios, as wide as one run of it costs unless
 * @same_width. Adds to @warnings the sentences in which the page limits how far the scenarios
 * compare. Blocks. */
GBytes *plateau_report_write (const PlateauScenario *scenarios,
                              guint n_scenarios,
                              gboolean same_width,
                              GPtrArray *warnings);
