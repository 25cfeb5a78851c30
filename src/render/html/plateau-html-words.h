/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-json-writer.h"

/* Appends the members "words", "numbers" and "colors": what the page's script needs to speak, count
 * and look as the window does. */
void plateau_html_add_words (PlateauJsonWriter *json);
