/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* One look at a loader's files, on a worker. It replaces a profile only with one from whole files.
 */

/* The files that a profile is read from, as they stood at one moment. Reference counted. */
typedef struct
{
  GArray *runs;       /* PlateauOrigin */
  GString *digest;    /* their addresses and stamps */
  GHashTable *stamps; /* GFile to text; also of the profiles that are not the newest */
} PlateauRevision;

typedef enum
{
  PLATEAU_LOAD_UNCHANGED,
  PLATEAU_LOAD_DONE,
  PLATEAU_LOAD_FAILED,
  PLATEAU_LOAD_UNSETTLED, /* a writer is at work */
  PLATEAU_LOAD_GONE,
} PlateauLoadOutcome;

typedef struct
{
  GArray *origins;
  gboolean newest;
  gboolean following;
  gboolean is_first;
  gboolean forced;           /* the user asked for it */
  gboolean replaces;         /* there is a profile to lose */
  gboolean allows_unended;   /* that profile's file lacked its last line break too */
  PlateauRevision *known;    /* that profile's, if its files were whole */
  PlateauRevision *rejected; /* that of the last failure */

  char *watched; /* describes the loader's monitors, and then the new ones */
  int progress;  /* atomic, in thousandths; negative while unknown */

  PlateauLoadOutcome outcome;
  GPtrArray *monitors; /* GFileMonitor; NULL unless the loader needs other ones */
  PlateauRevision *revision;
  PlateauProfile *profile;
  GError *error;
  gboolean can_reload;
  gboolean was_writing; /* the files changed while they were read */
  gboolean is_awaited;  /* a newer file was passed over, as it is still being written */
} PlateauLoadJob;

/* Fills in the last group of members. Blocks. */
void plateau_load_job_run (PlateauLoadJob *job, GCancellable *cancellable);
void plateau_load_job_free (gpointer job);

/* Like g_set_object(). */
void plateau_revision_set (PlateauRevision **member, PlateauRevision *revision);
/* Whether both would read the same bytes. @other may be NULL. */
gboolean plateau_revision_equal (const PlateauRevision *revision, const PlateauRevision *other);
