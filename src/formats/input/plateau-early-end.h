/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-input.h"

/* What the importers of text share for a file that is cut off. */

/* Whether @line, which was read last, ends with the input and not with a line break. */
gboolean plateau_line_is_unended (PlateauInput *input, const char *line, gsize length);
/* Once all that is whole has been added: marks the profile partial, or fails if that is nothing. */
gboolean plateau_end_early (PlateauBuilder *builder, gsize line_number, GError **error);
