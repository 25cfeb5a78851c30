/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder-private.h"

/* So few names are compared whole. */
#define FEW_NAMES 6
#define ROWS_PER_CANCEL_CHECK 65536

/* Sorting these leaves the rows and their texts, which are slow to reach, alone. */
typedef struct
{
  guint64 key;
  guint32 row;
} Item;

typedef struct
{
  Item *items;
  Item *spare;
  GCancellable *cancellable;
} Sorter;

/* Names that are alike in their first @depth bytes, but for case. */
typedef struct
{
  gsize start;
  gsize end;
  gsize depth;
} Group;

static Sorter
sorter_new (guint32 n_rows, GCancellable *cancellable)
{
  Sorter sorter = { g_new0 (Item, n_rows), g_new (Item, n_rows), cancellable };

  for (guint32 i = 0; i < n_rows; i++)
    sorter.items[i].row = i;
  return sorter;
}

static void
sorter_clear (Sorter *sorter)
{
  g_free (sorter->items);
  g_free (sorter->spare);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sorter, sorter_clear)

static gboolean
is_cancelled_at (const Sorter *sorter, gsize row)
{
  return row % ROWS_PER_CANCEL_CHECK == 0 && g_cancellable_is_cancelled (sorter->cancellable);
}

static gsize
find_ascent_end (const Item *items, gsize start, gsize end)
{
  gsize i = MIN (start + 1, end);

  while (i < end && items[i - 1].key <= items[i].key)
    i++;
  return i;
}

static gsize
find_tie_end (const Item *items, gsize start, gsize end)
{
  gsize i = start + 1;

  while (i < end && items[i].key == items[start].key)
    i++;
  return i;
}

static void
merge (const Item *from, Item *to, gsize start, gsize middle, gsize end)
{
  gsize left = start;
  gsize right = middle;

  for (to += start; left < middle && right < end; to++)
    {
      gsize is_right = from[right].key < from[left].key;

      *to = from[is_right ? right : left];
      right += is_right;
      left += 1 - is_right;
    }
  memcpy (to, from + left, (middle - left) * sizeof *to);
  memcpy (to + (middle - left), from + right, (end - right) * sizeof *to);
}

/* Stable. It merges what is already in order, such as the markers of one thread. */
static void
sort_items (const Sorter *sorter, gsize start, gsize end)
{
  Item *from = sorter->items;
  Item *to = sorter->spare;

  while (find_ascent_end (from, start, end) < end
         && !g_cancellable_is_cancelled (sorter->cancellable))
    {
      for (gsize at = start; at < end;)
        {
          gsize middle = find_ascent_end (from, at, end);
          gsize stop = find_ascent_end (from, middle, end);

          merge (from, to, at, middle, stop);
          at = stop;
        }
      from = to;
      to = from == sorter->items ? sorter->spare : sorter->items;
    }

  if (from != sorter->items)
    memcpy (sorter->items + start, from + start, (end - start) * sizeof *from);
}

static guint64
time_to_key (gint64 time)
{
  return (guint64)time ^ G_GUINT64_CONSTANT (1) << 63;
}

/* By their start, and the longest first. */
static void
sort_markers (PlateauProfile *profile, GCancellable *cancellable)
{
  const guint32 n_markers = profile->n_markers;
  g_auto (Sorter) sorter = sorter_new (n_markers, cancellable);
  Item *items = sorter.items;
  g_autofree PlateauMarker *sorted = NULL;

  for (guint32 i = 0; i < n_markers; i++)
    items[i].key = time_to_key (profile->markers[i].start);
  sort_items (&sorter, 0, n_markers);

  for (gsize start = 0, end; start < n_markers; start = end)
    {
      end = find_tie_end (items, start, n_markers);
      if (end - start == 1)
        continue;
      if (g_cancellable_is_cancelled (cancellable))
        return;

      for (gsize i = start; i < end; i++)
        items[i].key = ~time_to_key (profile->markers[items[i].row].end);
      sort_items (&sorter, start, end);
    }

  g_clear_pointer (&sorter.spare, g_free);
  sorted = g_new (PlateauMarker, n_markers);
  for (guint32 i = 0; i < n_markers; i++)
    {
      if (is_cancelled_at (&sorter, i))
        return;
      sorted[i] = profile->markers[items[i].row];
    }
  g_free (profile->markers);
  profile->markers = g_steal_pointer (&sorted);
}

static int
compare_functions (gconstpointer first, gconstpointer second, gpointer data)
{
  const PlateauProfile *profile = data;
  const PlateauFunction *a = &profile->functions[((const Item *)first)->row];
  const PlateauFunction *b = &profile->functions[((const Item *)second)->row];
  const char *name_a = plateau_profile_string (profile, a->label == b->label ? a->file : a->label);
  const char *name_b = plateau_profile_string (profile, a->label == b->label ? b->file : b->label);
  int order = g_ascii_strcasecmp (name_a, name_b);

  return order != 0 ? order : strcmp (name_a, name_b);
}

/* Its first eight bytes in lower case. The lowest is 0 if the text ends within them. */
static guint64
text_to_key (const char *text)
{
  guint64 key = 0;

  for (gsize i = 0; i < sizeof key; i++)
    {
      guchar c = *text;

      key = key << 8 | (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
      text += c != '\0';
    }
  return key;
}

/* Sorts @group by its next eight bytes, and adds to @pending what those leave open. */
static void
sort_group (const Sorter *sorter,
            PlateauProfile *profile,
            const char *const *names,
            Group group,
            GArray *pending)
{
  Item *items = sorter->items;

  for (gsize i = group.start; i < group.end; i++)
    items[i].key = text_to_key (names[items[i].row] + group.depth);
  sort_items (sorter, group.start, group.end);

  for (gsize start = group.start, end;
       start < group.end && !g_cancellable_is_cancelled (sorter->cancellable); start = end)
    {
      end = find_tie_end (items, start, group.end);
      if (end - start > FEW_NAMES && (guint8)items[start].key != 0)
        g_array_append_vals (pending, &(Group){ start, end, group.depth + sizeof items->key }, 1);
      else if (end - start > 1)
        g_qsort_with_data (items + start, (int)(end - start), sizeof *items, compare_functions,
                           profile);
    }
}

static void
rank_names (PlateauProfile *profile, GCancellable *cancellable)
{
  g_auto (Sorter) sorter = sorter_new (profile->n_functions, cancellable);
  g_autofree const char **names = g_new0 (const char *, profile->n_functions);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Group));

  for (guint32 i = 0; i < profile->n_functions; i++)
    names[i] = plateau_profile_string (profile, profile->functions[i].label);

  g_array_append_vals (pending, &(Group){ 0, profile->n_functions, 0 }, 1);
  while (pending->len > 0 && !g_cancellable_is_cancelled (cancellable))
    {
      Group group = g_array_index (pending, Group, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      sort_group (&sorter, profile, names, group, pending);
    }

  profile->name_rank = g_new (guint32, profile->n_functions);
  for (guint32 i = 0; i < profile->n_functions; i++)
    profile->name_rank[sorter.items[i].row] = i;
}

/* Takes the tracks of the run that starts at @first, which are adjacent. Returns their end. */
static guint32
compare_tracks_of_run (PlateauProfile *profile, guint32 first)
{
  g_auto (PlateauMap) names = PLATEAU_MAP (NULL);
  PlateauTrack *tracks = profile->tracks;
  gboolean several_processes = FALSE;
  guint32 end;

  for (end = first; end < profile->n_tracks && tracks[end].run == tracks[first].run; end++)
    {
      guint32 earliest =
          plateau_map_intern (&names, PLATEAU_PAIR (tracks[end].name, tracks[end].process), end);

      tracks[end].has_namesake = earliest != end;
      tracks[earliest].has_namesake |= earliest != end;
      several_processes |= tracks[end].process != tracks[first].process;
    }
  for (guint32 i = first; i < end; i++)
    tracks[i].among_processes = several_processes;
  return end;
}

void
plateau_profile_sort (PlateauProfile *profile, GCancellable *cancellable)
{
  for (guint32 track = 0; track < profile->n_tracks;)
    track = compare_tracks_of_run (profile, track);
  sort_markers (profile, cancellable);
  rank_names (profile, cancellable);
}
