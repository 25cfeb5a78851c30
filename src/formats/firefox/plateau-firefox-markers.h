/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-schemas.h"

/* Pairs the thread's markers and adds them. Those that stand for allocations become rows of the
 * thread's allocation tables instead. */
gboolean
plateau_firefox_add_markers (const FirefoxTrack *track, FirefoxSchemas *schemas, GError **error);
