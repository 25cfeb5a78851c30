/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-decoder.h"

/* Reads a source on a second thread, a few blocks ahead of the reader. */
typedef struct _PlateauReadAhead PlateauReadAhead;

/* Spare bytes before each block, where the reader can put the rest of the previous one. */
#define PLATEAU_READ_AHEAD_MARGIN 16384

/* @source belongs to the thread until this is freed, which waits for the read under way. NULL if no
 * thread can be started. */
PlateauReadAhead *plateau_read_ahead_new (PlateauReadFunc read, gpointer source, gsize block_size);
void plateau_read_ahead_free (PlateauReadAhead *ahead);
/* Gives the outcome of the next read; not to be called again once that is the end or an error.
 * A block stays valid during the next call and after it, until the call after that. */
gssize plateau_read_ahead_next (PlateauReadAhead *ahead, char **bytes, GError **error);
