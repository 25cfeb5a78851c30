/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* For plateau_result_new(): the result of a joined profile. */
PlateauResult *plateau_comparison_build (PlateauProfile *profile,
                                         const PlateauQuery *query,
                                         PlateauPathCache *cache,
                                         GCancellable *cancellable,
                                         GError **error);
