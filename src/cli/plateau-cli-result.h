/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-cli-json.h"
#include "plateau-result.h"

/* What the answers of several commands share. */

/* One printable line: the tracks, the metric, the total and the query. */
char *plateau_cli_dup_heading (const PlateauResult *result);
/* The lines that say what is shown. */
void plateau_cli_print_heading (const PlateauResult *result);
/* The members "metric" and "unit". */
void plateau_cli_json_metric (PlateauCliJson *json, const PlateauResult *result);
/* The members "name", "file", "line" and "module". */
void plateau_cli_json_function (PlateauCliJson *json, const PlateauProfile *profile, guint32 index);
