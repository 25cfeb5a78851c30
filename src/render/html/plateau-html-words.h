/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-json-writer.h"

/* Appends the members "words", "locale" and "colors", which give the page the window's language,
 * number format and colours. */
void plateau_html_add_words (PlateauJsonWriter *json);
