/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-html.h"
#include "plateau-json-writer.h"

char *plateau_html_dup_graph_title (const PlateauHtmlGraph *graph);
/* Appends @graph as an object of at most @room bytes, unless its root alone takes more. @search,
 * which may be NULL, is the page's, and maybe of another result. */
void plateau_html_add_graph (PlateauJsonWriter *json,
                             const PlateauHtmlGraph *graph,
                             const PlateauMatches *search,
                             gsize room);
