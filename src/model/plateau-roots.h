/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Gives each track its two roots. @profile is sorted, and its strings are not yet frozen. */
void plateau_profile_add_roots (PlateauProfile *profile);
