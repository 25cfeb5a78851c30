/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-jfr-chunk.h"

/* Makes the builder's tracks, stacks and strings of the constants that events refer to, each once
 * per chunk. */
typedef struct _JfrConstants JfrConstants;

JfrConstants *jfr_constants_new (PlateauPool *pool);
/* No key means the same in two chunks. */
void jfr_constants_begin_chunk (JfrConstants *self, const JfrChunk *chunk);
/* Also for a thread that is null. PLATEAU_NONE once the budget is spent. */
guint32 jfr_constants_get_track (JfrConstants *self, JfrValue thread);
/* PLATEAU_NONE if it has no frames. */
guint32 jfr_constants_get_stack (JfrConstants *self, JfrValue trace, gboolean *is_truncated);
/* jfr_to_text() as a string, with a class's name as Java writes it. */
guint32 jfr_constants_get_string (JfrConstants *self, JfrValue value);
