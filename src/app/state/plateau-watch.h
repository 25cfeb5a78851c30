/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-survey.h"

/* The file monitors for a survey's files and folders. */
typedef struct _PlateauWatch PlateauWatch;

typedef void (*PlateauWatchFunc) (gpointer user_data);

PlateauWatch *plateau_watch_new (PlateauWatchFunc stirred, gpointer user_data);
void plateau_watch_free (PlateauWatch *self);
/* Watches the places of @survey instead; NULL for none. TRUE if one of them is new, so that a
 * change to it may have been missed. */
gboolean plateau_watch_set (PlateauWatch *self, const PlateauSurvey *survey);
