/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-survey.h"

/* One attempt to read some files, which takes only whole ones when it has a profile to replace. */

typedef enum
{
  PLATEAU_READ_SAME, /* nothing is new */
  PLATEAU_READ_LOADED,
  PLATEAU_READ_FAILED,
  PLATEAU_READ_UNSETTLED, /* a writer is at work */
  PLATEAU_READ_GONE,
} PlateauReadOutcome;

typedef struct
{
  GArray *origins;
  gboolean newest;
  gboolean again;          /* this is not the first attempt */
  gboolean forced;         /* the user has asked for it */
  gboolean replaces;       /* there is a profile to lose */
  gboolean may_be_ragged;  /* its writer left out the last line break too */
  PlateauSurvey *known;    /* the files of that profile, if they were whole */
  PlateauSurvey *rejected; /* those of the last failure */

  int progress; /* atomic, in thousandths; negative while unknown */

  PlateauReadOutcome outcome;
  PlateauSurvey *survey;
  PlateauProfile *profile;
  GError *error;
  gboolean partial; /* the profile was read while it was being written */
  gboolean ragged;
} PlateauReading;

/* Fills in the last group of members. Blocks. */
void plateau_reading_run (gpointer reading, GCancellable *cancellable);
void plateau_reading_free (gpointer reading);
