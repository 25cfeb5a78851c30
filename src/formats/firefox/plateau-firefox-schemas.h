/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-payload.h"
#include "plateau-firefox-track.h"

/* The marker schemas of all processes: how each type of payload is shown. */
typedef struct _FirefoxSchemas FirefoxSchemas;

FirefoxSchemas *
plateau_firefox_schemas_new (PlateauPool *pool, const FirefoxMeta *meta, GPtrArray *processes);
/* Gives @marker its label and its fields their types, titles and order, and adds it to the builder.
 */
void plateau_firefox_schemas_add_marker (FirefoxSchemas *schemas,
                                         const FirefoxTrack *track,
                                         PlateauMarker *marker,
                                         FirefoxCategory category,
                                         const FirefoxPayload *payload,
                                         const PlateauColumn *fields);
