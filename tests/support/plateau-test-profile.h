/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* A profile of one track from lines such as "main;parse 3", made without any importer. With
 * @timed, each line lasts as many milliseconds as its count, under the metric "time". A name
 * that starts with "_" is of the library "rack". */
PlateauProfile *plateau_test_profile_new (const char *lines, gboolean timed);
/* A profile of 100 ms with a thread for each of the comma-separated @threads, such as
 * "web/worker-1 40": its process if it has one, its name, and the milliseconds for which it runs.
 * It is blocked for the rest, so one that runs for 0 is idle. */
PlateauProfile *plateau_test_threads_new (const char *threads, gboolean timed);
/* The first function of that name; asserts that there is one. */
guint32 plateau_test_find_function (const PlateauProfile *profile, const char *name);
