/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-table-json.h"
#include "plateau-table-text.h"
#include "plateau-tables.h"

/* What the answers of several commands share. */

/* One printable line: the tracks, the metric, the total and the query. */
char *plateau_cli_dup_heading (const PlateauResult *result);
/* The lines that say what is shown. */
void plateau_cli_print_heading (const PlateauResult *result);
/* The largest figure among @table's rows, as the unit for all of them. */
double plateau_cli_find_largest (const PlateauTable *table);
/* In the unit that suits @largest, or if that is 0, each figure in its own. Ends with a note if
 * rows were left out. */
void plateau_cli_print_table (const PlateauTable *table, double largest);

/* A line. Takes @text. As Markdown it is escaped, and put between @prefix and @suffix. */
void plateau_cli_print_text (gboolean markdown, const char *prefix, char *text, const char *suffix);
/* The file's name, the heading, and what a search @matched unless that is NULL. */
void plateau_cli_print_report_heading (const PlateauResult *result,
                                       const char *matched,
                                       gboolean markdown);
/* A table of functions, and how many it leaves out. */
void plateau_cli_print_functions (const PlateauTable *table, gboolean markdown);

/* A writer to standard output, inside the document's root object. */
PlateauJsonWriter plateau_cli_json_begin (void);
/* The members "metric" and "unit". */
void plateau_cli_json_metric (PlateauJsonWriter *json, const PlateauResult *result);
/* The members "estimated" and "partial". */
void plateau_cli_json_caveats (PlateauJsonWriter *json, const PlateauProfile *profile);
