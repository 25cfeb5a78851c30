/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-change-text.h"
#include "plateau-index-model.h"
#include "plateau-map.h"
#include "plateau-marker-list.h"
#include "plateau-marker-listing.h"

/* Starts are told apart to this share of the profile. */
#define START_PRECISION 1e-4

static double
get_start (guint32 marker, gconstpointer profile)
{
  return (double)((const PlateauProfile *)profile)->markers[marker].start;
}

static double
get_duration (guint32 marker, gconstpointer profile)
{
  const PlateauMarker *row = &((const PlateauProfile *)profile)->markers[marker];

  return (double)(row->end - row->start);
}

const PlateauMarkerGroup *
plateau_listing_get_group (const PlateauListing *listing, guint32 group)
{
  return &g_array_index (listing->groups, PlateauMarkerGroup, group);
}

static const PlateauMarker *
get_example (const PlateauListing *listing, guint32 group)
{
  return &listing->profile->markers[plateau_listing_get_group (listing, group)->longest];
}

static double
get_count (guint32 group, gconstpointer listing)
{
  const PlateauGroupChange *changes = ((const PlateauListing *)listing)->changes;

  if (changes != NULL)
    return plateau_delta_get_size (&changes[group].count);
  return plateau_listing_get_group (listing, group)->count;
}

static double
get_total (guint32 group, gconstpointer listing)
{
  const PlateauGroupChange *changes = ((const PlateauListing *)listing)->changes;

  if (changes != NULL)
    return plateau_delta_get_size (&changes[group].total);
  return (double)plateau_listing_get_group (listing, group)->total;
}

static double
get_longest (guint32 group, gconstpointer listing)
{
  return (double)plateau_listing_get_group (listing, group)->max;
}

static double
get_is_state (guint32 group, gconstpointer listing)
{
  return (get_example (listing, group)->flags & PLATEAU_MARKER_STATE) != 0;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer listing)
{
  const PlateauProfile *profile = ((const PlateauListing *)listing)->profile;

  return g_ascii_strcasecmp (
      plateau_profile_string (profile, get_example (listing, *(const guint32 *)a)->name),
      plateau_profile_string (profile, get_example (listing, *(const guint32 *)b)->name));
}

static int
compare_names_backwards (gconstpointer first, gconstpointer second, gpointer listing)
{
  return -compare_names (first, second, listing);
}

static gboolean
are_alike (const PlateauMarker *a, const PlateauMarker *b)
{
  return a->name == b->name && a->group == b->group;
}

char *
plateau_listing_format_start (const PlateauListing *listing, double time)
{
  return plateau_format_time (time, MAX ((double)listing->profile->duration * START_PRECISION, 1));
}

char *
plateau_listing_format_duration (const PlateauListing *listing, guint32 marker)
{
  guint flags = listing->profile->markers[marker].flags;
  g_autofree char *value = NULL;

  if (flags & PLATEAU_MARKER_INSTANT)
    return g_strdup ("–");

  value = plateau_format_value (get_duration (marker, listing->profile), PLATEAU_UNIT_NANOSECONDS);
  return g_strconcat (flags & PLATEAU_MARKER_INCOMPLETE ? "≥" : "", value, NULL);
}

char *
plateau_listing_format_total (const PlateauListing *listing, const PlateauMarkerGroup *group)
{
  if (listing->profile->markers[group->longest].flags & PLATEAU_MARKER_INSTANT)
    return g_strdup ("–");
  return plateau_format_value ((double)group->total, PLATEAU_UNIT_NANOSECONDS);
}

/* Frees @text. */
static void
fit (int *chars, char *text)
{
  *chars = MAX (*chars, (int)g_utf8_strlen (text, -1));
  g_free (text);
}

static void
measure_groups (PlateauListing *listing)
{
  for (guint i = 0; i < listing->rows->len; i++)
    {
      guint32 index = g_array_index (listing->rows, guint32, i);
      const PlateauMarkerGroup *group = plateau_listing_get_group (listing, index);

      fit (&listing->count_chars, plateau_format_value (group->count, PLATEAU_UNIT_COUNT));
      fit (&listing->total_chars, plateau_listing_format_total (listing, group));
      fit (&listing->longest_chars, plateau_listing_format_duration (listing, group->longest));
      listing->count = MAX (listing->count, get_count (index, listing));
      listing->total = MAX (listing->total, get_total (index, listing));
      listing->longest = MAX (listing->longest, (double)group->max);
    }
}

static PlateauSide
get_side (const PlateauListing *listing, guint32 marker)
{
  PlateauSide side =
      plateau_profile_get_track_side (listing->profile, listing->profile->markers[marker].track);

  return (side == PLATEAU_BEFORE) != listing->swap ? PLATEAU_BEFORE : PLATEAU_AFTER;
}

const char *
plateau_listing_get_side_title (const PlateauListing *listing, guint32 marker)
{
  return plateau_profile_is_comparison (listing->profile)
             ? plateau_side_get_title (get_side (listing, marker))
             : NULL;
}

/* A group holds both sides, so AFTER is what BEFORE leaves. */
static void
compare_groups (PlateauListing *listing, const GArray *markers)
{
  g_autoptr (GArray) earlier = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) groups = NULL;
  g_auto (PlateauMap) places = PLATEAU_MAP (NULL);

  for (guint i = 0; i < markers->len; i++)
    if (get_side (listing, g_array_index (markers, guint32, i)) == PLATEAU_BEFORE)
      g_array_append_val (earlier, g_array_index (markers, guint32, i));
  groups = plateau_group_markers (listing->profile, earlier);
  for (guint32 i = 0; i < groups->len; i++)
    {
      const PlateauMarker *marker =
          &listing->profile->markers[g_array_index (groups, PlateauMarkerGroup, i).longest];

      plateau_map_set (&places, PLATEAU_PAIR (marker->name, marker->group), i);
    }

  listing->changes = g_new0 (PlateauGroupChange, (gsize)listing->groups->len + 1);
  for (guint32 i = 0; i < listing->groups->len; i++)
    {
      const PlateauMarker *marker = get_example (listing, i);
      const PlateauMarkerGroup *both = plateau_listing_get_group (listing, i);
      guint32 place = plateau_map_get (&places, PLATEAU_PAIR (marker->name, marker->group));
      PlateauMarkerGroup before = place != PLATEAU_NONE
                                      ? g_array_index (groups, PlateauMarkerGroup, place)
                                      : (PlateauMarkerGroup){ 0 };
      guint32 count = both->count - before.count;
      gint64 total = both->total - before.total;

      listing->changes[i].count = (PlateauDelta){ before.count, count, before.count != count };
      listing->changes[i].total =
          (PlateauDelta){ (double)before.total, (double)total, before.total != total };
    }
}

static void
list_groups (PlateauListing *listing, const GArray *markers, const PlateauListingRequest *request)
{
  static const PlateauSortKey keys[] = { get_count, get_total, get_longest };

  listing->groups = plateau_group_markers (listing->profile, markers);
  if (plateau_profile_is_comparison (listing->profile))
    compare_groups (listing, markers);
  for (guint32 i = 0; i < listing->groups->len; i++)
    g_array_append_val (listing->rows, i);

  if (request->column == PLATEAU_GROUPS_BY_NAME)
    g_array_sort_with_data (listing->rows,
                            request->descending ? compare_names_backwards : compare_names, listing);
  else
    plateau_sort_indexes (listing->rows, keys[request->column], listing, request->descending);
  plateau_sort_indexes (listing->rows, get_is_state, listing, FALSE);
  measure_groups (listing);
}

static void
list_markers (PlateauListing *listing, const GArray *markers, const PlateauListingRequest *request)
{
  const PlateauProfile *profile = listing->profile;
  gboolean by_start = request->column == PLATEAU_MARKERS_BY_START;

  for (guint i = 0; i < markers->len; i++)
    {
      guint32 marker = g_array_index (markers, guint32, i);

      if (request->like != PLATEAU_NONE
          && !are_alike (&profile->markers[marker], &profile->markers[request->like]))
        continue;
      g_array_append_val (listing->rows, marker);
      listing->longest = MAX (listing->longest, get_duration (marker, profile));
    }

  if (!by_start || request->descending)
    plateau_sort_indexes (listing->rows, by_start ? get_start : get_duration, profile,
                          request->descending);
  fit (&listing->start_chars, plateau_listing_format_start (listing, (double)profile->duration));
}

PlateauListing *
plateau_listing_new (const PlateauResult *result,
                     const PlateauListingRequest *request,
                     GCancellable *cancellable)
{
  g_autoptr (PlateauListing) listing = g_atomic_rc_box_new0 (PlateauListing);
  g_autoptr (GArray) markers = NULL;

  listing->rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (result == NULL)
    return g_steal_pointer (&listing);

  markers = plateau_list_markers (result, request->filter, cancellable);
  if (markers == NULL)
    return NULL;

  listing->profile = g_object_ref (result->profile);
  listing->swap = result->query->swap;
  if (request->grouped)
    list_groups (listing, markers, request);
  else
    list_markers (listing, markers, request);
  return g_steal_pointer (&listing);
}

PlateauListing *
plateau_listing_ref (PlateauListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
clear_listing (gpointer data)
{
  PlateauListing *listing = data;

  g_clear_object (&listing->profile);
  g_clear_pointer (&listing->groups, g_array_unref);
  g_array_unref (listing->rows);
  g_free (listing->changes);
}

void
plateau_listing_unref (gpointer listing)
{
  g_atomic_rc_box_release_full (listing, clear_listing);
}

guint32
plateau_listing_find_group (const PlateauListing *listing, guint32 marker)
{
  for (guint32 i = 0; marker != PLATEAU_NONE && i < listing->rows->len; i++)
    if (are_alike (get_example (listing, i), &listing->profile->markers[marker]))
      return i;
  return PLATEAU_NONE;
}

static void
add_time (PlateauTextTable *table, double time)
{
  plateau_text_table_add_figure (table, time, PLATEAU_UNIT_NANOSECONDS, time);
}

/* Stands in for the "≥" on screen, which a plain number cannot carry. */
static void
add_note (PlateauTextTable *table, const PlateauMarker *marker)
{
  plateau_text_table_add_cell (table,
                               marker->flags & PLATEAU_MARKER_INCOMPLETE ? _ ("incomplete") : "");
}

static void
add_group_row (PlateauTextTable *table, const PlateauListing *listing, guint32 index)
{
  const PlateauMarkerGroup *group = plateau_listing_get_group (listing, index);
  const PlateauMarker *marker = get_example (listing, index);

  if (listing->changes != NULL)
    {
      const PlateauGroupChange *change = &listing->changes[index];

      plateau_add_change_cells (table, &change->count, &change->count, PLATEAU_UNIT_COUNT, 0);
      plateau_add_change_cells (table, &change->total, &change->count, PLATEAU_UNIT_NANOSECONDS, 0);
    }
  else
    {
      plateau_text_table_add_figure (table, group->count, PLATEAU_UNIT_COUNT, listing->count);
      add_time (table, (double)group->total);
      add_time (table, (double)group->max);
    }
  plateau_text_table_add_cell (table, plateau_profile_string (listing->profile, marker->name));
  plateau_text_table_add_cell (table, plateau_profile_string (listing->profile, marker->group));
  add_note (table, marker);
}

static void
add_marker_row (PlateauTextTable *table, const PlateauListing *listing, guint32 index)
{
  const PlateauProfile *profile = listing->profile;
  const PlateauMarker *marker = &profile->markers[index];

  add_time (table, (double)marker->start);
  add_time (table, get_duration (index, profile));
  plateau_text_table_take_cell (table, plateau_profile_dup_track_title (profile, marker->track));
  plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->name));
  plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->label));
  add_note (table, marker);
}

PlateauTextTable *
plateau_listing_make_text_table (gpointer listing)
{
  const GArray *rows = ((const PlateauListing *)listing)->rows;
  gboolean grouped = ((const PlateauListing *)listing)->groups != NULL;
  PlateauTextTable *table = plateau_text_table_new ();

  if (((const PlateauListing *)listing)->changes != NULL)
    {
      plateau_add_change_columns (table, _ ("Count"), FALSE);
      plateau_add_change_columns (table, _ ("Total"), FALSE);
    }
  else if (grouped)
    {
      plateau_text_table_add_column (table, _ ("Count"), PLATEAU_ALIGN_RIGHT);
      plateau_text_table_add_column (table, _ ("Total"), PLATEAU_ALIGN_RIGHT);
      plateau_text_table_add_column (table, _ ("Longest"), PLATEAU_ALIGN_RIGHT);
    }
  else
    {
      plateau_text_table_add_column (table, _ ("Start"), PLATEAU_ALIGN_RIGHT);
      plateau_text_table_add_column (table, _ ("Duration"), PLATEAU_ALIGN_RIGHT);
      plateau_text_table_add_column (table, _ ("Track"), PLATEAU_ALIGN_LEFT);
    }
  plateau_text_table_add_column (table, _ ("Marker"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Label"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Note"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < rows->len; i++)
    (grouped ? add_group_row : add_marker_row) (table, listing, g_array_index (rows, guint32, i));
  return table;
}
