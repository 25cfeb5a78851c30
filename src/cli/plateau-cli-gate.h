/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* What --fail-above finds in a comparison. */

typedef struct
{
  guint32 function; /* PLATEAU_NONE for the total */
  double growth;    /* of a function's self weight */
  double running;   /* the part of it that is on a CPU; NAN if the files do not tell */
} PlateauCliCulprit;

/* The PlateauCliCulprit that grew significantly, and by more than @share of BEFORE's total: the
 * total first, then the functions by growth. */
GArray *plateau_cli_gate_find_culprits (const PlateauResult *result,
                                        PlateauPathCache *cache,
                                        double share,
                                        GError **error);
/* "running", "waiting", "both", or NULL if the files do not tell. */
const char *plateau_cli_culprit_get_state (const PlateauCliCulprit *culprit);
/* "parse: +120 ms (6.0% of the total before) · more running" */
char *plateau_cli_culprit_describe (const PlateauCliCulprit *culprit, const PlateauResult *result);
