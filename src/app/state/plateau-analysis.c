/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-analysis.h"
#include "plateau-discard.h"
#include "plateau-runner.h"

/* Quicker answers need no sign of waiting. In milliseconds. */
#define PATIENCE 250

/* What the current view needs beside the result. */
typedef struct
{
  gboolean chart;
  gboolean marker_rows;
  guint32 sandwich; /* of this function, or PLATEAU_NONE */
} Needs;

/* A question with as much of its answer as is known. A job starts with what is still good from the
 * last one and fills in the rest. */
typedef struct
{
  PlateauProfile *profile;
  PlateauPathCache *cache;
  PlateauQuery *query;
  Needs needs;
  char *search;
  gboolean regex;

  /* Set in a job that moves to another profile. It gets its question from the moved viewpoint. */
  PlateauProfile *from;
  PlateauViewpoint *viewpoint;
  guint serial;

  PlateauResult *result;
  GError *error;
  PlateauMatches *matches;
  GError *search_error;
  PlateauChart *chart;
  PlateauMarkerRows *marker_rows;
  PlateauSandwich *sandwich;
} Answers;

struct _PlateauAnalysis
{
  GObject parent_instance;

  PlateauProfile *profile;
  PlateauProfile *latest;
  guint serial; /* counts the changes of the state */
  PlateauViewState *state;
  PlateauRunner *runner;
  PlateauPathCache *cache;
  Answers answers;
  gboolean busy;
  guint patience_id;
};

enum
{
  PROP_BUSY = 1,
};

static GParamSpec *busy_property;
static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlateauAnalysis, plateau_analysis, G_TYPE_OBJECT)

static void
answers_free (gpointer data)
{
  Answers *answers = data;

  g_clear_object (&answers->profile);
  g_clear_pointer (&answers->cache, plateau_path_cache_unref);
  g_clear_object (&answers->from);
  g_clear_pointer (&answers->viewpoint, plateau_viewpoint_free);
  g_clear_pointer (&answers->query, plateau_query_free);
  g_clear_pointer (&answers->search, g_free);
  g_clear_pointer (&answers->result, plateau_result_unref);
  g_clear_pointer (&answers->matches, plateau_matches_unref);
  g_clear_pointer (&answers->chart, plateau_chart_unref);
  g_clear_pointer (&answers->marker_rows, plateau_marker_rows_unref);
  g_clear_pointer (&answers->sandwich, plateau_sandwich_unref);
  g_clear_error (&answers->error);
  g_clear_error (&answers->search_error);
  g_free (answers);
}

static void
answers_discard (gpointer answers)
{
  plateau_discard (answers, answers_free);
}

static const PlateauViewpoint *
get_viewpoint (PlateauAnalysis *self)
{
  return plateau_view_state_get_viewpoint (self->state);
}

static Needs
get_needs (const PlateauViewpoint *point)
{
  PlateauView view = point->now.view;
  gboolean chart = view == PLATEAU_VIEW_CHART;

  return (Needs){
    .chart = chart,
    .marker_rows = view == PLATEAU_VIEW_MARKERS || (chart && point->look.chart_markers),
    .sandwich = view == PLATEAU_VIEW_SANDWICH ? point->selection.function : PLATEAU_NONE,
  };
}

static gboolean
has_sandwich (const Answers *answers, guint32 function)
{
  return answers->sandwich != NULL && answers->sandwich->function == function;
}

static gboolean
meets (const Answers *answers, Needs needs)
{
  return answers->result != NULL && (!needs.chart || answers->chart != NULL)
         && (!needs.marker_rows || answers->marker_rows != NULL)
         && (needs.sandwich == PLATEAU_NONE || has_sandwich (answers, needs.sandwich));
}

static gboolean
has_view (PlateauAnalysis *self)
{
  return meets (&self->answers, get_needs (get_viewpoint (self)));
}

/* Where there is a result, the error is that of one view, and the others may still work. */
static gboolean
has_error (PlateauAnalysis *self)
{
  const Answers *answers = &self->answers;
  Needs needs = get_needs (get_viewpoint (self));

  return answers->error != NULL
         && (answers->result == NULL
             || (needs.chart == answers->needs.chart
                 && needs.marker_rows == answers->needs.marker_rows
                 && needs.sandwich == answers->needs.sandwich));
}

/* The state's query as the current view asks it. It shares the original's members. */
static PlateauQuery
get_query (const PlateauViewpoint *point)
{
  PlateauQuery query = *point->now.query;
  PlateauView view = point->now.view;

  query.invert = query.invert && (view == PLATEAU_VIEW_FLAME || view == PLATEAU_VIEW_TREE);
  return query;
}

static gboolean
has_query (PlateauAnalysis *self)
{
  PlateauQuery query = get_query (get_viewpoint (self));

  return self->answers.query != NULL && plateau_query_equal (self->answers.query, &query);
}

static gboolean
has_search (PlateauAnalysis *self)
{
  const PlateauViewpoint *point = get_viewpoint (self);

  return g_strcmp0 (self->answers.search, point->search) == 0
         && self->answers.regex == point->regex;
}

gboolean
plateau_analysis_is_current (PlateauAnalysis *self)
{
  return self->latest == self->profile && has_query (self) && has_search (self)
         && (has_error (self) || has_view (self));
}

static void
set_busy (PlateauAnalysis *self, gboolean busy)
{
  if (self->busy == busy)
    return;

  self->busy = busy;
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

static void
on_patience_over (gpointer data)
{
  PlateauAnalysis *self = data;

  self->patience_id = 0;
  set_busy (self, TRUE);
}

static void
stop_waiting (PlateauAnalysis *self)
{
  g_clear_handle_id (&self->patience_id, g_source_remove);
  set_busy (self, FALSE);
}

static void
set_question (Answers *job, const PlateauViewpoint *point)
{
  PlateauQuery query = get_query (point);

  job->query = plateau_query_copy (&query);
  job->needs = get_needs (point);
  job->search = g_strdup (point->search);
  job->regex = point->regex;
}

static gpointer
prepare (gpointer owner)
{
  PlateauAnalysis *self = owner;
  const Answers *known = &self->answers;
  Answers *job;

  if (plateau_analysis_is_current (self))
    {
      stop_waiting (self);
      return NULL;
    }

  job = g_new0 (Answers, 1);
  job->profile = g_object_ref (self->latest);
  job->serial = self->serial;
  job->cache = plateau_path_cache_ref (self->cache);
  if (self->latest != self->profile)
    {
      job->from = g_object_ref (self->profile);
      job->viewpoint = plateau_viewpoint_copy (get_viewpoint (self));
    }
  else
    set_question (job, get_viewpoint (self));

  if (job->from == NULL && known->result != NULL && has_query (self))
    {
      job->result = plateau_result_ref (known->result);
      if (known->chart != NULL)
        job->chart = plateau_chart_ref (known->chart);
      if (known->marker_rows != NULL)
        job->marker_rows = plateau_marker_rows_ref (known->marker_rows);
      if (has_sandwich (known, job->needs.sandwich))
        job->sandwich = plateau_sandwich_ref (known->sandwich);
      if (known->matches != NULL && has_search (self))
        job->matches = plateau_matches_ref (known->matches);
    }

  if (self->patience_id == 0)
    self->patience_id = g_timeout_add_once (PATIENCE, on_patience_over, self);
  return job;
}

/* Spares the main thread a pass over the profile in the first frame of a search. */
static void
prepare_search (const Answers *job, GCancellable *cancellable)
{
  PlateauPicture picture = { .result = job->result,
                             .chart = job->chart,
                             .marker_rows = job->marker_rows,
                             .matches = job->matches,
                             .sandwich = job->sandwich };
  const gboolean needed[] = { [PLATEAU_VIEW_CHART] = job->needs.chart,
                              [PLATEAU_VIEW_MARKERS] = job->needs.marker_rows,
                              [PLATEAU_VIEW_SANDWICH] = job->needs.sandwich != PLATEAU_NONE };

  for (; picture.view < G_N_ELEMENTS (needed); picture.view++)
    if (needed[picture.view] && !g_cancellable_is_cancelled (cancellable))
      plateau_picture_prepare_search (&picture);
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Answers *job = data;

  if (job->from != NULL)
    {
      g_autoptr (GVariant) saved = plateau_viewpoint_save (job->viewpoint, job->from);

      plateau_viewpoint_free (job->viewpoint);
      job->viewpoint = plateau_viewpoint_restore (saved, job->profile);
      set_question (job, job->viewpoint);
    }
  if (job->result == NULL)
    job->result = plateau_result_new_full (job->profile, job->query, TRUE, job->cache, cancellable,
                                           &job->error);
  if (job->result == NULL)
    return;

  if (job->matches == NULL && *job->search != '\0')
    job->matches =
        plateau_matches_new (job->result, job->search, job->regex, cancellable, &job->search_error);
  if (job->chart == NULL && job->needs.chart)
    job->chart = plateau_chart_new (job->result, cancellable, &job->error);
  if (job->marker_rows == NULL && job->needs.marker_rows && job->error == NULL)
    job->marker_rows = plateau_marker_rows_new (job->result, cancellable, &job->error);
  if (job->sandwich == NULL && job->needs.sandwich != PLATEAU_NONE && job->error == NULL)
    job->sandwich =
        plateau_sandwich_new (job->result, job->needs.sandwich, cancellable, &job->error);
  if (job->error == NULL)
    prepare_search (job, cancellable);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauAnalysis *self = owner;
  Answers *job = data;
  Answers old = self->answers;
  guint what = 0;

  /* The user has come back to the question that is already answered. */
  if (plateau_analysis_is_current (self))
    return;

  if (job->from != NULL)
    {
      /* The state has changed meanwhile, and the job that follows has the change. */
      if (job->serial != self->serial)
        return;
      what = PLATEAU_CHANGE_ALL;
      g_set_object (&self->profile, job->profile);
      plateau_view_state_exchange (self->state, job->viewpoint);
      old.from = g_steal_pointer (&job->from);
      old.viewpoint = g_steal_pointer (&job->viewpoint);
    }
  if (job->result != old.result || job->error != old.error)
    what |= PLATEAU_ANSWER_RESULT;
  if (job->matches != old.matches || job->search_error != old.search_error)
    what |= PLATEAU_ANSWER_MATCHES;
  if (job->chart != old.chart || job->marker_rows != old.marker_rows
      || job->sandwich != old.sandwich)
    what |= PLATEAU_ANSWER_VIEW;

  /* The old answers go with the job, after every watcher has let go of them. */
  self->answers = *job;
  *job = old;
  stop_waiting (self);
  g_signal_emit (self, changed_signal, 0, what);
}

static void
on_state_changed (PlateauAnalysis *self)
{
  self->serial++;
  plateau_runner_request (self->runner);
}

static void
plateau_analysis_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, PLATEAU_ANALYSIS (object)->busy);
}

static void
plateau_analysis_finalize (GObject *object)
{
  PlateauAnalysis *self = PLATEAU_ANALYSIS (object);

  g_clear_handle_id (&self->patience_id, g_source_remove);
  plateau_runner_free (self->runner);
  plateau_discard (self->cache, (GDestroyNotify)plateau_path_cache_unref);
  plateau_discard_and_trim (g_memdup2 (&self->answers, sizeof self->answers), answers_free);
  g_clear_object (&self->profile);
  g_clear_object (&self->latest);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (plateau_analysis_parent_class)->finalize (object);
}

static void
plateau_analysis_class_init (PlateauAnalysisClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = plateau_analysis_get_property;
  object_class->finalize = plateau_analysis_finalize;

  busy_property =
      g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, PROP_BUSY, busy_property);
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
plateau_analysis_init (PlateauAnalysis *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, answers_discard };

  self->cache = plateau_path_cache_new ();
  self->runner = plateau_runner_new (&job_type, self);
}

PlateauAnalysis *
plateau_analysis_new (PlateauProfile *profile, PlateauViewState *state)
{
  PlateauAnalysis *self = g_object_new (PLATEAU_TYPE_ANALYSIS, NULL);

  self->profile = g_object_ref (profile);
  self->latest = g_object_ref (profile);
  self->state = g_object_ref (state);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  plateau_runner_request (self->runner);
  return self;
}

void
plateau_analysis_set_profile (PlateauAnalysis *self, PlateauProfile *profile)
{
  if (g_set_object (&self->latest, profile))
    on_state_changed (self);
}

PlateauProfile *
plateau_analysis_get_profile (PlateauAnalysis *self)
{
  return self->profile;
}

PlateauViewState *
plateau_analysis_get_state (PlateauAnalysis *self)
{
  return self->state;
}

PlateauResult *
plateau_analysis_get_result (PlateauAnalysis *self)
{
  return self->answers.result;
}

const GError *
plateau_analysis_get_error (PlateauAnalysis *self)
{
  return has_error (self) ? self->answers.error : NULL;
}

PlateauMatches *
plateau_analysis_get_matches (PlateauAnalysis *self)
{
  return self->answers.matches;
}

const GError *
plateau_analysis_get_search_error (PlateauAnalysis *self)
{
  return self->answers.search_error;
}

gboolean
plateau_analysis_get_picture (PlateauAnalysis *self, PlateauPicture *picture)
{
  PlateauLook look = plateau_view_state_get_look (self->state);

  *picture = (PlateauPicture){
    .view = plateau_view_state_get_view (self->state),
    .result = self->answers.result,
    .chart = self->answers.chart,
    .marker_rows = self->answers.marker_rows,
    .matches = self->answers.matches,
    .top_down = look.top_down,
    .unfolded = look.unfolded,
    .chart_markers = look.chart_markers,
    .pairing = look.pairing,
    .sandwich =
        get_needs (get_viewpoint (self)).sandwich != PLATEAU_NONE ? self->answers.sandwich : NULL,
  };
  return picture->view != PLATEAU_VIEW_TREE && has_view (self);
}
