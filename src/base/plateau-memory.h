/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* A need of up to this many bytes is always met, from a reserve. */
#define PLATEAU_MEMORY_GRAIN ((gsize)1 << 20)

/* The most memory that a step is about to allocate. Other jobs cannot count on it while the claim
 * stands; after that, what the step kept shows in the system's own figures. Starts as { 0 }. */
typedef struct
{
  gsize bytes;
} PlateauClaim;

/* Replaces what @claim held. Fails with PLATEAU_ERROR_TOO_LARGE. */
gboolean plateau_claim (PlateauClaim *claim, guint64 bytes, GError **error);
void plateau_claim_clear (PlateauClaim *claim);

/* The largest claim that would be granted now. */
gsize plateau_memory_get_room (void);
/* Notes that a step on this thread gives up at a limit of its own, and not for want of memory.
 * @reason is translated, and must outlive the next plateau_memory_explain(), which reports it. */
void plateau_memory_note_limit (const char *reason);
/* Says why a step without an error of its own gave up: it was cancelled, met a limit, or else did
 * not fit. Always FALSE. */
gboolean plateau_memory_explain (GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauClaim, plateau_claim_clear)
