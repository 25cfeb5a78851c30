/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* For plateau_result_new(): the result of a joined profile. */
PlateauResult *plateau_comparison_new_result (PlateauProfile *profile,
                                              const PlateauQuery *query,
                                              GCancellable *cancellable,
                                              GError **error);
void plateau_comparison_free (PlateauComparison *comparison);
