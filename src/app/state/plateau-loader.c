/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-loader.h"
#include "plateau-reading.h"
#include "plateau-runner.h"
#include "plateau-watch.h"

/* In milliseconds. */
#define PROGRESS_INTERVAL 80
#define GATHER_EVENTS 60
/* No event is sure to come when a writer closes its file after a pause. */
#define RETRY_INTERVAL 500

struct _PlateauLoader
{
  GObject parent_instance;

  GArray *origins;
  gboolean newest;
  gboolean following;

  PlateauRunner *runner;
  PlateauReading *reading; /* while one runs */
  PlateauWatch *watch;
  gboolean stirred; /* since it began */
  gboolean forced;
  guint check_id;
  guint progress_id;

  PlateauLoaderStatus status;
  PlateauSurvey *latest;
  PlateauSurvey *loaded; /* what the profile came from */
  PlateauSurvey *rejected;
  PlateauProfile *profile;
  PlateauProfile *previous;
  gboolean partial;
  gboolean ragged;
  GError *error;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlateauLoader, plateau_loader, G_TYPE_OBJECT)

static void
set_survey (PlateauSurvey **member, PlateauSurvey *survey)
{
  if (survey != NULL)
    plateau_survey_ref (survey);
  g_clear_pointer (member, plateau_survey_unref);
  *member = survey;
}

static void
on_check_due (gpointer data)
{
  PlateauLoader *self = data;

  self->check_id = 0;
  plateau_runner_request (self->runner);
}

/* Later events do not put the check off, or a busy folder would never be read. */
static void
check_after (PlateauLoader *self, guint milliseconds)
{
  if (self->reading != NULL)
    self->stirred = TRUE;
  else if (self->check_id == 0)
    self->check_id = g_timeout_add_once (milliseconds, on_check_due, self);
}

static void
on_stirred (gpointer self)
{
  check_after (self, GATHER_EVENTS);
}

static gboolean
update_watch (PlateauLoader *self)
{
  return plateau_watch_set (
      self->watch, self->following && plateau_loader_can_reload (self) ? self->latest : NULL);
}

static gboolean
on_progress_due (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static gpointer
prepare (gpointer owner)
{
  PlateauLoader *self = owner;
  PlateauReading *reading = g_new (PlateauReading, 1);

  *reading = (PlateauReading){
    .origins = g_array_ref (self->origins),
    .newest = self->newest,
    .again = self->latest != NULL,
    .forced = self->forced,
    .replaces = self->profile != NULL,
    .may_be_ragged = self->ragged && !self->partial,
    .progress = -1,
  };
  set_survey (&reading->known, self->partial ? NULL : self->loaded);
  set_survey (&reading->rejected, self->rejected);

  self->reading = reading;
  self->stirred = FALSE;
  if (self->status == PLATEAU_LOADER_LOADING && self->profile == NULL)
    self->progress_id = g_timeout_add (PROGRESS_INTERVAL, on_progress_due, self);
  return reading;
}

static void
take_profile (PlateauLoader *self, const PlateauReading *reading)
{
  /* More runs than before would look like more time. */
  gboolean comparable =
      self->profile != NULL && !self->partial && self->profile->n_runs == reading->profile->n_runs;
  PlateauProfile *previous = comparable ? self->profile : NULL;

  if (self->partial || !plateau_survey_equal (reading->survey, self->loaded))
    g_set_object (&self->previous, previous);
  g_set_object (&self->profile, reading->profile);
  set_survey (&self->loaded, reading->survey);
  self->partial = reading->partial;
  self->ragged = reading->ragged;
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauLoader *self = owner;
  PlateauReading *reading = data;
  gboolean unsettled = reading->outcome == PLATEAU_READ_UNSETTLED;
  gboolean waiting = unsettled || reading->partial || reading->survey->awaited;

  self->reading = NULL;
  g_clear_handle_id (&self->progress_id, g_source_remove);
  set_survey (&self->latest, reading->survey);
  if (reading->forced && !unsettled)
    self->forced = FALSE;

  if (reading->outcome == PLATEAU_READ_LOADED)
    take_profile (self, reading);
  if (reading->outcome == PLATEAU_READ_FAILED)
    {
      g_clear_error (&self->error);
      self->error = g_steal_pointer (&reading->error);
      /* New permissions change no stamp, and may mend this. */
      set_survey (&self->rejected,
                  self->error->domain == G_IO_ERROR || reading->partial ? NULL : reading->survey);
    }
  else if (!unsettled
           && (reading->outcome != PLATEAU_READ_SAME
               || !plateau_survey_equal (reading->survey, self->rejected)))
    {
      g_clear_error (&self->error);
      set_survey (&self->rejected, NULL);
    }

  waiting = waiting && (self->following || self->forced);
  if (reading->outcome == PLATEAU_READ_GONE)
    self->status = PLATEAU_LOADER_GONE;
  else
    self->status = waiting ? PLATEAU_LOADER_WAITING : PLATEAU_LOADER_SETTLED;

  if (update_watch (self) || (self->stirred && self->following) || (self->forced && !unsettled))
    check_after (self, GATHER_EVENTS);
  else if (waiting)
    check_after (self, RETRY_INTERVAL);
  g_signal_emit (self, changed_signal, 0);
}

static void
plateau_loader_finalize (GObject *object)
{
  PlateauLoader *self = PLATEAU_LOADER (object);

  g_clear_handle_id (&self->check_id, g_source_remove);
  g_clear_handle_id (&self->progress_id, g_source_remove);
  plateau_runner_free (self->runner);
  plateau_watch_free (self->watch);
  g_array_unref (self->origins);
  set_survey (&self->latest, NULL);
  set_survey (&self->loaded, NULL);
  set_survey (&self->rejected, NULL);
  g_clear_object (&self->profile);
  g_clear_object (&self->previous);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (plateau_loader_parent_class)->finalize (object);
}

static void
plateau_loader_class_init (PlateauLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_loader_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_loader_init (PlateauLoader *self)
{
  static const PlateauJobType job_type = { prepare, plateau_reading_run, deliver,
                                           plateau_reading_free };

  self->runner = plateau_runner_new (&job_type, self);
  self->watch = plateau_watch_new (on_stirred, self);
  self->following = TRUE;
}

static PlateauLoader *
create (const PlateauOrigin *origins, guint n_origins, gboolean newest)
{
  PlateauLoader *self = g_object_new (PLATEAU_TYPE_LOADER, NULL);

  self->origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  g_array_set_clear_func (self->origins, plateau_origin_clear);
  g_array_append_vals (self->origins, origins, n_origins);
  for (guint i = 0; i < n_origins; i++)
    g_object_ref (origins[i].file != NULL ? (gpointer)origins[i].file : origins[i].stream);

  self->newest = newest;
  self->status = PLATEAU_LOADER_LOADING;
  plateau_runner_request (self->runner);
  return self;
}

PlateauLoader *
plateau_loader_new (const PlateauOrigin *origins, guint n_origins)
{
  return create (origins, n_origins, FALSE);
}

PlateauLoader *
plateau_loader_new_newest (GFile *folder)
{
  return create (&(PlateauOrigin){ folder }, 1, TRUE);
}

PlateauLoader *
plateau_loader_copy (PlateauLoader *other)
{
  PlateauLoader *self;

  g_return_val_if_fail (other->profile != NULL, NULL);

  self = g_object_new (PLATEAU_TYPE_LOADER, NULL);
  self->origins = g_array_ref (other->origins);
  self->newest = other->newest;
  self->profile = g_object_ref (other->profile);
  self->partial = other->partial;
  self->ragged = other->ragged;
  set_survey (&self->latest, other->latest);
  set_survey (&self->loaded, other->loaded);
  plateau_loader_set_following (self, other->following);
  return self;
}

gboolean
plateau_loader_can_reload (PlateauLoader *self)
{
  return self->latest != NULL && self->latest->lasting;
}

void
plateau_loader_reload (PlateauLoader *self)
{
  if (!plateau_loader_can_reload (self))
    return;

  self->forced = TRUE;
  self->status = PLATEAU_LOADER_LOADING;
  check_after (self, 0);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
plateau_loader_get_following (PlateauLoader *self)
{
  return self->following;
}

void
plateau_loader_set_following (PlateauLoader *self, gboolean following)
{
  self->following = following;
  if (update_watch (self))
    check_after (self, 0);
  else if (!following && !self->forced && self->status != PLATEAU_LOADER_LOADING)
    {
      g_clear_handle_id (&self->check_id, g_source_remove);
      self->status = PLATEAU_LOADER_SETTLED;
    }
  g_signal_emit (self, changed_signal, 0);
}

const GArray *
plateau_loader_get_origins (PlateauLoader *self)
{
  return self->origins;
}

const GArray *
plateau_loader_get_runs (PlateauLoader *self)
{
  return self->loaded != NULL ? self->loaded->origins : NULL;
}

gboolean
plateau_loader_takes_newest (PlateauLoader *self)
{
  return self->newest;
}

PlateauLoaderStatus
plateau_loader_get_status (PlateauLoader *self)
{
  return self->status;
}

double
plateau_loader_get_progress (PlateauLoader *self)
{
  return self->reading != NULL ? g_atomic_int_get (&self->reading->progress) / 1000.0 : -1;
}

PlateauProfile *
plateau_loader_get_profile (PlateauLoader *self)
{
  return self->profile;
}

PlateauProfile *
plateau_loader_get_previous (PlateauLoader *self)
{
  return self->previous;
}

const GError *
plateau_loader_get_error (PlateauLoader *self)
{
  return self->error;
}
