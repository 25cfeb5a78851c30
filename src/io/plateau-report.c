/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-html.h"

/* A narrower graph could be neither read nor clicked. */
#define MIN_WIDTH 0.05

/* What one run of a scenario costs. */
typedef struct
{
  double value;
  PlateauUnit unit;
  const char *metric; /* its name; NULL where the cost is the file's average */
  PlateauClock clock;
  gboolean is_partial; /* the query takes only a share of that average */
  const PlateauScenario *scenario;
  double lowest; /* the cost that it is compared with; 0 if the scenarios do not compare */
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
                   plateau_result_get_metric_name (result),
                   profile->metrics[result->metric].clock };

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

static PlateauCell
get_title (const PlateauTable *table, guint32 item)
{
  const PlateauScenario *scenario = plateau_table_get_record (table, Cost, item)->scenario;

  /* Translators: %s is a scenario whose file ends early. */
  return (PlateauCell){ .text = g_strdup_printf (
                            scenario->result->profile->partial ? _ ("%s (partial)") : "%s",
                            scenario->title) };
}

static PlateauCell
get_total (const PlateauTable *table, guint32 item)
{
  const PlateauResult *result = plateau_table_get_record (table, Cost, item)->scenario->result;

  return (PlateauCell){ .text = format_amount (result->total, result->unit,
                                               plateau_result_get_metric_name (result), 0) };
}

static PlateauCell
get_runs (const PlateauTable *table, guint32 item)
{
  const Cost *cost = plateau_table_get_record (table, Cost, item);
  double runs = (double)MAX (cost->scenario->runs, 1);

  return (PlateauCell){ .empty = cost->metric == NULL,
                        .text = plateau_format_value (runs, PLATEAU_UNIT_COUNT) };
}

static PlateauCell
get_one_run (const PlateauTable *table, guint32 item)
{
  const Cost *cost = plateau_table_get_record (table, Cost, item);
  double scale = choose_scale (cost->lowest != 0 ? cost->lowest : cost->value, cost->unit);

  return (PlateauCell){ .text = format_amount (cost->value, cost->unit, cost->metric, scale) };
}

static PlateauCell
get_ratio (const PlateauTable *table, guint32 item)
{
  const Cost *cost = plateau_table_get_record (table, Cost, item);
  g_autofree char *ratio = NULL;

  if (cost->lowest == 0 || cost->value == 0)
    return (PlateauCell){ .empty = TRUE };

  ratio = plateau_format_value (cost->value / cost->lowest, PLATEAU_UNIT_COUNT);
  /* Translators: how many times as much, as in “1.56×”. */
  return (PlateauCell){ .text = g_strdup_printf (_ ("%s×"), ratio) };
}

static const PlateauTableColumn columns[] = {
  { N_ ("Scenario"), PLATEAU_CELL_TEXT, get_title },
  { N_ ("Total"), PLATEAU_CELL_TEXT, get_total },
  { N_ ("Runs"), PLATEAU_CELL_TEXT, get_runs },
  { N_ ("One Run"), PLATEAU_CELL_TEXT, get_one_run },
  { N_ ("Relative"), PLATEAU_CELL_TEXT, get_ratio },
  { NULL },
};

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
  GArray *records = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Cost)), n_scenarios);
  g_autoptr (PlateauTable) summary = plateau_table_new (columns, NULL, records, NULL);
  Cost *costs = (Cost *)records->data;
  g_autofree PlateauPicture *pictures = g_new0 (PlateauPicture, n_scenarios);
  g_autofree PlateauHtmlGraph *graphs = g_new0 (PlateauHtmlGraph, n_scenarios);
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
      costs[i].scenario = &scenarios[i];
      costs[i].lowest = report.comparable ? report.lowest : 0;
    }

  note = dup_note (&report, to_scale, warnings);
  return plateau_html_write (&(PlateauHtmlPage){ .title = _ ("Performance Report"),
                                                 .note = note,
                                                 .graphs = graphs,
                                                 .n_graphs = n_scenarios,
                                                 .summary = summary });
}
