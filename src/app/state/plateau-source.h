/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* Where a tab's profile comes from. Loads it on a worker.
 *
 * Signals:
 *   changed ()  the progress has moved, or loading has begun or ended
 */
#define PLATEAU_TYPE_SOURCE (plateau_source_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSource, plateau_source, PLATEAU, SOURCE, GObject)

PlateauSource *plateau_source_new (const PlateauOrigin *origins, guint n_origins);
/* Before loading. @file may be NULL. */
void plateau_source_set_baseline (PlateauSource *self, GFile *file);
void plateau_source_load (PlateauSource *self);
void plateau_source_cancel (PlateauSource *self);

/* One printable line. */
const char *plateau_source_get_title (PlateauSource *self);
/* GFile; streams are left out. */
GPtrArray *plateau_source_get_files (PlateauSource *self);
/* A stream can be read only once. */
gboolean plateau_source_can_reload (PlateauSource *self);
/* Negative while it is unknown. */
double plateau_source_get_progress (PlateauSource *self);
/* Both are NULL while loading. */
PlateauProfile *plateau_source_get_profile (PlateauSource *self);
const GError *plateau_source_get_error (PlateauSource *self);
