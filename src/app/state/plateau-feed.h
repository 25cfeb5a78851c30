/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* The last good profile of some files and folders. Loads it on a worker, and again when they
 * change.
 *
 * Signals:
 *   changed ()  something that the getters tell, the progress included
 */
#define PLATEAU_TYPE_FEED (plateau_feed_get_type ())
G_DECLARE_FINAL_TYPE (PlateauFeed, plateau_feed, PLATEAU, FEED, GObject)

typedef enum
{
  PLATEAU_FEED_SETTLED,
  PLATEAU_FEED_LOADING, /* for the first time, or because the user asked */
  PLATEAU_FEED_WAITING, /* for a writer to finish */
  PLATEAU_FEED_GONE,    /* a file has been deleted */
} PlateauFeedStatus;

/* These start loading. The first merges @origins; the second takes the newest profile in @folder.
 */
PlateauFeed *plateau_feed_new (const PlateauOrigin *origins, guint n_origins);
PlateauFeed *plateau_feed_new_newest (GFile *folder);
/* Starts from the profile that @other has loaded, and then goes its own way. */
PlateauFeed *plateau_feed_copy (PlateauFeed *other);

/* A pipe can be read only once. */
gboolean plateau_feed_can_reload (PlateauFeed *self);
void plateau_feed_reload (PlateauFeed *self);
gboolean plateau_feed_get_following (PlateauFeed *self);
void plateau_feed_set_following (PlateauFeed *self, gboolean following);

/* PlateauOrigin: as given, and as last read, with the folders listed. The latter may be NULL. */
const GArray *plateau_feed_get_origins (PlateauFeed *self);
const GArray *plateau_feed_get_runs (PlateauFeed *self);
gboolean plateau_feed_takes_newest (PlateauFeed *self);
PlateauFeedStatus plateau_feed_get_status (PlateauFeed *self);
/* Negative while it is unknown. */
double plateau_feed_get_progress (PlateauFeed *self);
/* NULL until there is one. Never NULL after that. */
PlateauProfile *plateau_feed_get_profile (PlateauFeed *self);
/* The profile before it, if that had as many runs. */
PlateauProfile *plateau_feed_get_previous (PlateauFeed *self);
/* Why the files as they are now give no profile. G_IO_ERROR_PENDING: the folder has none yet. */
const GError *plateau_feed_get_error (PlateauFeed *self);
