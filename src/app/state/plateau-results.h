/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-view-state.h"

/* Keeps the answers for a profile and a view state up to date, off the main thread. The answers are
 * replaced together, so they always belong to one another; they may lag behind the state.
 *
 * Signals:
 *   changed (guint what)  a PlateauAnswer mask
 * Properties:
 *   busy                  answers have been on their way for long enough to say so
 */
#define PLATEAU_TYPE_RESULTS (plateau_results_get_type ())
G_DECLARE_FINAL_TYPE (PlateauResults, plateau_results, PLATEAU, RESULTS, GObject)

typedef enum
{
  PLATEAU_ANSWER_RESULT = 1 << 0,
  PLATEAU_ANSWER_MATCHES = 1 << 1, /* or the search's error */
  PLATEAU_ANSWER_VIEW = 1 << 2,    /* an index that only some view needs */
} PlateauAnswer;

PlateauResults *plateau_results_new (PlateauProfile *profile, PlateauViewState *state);

PlateauProfile *plateau_results_get_profile (PlateauResults *self);
PlateauViewState *plateau_results_get_state (PlateauResults *self);
/* NULL until the first is ready, and while the query fails. */
PlateauResult *plateau_results_get_result (PlateauResults *self);
const GError *plateau_results_get_error (PlateauResults *self);
/* NULL without a search, and while it fails. */
PlateauMatches *plateau_results_get_matches (PlateauResults *self);
const GError *plateau_results_get_search_error (PlateauResults *self);
/* Whether the answers are those for the state as it is now. */
gboolean plateau_results_are_current (PlateauResults *self);

/* Fills in all but the theme, with borrowed pointers. FALSE while the view's answers are missing.
 */
gboolean plateau_results_get_picture (PlateauResults *self, PlateauPicture *picture);
