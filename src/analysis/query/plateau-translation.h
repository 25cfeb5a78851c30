/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* What the functions, tracks and markers of one profile are in another: a later run of the same
 * program, or a comparison that it has entered or left. Immutable. */
typedef struct _PlateauTranslation PlateauTranslation;

/* Blocks. The rest are quick. */
PlateauTranslation *plateau_translation_new (PlateauProfile *from, PlateauProfile *to);
void plateau_translation_free (PlateauTranslation *self);

/* PLATEAU_NONE stands for no counterpart, and gives that too. */
guint32 plateau_translate_function (const PlateauTranslation *self, guint32 function);
/* The marker with the same place in the group of the same name. */
guint32 plateau_translate_marker (const PlateauTranslation *self, guint32 marker);
/* The same question about the other profile, less the choices that it does not offer. */
PlateauQuery *plateau_translate_query (const PlateauTranslation *self, const PlateauQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTranslation, plateau_translation_free)
