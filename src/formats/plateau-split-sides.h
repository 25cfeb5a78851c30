/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-input.h"

/* Reads one side of @input from its start, and tells whether the file has two. */
typedef gboolean PlateauSideImporter (PlateauInput *input,
                                      PlateauBuilder *builder,
                                      PlateauSide side,
                                      gboolean *has_two,
                                      GError **error);

/* For a format that can hold a comparison: AFTER goes into @builder, and BEFORE, if there is one,
 * becomes its baseline. */
gboolean plateau_import_sides (PlateauInput *input,
                               PlateauBuilder *builder,
                               const char *format,
                               PlateauSideImporter *import,
                               GError **error);
/* Says that only AFTER is shown, if that is the @side being read. */
void plateau_warn_of_sides (PlateauBuilder *builder, PlateauSide side);
