/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-document.h"

/* What identifies a build, as a string that is equal for each way to write it; 0 if unknown. */
guint32 plateau_firefox_read_debug_id (PlateauBuilder *builder, PlateauJson *json);
/* Reads the value of "libs" into @owner. */
void
plateau_firefox_read_libraries (PlateauBuilder *builder, PlateauJson *json, FirefoxThread *owner);
/* The library that was mapped at @address; without a path if none was. */
PlateauMapping plateau_firefox_find_mapping (const FirefoxThread *owner, double address);
