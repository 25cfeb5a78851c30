/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-figure-cell.h"
#include "plateau-marker-cell.h"
#include "plateau-marker-columns.h"
#include "plateau-name-cell.h"
#include "plateau-panel-style.h"
#include "plateau-sides-cell.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define DURATION_CHARS 10
#define LONGEST_HEADING_CHARS 8
#define COUNT_HEADING_CHARS 6
#define MAX_LABEL_CHARS 200

static const PlateauListing *
get_listing (gpointer slot)
{
  return *(PlateauListing **)slot;
}

static void
bind_start (GtkWidget *cell, guint32 marker, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  g_autofree char *text =
      plateau_listing_format_start (listing, (double)listing->profile->markers[marker].start);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text, listing->start_chars, 0);
}

static void
bind_duration (GtkWidget *cell, guint32 marker, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  const PlateauMarker *row = &listing->profile->markers[marker];
  g_autofree char *text = plateau_listing_format_duration (listing, marker);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text, DURATION_CHARS,
                                (double)(row->end - row->start) / MAX (listing->longest, 1));
}

static void
bind_name (GtkWidget *cell, guint32 marker, gpointer slot)
{
  plateau_name_cell_set_marker (PLATEAU_NAME_CELL (cell), get_listing (slot)->profile, marker,
                                plateau_listing_get_side_title (get_listing (slot), marker));
}

static void
bind_label (GtkWidget *cell, guint32 marker, gpointer slot)
{
  plateau_marker_cell_set_marker (PLATEAU_MARKER_CELL (cell), get_listing (slot)->profile, marker);
}

void
plateau_set_marker_columns (PlateauRowList *table, PlateauListing **slot)
{
  /* In the order of PlateauMarkerOrder. */
  static const PlateauRowListColumn columns[] = {
    { N_ ("Start"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_ASCENDING, plateau_figure_cell_new,
      bind_start },
    { N_ ("Duration"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING,
      plateau_figure_cell_new, bind_duration },
    { N_ ("Marker"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_UNSORTED, plateau_name_cell_new,
      bind_name },
    { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, plateau_marker_cell_new,
      bind_label },
  };

  plateau_row_list_set_columns (table, _ ("Markers"), columns, G_N_ELEMENTS (columns),
                                (gpointer)slot);
  plateau_row_list_sort_by (table, PLATEAU_MARKERS_BY_START);
}

static void
bind_count (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  double count = plateau_listing_get_group (listing, index)->count;
  g_autofree char *text = plateau_format_value (count, PLATEAU_UNIT_COUNT);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text,
                                MAX (listing->count_chars, COUNT_HEADING_CHARS),
                                count / MAX (listing->count, 1));
}

static void
bind_total (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  const PlateauMarkerGroup *group = plateau_listing_get_group (listing, index);
  g_autofree char *text = plateau_listing_format_total (listing, group);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text,
                                MAX (listing->total_chars, COUNT_HEADING_CHARS),
                                (double)group->total / MAX (listing->total, 1));
}

static void
bind_longest (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  const PlateauMarkerGroup *group = plateau_listing_get_group (listing, index);
  g_autofree char *text = plateau_listing_format_duration (listing, group->longest);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text,
                                MAX (listing->longest_chars, LONGEST_HEADING_CHARS),
                                (double)group->max / MAX (listing->longest, 1));
}

static void
bind_group_name (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);

  plateau_name_cell_set_marker_name (PLATEAU_NAME_CELL (cell), listing->profile,
                                     plateau_listing_get_group (listing, index)->longest);
}

static GtkWidget *
create_group_label (void)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, "second-line");
  gtk_widget_add_css_class (label, "group-label");
  return label;
}

static void
bind_group_label (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  const PlateauMarker *marker =
      &listing->profile->markers[plateau_listing_get_group (listing, index)->longest];
  const char *label = plateau_profile_string (listing->profile, marker->group);
  g_autofree char *clipped = plateau_clip_text (label, MAX_LABEL_CHARS);
  g_autofree char *line = plateau_escape_line (clipped);

  gtk_label_set_label (GTK_LABEL (cell), line);
  gtk_widget_set_visible (cell, *line != '\0');
  plateau_tooltip_set (cell, label);
}

void
plateau_set_group_columns (PlateauRowList *table, PlateauListing **slot)
{
  /* In the order of PlateauGroupOrder. */
  static const PlateauRowListColumn columns[] = {
    { N_ ("Count"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_count },
    { N_ ("Total"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_total },
    { N_ ("Longest"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_longest },
    { N_ ("Marker"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_ASCENDING, plateau_name_cell_new,
      bind_group_name },
    { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, create_group_label,
      bind_group_label },
  };

  plateau_row_list_set_columns (table, _ ("Marker Groups"), columns, G_N_ELEMENTS (columns),
                                (gpointer)slot);
  plateau_row_list_sort_by (table, PLATEAU_GROUPS_BY_TOTAL);
}

static void
bind_count_change (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  PlateauFigureScale scale = { PLATEAU_UNIT_COUNT, 0, listing->count, listing->count_chars };

  plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (cell), &scale,
                                  &listing->changes[index].count, NULL);
}

static void
bind_total_change (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauListing *listing = get_listing (slot);
  const PlateauGroupChange *change = &listing->changes[index];
  PlateauFigureScale scale = { PLATEAU_UNIT_NANOSECONDS, 0, listing->total, listing->total_chars };

  plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (cell), &scale, &change->total,
                                  &change->count);
}

static void
bind_group_sides (GtkWidget *cell, guint32 index, gpointer slot)
{
  const PlateauGroupChange *change = &get_listing (slot)->changes[index];
  g_autofree char *before = plateau_format_value (change->count.before, PLATEAU_UNIT_COUNT);
  g_autofree char *after = plateau_format_value (change->count.after, PLATEAU_UNIT_COUNT);
  g_autofree char *counts = g_strdup_printf ("%s → %s", before, after);

  plateau_sides_cell_set (cell, &(PlateauFigureScale){ .unit = PLATEAU_UNIT_NANOSECONDS },
                          &change->total, counts);
}

void
plateau_set_group_change_columns (PlateauRowList *table, PlateauListing **slot)
{
  /* In the order of PlateauGroupOrder, with a second line in the place of the longest. */
  static const PlateauRowListColumn columns[] = {
    { N_ ("Count"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_count_change },
    { N_ ("Change in Total"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING,
      plateau_figure_cell_new, bind_total_change },
    { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, plateau_sides_cell_new,
      bind_group_sides },
    { N_ ("Marker"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_ASCENDING, plateau_name_cell_new,
      bind_group_name },
    { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, create_group_label,
      bind_group_label },
  };

  plateau_row_list_set_columns (table, _ ("Marker Groups"), columns, G_N_ELEMENTS (columns),
                                (gpointer)slot);
  gtk_widget_add_css_class (GTK_WIDGET (table), "changes");
  plateau_row_list_sort_by (table, PLATEAU_GROUPS_BY_TOTAL);
}
