/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Writes @label over @blanked with each number and each 'string' as "?", so that repeats of one
 * query compare equal. Double quotes name SQL tables, and digits inside a word name something: both
 * stay. */
void plateau_marker_blank_label (const char *label, GString *blanked);
