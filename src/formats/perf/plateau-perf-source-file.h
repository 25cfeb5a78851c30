/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Unless it expands inlined calls, perf gives an address the place of the innermost one. So a
 * function comes with many files, of which one at most is its own. */
typedef enum
{
  PLATEAU_PERF_FILE_FOREIGN, /* the standard library's, while the function is not */
  PLATEAU_PERF_FILE_POSSIBLE,
  PLATEAU_PERF_FILE_LIKELY,
  PLATEAU_PERF_FILE_NAMESAKE, /* its path holds the function's namespace */
} PlateauPerfFileFit;

PlateauPerfFileFit
plateau_perf_judge_file (const char *name, const char *library, const char *file);
