/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-document.h"
#include "plateau-firefox-location.h"

/* The names in the .syms.json file that samply writes beside a profile. It is read when the first
 * name is asked for, and whatever is wrong with it is only a warning. */
typedef struct _FirefoxSymbols FirefoxSymbols;

/* @profile is borrowed, and may be NULL. */
FirefoxSymbols *plateau_firefox_symbols_new (PlateauPool *pool, GFile *profile);
/* Sets the name and the file of @location, if @address in @library has a symbol. */
void plateau_firefox_symbols_look_up (FirefoxSymbols *symbols,
                                      const FirefoxLibrary *library,
                                      guint64 address,
                                      FirefoxLocation *location);
