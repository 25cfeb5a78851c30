/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-track.h"

/* Adds a table for each of the thread's two kinds of allocation. */
gboolean plateau_firefox_add_allocations (const FirefoxTrack *track, GError **error);
