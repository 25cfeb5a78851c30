/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* @name is a path below tests/data. Asserts that it loads. */
PlateauProfile *plateau_test_load (const char *name);
/* Asserts that it loads. */
PlateauProfile *plateau_test_load_text (const char *text);
/* @length may be -1. */
PlateauProfile *plateau_test_try_load (const char *data, gssize length, GError **error);
/* Asserts that @text fails with that PlateauError, and a message that contains @part. */
void plateau_test_assert_refused (const char *text, int code, const char *part);

/* By brute force over all tracks, adding up the functions of one name. A NULL @metric is the
 * default one, and a NULL @function stands for any. */
double plateau_test_self (const PlateauProfile *profile, const char *metric, const char *function);
double plateau_test_total (const PlateauProfile *profile, const char *metric, const char *function);
gboolean plateau_test_has_warning (const PlateauProfile *profile, const char *part);
