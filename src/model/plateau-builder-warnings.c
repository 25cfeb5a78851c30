/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-builder-private.h"
#include "plateau-escape.h"

/* How many files a warning names. */
#define MAX_NAMES 10
/* Timers drift, so samples count as alike until one is worth this many times another. */
#define WORTH_TOLERANCE 1.25
/* About how many rows of a table are looked at to tell what a sample is worth. */
#define N_PROBES 512

static const char *
get_text (PlateauBuilder *self, guint32 string)
{
  return plateau_strings_get (self->strings, string);
}

void
plateau_builder_warn_of_all (PlateauBuilder *self,
                             PlateauWarningScope scope,
                             const char *format,
                             ...)
{
  PlateauWarning warning = { PLATEAU_NONE, .count = 1, .scope = scope };
  va_list args;

  va_start (args, format);
  g_string_vprintf (self->scratch, format, args);
  va_end (args);
  warning.message = plateau_builder_string (self, self->scratch->str, -1);
  plateau_column_append (&self->warnings, &warning, 1);
}

static char *
list_names (const GPtrArray *names)
{
  GString *text = g_string_new (NULL);
  guint n_shown = MIN (names->len, MAX_NAMES);
  guint n_more = names->len - n_shown;

  for (guint i = 0; i < n_shown; i++)
    g_string_append_printf (text, "%s%s", i == 0 ? "" : ", ", (char *)names->pdata[i]);
  if (n_more > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " and %u more", " and %u more", n_more), n_more);
  return g_string_free (text, FALSE);
}

void
plateau_builder_warn_of_files (PlateauBuilder *self,
                               PlateauWarningScope scope,
                               const char *message,
                               const GPtrArray *names)
{
  g_autofree char *list = list_names (names);

  if (names->len > 0)
    plateau_builder_warn_of_all (self, scope, "%s: %s", message, list);
}

static void
append_count_and_place (GString *text, const PlateauWarning *warning, const char *place)
{
  double number = warning->n_samples > 0 ? warning->n_samples : (double)warning->count;
  g_autofree char *count = plateau_format_value (number, PLATEAU_UNIT_COUNT);

  if (warning->n_samples > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, " (%s sample)", " (%s samples)",
                                         (gulong)MIN (ceil (number), G_MAXINT32)),
                            count);
  else if (warning->count > 1 && *place != '\0')
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, " (%s time, first at %s)",
                                         " (%s times, first at %s)", warning->count),
                            count, place);
  else if (warning->count > 1)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " (%s time)", " (%s times)", warning->count), count);
  else if (*place != '\0')
    g_string_append_printf (text, " (%s)", place);
}

char **
plateau_profile_describe_warnings (const PlateauProfile *profile, const guint8 *wanted)
{
  const PlateauWarning *warnings = profile->warning_rows;
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autofree GPtrArray **sharers = g_new0 (GPtrArray *, profile->n_warning_rows + 1);
  g_auto (PlateauMap) firsts = PLATEAU_MAP (NULL);

  /* The names of the runs of a side that have one message. */
  for (guint32 i = 0; i < profile->n_warning_rows; i++)
    if (warnings[i].run != PLATEAU_NONE && (wanted == NULL || wanted[i]))
      {
        const PlateauRun *run = &profile->runs[warnings[i].run];
        guint32 first =
            plateau_map_intern (&firsts, PLATEAU_PAIR (run->side, warnings[i].message), i);

        if (first == i)
          g_ptr_array_add (lists, sharers[i] = g_ptr_array_new ());
        sharers[i] = sharers[first];
        g_ptr_array_add (sharers[i], run->name);
      }

  for (guint32 i = 0; i < profile->n_warning_rows; i++)
    {
      const char *run = sharers[i] != NULL ? profile->runs[warnings[i].run].name : NULL;
      g_autoptr (GString) text =
          g_string_new (plateau_profile_string (profile, warnings[i].message));
      g_autofree char *list = NULL;
      g_autofree char *line = NULL;

      if (wanted != NULL && !wanted[i])
        continue;
      if (run == NULL || sharers[i]->len <= MAX_NAMES)
        {
          if (run != NULL && profile->n_runs > 1)
            g_string_prepend (g_string_prepend (text, ": "), run);
          append_count_and_place (text, &warnings[i],
                                  plateau_profile_string (profile, warnings[i].place));
        }
      else if (sharers[i]->pdata[0] == run)
        g_string_append_printf (text, ": %s", list = list_names (sharers[i]));
      else
        continue;

      line = plateau_escape_line (text->str);
      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}

typedef enum
{
  HAS_SAMPLES = 1 << 0,
  HAS_METRIC = 1 << 1,
  HAS_TIMES = 1 << 2,
} RunFlags;

/* The names of the runs that have all of @wanted and none of @unwanted. */
static GPtrArray *
find_runs (const PlateauProfile *profile, guint32 metric, RunFlags wanted, RunFlags unwanted)
{
  g_autofree guint8 *flags = g_new0 (guint8, profile->n_runs);
  GPtrArray *names = g_ptr_array_new ();

  for (guint32 i = 0; i < profile->n_tracks; i++)
    for (guint32 t = 0; t < profile->tracks[i].n_tables; t++)
      flags[profile->tracks[i].run] |=
          HAS_SAMPLES | (plateau_profile_get_samples (profile, i, metric, NULL) ? HAS_METRIC : 0)
          | (profile->tracks[i].tables[t].order == PLATEAU_ORDER_TIME ? HAS_TIMES : 0);

  for (guint run = 0; run < profile->n_runs; run++)
    if ((flags[run] & (wanted | unwanted)) == wanted)
      g_ptr_array_add (names, profile->runs[run].name);
  return names;
}

static gboolean
are_same_runs (const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->pdata, b->pdata, a->len * sizeof (gpointer)) == 0);
}

/* Neighbouring metrics that the same files lack share a warning. */
static void
warn_of_missing_metrics (PlateauBuilder *self, const PlateauProfile *profile)
{
  for (guint32 first = 0, end = 0; first < profile->n_metrics; first = end)
    {
      g_autoptr (GPtrArray) lacking = find_runs (profile, first, HAS_SAMPLES, HAS_METRIC);
      g_autoptr (GString) names = g_string_new (NULL);
      g_autofree char *message = NULL;
      PlateauWarningScope scope = { PLATEAU_ABOUT_SAMPLES };

      for (; end < profile->n_metrics; end++)
        {
          g_autoptr (GPtrArray) others = find_runs (profile, end, HAS_SAMPLES, HAS_METRIC);

          if (!are_same_runs (lacking, others))
            break;
          /* A metric's number of samples is shown beside its total. */
          for (guint32 i = 0; i < profile->n_metrics; i++)
            if (i == end || profile->metrics[i].counted_by == end)
              scope.metrics |= plateau_metric_bit (i);
          g_string_append (names, end > first ? ", " : "");
          g_string_append_printf (names, _ ("“%s”"), get_text (self, profile->metrics[end].name));
        }

      message = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "The metric %s leaves out the files that do not have it",
                       "The metrics %s leave out the files that do not have them", end - first),
          names->str);
      plateau_builder_warn_of_files (self, scope, message, lacking);
    }
}

static void
warn_of_missing_times (PlateauBuilder *self, const PlateauProfile *profile)
{
  g_autoptr (GPtrArray) timed = find_runs (profile, PLATEAU_NONE, HAS_TIMES, 0);
  g_autoptr (GPtrArray) untimed = find_runs (profile, PLATEAU_NONE, HAS_SAMPLES, HAS_TIMES);

  if (timed->len > 0)
    plateau_builder_warn_of_files (
        self, (PlateauWarningScope){ PLATEAU_ABOUT_TIMES },
        _ ("A range or a marker leaves out the files that have no times"), untimed);
}

/* What one of a run's samples stands for: so much of the first other metric in their table. */
typedef struct
{
  gboolean has_samples;
  guint32 metric;
  double amount;
} Worth;

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
probe_track (
    const PlateauProfile *profile, guint32 track, guint32 samples, Worth *worth, GArray *probes)
{
  const double *counts;
  const double *amounts;
  const PlateauSamples *table = plateau_profile_get_samples (profile, track, samples, &counts);

  if (table == NULL || plateau_profile_get_track_total (profile, track, samples) == 0)
    return;
  if (!worth->has_samples)
    worth->metric = table->n_weights > 1
                        ? table->weights[table->weights[0].metric == samples].metric
                        : PLATEAU_NONE;
  worth->has_samples = TRUE;
  if (plateau_profile_get_samples (profile, track, worth->metric, &amounts) != table)
    return;

  for (gsize row = 0; row < table->n_rows; row += table->n_rows / N_PROBES + 1)
    {
      double amount = amounts != NULL ? fabs (amounts[row]) : 1;
      double count = counts != NULL ? fabs (counts[row]) : 1;

      if (table->stack[row] != PLATEAU_NONE && amount > 0 && count > 0)
        g_array_append_vals (probes, &(double){ amount / count }, 1);
    }
}

/* On a busy machine many samples come late, which raises the mean and even the median. The lower
 * quartile stays at the interval that the profiler was set to. */
static Worth *
measure_worths (const PlateauProfile *profile, guint32 samples)
{
  Worth *worths = g_new0 (Worth, profile->n_runs);

  for (guint32 track = 0; track < profile->n_tracks;)
    {
      g_autoptr (GArray) probes = g_array_new (FALSE, FALSE, sizeof (double));
      guint32 run = profile->tracks[track].run;

      for (; track < profile->n_tracks && profile->tracks[track].run == run; track++)
        probe_track (profile, track, samples, &worths[run], probes);
      g_array_sort (probes, compare_doubles);
      if (probes->len > 0)
        worths[run].amount = g_array_index (probes, double, probes->len / 4);
    }
  return worths;
}

static gboolean
are_worth_alike (const Worth *a, const Worth *b)
{
  return a->metric == b->metric
         && MAX (a->amount, b->amount) <= MIN (a->amount, b->amount) * WORTH_TOLERANCE;
}

static void
warn_of_unlike_samples (PlateauBuilder *self, const PlateauProfile *profile, guint32 samples)
{
  const PlateauRun *runs = profile->runs;
  g_autofree Worth *worths = measure_worths (profile, samples);
  g_autoptr (GPtrArray) unlike = g_ptr_array_new ();
  g_autofree char *message = NULL;
  guint first = 0;

  while (first + 1 < profile->n_runs && !worths[first].has_samples)
    first++;
  for (guint run = first + 1; run < profile->n_runs; run++)
    if (worths[run].has_samples
        && (!are_worth_alike (&worths[first], &worths[run])
            || runs[run].sample_clock != runs[first].sample_clock))
      g_ptr_array_add (unlike, runs[run].name);

  message = g_strdup_printf (_ ("Adding up samples may mislead, as these files were not sampled at "
                                "the same rate or in the same way as %s"),
                             runs[first].name);
  plateau_builder_warn_of_files (
      self, (PlateauWarningScope){ PLATEAU_ABOUT_SAMPLES, plateau_metric_bit (samples) }, message,
      unlike);
}

/* Such a file is often an export of the others. */
static void
warn_of_other_formats (PlateauBuilder *self, const PlateauProfile *profile)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autofree char *message =
      g_strdup_printf (_ ("Files in another format than %s were merged with it, and count twice if "
                          "they are exports of the same run"),
                       profile->runs[0].name);

  for (guint run = 1; run < profile->n_runs; run++)
    if (profile->runs[run].format != profile->runs[0].format)
      g_ptr_array_add (others, profile->runs[run].name);
  plateau_builder_warn_of_files (self, (PlateauWarningScope){ 0 }, message, others);
}

void
plateau_builder_warn_of_unlike_runs (PlateauBuilder *self, const PlateauProfile *profile)
{
  warn_of_other_formats (self, profile);
  warn_of_missing_metrics (self, profile);
  warn_of_missing_times (self, profile);
  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (profile->metrics[i].counts_samples
        && g_str_equal (get_text (self, profile->metrics[i].stem), "samples"))
      warn_of_unlike_samples (self, profile, i);
}
