/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-feed.h"
#include "plateau-translation.h"

/* Where a tab's profile comes from: a feed, joined on a worker with a baseline if there is one.
 *
 * Signals:
 *   changed ()               something that its getters tell, or its feed's
 *   refused (GError *cause)  the baseline that was asked for will not do, so nothing has changed
 */
#define PLATEAU_TYPE_SOURCE (plateau_source_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSource, plateau_source, PLATEAU, SOURCE, GObject)

PlateauSource *plateau_source_new (PlateauFeed *feed);
PlateauFeed *plateau_source_get_feed (PlateauSource *self);

/* @baseline may still be loading. NULL ends any comparison. */
void plateau_source_compare (PlateauSource *self, PlateauFeed *baseline);
/* From now on, each run is compared with the one before it. */
void plateau_source_compare_previous (PlateauSource *self);
/* What a bare count is worth, for later comparisons where only one side has a unit. */
void plateau_source_set_count_unit (PlateauSource *self, PlateauUnit unit, double factor);
gboolean plateau_source_has_baseline (PlateauSource *self);
gboolean plateau_source_compares_previous (PlateauSource *self);

/* These reach the baseline too. */
void plateau_source_reload (PlateauSource *self);
void plateau_source_set_following (PlateauSource *self, gboolean following);
PlateauFeedStatus plateau_source_get_status (PlateauSource *self);

/* GFile: every file and folder that it reads, those that were given first. */
GPtrArray *plateau_source_dup_files (PlateauSource *self);
/* NULL until there is one. Never NULL after that. */
PlateauProfile *plateau_source_get_profile (PlateauSource *self);
/* From the profile before this one, during the "changed" that brings it. NULL for the first. */
const PlateauTranslation *plateau_source_get_translation (PlateauSource *self);
/* How often a file that was read again has changed the profile. */
guint plateau_source_get_n_reloads (PlateauSource *self);
/* Why there is no profile, or no newer one. */
const GError *plateau_source_get_error (PlateauSource *self);
