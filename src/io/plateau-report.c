/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-html.h"

/* A narrower graph could be neither read nor clicked. */
#define MIN_WIDTH 0.05
#define NO_FIGURE "–"

/* What one run of a scenario costs. */
typedef struct
{
  double value;
  PlateauUnit unit;
  const char *metric; /* its name; NULL where the cost is the file's average */
  PlateauClock clock;
  gboolean is_partial; /* the query takes only a share of that average */
} Cost;

typedef struct
{
  const PlateauScenario *scenarios;
  Cost *costs;
  guint n;
  gboolean comparable;
  double lowest; /* of the costs above 0 */
  double highest;
} Report;

void
plateau_scenario_clear (gpointer scenario)
{
  PlateauScenario *self = scenario;

  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->matches, plateau_matches_unref);
  g_clear_pointer (&self->result, plateau_result_unref);
}

static const char *
get_metric_name (const PlateauResult *result)
{
  return plateau_profile_string (result->profile, result->profile->metrics[result->metric].name);
}

/* PLATEAU_NONE if the result is of several. */
static guint32
get_only_track (const PlateauResult *result)
{
  const GArray *tracks = result->query->tracks;

  if (tracks == NULL)
    return result->profile->n_tracks == 1 ? 0 : PLATEAU_NONE;
  return tracks->len == 1 ? g_array_index (tracks, guint32, 0) : PLATEAU_NONE;
}

static Cost
get_cost (const PlateauScenario *scenario)
{
  const PlateauResult *result = scenario->result;
  const PlateauProfile *profile = result->profile;
  guint32 track = get_only_track (result);
  double share;
  double all;

  if (scenario->runs > 0 || track == PLATEAU_NONE || profile->tracks[track].average == 0)
    return (Cost){ result->total / (double)MAX (scenario->runs, 1), result->unit,
                   get_metric_name (result), profile->metrics[result->metric].clock };

  all = plateau_profile_get_track_total (profile, track, result->metric);
  if (result->query->count_unit != PLATEAU_UNIT_COUNT)
    all *= result->query->count_factor;
  share = all != 0 ? result->total / all : 1;
  return (Cost){ profile->tracks[track].average * share, PLATEAU_UNIT_NANOSECONDS, NULL,
                 PLATEAU_CLOCK_WALL, fabs (share - 1) > 1e-9 };
}

static char *
describe_measure (const Cost *cost)
{
  g_autofree char *name = NULL;

  if (cost->metric == NULL)
    return g_strdup (_ ("the average time of a run"));

  name = plateau_escape_line (cost->metric);
  if (cost->unit == PLATEAU_UNIT_COUNT)
    return g_strdup_printf (_ ("“%s”, a count"), name);
  if (cost->unit == PLATEAU_UNIT_BYTES)
    return g_strdup_printf (_ ("“%s”, in bytes"), name);
  if (cost->clock == PLATEAU_CLOCK_NONE)
    return g_strdup_printf (_ ("“%s”, a time"), name);
  if (cost->clock == PLATEAU_CLOCK_CPU)
    return g_strdup_printf (_ ("“%s”, a time without waiting"), name);
  return g_strdup_printf (_ ("“%s”, a time with waiting"), name);
}

/* Counts of different things are in different units. */
static gboolean
have_one_unit (const Cost *a, const Cost *b)
{
  return a->unit == b->unit
         && (a->unit != PLATEAU_UNIT_COUNT || g_strcmp0 (a->metric, b->metric) == 0);
}

static gboolean
measure_alike (const Cost *a, const Cost *b)
{
  return g_strcmp0 (a->metric, b->metric) == 0
         && (a->clock == PLATEAU_CLOCK_NONE || b->clock == PLATEAU_CLOCK_NONE
             || (a->clock == PLATEAU_CLOCK_CPU) == (b->clock == PLATEAU_CLOCK_CPU));
}

/* Names the first two scenarios that are not @like each other; NULL if there are none. */
static char *
describe_mismatch (const Report *self, gboolean (*like) (const Cost *, const Cost *))
{
  for (guint k = 1; k < self->n; k++)
    for (guint i = 0; i < k; i++)
      if (!like (&self->costs[i], &self->costs[k]))
        {
          g_autofree char *first = describe_measure (&self->costs[i]);
          g_autofree char *second = describe_measure (&self->costs[k]);

          /* Translators: twice a scenario, then something like “cpu”, a time. */
          return g_strdup_printf (_ ("%s measures %s, but %s measures %s"),
                                  self->scenarios[i].title, first, self->scenarios[k].title,
                                  second);
        }
  return NULL;
}

static void
compare (Report *self, GPtrArray *warnings)
{
  g_autofree char *units = describe_mismatch (self, have_one_unit);
  g_autofree char *measures = describe_mismatch (self, measure_alike);
  gboolean has_negative = FALSE;

  for (guint i = 0; i < self->n; i++)
    {
      double value = self->costs[i].value;

      has_negative |= value < 0;
      self->highest = fmax (self->highest, value);
      if (value > 0 && (self->lowest == 0 || value < self->lowest))
        self->lowest = value;
    }

  self->comparable = units == NULL && !has_negative && self->highest > 0;
  if (units != NULL)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("The scenarios are not on one scale: %s."), units));
  else if (has_negative)
    g_ptr_array_add (warnings,
                     g_strdup (_ ("The scenarios are not on one scale: a total is negative.")));
  else if (measures != NULL)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("The scenarios may not compare: %s."), measures));
}

static char *
format_amount (double value, PlateauUnit unit, const char *metric, double beside)
{
  g_autofree char *figure = plateau_format_value_beside (value, unit, beside);
  g_autofree char *name = NULL;

  if (unit != PLATEAU_UNIT_COUNT)
    return g_steal_pointer (&figure);
  if (g_str_equal (metric, "samples"))
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s sample", "%s samples",
                     value == floor (value) && fabs (value) < G_MAXINT ? (gulong)fabs (value) : 2),
        figure);
  name = plateau_escape_line (metric);
  return g_strdup_printf (C_ ("quantity", "%s %s"), figure, name);
}

/* A column takes the unit of its lowest figure, which must keep its digits. */
static double
choose_scale (double lowest, PlateauUnit unit)
{
  return unit == PLATEAU_UNIT_NANOSECONDS && fabs (lowest) < 1e6 ? fmin (fabs (lowest), 1e3)
                                                                 : lowest;
}

static char *
format_runs (const PlateauScenario *scenario, const Cost *cost)
{
  if (cost->metric == NULL)
    return g_strdup (NO_FIGURE);
  return plateau_format_value ((double)MAX (scenario->runs, 1), PLATEAU_UNIT_COUNT);
}

static char *
format_ratio (const Report *self, const Cost *cost)
{
  g_autofree char *ratio = NULL;

  if (!self->comparable || cost->value == 0)
    return g_strdup (NO_FIGURE);

  ratio = plateau_format_value (cost->value / self->lowest, PLATEAU_UNIT_COUNT);
  /* Translators: how many times as much, as in “1.56×”. */
  return g_strdup_printf (_ ("%s×"), ratio);
}

static void
add_row (const Report *self, guint index, GPtrArray *cells)
{
  const PlateauScenario *scenario = &self->scenarios[index];
  const PlateauResult *result = scenario->result;
  const Cost *cost = &self->costs[index];
  double scale = choose_scale (self->comparable ? self->lowest : cost->value, cost->unit);

  /* Translators: %s is a scenario whose file ends early. */
  g_ptr_array_add (cells, result->profile->partial
                              ? g_strdup_printf (_ ("%s (partial)"), scenario->title)
                              : g_strdup (scenario->title));
  g_ptr_array_add (cells, format_amount (result->total, result->unit, get_metric_name (result), 0));
  g_ptr_array_add (cells, format_runs (scenario, cost));
  g_ptr_array_add (cells, format_amount (cost->value, cost->unit, cost->metric, scale));
  g_ptr_array_add (cells, format_ratio (self, cost));
}

static char *
dup_note (const Report *self, gboolean to_scale, const GPtrArray *warnings)
{
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gboolean has_narrow = FALSE;
  gboolean has_average = FALSE;
  gboolean has_partial = FALSE;

  for (guint i = 0; i < self->n; i++)
    {
      has_narrow |= self->costs[i].value < MIN_WIDTH * self->highest;
      has_average |= self->costs[i].metric == NULL;
      has_partial |= self->costs[i].is_partial;
    }

  g_ptr_array_add (sentences, to_scale ? _ ("Widths are in proportion to the cost of one run.")
                                       : _ ("All graphs are equally wide, whatever they cost."));
  if (to_scale && has_narrow)
    g_ptr_array_add (sentences, _ ("None is drawn narrower than a twentieth of the widest."));
  if (has_partial)
    g_ptr_array_add (sentences, _ ("Where runs are not counted, one run is the benchmark’s average "
                                   "times the share of its samples that is shown."));
  else if (has_average)
    g_ptr_array_add (sentences,
                     _ ("Where runs are not counted, one run is the benchmark’s average."));
  for (guint i = 0; i < warnings->len; i++)
    g_ptr_array_add (sentences, warnings->pdata[i]);
  return g_strjoinv (" ", (char **)sentences->pdata);
}

GBytes *
plateau_report_write (const PlateauScenario *scenarios,
                      guint n_scenarios,
                      gboolean same_width,
                      GPtrArray *warnings)
{
  const char *const headings[] = { _ ("Scenario"), _ ("Total"), _ ("Runs"), _ ("One Run"),
                                   _ ("Relative") };
  g_autofree Cost *costs = g_new0 (Cost, n_scenarios);
  g_autofree PlateauPicture *pictures = g_new0 (PlateauPicture, n_scenarios);
  g_autofree PlateauHtmlGraph *graphs = g_new0 (PlateauHtmlGraph, n_scenarios);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *note = NULL;
  Report report = { scenarios, costs, n_scenarios };
  gboolean to_scale;

  g_return_val_if_fail (n_scenarios > 0 && n_scenarios <= PLATEAU_REPORT_MAX_SCENARIOS, NULL);

  for (guint i = 0; i < n_scenarios; i++)
    costs[i] = get_cost (&scenarios[i]);
  compare (&report, warnings);
  to_scale = report.comparable && !same_width;

  for (guint i = 0; i < n_scenarios; i++)
    {
      pictures[i] = (PlateauPicture){ .result = scenarios[i].result,
                                      .matches = scenarios[i].matches,
                                      .unfolded = TRUE };
      graphs[i] = (PlateauHtmlGraph){
        .picture = &pictures[i],
        .title = scenarios[i].title,
        .width = to_scale ? fmax (costs[i].value / report.highest, MIN_WIDTH) : 1,
      };
      add_row (&report, i, cells);
    }

  note = dup_note (&report, to_scale, warnings);
  return plateau_html_write (&(PlateauHtmlPage){ .title = _ ("Performance Report"),
                                                 .note = note,
                                                 .graphs = graphs,
                                                 .n_graphs = n_scenarios,
                                                 .headings = headings,
                                                 .cells = (const char *const *)cells->pdata,
                                                 .n_columns = G_N_ELEMENTS (headings) });
}
