/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* JSLB, a container of "slabs": JSON texts and numeric arrays, which the texts name as {"$s":4}. */

gboolean plateau_firefox_slabs_detect (PlateauInput *input);
/* Appends the one JSON text that the container stands for to @text, a column of char. */
gboolean plateau_firefox_slabs_expand (PlateauPool *pool,
                                       PlateauInput *input,
                                       PlateauColumn *text,
                                       GError **error);
