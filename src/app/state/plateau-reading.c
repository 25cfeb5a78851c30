/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-reading.h"

/* How long files must stay as they are, for a writer that opens them again and again. */
#define QUIET_MICROSECONDS 200000

static void
report_progress (double fraction, gpointer data)
{
  PlateauReading *self = data;

  g_atomic_int_set (&self->progress, fraction < 0 ? -1 : (int)(fraction * 1000));
}

static gboolean
is_unchanged (PlateauReading *self, GCancellable *cancellable)
{
  g_autoptr (PlateauSurvey) now =
      plateau_survey_new (self->origins, self->newest, self->known, cancellable);

  return !self->survey->writing && !now->writing && plateau_survey_equal (now, self->survey);
}

static void
load (PlateauReading *self, GCancellable *cancellable)
{
  const PlateauSurvey *survey = self->survey;
  const GArray *origins = self->newest ? survey->origins : self->origins;
  g_autofree char *name = NULL;

  /* The loader lists a folder itself, to tell what it leaves out. */
  if (origins->len > 0)
    self->profile = plateau_load (&g_array_index (origins, PlateauOrigin, 0), origins->len,
                                  report_progress, self, cancellable, &self->error);
  else if (survey->error != NULL)
    self->error = g_error_copy (survey->error);
  else
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_PENDING,
                         _ ("The next profile that is saved in this folder will be shown here."));
  if (self->profile != NULL && self->profile->partial && self->replaces && !self->forced)
    {
      name = plateau_profile_dup_title (self->profile);
      g_clear_object (&self->profile);
      g_set_error (&self->error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
                   _ ("%s: The file ends early. Reload to open it anyway"), name);
    }
  if (self->profile == NULL || plateau_profile_get_unended_run (self->profile) == NULL)
    return;

  /* Lines that were cut off can still parse, with a wrong last number. */
  self->ragged = TRUE;
  if (!self->replaces || self->may_be_ragged || self->forced)
    return;

  name = g_strdup (plateau_profile_get_unended_run (self->profile));
  g_clear_object (&self->profile);
  g_set_error (&self->error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
               _ ("%s: The last line is cut off. Reload to open the file anyway"), name);
}

static PlateauReadOutcome
attempt (PlateauReading *self, GCancellable *cancellable)
{
  const PlateauSurvey *survey = self->survey;

  if (self->again)
    {
      if (self->replaces && (survey->missing || (survey->origins->len == 0 && !survey->awaited)))
        return PLATEAU_READ_GONE;
      if (survey->writing || (self->replaces && survey->origins->len == 0))
        return PLATEAU_READ_UNSETTLED;
      if (!self->forced
          && ((self->replaces && !survey->fresh) || plateau_survey_equal (survey, self->rejected)))
        return PLATEAU_READ_SAME;

      g_usleep (QUIET_MICROSECONDS);
      if (!is_unchanged (self, cancellable))
        return PLATEAU_READ_UNSETTLED;
    }

  load (self, cancellable);
  self->partial = survey->lasting && !is_unchanged (self, cancellable);
  if (self->partial && self->again)
    return PLATEAU_READ_UNSETTLED;
  return self->profile != NULL ? PLATEAU_READ_LOADED : PLATEAU_READ_FAILED;
}

void
plateau_reading_run (gpointer reading, GCancellable *cancellable)
{
  PlateauReading *self = reading;

  self->survey = plateau_survey_new (self->origins, self->newest, self->known, cancellable);
  self->outcome = attempt (self, cancellable);
}

void
plateau_reading_free (gpointer reading)
{
  PlateauReading *self = reading;

  g_array_unref (self->origins);
  g_clear_pointer (&self->known, plateau_survey_unref);
  g_clear_pointer (&self->rejected, plateau_survey_unref);
  g_clear_pointer (&self->survey, plateau_survey_unref);
  g_clear_object (&self->profile);
  g_clear_error (&self->error);
  g_free (self);
}
