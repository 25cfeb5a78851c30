/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-timing.h"

/* Adds the thread's samples, and sets the track's start and end. */
gboolean
plateau_firefox_add_samples (FirefoxTrack *track, const FirefoxTiming *timing, GError **error);
