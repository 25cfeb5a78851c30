/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* Adds up all of the query's tracks, even those of both sides of a joined profile. */
PlateauResult *plateau_result_new_plain (PlateauProfile *profile,
                                         const PlateauQuery *query,
                                         GCancellable *cancellable,
                                         GError **error);
