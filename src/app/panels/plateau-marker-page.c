/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-figure-cell.h"
#include "plateau-marker-cell.h"
#include "plateau-marker-list.h"
#include "plateau-marker-page.h"
#include "plateau-name-cell.h"
#include "plateau-runner.h"
#include "plateau-table.h"

/* Starts are told apart to this share of the profile. */
#define START_PRECISION 1e-4
#define DURATION_CHARS 11

enum
{
  COLUMN_START,
  COLUMN_DURATION,
  COLUMN_NAME,
  COLUMN_LABEL,
  N_COLUMNS
};

typedef struct
{
  PlateauResult *result; /* NULL for an empty list */
  char *filter;
  guint column;
  gboolean descending;

  GArray *markers;
  double longest;
} Job;

struct _PlateauMarkerPage
{
  GtkWidget parent_instance;

  GtkWidget *bar;
  GtkEditable *entry;
  GtkLabel *count_label;
  PlateauTable *table;
  AdwStatusPage *status_page;

  PlateauResults *results;
  const PlateauProfile *profile;
  PlateauRunner *runner;
  gboolean stale; /* the inputs changed while the page was hidden */
  double longest;
  int start_chars;
};

G_DEFINE_FINAL_TYPE (PlateauMarkerPage, plateau_marker_page, GTK_TYPE_WIDGET)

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

static char *
format_start (const PlateauProfile *profile, double time)
{
  return plateau_format_time (time, MAX ((double)profile->duration * START_PRECISION, 1));
}

static char *
format_duration (const PlateauProfile *profile, guint32 marker)
{
  guint flags = profile->markers[marker].flags;
  g_autofree char *value = NULL;

  if (flags & PLATEAU_MARKER_INSTANT)
    return g_strdup ("–");

  value = plateau_format_value (get_duration (marker, profile), PLATEAU_UNIT_NANOSECONDS);
  return g_strconcat (flags & PLATEAU_MARKER_INCOMPLETE ? "≥" : "", value, NULL);
}

static void
bind_start (GtkWidget *cell, guint32 marker, gpointer owner)
{
  PlateauMarkerPage *self = owner;
  g_autofree char *text = format_start (self->profile, get_start (marker, self->profile));

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text, self->start_chars, 0);
}

static void
bind_duration (GtkWidget *cell, guint32 marker, gpointer owner)
{
  PlateauMarkerPage *self = owner;
  g_autofree char *text = format_duration (self->profile, marker);

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), text, DURATION_CHARS,
                                get_duration (marker, self->profile) / MAX (self->longest, 1));
}

static void
bind_name (GtkWidget *cell, guint32 marker, gpointer owner)
{
  plateau_name_cell_set_marker (PLATEAU_NAME_CELL (cell), PLATEAU_MARKER_PAGE (owner)->profile,
                                marker);
}

static void
bind_label (GtkWidget *cell, guint32 marker, gpointer owner)
{
  plateau_marker_cell_set_marker (PLATEAU_MARKER_CELL (cell), PLATEAU_MARKER_PAGE (owner)->profile,
                                  marker);
}

static const PlateauTableColumn columns[N_COLUMNS] = {
  { N_ ("Start"), PLATEAU_TABLE_FIGURE, PLATEAU_TABLE_ASCENDING, plateau_figure_cell_new,
    bind_start },
  { N_ ("Duration"), PLATEAU_TABLE_FIGURE, PLATEAU_TABLE_DESCENDING, plateau_figure_cell_new,
    bind_duration },
  { N_ ("Marker"), PLATEAU_TABLE_TEXT, PLATEAU_TABLE_UNSORTED, plateau_name_cell_new, bind_name },
  { NULL, PLATEAU_TABLE_BELOW, PLATEAU_TABLE_UNSORTED, plateau_marker_cell_new, bind_label },
};

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, plateau_result_unref);
  g_clear_pointer (&job->markers, g_array_unref);
  g_free (job->filter);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauMarkerPage *self = owner;
  PlateauResult *result = plateau_results_get_result (self->results);
  Job *job = g_new0 (Job, 1);

  job->result = result != NULL ? plateau_result_ref (result) : NULL;
  job->filter = g_strdup (gtk_editable_get_text (self->entry));
  job->column = plateau_table_get_sort (self->table, &job->descending);
  return job;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const PlateauProfile *profile;

  if (job->result == NULL)
    {
      job->markers = g_array_new (FALSE, FALSE, sizeof (guint32));
      return;
    }

  profile = job->result->profile;
  job->markers = plateau_list_markers (job->result, job->filter, cancellable);
  if (job->markers == NULL)
    return;

  if (job->column != COLUMN_START || job->descending)
    plateau_sort_indexes (job->markers, job->column == COLUMN_START ? get_start : get_duration,
                          profile, job->descending);
  for (guint i = 0; i < job->markers->len; i++)
    job->longest =
        MAX (job->longest, get_duration (g_array_index (job->markers, guint32, i), profile));
}

static void
show_status (PlateauMarkerPage *self, gboolean filtered)
{
  const char *icon = "view-list-symbolic";
  const char *title = _ ("No Markers");
  const char *description = _ ("The selected tracks have none, but other tracks do");

  if (self->profile->n_markers == 0)
    description =
        _ ("Markers are timed events, such as queries and GC pauses. This file has none.");
  else if (filtered)
    {
      icon = "edit-find-symbolic";
      title = _ ("No Matching Markers");
      description = _ ("No marker on the selected tracks has this in its name or label");
    }
  g_object_set (self->status_page, "icon-name", icon, "title", title, "description", description,
                NULL);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauMarkerPage *self = owner;
  Job *job = data;
  guint count = job->markers->len;
  gboolean empty = count == 0 && job->result != NULL;
  g_autofree char *number = plateau_format_value (count, PLATEAU_UNIT_COUNT);
  g_autofree char *text =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s marker", "%s markers", count), number);

  self->longest = job->longest;
  plateau_table_set_rows (self->table, job->markers);
  gtk_label_set_label (self->count_label, job->result != NULL ? text : "");
  show_status (self, *job->filter != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->table), !empty);
  gtk_widget_set_visible (GTK_WIDGET (self->status_page), empty);
}

static void
refresh (PlateauMarkerPage *self)
{
  self->stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (!self->stale)
    plateau_runner_request (self->runner);
}

static void
on_results_changed (PlateauMarkerPage *self, guint what)
{
  if (what & PLATEAU_ANSWER_RESULT)
    refresh (self);
}

static void
on_state_changed (PlateauMarkerPage *self, guint what, PlateauViewState *state)
{
  if (what & PLATEAU_CHANGE_SELECTION)
    plateau_table_set_selected (self->table, plateau_view_state_get_selection (state)->marker);
}

static void
on_chosen (PlateauMarkerPage *self, guint marker)
{
  plateau_view_state_select_marker (plateau_results_get_state (self->results), marker);
}

static void
on_activated (PlateauMarkerPage *self, guint marker)
{
  on_chosen (self, marker);
  plateau_view_state_reveal (plateau_results_get_state (self->results));
}

static void
on_stop (PlateauMarkerPage *self)
{
  gtk_editable_set_text (self->entry, "");
}

static void
plateau_marker_page_map (GtkWidget *widget)
{
  PlateauMarkerPage *self = PLATEAU_MARKER_PAGE (widget);

  GTK_WIDGET_CLASS (plateau_marker_page_parent_class)->map (widget);
  if (self->stale)
    refresh (self);
}

static void
plateau_marker_page_dispose (GObject *object)
{
  PlateauMarkerPage *self = PLATEAU_MARKER_PAGE (object);

  g_clear_pointer (&self->runner, plateau_runner_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), PLATEAU_TYPE_MARKER_PAGE);
  g_clear_object (&self->results);

  G_OBJECT_CLASS (plateau_marker_page_parent_class)->dispose (object);
}

static void
plateau_marker_page_class_init (PlateauMarkerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_marker_page_dispose;
  widget_class->map = plateau_marker_page_map;
  g_type_ensure (PLATEAU_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-marker-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, entry);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, count_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, table);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, status_page);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_grab_focus);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
plateau_marker_page_init (PlateauMarkerPage *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, job_free };

  self->runner = plateau_runner_new (&job_type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_marker_page_new (PlateauResults *results)
{
  PlateauMarkerPage *self = g_object_new (PLATEAU_TYPE_MARKER_PAGE, NULL);
  PlateauViewState *state = plateau_results_get_state (results);
  const PlateauProfile *profile = plateau_results_get_profile (results);
  g_autofree char *latest = format_start (profile, (double)profile->duration);

  self->results = g_object_ref (results);
  self->profile = profile;
  self->start_chars = (int)g_utf8_strlen (latest, -1);
  gtk_widget_set_visible (self->bar, profile->n_markers > 0);
  plateau_table_set_columns (self->table, _ ("Markers"), columns, N_COLUMNS, self);
  plateau_table_sort_by (self->table, COLUMN_START);

  g_signal_connect_object (results, "changed", G_CALLBACK (on_results_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  on_state_changed (self, PLATEAU_CHANGE_SELECTION, state);
  return GTK_WIDGET (self);
}
