/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-format-table.h"

gboolean plateau_format_recognize (PlateauInput *input);
/* The id of the format that a file with these bytes would be read as, or NULL. */
const char *plateau_format_identify (const char *data, gsize length);
/* Tells @input's format from its content, and reads it into the builder's current run.
 * @detected, unless NULL, gets the format even if reading fails, or NULL for an unknown one. */
gboolean plateau_format_import (PlateauInput *input,
                                PlateauBuilder *builder,
                                const PlateauFormat **detected,
                                GError **error);
