/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* What a thread was doing: running, runnable or blocked. */

/* By PlateauRunState, and NULL-terminated: what --state, actions, saved views and JSON use. */
extern const char *const plateau_run_state_ids[];

/* Whether @metric has @state as a choice. Every metric has PLATEAU_STATE_ANY. */
gboolean
plateau_state_is_offered (const PlateauProfile *profile, guint32 metric, PlateauRunState state);
/* The finest states that @metric divides into, ended by PLATEAU_STATE_ANY: running, runnable and
 * blocked; running and waiting; or none. */
const PlateauRunState *plateau_state_list (const PlateauProfile *profile, guint32 metric);
/* "All", "Running", "Waiting", "Blocked", and "Runnable" or the runtime's word, such as "GVL". */
const char *
plateau_state_get_title (const PlateauProfile *profile, guint32 metric, PlateauRunState state);

/* A weight by state. Where the file does not tell the last two apart, only their sum has meaning.
 */
typedef struct
{
  double running;
  double runnable;
  double blocked;
} PlateauStateWeight;

static inline void
plateau_state_weight_add (PlateauStateWeight *sum, const PlateauStateWeight *weight)
{
  sum->running += weight->running;
  sum->runnable += weight->runnable;
  sum->blocked += weight->blocked;
}

static inline double
plateau_state_weight_get (const PlateauStateWeight *weight, PlateauRunState state)
{
  double waiting = weight->runnable + weight->blocked;
  double weights[PLATEAU_N_STATES] = { weight->running + waiting, weight->running, waiting,
                                       weight->runnable, weight->blocked };

  return weights[state];
}

/* The share of @row that is in @state. */
static inline double
plateau_state_get_share (const PlateauSamples *table, guint32 row, PlateauRunState state)
{
  double running;
  double blocked;

  if (state == PLATEAU_STATE_ANY)
    return 1;
  running = table->running != NULL ? (double)table->running[row] : 1;
  if (state == PLATEAU_STATE_RUNNING)
    return running;
  if (state == PLATEAU_STATE_WAITING)
    return 1 - running;
  blocked = table->blocked != NULL ? (double)table->blocked[row] : 1;
  return (1 - running) * (state == PLATEAU_STATE_BLOCKED ? blocked : 1 - blocked);
}
