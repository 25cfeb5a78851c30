/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-summary-sections.h"

/* A module with less of the whole is counted among the others. */
#define MIN_SHARE 0.02
#define MAX_PARTS 5

static gboolean
counts_samples (const PlateauResult *result)
{
  return result->profile->metrics[result->metric].counts_samples
         || (result->samples != 0 && result->samples == result->total);
}

static const char *
get_title (const PlateauResult *result)
{
  if (result->unit == PLATEAU_UNIT_NANOSECONDS)
    return _ ("Where the time went");
  if (result->unit == PLATEAU_UNIT_BYTES)
    return _ ("Where the bytes come from");
  return counts_samples (result) ? _ ("Where the samples fell") : _ ("Where the total comes from");
}

static gboolean
stands_in (const PlateauResult *result, guint32 module)
{
  return module != PLATEAU_NONE && result->own_modules[module]
         && result->profile->modules[module].stands_in;
}

static const char *
name_in_sentence (const PlateauResult *result, const PlateauSummaryRow *row)
{
  if (stands_in (result, row->module))
    return row->title;
  if (result->own_modules[row->module])
    /* Translators: it ends a sentence such as “40% of the time is in …”. */
    return _ ("your own code");
  if (result->profile->modules[row->module].kind == PLATEAU_MODULE_KERNEL)
    /* Translators: it ends a sentence such as “40% of the time is in …”. */
    return _ ("the kernel");
  /* Translators: it ends a sentence such as “40% of the time is in …”. */
  return g_str_equal (row->title, "runtime") ? _ ("the language’s runtime") : row->title;
}

static char *
describe_module (const PlateauResult *result, const PlateauSummaryRow *row)
{
  const char *name = name_in_sentence (result, row);

  if (result->unit == PLATEAU_UNIT_NANOSECONDS)
    /* Translators: a percentage, and the name of a library. */
    return g_strdup_printf (_ ("%s of the time is in %s"), row->percent, name);
  if (result->unit == PLATEAU_UNIT_BYTES)
    return g_strdup_printf (_ ("%s of the bytes come from %s"), row->percent, name);
  if (counts_samples (result))
    return g_strdup_printf (_ ("%s of the samples are in %s"), row->percent, name);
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

static gboolean
is_notable (const PlateauResult *result, const double *weights, guint32 module)
{
  return module != PLATEAU_NONE && fabs (weights[module]) >= result->whole * MIN_SHARE;
}

static void
add_module (PlateauSummarySection *section,
            const PlateauResult *result,
            const char *title,
            guint32 module,
            double weight)
{
  PlateauSummaryRow *row = plateau_summary_section_add (section, g_strdup (title), NULL);

  plateau_summary_row_set_share (row, result, weight, result->whole);
  row->evidence = module != PLATEAU_NONE ? PLATEAU_EVIDENCE_MODULE : PLATEAU_EVIDENCE_NONE;
  row->module = module;
}

static void
summarize_modules (PlateauSummarySection *section, const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  g_autofree double *weights = g_new0 (double, profile->n_modules);
  const PlateauSummaryRow *top = section->rows;
  guint32 module;
  guint32 main_module;
  double own = 0;
  double rest = 0;

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      weights[profile->functions[i].module] += result->rows[i].self;
      own += result->own_modules[profile->functions[i].module] ? result->rows[i].self : 0;
    }
  /* With no library to speak of, the functions say it all. */
  module = find_heaviest (result, weights, FALSE);
  if (!is_notable (result, weights, module))
    return;

  main_module = find_heaviest (result, weights, TRUE);
  if (own != 0)
    add_module (section, result,
                stands_in (result, main_module)
                    ? plateau_profile_string (profile, profile->modules[main_module].name)
                    : _ ("Your code"),
                main_module, own);
  while (section->n_rows < MAX_PARTS - 1 && is_notable (result, weights, module))
    {
      const char *name = plateau_profile_string (profile, profile->modules[module].name);

      add_module (section, result, *name != '\0' ? name : _ ("Unknown code"), module,
                  weights[module]);
      weights[module] = 0;
      module = find_heaviest (result, weights, FALSE);
    }

  for (guint i = 1; i < section->n_rows; i++)
    if (section->rows[i].share > top->share)
      top = &section->rows[i];
  for (guint32 i = 0; i < profile->n_modules; i++)
    rest += result->own_modules[i] ? 0 : weights[i];
  if (rest != 0)
    add_module (section, result, C_ ("modules", "Other"), PLATEAU_NONE, rest);

  section->title = get_title (result);
  /* Gains and losses cancel, so a sentence about shares would mislead. */
  if (!plateau_result_has_negative_weight (result))
    section->headline = describe_module (result, top);
}

static guint
count_threads (const PlateauResult *result)
{
  guint n_threads = 0;

  for (guint32 track = 0; track < result->profile->n_tracks; track++)
    n_threads += plateau_profile_get_track_total (result->profile, track, result->metric) != 0
                 && plateau_intervals_get (result->intervals, track).n_items > 0;
  return n_threads;
}

static char *
describe_state (const PlateauResult *result, const PlateauSummaryRow *row)
{
  const PlateauProfile *profile = result->profile;
  guint32 contended = profile->metrics[result->metric].contended;
  guint n = count_threads (result);

  if (row->state == PLATEAU_STATE_RUNNING)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u thread ran %s of the time",
                                         "%u threads ran %s of the time", n),
                            n, row->percent);
  if (row->state == PLATEAU_STATE_WAITING)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u thread waited %s of the time",
                                         "%u threads waited %s of the time", n),
                            n, row->percent);
  if (row->state == PLATEAU_STATE_BLOCKED)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u thread was blocked %s of the time",
                                         "%u threads were blocked %s of the time", n),
                            n, row->percent);
  if (contended == 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%u thread waited for a CPU %s of the time",
                                         "%u threads waited for a CPU %s of the time", n),
                            n, row->percent);
  /* Translators: a count, a lock such as “GVL”, and a percentage. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                       "%u thread waited for the %s %s of the time",
                                       "%u threads waited for the %s %s of the time", n),
                          n, plateau_profile_string (profile, contended), row->percent);
}

/* Shares are of all states, whichever one the query chose. */
static void
summarize_states (PlateauSummarySection *section, const PlateauResult *result)
{
  const PlateauSummaryRow *top = section->rows;

  for (const PlateauRunState *state = plateau_state_list (result->profile, result->metric);
       *state != PLATEAU_STATE_ANY; state++)
    if (result->states[*state] > 0)
      {
        const char *title = plateau_state_get_title (result->profile, result->metric, *state);
        PlateauSummaryRow *row = plateau_summary_section_add (section, g_strdup (title), NULL);

        plateau_summary_row_set_share (row, result, result->states[*state],
                                       result->states[PLATEAU_STATE_ANY]);
        row->evidence = PLATEAU_EVIDENCE_STATE;
        row->state = *state;
        if (row->amount > top->amount)
          top = row;
      }

  section->title = get_title (result);
  section->headline = describe_state (result, top);
  if (top->state == PLATEAU_STATE_RUNNABLE && top->share > 0.5
      && result->profile->metrics[result->metric].contended != 0)
    section->note = g_strdup (_ ("Threads take turns, so the running code is what to speed up."));
}

/* Where the threads next to never wait, the modules say more than the states. One marker is
 * always taken apart by state. */
static gboolean
has_waiting (const PlateauResult *result)
{
  const double *states = result->states;

  return plateau_state_is_offered (result->profile, result->metric, PLATEAU_STATE_WAITING)
         && (states[PLATEAU_STATE_WAITING] > fabs (states[PLATEAU_STATE_ANY]) * MIN_SHARE
             || (plateau_summary_get_subject (result) != NULL
                 && states[PLATEAU_STATE_RUNNING] > 0));
}

void
plateau_summarize_shares (PlateauSummarySection *section, const PlateauResult *result)
{
  if (has_waiting (result))
    summarize_states (section, result);
  else
    summarize_modules (section, result);
}
