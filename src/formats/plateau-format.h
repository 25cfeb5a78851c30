/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-input.h"

gboolean plateau_format_recognize (PlateauInput *input);
/* The id of the format that a file with these bytes would be read as, or NULL. */
const char *plateau_format_identify (const char *data, gsize length);
/* Tells @input's format from its content, and reads it into the builder's current run. */
gboolean plateau_format_import (PlateauInput *input, PlateauBuilder *builder, GError **error);
