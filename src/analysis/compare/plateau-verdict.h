/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* The share of BEFORE's total that a verdict is about, unless the user names one. */
#define PLATEAU_DEFAULT_THRESHOLD 0.05

typedef enum
{
  PLATEAU_NO_REGRESSION,
  PLATEAU_INCONCLUSIVE, /* too noisy to rule out growth of the threshold's size */
  PLATEAU_REGRESSION,
} PlateauOutcome;

typedef struct
{
  guint32 function; /* PLATEAU_NONE for the total */
  PlateauFigure figure;
  double growth;
} PlateauCulprit;

typedef struct
{
  PlateauOutcome outcome;
  gboolean is_incomplete; /* inconclusive because samples are missing */
  GArray *culprits;       /* PlateauCulprit: the total first, then the functions by growth */
  guint runs_needed;      /* a side, if it is inconclusive; 0 if no likely number would do */
} PlateauVerdict;

/* Whether the total, or a function's self weight or cost, grew significantly and by more than
 * @share of BEFORE's total. It looks at every run of every function, so it may block. */
PlateauVerdict *plateau_verdict_new (const PlateauResult *result, double share);
void plateau_verdict_free (PlateauVerdict *verdict);
/* "regression", "no-regression" or "inconclusive". */
const char *plateau_outcome_get_id (PlateauOutcome outcome);
/* "No regression above 5%". @threshold is the share in words. */
char *plateau_verdict_describe (const PlateauVerdict *verdict, const char *threshold);
/* "Try about 12 runs a side." NULL unless it is inconclusive. */
char *plateau_verdict_advise (const PlateauVerdict *verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauVerdict, plateau_verdict_free)
