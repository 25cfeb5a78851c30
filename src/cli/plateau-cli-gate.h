/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-verdict.h"

/* What --fail-above finds in a comparison. */

typedef struct
{
  guint32 function; /* PLATEAU_NONE for the total */
  PlateauFigure figure;
  double growth;
  double running; /* the part of it that is on a CPU; NAN if the files do not tell */
} PlateauCliCulprit;

/* A PlateauCliCulprit for each culprit of @verdict. */
GArray *plateau_cli_gate_list_culprits (const PlateauResult *result,
                                        const PlateauVerdict *verdict,
                                        PlateauPathCache *cache,
                                        GError **error);
/* "running", "waiting", "both", or NULL if the files do not tell. */
const char *plateau_cli_culprit_get_state (const PlateauCliCulprit *culprit);
/* "parse: +120 ms (6.0% of the total before) · more running" */
char *plateau_cli_culprit_describe (const PlateauCliCulprit *culprit, const PlateauResult *result);
