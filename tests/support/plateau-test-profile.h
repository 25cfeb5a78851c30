/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* A profile of one track from lines such as "main;parse 3", made without any importer. With
 * @timed, each line lasts as many milliseconds as its count, under the metric "time". A name
 * that starts with "_" is of the library "rack". */
PlateauProfile *plateau_test_profile_new (const char *lines, gboolean timed);
/* The first function of that name; asserts that there is one. */
guint32 plateau_test_find_function (const PlateauProfile *profile, const char *name);
