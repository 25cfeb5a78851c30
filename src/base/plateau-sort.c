/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-sort.h"

#include "plateau-pages.h"

#define MAX_INSERTED 48

static void
sort_by_insertion (PlateauKeyed *entries, guint32 n_entries)
{
  for (guint32 i = 1; i < n_entries; i++)
    {
      PlateauKeyed entry = entries[i];
      guint32 place = i;

      for (; place > 0 && entries[place - 1].key > entry.key; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

static void
sort_by_byte (const PlateauKeyed *from, PlateauKeyed *to, guint32 n_entries, guint shift)
{
  guint32 places[256] = { 0 };
  guint32 end = n_entries;

  for (guint32 i = 0; i < n_entries; i++)
    places[(guint8)(from[i].key >> shift)]++;
  for (gsize byte = G_N_ELEMENTS (places); byte-- > 0;)
    places[byte] = end -= places[byte];
  for (guint32 i = 0; i < n_entries; i++)
    to[places[(guint8)(from[i].key >> shift)]++] = from[i];
}

void
plateau_sort_keyed (PlateauKeyed *entries, guint32 n_entries)
{
  g_autofree PlateauKeyed *spare = NULL;
  PlateauKeyed *from = entries;
  guint64 varying = 0;

  if (n_entries <= MAX_INSERTED)
    {
      sort_by_insertion (entries, n_entries);
      return;
    }

  spare = plateau_pages_new (PlateauKeyed, n_entries);
  for (guint32 i = 1; i < n_entries; i++)
    varying |= entries[i].key ^ entries[0].key;
  for (guint shift = 0; shift < 64; shift++)
    if (varying >> shift & 1)
      {
        PlateauKeyed *to = from == entries ? spare : entries;

        sort_by_byte (from, to, n_entries, shift);
        from = to;
        shift += 7;
      }
  if (from != entries)
    memcpy (entries, from, n_entries * sizeof *entries);
}
