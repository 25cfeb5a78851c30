/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-symbols.h"
#include "plateau-firefox-track.h"

/* Gives the builder the functions, frames and stacks that @track's samples refer to, and fills
 * @stacks, a column of FirefoxStack. Sets @unnamed if a function is only an address. */
gboolean plateau_firefox_resolve_stacks (const FirefoxTrack *track,
                                         FirefoxSymbols *symbols,
                                         PlateauColumn *stacks,
                                         gboolean *unnamed,
                                         GError **error);
