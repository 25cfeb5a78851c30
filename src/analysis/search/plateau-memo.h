/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What views work out from a search and would else work out again in each frame. Any thread may
 * use it. A slot holds one value, which is replaced when another key is asked for. */
typedef struct _PlateauMemo PlateauMemo;

typedef enum
{
  PLATEAU_MEMO_CALLEES,
  PLATEAU_MEMO_CALLERS,
  PLATEAU_MEMO_MARKERS,
  /* A screen shows the first band of depths, and two more that follow each other. */
  PLATEAU_MEMO_FIRST_BAND,
  PLATEAU_MEMO_EVEN_BAND,
  PLATEAU_MEMO_ODD_BAND,
  PLATEAU_N_MEMO_SLOTS,
} PlateauMemoSlot;

PlateauMemo *plateau_memo_new (void);
void plateau_memo_free (PlateauMemo *memo);
/* A new reference, or NULL. */
GBytes *plateau_memo_look_up (PlateauMemo *memo, PlateauMemoSlot slot, guint32 key);
/* Takes over @data, and returns a new reference to it. */
GBytes *
plateau_memo_keep (PlateauMemo *memo, PlateauMemoSlot slot, guint32 key, gpointer data, gsize size);
