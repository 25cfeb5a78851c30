/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-memo.h"

struct _PlateauMemo
{
  GMutex mutex;
  guint32 keys[PLATEAU_N_MEMO_SLOTS];
  GBytes *values[PLATEAU_N_MEMO_SLOTS];
};

PlateauMemo *
plateau_memo_new (void)
{
  PlateauMemo *memo = g_new0 (PlateauMemo, 1);

  g_mutex_init (&memo->mutex);
  return memo;
}

void
plateau_memo_free (PlateauMemo *memo)
{
  for (int slot = 0; slot < PLATEAU_N_MEMO_SLOTS; slot++)
    g_bytes_unref (memo->values[slot]);
  g_mutex_clear (&memo->mutex);
  g_free (memo);
}

GBytes *
plateau_memo_look_up (PlateauMemo *memo, PlateauMemoSlot slot, guint32 key)
{
  GBytes *value = NULL;

  g_mutex_lock (&memo->mutex);
  if (memo->values[slot] != NULL && memo->keys[slot] == key)
    value = g_bytes_ref (memo->values[slot]);
  g_mutex_unlock (&memo->mutex);
  return value;
}

GBytes *
plateau_memo_keep (PlateauMemo *memo, PlateauMemoSlot slot, guint32 key, gpointer data, gsize size)
{
  GBytes *value = g_bytes_new_take (data, size);

  g_mutex_lock (&memo->mutex);
  g_bytes_unref (memo->values[slot]);
  memo->keys[slot] = key;
  memo->values[slot] = g_bytes_ref (value);
  g_mutex_unlock (&memo->mutex);
  return value;
}
