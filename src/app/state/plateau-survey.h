/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* How some files and folders stand at one moment: what there is to read, what is new, and whether
 * the writers have finished. Immutable. */
typedef struct
{
  GArray *origins;    /* PlateauOrigin: what to read, with the folders listed */
  GPtrArray *files;   /* GFile: a change to one of these matters, */
  GPtrArray *folders; /* or to anything in one of these */
  GError *error;      /* a folder could not be listed */

  gboolean lasting; /* all can be read again, which a pipe cannot */
  gboolean missing; /* a file or a folder is not there */
  gboolean fresh;   /* a file is new or rewritten */
  gboolean writing; /* a program has one of @origins open for writing */
  gboolean awaited; /* a file is left out of the choice of the newest for that reason */

  GHashTable *stamps; /* per GFile, a string that changes when it does */
  GString *digest;    /* those of @origins */
} PlateauSurvey;

/* New means new since @known, which may be NULL. With @newest, only the newest file is to be read.
 * Blocks. */
PlateauSurvey *plateau_survey_new (const GArray *origins,
                                   gboolean newest,
                                   const PlateauSurvey *known,
                                   GCancellable *cancellable);
PlateauSurvey *plateau_survey_ref (PlateauSurvey *self);
void plateau_survey_unref (PlateauSurvey *self);
/* Whether both would read the same bytes. @other may be NULL. */
gboolean plateau_survey_equal (const PlateauSurvey *self, const PlateauSurvey *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSurvey, plateau_survey_unref)
