/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* Fails if weight is missing from a side, which could hide a regression or fake one. */
gboolean plateau_comparison_check_complete (const PlateauResult *result, GError **error);
