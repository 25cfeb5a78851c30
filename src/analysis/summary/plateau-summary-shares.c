/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-summary-sections.h"

/* A module with less of the whole is counted among the others. */
#define MIN_SHARE 0.02

static const char *
get_title (PlateauUnit unit)
{
  if (unit == PLATEAU_UNIT_NANOSECONDS)
    return _ ("Where the time went");
  return unit == PLATEAU_UNIT_BYTES ? _ ("Where the bytes come from")
                                    : _ ("Where the total comes from");
}

static char *
describe_module (const PlateauResult *result, const PlateauSummaryRow *row)
{
  /* Translators: it ends a sentence such as “40% of the time is in …”. */
  const char *name = result->own_modules[row->module] ? _ ("your own code") : row->title;

  if (result->unit == PLATEAU_UNIT_NANOSECONDS)
    /* Translators: a percentage, and the name of a library. */
    return g_strdup_printf (_ ("%s of the time is in %s"), row->percent, name);
  if (result->unit == PLATEAU_UNIT_BYTES)
    return g_strdup_printf (_ ("%s of the bytes come from %s"), row->percent, name);
  return g_strdup_printf (_ ("%s of the total comes from %s"), row->percent, name);
}

/* Of the modules that are own or not, the one of most weight; PLATEAU_NONE if none has any. */
static guint32
find_heaviest (const PlateauResult *result, const double *weights, gboolean own)
{
  guint32 best = PLATEAU_NONE;

  for (guint32 i = 0; i < result->profile->n_modules; i++)
    if (!result->own_modules[i] == !own
        && fabs (weights[i]) > (best != PLATEAU_NONE ? fabs (weights[best]) : 0))
      best = i;
  return best;
}

static void
add_module (PlateauSummarySection *section,
            const PlateauResult *result,
            const char *title,
            guint32 module,
            double weight)
{
  PlateauSummaryRow *row = plateau_summary_section_add (section, g_strdup (title), NULL);

  plateau_summary_row_set_weight (row, result, weight);
  row->evidence = module != PLATEAU_NONE ? PLATEAU_EVIDENCE_MODULE : PLATEAU_EVIDENCE_NONE;
  row->module = module;
}

static void
summarize_modules (PlateauSummarySection *section, const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  g_autofree double *weights = g_new0 (double, profile->n_modules);
  const PlateauSummaryRow *top = section->rows;
  double own = 0;
  double rest = 0;

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      weights[profile->functions[i].module] += result->rows[i].self;
      own += result->own_modules[profile->functions[i].module] ? result->rows[i].self : 0;
    }
  /* Nothing tells the code apart. */
  if (find_heaviest (result, weights, FALSE) == PLATEAU_NONE)
    return;

  if (own != 0)
    add_module (section, result, _ ("Your code"), find_heaviest (result, weights, TRUE), own);
  while (section->n_rows < PLATEAU_SUMMARY_MAX_ROWS - 1)
    {
      guint32 module = find_heaviest (result, weights, FALSE);
      const char *name;

      if (module == PLATEAU_NONE || fabs (weights[module]) < result->whole * MIN_SHARE)
        break;
      name = plateau_profile_string (profile, profile->modules[module].name);
      add_module (section, result, *name != '\0' ? name : _ ("Unknown code"), module,
                  weights[module]);
      weights[module] = 0;
    }
  if (section->n_rows == 0)
    return;

  for (guint i = 1; i < section->n_rows; i++)
    if (section->rows[i].share > top->share)
      top = &section->rows[i];
  for (guint32 i = 0; i < profile->n_modules; i++)
    rest += result->own_modules[i] ? 0 : weights[i];
  if (rest != 0)
    add_module (section, result, C_ ("modules", "Other"), PLATEAU_NONE, rest);

  section->title = get_title (result->unit);
  /* Gains and losses cancel, so a sentence about shares would mislead. */
  if (!plateau_result_has_negative_weight (result))
    section->headline = describe_module (result, top);
}

void
plateau_summarize_shares (PlateauSummarySection *section, const PlateauResult *result)
{
  if (result->comparison != NULL)
    {
      section->title = _ ("Change in total");
      section->headline = plateau_result_describe_total (result);
    }
  else
    summarize_modules (section, result);
}
