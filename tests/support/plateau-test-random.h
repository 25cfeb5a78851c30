/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* A small profile that only depends on @seed: three tracks with recursion, negative and zero
 * weights, gaps and overlapping markers. Its default metric is in whole numbers, and each row is
 * one sample. */
PlateauProfile *plateau_test_random_profile_new (guint32 seed, PlateauOrder order);
/* Some of those tracks, in one of the orders. */
PlateauQuery *plateau_test_random_query_new (guint32 seed);
/* The functions of @stack from the outermost, as guint32. Empty for PLATEAU_NONE. */
GArray *plateau_test_dup_stack (const PlateauProfile *profile, guint32 stack);
