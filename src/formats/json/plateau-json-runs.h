/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-json-types.h"

/* Most of a large profile is arrays of short numbers. Each of these starts at an element and takes
 * as many as are plainly right, with the comma after each. It never fails: whatever it leaves, be
 * that everything, is for the scanner to read or to refuse. */

void plateau_json_run_skip (PlateauInputWindow *window);
/* The columns are those of plateau_json_read_indexes(), _read_numbers() and _read_doubles(). */
void plateau_json_run_indexes (PlateauInputWindow *window, PlateauColumn *column);
void plateau_json_run_narrow (PlateauInputWindow *window, PlateauColumn *column);
void plateau_json_run_doubles (PlateauInputWindow *window, PlateauColumn *column);
