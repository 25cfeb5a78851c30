/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#include "plateau-folded-line.h"

/* Where plain folded stacks would be misread, Plateau starts its own with a comment such as
 * "# plateau: one count, estimated". Under it, counts may be negative, %XX in a name or file is a
 * byte, and a frame that ends in "_[#2]" is another function of the same name and file. */
#define PLATEAU_FOLDED_HEADER "# plateau: "
#define PLATEAU_FOLDED_ONE_COUNT "one count"
#define PLATEAU_FOLDED_TWO_COUNTS "two counts"
#define PLATEAU_FOLDED_ESTIMATED ", estimated"
#define PLATEAU_FOLDED_PARTIAL ", partial"
#define PLATEAU_FOLDED_TWIN "_[#"

/* How many counts the header at the start of @text announces; 0 if there is none. */
guint plateau_folded_header_read (const char *text, gsize length, gboolean *estimated);
/* Whether it says that the profile came from a file that ended early. */
gboolean plateau_folded_header_is_partial (const char *text, gsize length);
/* Takes the number of a twin off the end of @label: 1 for "_[#2]", and 0 if there is none. */
guint32 plateau_folded_take_twin (const char *label, gsize *length);
/* Like plateau_folded_take_count(), with a sign and any number of digits. */
gboolean plateau_folded_take_signed_count (PlateauFoldedText *text, double *count);
char *plateau_folded_unescape (const char *text, gsize length);
