/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* Reads the array of "samples" that is next in @json, which reads @input. Each is interned in
 * @stacks by the file's frame indexes, and its row there is appended to @samples. */
void plateau_speedscope_read_samples (PlateauJson *json,
                                      PlateauInput *input,
                                      PlateauStackTable *stacks,
                                      PlateauColumn *samples);
