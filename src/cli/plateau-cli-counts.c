/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-counts.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "plateau-cli-commands.h"
#include "plateau-cli-output.h"
#include "plateau-cli-result.h"
#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-summary-row.h"

#define MAX_LINES 5
#define LABEL_CHARS 120
/* So that growth of exactly the limit passes, however the product rounds. */
#define ROUNDING 1e-12

static const PlateauMarkerChange *
get_change (const PlateauCliCounts *self, guint index)
{
  return &g_array_index (self->found->changes, PlateauMarkerChange, index);
}

static gboolean
is_culprit (const PlateauMarkerChange *change, double share)
{
  return change->count.after - change->count.before > change->count.before * share * (1 + ROUNDING);
}

static int
compare_guilt (gconstpointer a, gconstpointer b, gpointer share)
{
  return is_culprit (b, *(double *)share) - is_culprit (a, *(double *)share);
}

/* Markers that are missing could hide a new query, or fake one. */
static gboolean
check_complete (const PlateauCliCounts *self, GError **error)
{
  const PlateauProfile *profile = self->result->profile;
  const PlateauMarkerChanges *found = self->found;
  const char *unmarked = found->unmarked_run != PLATEAU_NONE
                             ? profile->runs[found->unmarked_run].name
                             : profile->empty_run;

  if (profile->partial)
    g_set_error_literal (
        error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
        _ ("A file ends early, so --fail-on-markers cannot tell whether any count grew"));
  else if (unmarked != NULL)
    g_set_error (
        error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
        _ ("%s: This run has no markers, so --fail-on-markers cannot tell whether any count grew"),
        unmarked);
  else if (found->silent_run != PLATEAU_NONE)
    plateau_cli_warn (_ ("%s: --fail-on-markers finds nothing to count in this run. It leaves out "
                         "garbage collection, thread states and the like"),
                      profile->runs[found->silent_run].name);
  return !profile->partial && unmarked == NULL;
}

gboolean
plateau_cli_counts_init (PlateauCliCounts *self,
                         const PlateauResult *result,
                         const char *threshold,
                         double share,
                         GError **error)
{
  PlateauBudget budget = { 0 };

  *self = (PlateauCliCounts){ result, plateau_marker_changes_new (result, &budget), threshold };
  if (!plateau_budget_check (&budget, error))
    return FALSE;
  if (threshold == NULL)
    return TRUE;

  g_array_sort_with_data (self->found->changes, compare_guilt, &share);
  for (guint i = 0; i < self->found->changes->len; i++)
    self->n_culprits += is_culprit (get_change (self, i), share);
  return check_complete (self, error);
}

void
plateau_cli_counts_clear (PlateauCliCounts *self)
{
  g_clear_pointer (&self->found, plateau_marker_changes_free);
}

/* "2 → 131 · sql: SELECT … FROM users · from User#mail" */
static char *
describe (const PlateauCliCounts *self, guint index)
{
  const PlateauProfile *profile = self->result->profile;
  const PlateauMarkerChange *change = get_change (self, index);
  const PlateauMarker *marker = &profile->markers[change->group.longest];
  g_autofree char *before = plateau_format_value (change->count.before, PLATEAU_UNIT_COUNT);
  g_autofree char *after = plateau_format_value (change->count.after, PLATEAU_UNIT_COUNT);
  g_autofree char *name =
      plateau_clip_text (plateau_profile_string (profile, marker->name), LABEL_CHARS);
  g_autofree char *brief = plateau_summary_dup_brief_label (profile, marker->group);
  g_autofree char *label = plateau_clip_text (brief, LABEL_CHARS);
  g_autofree char *sender = plateau_summary_describe_sender (profile, change->sender);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s× → %s× %s", before, after, name);
  plateau_summary_append_part (text, marker->group != marker->name ? label : NULL);
  plateau_summary_append_part (text, sender);
  return plateau_escape_line (text->str);
}

/* Takes @title. Prints nothing if there is no change from @first to @end. */
static void
print_list (const PlateauCliCounts *self, char *title, guint first, guint end, gboolean markdown)
{
  g_autofree char *owned = title;
  guint n_more = end - MIN (end, first + MAX_LINES);

  if (first == end)
    return;
  plateau_cli_print_text (markdown, "**", g_steal_pointer (&owned), "**\n");
  for (guint i = first; i < end - n_more; i++)
    {
      plateau_cli_write (markdown ? "- " : "  ");
      plateau_cli_print_text (markdown, "", describe (self, i), "");
    }
  if (n_more > 0)
    {
      plateau_cli_write (markdown ? "- " : "  ");
      plateau_cli_print_text (
          markdown, "",
          g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more group; --json lists all.",
                                        "%u more groups; --json lists all.", n_more),
                           n_more),
          "");
    }
  plateau_cli_write ("\n");
}

static void
print_gate (const PlateauCliCounts *self, gboolean markdown)
{
  guint n_varying = self->found->n_varying;

  if (self->n_culprits == 0)
    {
      plateau_cli_print_text (
          markdown, "**",
          g_strdup_printf (_ ("No marker count grew by more than %s"), self->threshold), "**");
      plateau_cli_write ("\n");
    }
  print_list (self,
              g_strdup_printf (plateau_comparison_is_per_run (self->result)
                                   ? _ ("Regression in marker counts per run, above %s:")
                                   : _ ("Regression in marker counts, above %s:"),
                               self->threshold),
              0, self->n_culprits, markdown);
  if (n_varying == 0)
    return;
  plateau_cli_print_text (
      markdown, "",
      g_strdup_printf (
          g_dngettext (
              GETTEXT_PACKAGE, "%u group of markers is left out, as its count varies between runs.",
              "%u groups of markers are left out, as their counts vary between runs.", n_varying),
          n_varying),
      "");
  plateau_cli_write ("\n");
}

void
plateau_cli_counts_print (const PlateauCliCounts *self, gboolean markdown)
{
  if (self->threshold != NULL)
    print_gate (self, markdown);
  print_list (self,
              g_strdup (plateau_comparison_is_per_run (self->result)
                            ? _ ("Changes in marker counts per run:")
                            : _ ("Changes in marker counts:")),
              self->n_culprits, self->found->changes->len, markdown);
}

void
plateau_cli_counts_write_json (const PlateauCliCounts *self, PlateauJsonWriter *json)
{
  const PlateauProfile *profile = self->result->profile;

  plateau_json_begin_array (json, "markers");
  for (guint i = 0; i < self->found->changes->len; i++)
    {
      const PlateauMarkerChange *change = get_change (self, i);
      const PlateauMarker *marker = &profile->markers[change->group.longest];

      plateau_json_begin_object (json, NULL);
      plateau_json_write_string (json, "name", plateau_profile_string (profile, marker->name));
      plateau_json_write_string (json, "label", plateau_profile_string (profile, marker->group));
      plateau_json_write_number (json, "per_run_before", change->count.before);
      plateau_json_write_number (json, "per_run_after", change->count.after);
      if (change->sender != PLATEAU_NONE)
        plateau_json_write_string (json, "sender",
                                   plateau_profile_get_function_name (profile, change->sender));
      if (self->threshold != NULL)
        plateau_json_write_boolean (json, "regression", i < self->n_culprits);
      plateau_json_end (json);
    }
  plateau_json_end (json);
  plateau_json_write_integer (json, "varying_markers", self->found->n_varying);
}

gboolean
plateau_cli_counts_check (const PlateauCliCounts *self, GError **error)
{
  if (self->n_culprits == 0)
    return TRUE;
  if (!plateau_cli_flush (error))
    return FALSE;

  /* So that a CI log has them if the report goes to a file. */
  for (guint i = 0; !isatty (STDOUT_FILENO) && i < MIN (self->n_culprits, MAX_LINES); i++)
    {
      g_autofree char *line = describe (self, i);

      plateau_cli_tell_error (line);
    }
  g_set_error (error, PLATEAU_CLI_REGRESSION, 0, _ ("A marker count grew by more than %s"),
               self->threshold);
  return FALSE;
}
