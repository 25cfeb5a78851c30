/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* For the builder. Sets `is_idle` on the threads that only wait in one place, such as a main thread
 * in `join`, by the opening metric. A thread is idle in every run that has it or in none, and every
 * run keeps a busy one. A file without states has none: a hot loop also stays in one place. */
void plateau_profile_mark_idle_tracks (PlateauProfile *profile);
