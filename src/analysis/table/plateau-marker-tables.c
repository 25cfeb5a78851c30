/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-marker-groups.h"
#include "plateau-tables.h"

static PlateauCell
get_marker (const PlateauTable *table, guint32 marker)
{
  return (PlateauCell){ .index = marker };
}

static PlateauCell
get_marker_and_track (const PlateauTable *table, guint32 marker)
{
  guint32 track = table->profile->markers[marker].track;
  g_autofree char *title = plateau_profile_dup_track_title (table->profile, track);
  PlateauSide side;

  if (table->result->comparison == NULL)
    return (PlateauCell){ .index = marker, .text = g_steal_pointer (&title) };
  side = plateau_query_map_side (table->result->query,
                                 plateau_profile_get_track_side (table->profile, track));
  return (PlateauCell){ .index = marker,
                        .text = g_strconcat (plateau_side_get_title (side), " · ", title, NULL) };
}

static PlateauCell
get_start (const PlateauTable *table, guint32 marker)
{
  return plateau_cell_of_integer (table->profile->markers[marker].start, PLATEAU_UNIT_NANOSECONDS);
}

static PlateauCell
get_duration (const PlateauTable *table, guint32 index)
{
  const PlateauMarker *marker = &table->profile->markers[index];
  PlateauCell cell =
      plateau_cell_of_integer (marker->end - marker->start, PLATEAU_UNIT_NANOSECONDS);

  cell.marker_flags = marker->flags;
  return cell;
}

static PlateauCell
get_track (const PlateauTable *table, guint32 marker)
{
  return (PlateauCell){ .integer = table->profile->markers[marker].track };
}

static PlateauCell
get_track_title (const PlateauTable *table, guint32 marker)
{
  guint32 track = table->profile->markers[marker].track;

  return (PlateauCell){ .text = plateau_profile_dup_track_title (table->profile, track) };
}

/* A copy has this in place of the "≥", which a plain number cannot carry. */
static PlateauCell
get_incomplete (const PlateauTable *table, guint32 marker)
{
  if (table->profile->markers[marker].flags & PLATEAU_MARKER_INCOMPLETE)
    return (PlateauCell){ .integer = TRUE, .text = g_strdup (_ ("incomplete")) };
  return (PlateauCell){ .empty = TRUE };
}

/* What decides the one unit of the durations of @markers. */
static double
find_scale (const PlateauProfile *profile, const GArray *markers)
{
  double longest = 0;

  for (guint i = 0; i < markers->len && longest < PLATEAU_MARKER_SCALE; i++)
    {
      const PlateauMarker *marker = &profile->markers[g_array_index (markers, guint32, i)];

      longest = fmax (longest, (double)(marker->end - marker->start));
    }
  return fmin (longest, PLATEAU_MARKER_SCALE);
}

PlateauTable *
plateau_marker_table_new (PlateauResult *result, GArray *markers)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_MARKER, get_marker, PLATEAU_SHOW_JSON, "name" },
    { NULL, PLATEAU_CELL_LABEL, get_marker, PLATEAU_SHOW_JSON, "label" },
    { NULL, PLATEAU_CELL_NUMBER, get_track, PLATEAU_SHOW_JSON, "track" },
    { N_ ("Start"), PLATEAU_CELL_TIME, get_start, PLATEAU_SHOW_ALL, "start", PLATEAU_ASCENDING },
    { N_ ("Duration"), PLATEAU_CELL_DURATION, get_duration, PLATEAU_SHOW_ALL, "duration",
      PLATEAU_DESCENDING },
    { N_ ("Track"), PLATEAU_CELL_NUMBER, get_track, PLATEAU_SHOW_TERMINAL },
    { N_ ("Name"), PLATEAU_CELL_MARKER, get_marker, PLATEAU_SHOW_TERMINAL },
    { N_ ("Track"), PLATEAU_CELL_TEXT, get_track_title, PLATEAU_SHOW_COPY },
    { N_ ("Marker"), PLATEAU_CELL_MARKER, get_marker_and_track,
      PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_COPY },
    { N_ ("Label"), PLATEAU_CELL_LABEL, get_marker, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_BELOW },
    { N_ ("Note"), PLATEAU_CELL_TEXT, get_incomplete, PLATEAU_SHOW_COPY },
    { NULL, PLATEAU_CELL_BOOLEAN, get_incomplete, PLATEAU_SHOW_JSON, "incomplete" },
    { NULL, PLATEAU_CELL_FIELDS, get_marker, PLATEAU_SHOW_JSON, "data" },
    { NULL },
  };
  PlateauTable *table = plateau_table_new (columns, result, NULL, markers);

  table->largest = find_scale (result->profile, markers);
  table->unit = PLATEAU_UNIT_NANOSECONDS;
  return table;
}

/* The fields that the label does not repeat. */
static PlateauCell
get_fields (const PlateauTable *table, guint32 index)
{
  const PlateauProfile *profile = table->profile;
  const PlateauMarker *marker = &profile->markers[index];
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < marker->n_fields; i++)
    {
      const PlateauField *field = &profile->fields[marker->first_field + i];
      g_autofree char *value = plateau_field_format (field, profile->strings);

      if (marker->label == 0 || field->text != marker->label)
        g_string_append_printf (text, "%s%s=%s", text->len > 0 ? " · " : "",
                                plateau_profile_string (profile, field->key), value);
    }
  return (PlateauCell){ .text = g_string_free (text, FALSE) };
}

PlateauTable *
plateau_marker_field_table_new (PlateauResult *result, GArray *markers)
{
  static const PlateauTableColumn columns[] = {
    { N_ ("Start"), PLATEAU_CELL_TIME, get_start, PLATEAU_SHOW_TERMINAL },
    { N_ ("Duration"), PLATEAU_CELL_DURATION, get_duration, PLATEAU_SHOW_TERMINAL },
    { N_ ("Track"), PLATEAU_CELL_NUMBER, get_track, PLATEAU_SHOW_TERMINAL },
    { N_ ("Name"), PLATEAU_CELL_MARKER, get_marker, PLATEAU_SHOW_TERMINAL },
    { N_ ("Label"), PLATEAU_CELL_LABEL, get_marker, PLATEAU_SHOW_TERMINAL },
    { N_ ("Fields"), PLATEAU_CELL_TEXT, get_fields, PLATEAU_SHOW_TERMINAL },
    { NULL },
  };
  PlateauTable *table = plateau_marker_table_new (result, markers);

  table->columns = columns;
  return table;
}

static const PlateauMarkerGroup *
get_group (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, PlateauMarkerGroup, item);
}

guint32
plateau_marker_group_table_get_marker (const PlateauTable *table, guint32 item)
{
  return get_group (table, item)->longest;
}

gboolean
plateau_markers_are_alike (const PlateauProfile *profile, guint32 a, guint32 b)
{
  return profile->markers[a].name == profile->markers[b].name
         && profile->markers[a].group == profile->markers[b].group;
}

static PlateauCell
get_group_name (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .index = get_group (table, item)->longest };
}

static PlateauCell
get_group_label (const PlateauTable *table, guint32 item)
{
  guint32 marker = get_group (table, item)->longest;

  return plateau_cell_of_string (table, table->profile->markers[marker].group);
}

static PlateauCell
get_group_note (const PlateauTable *table, guint32 item)
{
  return get_incomplete (table, get_group (table, item)->longest);
}

static PlateauCell
get_count (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_integer (get_group (table, item)->count, PLATEAU_UNIT_COUNT);
}

static PlateauCell
get_longest (const PlateauTable *table, guint32 item)
{
  return get_duration (table, get_group (table, item)->longest);
}

static PlateauCell
get_total (const PlateauTable *table, guint32 item)
{
  PlateauCell cell =
      plateau_cell_of_integer (get_group (table, item)->total, PLATEAU_UNIT_NANOSECONDS);

  cell.marker_flags = get_longest (table, item).marker_flags & PLATEAU_MARKER_INSTANT;
  return cell;
}

static gboolean
is_state (const PlateauTable *table, guint32 item)
{
  return (get_longest (table, item).marker_flags & PLATEAU_MARKER_STATE) != 0;
}

static PlateauCell
get_count_change (const PlateauTable *table, guint32 item)
{
  PlateauDelta count = plateau_marker_figure_compare (
      table->result, get_group (table, item)->count_before, get_group (table, item)->count);

  return (PlateauCell){ .unit = PLATEAU_UNIT_COUNT, .delta = count, .total = count };
}

static PlateauCell
get_total_change (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = get_count_change (table, item);

  cell.unit = PLATEAU_UNIT_NANOSECONDS;
  cell.delta = plateau_marker_figure_compare (table->result, get_group (table, item)->total_before,
                                              get_group (table, item)->total);
  return cell;
}

static PlateauCell
get_group_sides (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = get_total_change (table, item);
  g_autofree char *before = plateau_format_value (cell.total.before, PLATEAU_UNIT_COUNT);
  g_autofree char *after = plateau_format_value (cell.total.after, PLATEAU_UNIT_COUNT);

  cell.text = g_strdup_printf ("%s → %s", before, after);
  return cell;
}

PlateauTable *
plateau_marker_group_table_new (PlateauResult *result, const GArray *markers)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_MARKER, get_group_name, PLATEAU_SHOW_JSON, "name" },
    { NULL, PLATEAU_CELL_TEXT, get_group_label, PLATEAU_SHOW_JSON, "label" },
    { N_ ("Count"), PLATEAU_CELL_FIGURE, get_count, PLATEAU_SHOW_ALL, "count", PLATEAU_DESCENDING },
    { N_ ("Total"), PLATEAU_CELL_DURATION, get_total, PLATEAU_SHOW_WINDOW, "total",
      PLATEAU_DESCENDING },
    { N_ ("Longest"), PLATEAU_CELL_DURATION, get_longest, PLATEAU_SHOW_WINDOW, "max",
      PLATEAU_DESCENDING },
    { N_ ("Total"), PLATEAU_CELL_FIGURE, get_total, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_JSON,
      "total" },
    { N_ ("Longest"), PLATEAU_CELL_FIGURE, get_longest, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_JSON,
      "max" },
    { N_ ("Name"), PLATEAU_CELL_MARKER, get_group_name, PLATEAU_SHOW_TERMINAL },
    { N_ ("Marker"), PLATEAU_CELL_MARKER, get_group_name, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_COPY,
      "name", PLATEAU_ASCENDING },
    { N_ ("Label"), PLATEAU_CELL_TEXT, get_group_label, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_BELOW },
    { N_ ("Note"), PLATEAU_CELL_TEXT, get_group_note, PLATEAU_SHOW_COPY },
    { NULL },
  };
  static const PlateauTableColumn change_columns[] = {
    { N_ ("Count"), PLATEAU_CELL_CHANGE, get_count_change,
      PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_BARE | PLATEAU_SHOW_COPY, "count", PLATEAU_DESCENDING },
    { N_ ("Change in Total"), PLATEAU_CELL_CHANGE, get_total_change, PLATEAU_SHOW_WINDOW, "total",
      PLATEAU_DESCENDING },
    { N_ ("Total"), PLATEAU_CELL_CHANGE, get_total_change, PLATEAU_SHOW_COPY },
    { NULL, PLATEAU_CELL_SIDES, get_group_sides, PLATEAU_SHOW_BELOW },
    { N_ ("Marker"), PLATEAU_CELL_MARKER, get_group_name, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_COPY,
      "name", PLATEAU_ASCENDING },
    { N_ ("Label"), PLATEAU_CELL_TEXT, get_group_label, PLATEAU_SHOW_COPY | PLATEAU_SHOW_BELOW },
    { N_ ("Note"), PLATEAU_CELL_TEXT, get_group_note, PLATEAU_SHOW_COPY },
    { NULL },
  };
  PlateauTable *table =
      plateau_table_new (result->comparison != NULL ? change_columns : columns, result,
                         plateau_group_markers (result->profile, markers), NULL);

  table->largest = find_scale (result->profile, markers);
  table->unit = PLATEAU_UNIT_NANOSECONDS;
  table->is_last = is_state;
  table->normalized = FALSE;
  return table;
}
