/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-memory.h"

#include <glib/gi18n-lib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "plateau-error.h"
#include "plateau-system-memory.h"

#define MEGABYTE 1000000
#define UNLIMITED (G_MAXSIZE / 2)
/* Measuring reads several files, so a measurement serves this long, for a quarter of its room. */
#define LIFETIME (250 * G_TIME_SPAN_MILLISECOND)

static _Thread_local const char *noted_limit;

G_LOCK_DEFINE_STATIC (ledger);
static struct
{
  gsize claimed;
  gsize credit; /* may be granted without measuring again */
  gint64 measured_at;
  guint64 setting;
} ledger;

/* In bytes; 0 if there is none. */
static guint64
get_setting (void)
{
  const char *text = g_getenv ("PLATEAU_MEMORY_LIMIT");
  guint64 megabytes;

  if (text != NULL
      && g_ascii_string_to_unsigned (text, 10, 1, UNLIMITED / MEGABYTE, &megabytes, NULL))
    return megabytes * MEGABYTE;
  return 0;
}

static guint64
get_heap_size (void)
{
#ifdef __GLIBC__
  struct mallinfo2 heap = mallinfo2 ();

  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

/* The setting stands in for the machine's memory, but lifts no limit that the kernel enforces. */
static gsize
measure_room (guint64 setting)
{
  guint64 group = plateau_system_get_group_room ("/");
  guint64 process = plateau_system_get_process_room ();
  guint64 used = setting != 0 ? get_heap_size () : 0;
  guint64 room =
      setting != 0 ? setting - MIN (used, setting) : plateau_system_get_machine_room ("/");

  room = MIN (MIN (room, UNLIMITED), MIN (group, process));
  return MAX (room - MIN (room, ledger.claimed), PLATEAU_MEMORY_GRAIN);
}

gsize
plateau_memory_get_room (void)
{
  gsize room;

  G_LOCK (ledger);
  room = measure_room (get_setting ());
  G_UNLOCK (ledger);
  return room;
}

static gboolean
grant (guint64 bytes)
{
  guint64 setting = get_setting ();
  gint64 now = g_get_monotonic_time ();

  if (bytes > ledger.credit || now - ledger.measured_at > LIFETIME || setting != ledger.setting)
    {
      gsize room = measure_room (setting);

      ledger.credit = room / 4;
      ledger.measured_at = now;
      ledger.setting = setting;
      if (bytes > room)
        return FALSE;
    }
  ledger.credit -= MIN (bytes, ledger.credit);
  ledger.claimed += bytes;
  return TRUE;
}

gboolean
plateau_claim (PlateauClaim *claim, guint64 bytes, GError **error)
{
  gboolean granted;

  plateau_claim_clear (claim);
  if (bytes <= PLATEAU_MEMORY_GRAIN)
    return TRUE;

  G_LOCK (ledger);
  granted = grant (bytes);
  G_UNLOCK (ledger);
  if (!granted)
    return plateau_memory_explain (NULL, error);
  claim->bytes = bytes;
  return TRUE;
}

void
plateau_claim_clear (PlateauClaim *claim)
{
  if (claim->bytes == 0)
    return;

  G_LOCK (ledger);
  ledger.claimed -= claim->bytes;
  G_UNLOCK (ledger);
  claim->bytes = 0;
}

void
plateau_memory_note_limit (const char *reason)
{
  noted_limit = reason;
}

gboolean
plateau_memory_explain (GCancellable *cancellable, GError **error)
{
  const char *reason = g_steal_pointer (&noted_limit);

  if (reason == NULL)
    reason = _ ("The work on this profile does not fit in the memory that is left");
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE, reason);
  return FALSE;
}
