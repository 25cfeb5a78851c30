/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 key;
  guint32 item;
} PlateauKeyed;

/* By ascending key, in linear time. Equals keep their order. */
void plateau_sort_keyed (PlateauKeyed *entries, guint32 n_entries);

/* A key that puts larger numbers first. */
static inline guint64
plateau_key_descending (double number)
{
  union
  {
    double number;
    guint64 bits;
  } value = { number == 0 ? 0 : number };

  return value.bits >> 63 ? value.bits : value.bits ^ G_MAXINT64;
}
