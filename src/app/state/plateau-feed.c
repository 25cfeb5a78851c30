/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-feed.h"
#include "plateau-reading.h"
#include "plateau-runner.h"
#include "plateau-watch.h"

/* In milliseconds. */
#define PROGRESS_INTERVAL 80
#define GATHER_EVENTS 60
/* No event is sure to come when a writer closes its file after a pause. */
#define RETRY_INTERVAL 500

struct _PlateauFeed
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

  PlateauFeedStatus status;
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

G_DEFINE_FINAL_TYPE (PlateauFeed, plateau_feed, G_TYPE_OBJECT)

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
  PlateauFeed *self = data;

  self->check_id = 0;
  plateau_runner_request (self->runner);
}

/* Later events do not put the check off, or a busy folder would never be read. */
static void
check_after (PlateauFeed *self, guint milliseconds)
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
update_watch (PlateauFeed *self)
{
  return plateau_watch_set (
      self->watch, self->following && plateau_feed_can_reload (self) ? self->latest : NULL);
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
  PlateauFeed *self = owner;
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
  if (self->status == PLATEAU_FEED_LOADING && self->profile == NULL)
    self->progress_id = g_timeout_add (PROGRESS_INTERVAL, on_progress_due, self);
  return reading;
}

static void
take_profile (PlateauFeed *self, const PlateauReading *reading)
{
  /* More runs than before would look like more time. */
  gboolean comparable =
      self->profile != NULL && !self->partial
      && g_strv_length (self->profile->runs) == g_strv_length (reading->profile->runs);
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
  PlateauFeed *self = owner;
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
    self->status = PLATEAU_FEED_GONE;
  else
    self->status = waiting ? PLATEAU_FEED_WAITING : PLATEAU_FEED_SETTLED;

  if (update_watch (self) || (self->stirred && self->following) || (self->forced && !unsettled))
    check_after (self, GATHER_EVENTS);
  else if (waiting)
    check_after (self, RETRY_INTERVAL);
  g_signal_emit (self, changed_signal, 0);
}

static void
plateau_feed_finalize (GObject *object)
{
  PlateauFeed *self = PLATEAU_FEED (object);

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

  G_OBJECT_CLASS (plateau_feed_parent_class)->finalize (object);
}

static void
plateau_feed_class_init (PlateauFeedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_feed_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_feed_init (PlateauFeed *self)
{
  static const PlateauJobType job_type = { prepare, plateau_reading_run, deliver,
                                           plateau_reading_free };

  self->runner = plateau_runner_new (&job_type, self);
  self->watch = plateau_watch_new (on_stirred, self);
  self->following = TRUE;
}

static PlateauFeed *
create (const PlateauOrigin *origins, guint n_origins, gboolean newest)
{
  PlateauFeed *self = g_object_new (PLATEAU_TYPE_FEED, NULL);

  self->origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  g_array_set_clear_func (self->origins, plateau_origin_clear);
  g_array_append_vals (self->origins, origins, n_origins);
  for (guint i = 0; i < n_origins; i++)
    g_object_ref (origins[i].file != NULL ? (gpointer)origins[i].file : origins[i].stream);

  self->newest = newest;
  self->status = PLATEAU_FEED_LOADING;
  plateau_runner_request (self->runner);
  return self;
}

PlateauFeed *
plateau_feed_new (const PlateauOrigin *origins, guint n_origins)
{
  return create (origins, n_origins, FALSE);
}

PlateauFeed *
plateau_feed_new_newest (GFile *folder)
{
  return create (&(PlateauOrigin){ folder }, 1, TRUE);
}

PlateauFeed *
plateau_feed_copy (PlateauFeed *other)
{
  PlateauFeed *self;

  g_return_val_if_fail (other->profile != NULL, NULL);

  self = g_object_new (PLATEAU_TYPE_FEED, NULL);
  self->origins = g_array_ref (other->origins);
  self->newest = other->newest;
  self->profile = g_object_ref (other->profile);
  self->partial = other->partial;
  self->ragged = other->ragged;
  set_survey (&self->latest, other->latest);
  set_survey (&self->loaded, other->loaded);
  plateau_feed_set_following (self, other->following);
  return self;
}

gboolean
plateau_feed_can_reload (PlateauFeed *self)
{
  return self->latest != NULL && self->latest->lasting;
}

void
plateau_feed_reload (PlateauFeed *self)
{
  if (!plateau_feed_can_reload (self))
    return;

  self->forced = TRUE;
  self->status = PLATEAU_FEED_LOADING;
  check_after (self, 0);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
plateau_feed_get_following (PlateauFeed *self)
{
  return self->following;
}

void
plateau_feed_set_following (PlateauFeed *self, gboolean following)
{
  self->following = following;
  if (update_watch (self))
    check_after (self, 0);
  else if (!following && !self->forced && self->status != PLATEAU_FEED_LOADING)
    {
      g_clear_handle_id (&self->check_id, g_source_remove);
      self->status = PLATEAU_FEED_SETTLED;
    }
  g_signal_emit (self, changed_signal, 0);
}

const GArray *
plateau_feed_get_origins (PlateauFeed *self)
{
  return self->origins;
}

const GArray *
plateau_feed_get_runs (PlateauFeed *self)
{
  return self->loaded != NULL ? self->loaded->origins : NULL;
}

gboolean
plateau_feed_takes_newest (PlateauFeed *self)
{
  return self->newest;
}

PlateauFeedStatus
plateau_feed_get_status (PlateauFeed *self)
{
  return self->status;
}

double
plateau_feed_get_progress (PlateauFeed *self)
{
  return self->reading != NULL ? g_atomic_int_get (&self->reading->progress) / 1000.0 : -1;
}

PlateauProfile *
plateau_feed_get_profile (PlateauFeed *self)
{
  return self->profile;
}

PlateauProfile *
plateau_feed_get_previous (PlateauFeed *self)
{
  return self->previous;
}

const GError *
plateau_feed_get_error (PlateauFeed *self)
{
  return self->error;
}
