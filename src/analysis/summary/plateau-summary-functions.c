/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-costs.h"
#include "plateau-escape.h"
#include "plateau-summary-sections.h"

/* Shares of the whole below which a row, and the weight outside own code, are not worth a line. */
#define MIN_COST 0.005
#define MIN_UNOWNED 0.1
/* The share of a cost below which its heaviest call does not explain it. */
#define MIN_CALL 0.25

static const char *
get_file_name (const PlateauProfile *profile, guint32 function)
{
  const char *name = plateau_profile_string (profile, profile->functions[function].file);

  for (const char *p = name; *p != '\0'; p++)
    if ((*p == '/' || *p == '\\') && p[1] != '\0')
      name = p + 1;
  return name;
}

/* A name with no class or package, as Python's are, needs its file: "parse (ast.py)". */
static char *
name_call (const PlateauProfile *profile, guint32 function)
{
  g_autofree char *name = plateau_summary_dup_brief_name (profile, function);
  const char *file = get_file_name (profile, function);

  if (*file == '\0'
      || strpbrk (plateau_profile_get_function_label (profile, function), ".#:") != NULL)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s (%s)", name, file);
}

static char *
describe_call (const PlateauProfile *profile, const PlateauCost *cost)
{
  double share = cost->call_cost / cost->cost;
  g_autofree char *name = NULL;
  g_autofree char *percent = NULL;

  if (share < MIN_CALL)
    return NULL;
  name = name_call (profile, cost->call);
  if (share > 0.5)
    /* Translators: the name of a function. */
    return g_strdup_printf (_ ("mostly in %s"), name);
  percent = plateau_format_percent (cost->call_cost, cost->cost);
  /* Translators: a percentage, and the name of a function. */
  return g_strdup_printf (_ ("%s in %s"), percent, name);
}

/* "journal.rb:139". Without a hot line, the file alone: its first line would be taken for one.
 * Where its start is what identifies a function, as in a minified script, that is spelled out,
 * except for the script's own code. */
static char *
describe_place (const PlateauProfile *profile, const PlateauCost *cost)
{
  const PlateauFunction *function = &profile->functions[cost->function];
  const char *name = get_file_name (profile, cost->function);

  /* A template is called after its file. */
  if (g_str_has_suffix (plateau_profile_get_function_label (profile, cost->function), name))
    name = "";
  if (cost->line == 0 && function->column != 0 && function->line > (function->name == 0 ? 1U : 0U)
      && *name != '\0')
    /* Translators: a file, and the line at which a function starts. */
    return g_strdup_printf (_ ("%s, from line %u"), name, function->line);
  if (cost->line == 0)
    return g_strdup (name);
  if (*name == '\0')
    return g_strdup_printf (_ ("line %u"), cost->line);
  return g_strdup_printf ("%s:%u", name, cost->line);
}

static void
add_row (PlateauSummarySection *section, const PlateauResult *result, const PlateauCost *cost)
{
  const PlateauProfile *profile = result->profile;
  g_autofree char *call = describe_call (profile, cost);
  g_autofree char *place = describe_place (profile, cost);
  GString *detail = g_string_new (call);
  PlateauSummaryRow *row;

  plateau_summary_append_part (detail, place);
  row = plateau_summary_section_add (section,
                                     plateau_profile_dup_function_cell (profile, cost->function),
                                     g_string_free (detail, FALSE));
  row->evidence = PLATEAU_EVIDENCE_FUNCTION;
  row->function = cost->function;
  row->node = cost->node;
  row->line = cost->line;
  row->call = call != NULL ? cost->call : PLATEAU_NONE;
  if (result->comparison != NULL)
    {
      PlateauDelta total = plateau_delta_of_function_total (result, cost->function);
      double whole = plateau_change_get_whole (result);

      row->amount = cost->change.after;
      row->change = cost->change;
      row->value = plateau_delta_format_change_beside (&cost->change, result->unit,
                                                       plateau_summary_get_scale (result));
      row->percent = plateau_change_format_share (&cost->change, &total);
      row->share = fmin (fabs (cost->cost) / whole, 1);
    }
  else
    plateau_summary_row_set_share (row, result, cost->cost, result->whole);
}

static char *
describe_unowned (const PlateauResult *result, double unowned)
{
  PlateauDelta change = { 0, unowned };
  g_autofree char *amount = NULL;

  if (result->comparison != NULL)
    {
      amount = plateau_delta_format_change (&change, result->unit);
      /* Translators: a change, such as “+120 ms”. */
      return g_strdup_printf (_ ("Stacks with none of your code changed by %s."), amount);
    }
  amount = plateau_format_percent (unowned, result->whole);
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%s of the total has none of your code on its stack."), amount);
}

/* The name of the installed program that counts as the user's code, or NULL. */
static char *
dup_stand_in (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;

  for (guint32 i = 0; i < profile->n_modules; i++)
    if (profile->modules[i].stands_in && result->own_modules[i])
      {
        g_autofree char *name = plateau_clip_text (
            plateau_profile_string (profile, profile->modules[i].name), PLATEAU_LINE_CHARS);

        return plateau_escape_line (name);
      }
  return NULL;
}

static char *
write_note (const PlateauResult *result, double unowned)
{
  g_autofree char *stand_in = dup_stand_in (result);
  g_autofree char *rest = fabs (unowned) >= plateau_change_get_whole (result) * MIN_UNOWNED
                              ? describe_unowned (result, unowned)
                              : NULL;
  g_autofree char *first = NULL;

  if (stand_in == NULL)
    return g_steal_pointer (&rest);
  /* Translators: the name of a program, such as “typescript”. */
  first = g_strdup_printf (
      _ ("This profile has next to no code of yours, so %s counts as your own."), stand_in);
  return g_strjoin (" ", first, rest, NULL);
}

void
plateau_summarize_functions (PlateauSummarySection *section,
                             const PlateauResult *result,
                             PlateauBudget *budget)
{
  PlateauCost costs[PLATEAU_SUMMARY_MAX_ROWS];
  double whole = plateau_change_get_whole (result);
  double unowned;
  guint n_costs = plateau_find_costs (result, costs, G_N_ELEMENTS (costs), &unowned, budget);

  for (guint i = 0; i < n_costs && (i == 0 || fabs (costs[i].cost) >= whole * MIN_COST); i++)
    add_row (section, result, &costs[i]);
  if (section->n_rows == 0)
    return;

  if (result->comparison == NULL)
    section->title = _ ("Your costliest code");
  else if (plateau_comparison_get_caveat (result) != NULL)
    section->title = _ ("Changes in your code, unconfirmed");
  else
    section->title = plateau_comparison_is_per_run (result) ? _ ("Changes in your code, per run")
                                                            : _ ("Changes in your code");
  section->note = write_note (result, unowned);
}
