/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-states.h"

const char *const plateau_run_state_ids[] = { "any",      "running", "waiting",
                                              "runnable", "blocked", NULL };

gboolean
plateau_state_is_offered (const PlateauProfile *profile, guint32 metric, PlateauRunState state)
{
  const PlateauMetric *entry = &profile->metrics[metric];

  return state == PLATEAU_STATE_ANY
         || (entry->clock == PLATEAU_CLOCK_SPLIT
             && (state <= PLATEAU_STATE_WAITING || entry->tells_runnable));
}

const PlateauRunState *
plateau_state_list (const PlateauProfile *profile, guint32 metric)
{
  static const PlateauRunState three[] = { PLATEAU_STATE_RUNNING, PLATEAU_STATE_RUNNABLE,
                                           PLATEAU_STATE_BLOCKED, PLATEAU_STATE_ANY };
  static const PlateauRunState two[] = { PLATEAU_STATE_RUNNING, PLATEAU_STATE_WAITING,
                                         PLATEAU_STATE_ANY };
  static const PlateauRunState none[] = { PLATEAU_STATE_ANY };

  if (plateau_state_is_offered (profile, metric, PLATEAU_STATE_RUNNABLE))
    return three;
  return plateau_state_is_offered (profile, metric, PLATEAU_STATE_WAITING) ? two : none;
}

const char *
plateau_state_get_title (const PlateauProfile *profile, guint32 metric, PlateauRunState state)
{
  static const char *const titles[PLATEAU_N_STATES] = {
    [PLATEAU_STATE_ANY] = NC_ ("thread state", "All"),
    [PLATEAU_STATE_RUNNING] = NC_ ("thread state", "Running"),
    [PLATEAU_STATE_WAITING] = NC_ ("thread state", "Waiting"),
    [PLATEAU_STATE_RUNNABLE] = NC_ ("thread state", "Runnable"),
    [PLATEAU_STATE_BLOCKED] = NC_ ("thread state", "Blocked"),
  };

  if (state == PLATEAU_STATE_RUNNABLE && profile->metrics[metric].contended != 0)
    return plateau_profile_string (profile, profile->metrics[metric].contended);
  return g_dpgettext2 (GETTEXT_PACKAGE, "thread state", titles[state]);
}
