/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-gate.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Growth counts as only running or only waiting when the other has at most this share of it. */
#define MINOR_SHARE 0.1

static double
get_whole_before (const PlateauResult *result)
{
  return result->comparison->sides[PLATEAU_BEFORE]->whole * result->comparison->scale;
}

/* @running has plain sums: normalizing is by the totals of @result, not by their running part. */
static double
get_running_growth (const PlateauResult *running,
                    const PlateauCliCulprit *culprit,
                    const PlateauResult *result)
{
  const PlateauComparison *comparison = result->comparison;
  PlateauDelta delta = plateau_delta_of_figure (running, culprit->function, culprit->figure);

  return delta.after / MAX (comparison->sides[PLATEAU_AFTER]->query->divisor, 1)
         - delta.before / MAX (comparison->sides[PLATEAU_BEFORE]->query->divisor, 1)
               * comparison->scale;
}

static gboolean
split_growth (GArray *culprits,
              const PlateauResult *result,
              PlateauPathCache *cache,
              GError **error)
{
  PlateauClock clock = result->profile->metrics[result->metric].clock;
  g_autoptr (PlateauQuery) query = plateau_query_copy (result->query);
  g_autoptr (PlateauResult) running = NULL;

  if (culprits->len == 0 || (clock != PLATEAU_CLOCK_SPLIT && clock != PLATEAU_CLOCK_CPU))
    return TRUE;

  if (clock == PLATEAU_CLOCK_SPLIT && query->state == PLATEAU_STATE_ANY)
    {
      query->state = PLATEAU_STATE_RUNNING;
      query->invert = query->normalize = FALSE;
      query->sum_runs = TRUE;
      running = plateau_result_new_full (result->profile, query, TRUE, cache, NULL, error);
      if (running == NULL)
        return FALSE;
    }

  for (guint i = 0; i < culprits->len; i++)
    {
      PlateauCliCulprit *culprit = &g_array_index (culprits, PlateauCliCulprit, i);

      if (running != NULL)
        culprit->running = get_running_growth (running, culprit, result);
      else
        culprit->running = query->state >= PLATEAU_STATE_WAITING ? 0 : culprit->growth;
    }
  return TRUE;
}

GArray *
plateau_cli_gate_list_culprits (const PlateauResult *result,
                                const PlateauVerdict *verdict,
                                PlateauPathCache *cache,
                                GError **error)
{
  g_autoptr (GArray) culprits = g_array_new (FALSE, FALSE, sizeof (PlateauCliCulprit));

  for (guint i = 0; i < verdict->culprits->len; i++)
    {
      const PlateauCulprit *found = &g_array_index (verdict->culprits, PlateauCulprit, i);
      PlateauCliCulprit culprit = { found->function, found->figure, found->growth, NAN };

      g_array_append_val (culprits, culprit);
    }
  return split_growth (culprits, result, cache, error) ? g_steal_pointer (&culprits) : NULL;
}

const char *
plateau_cli_culprit_get_state (const PlateauCliCulprit *culprit)
{
  if (isnan (culprit->running))
    return NULL;
  if (culprit->running <= MINOR_SHARE * culprit->growth)
    return "waiting";
  return culprit->running >= (1 - MINOR_SHARE) * culprit->growth ? "running" : "both";
}

static char *
describe_state (const PlateauCliCulprit *culprit, PlateauUnit unit)
{
  const char *state = plateau_cli_culprit_get_state (culprit);
  g_autofree char *running = NULL;
  g_autofree char *waiting = NULL;

  if (state == NULL)
    return NULL;
  if (!g_str_equal (state, "both"))
    return g_strdup (g_str_equal (state, "running") ? _ ("more running") : _ ("more waiting"));

  running = plateau_format_value (culprit->running, unit);
  waiting = plateau_format_value (culprit->growth - culprit->running, unit);
  return g_strdup_printf (_ ("%s more running, %s more waiting"), running, waiting);
}

char *
plateau_cli_culprit_describe (const PlateauCliCulprit *culprit, const PlateauResult *result)
{
  g_autofree char *name =
      culprit->function == PLATEAU_NONE
          ? g_strdup (_ ("The total"))
          : plateau_profile_dup_function_cell (result->profile, culprit->function);
  g_autofree char *growth = plateau_format_value (culprit->growth, result->unit);
  g_autofree char *share = plateau_format_percent (culprit->growth, get_whole_before (result));
  g_autofree char *state = describe_state (culprit, result->unit);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s: +%s", name, growth);
  if (plateau_comparison_is_per_run (result))
    g_string_append_printf (text, " %s", _ ("per run"));
  if (get_whole_before (result) > 0)
    g_string_append_printf (text, _ (" (%s of the total before)"), share);
  if (culprit->figure == PLATEAU_FIGURE_COST)
    g_string_append_printf (text, " · %s", _ ("with the library code it calls"));
  if (state != NULL)
    g_string_append_printf (text, " · %s", state);
  return g_string_free (text, FALSE);
}
