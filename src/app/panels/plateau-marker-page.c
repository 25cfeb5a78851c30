/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-copy-table.h"
#include "plateau-list-menu.h"
#include "plateau-marker-columns.h"
#include "plateau-marker-page.h"
#include "plateau-runner.h"

typedef struct
{
  PlateauResult *result; /* NULL for an empty list */
  char *filter;
  PlateauListingRequest request;

  PlateauListing *listing;
} Job;

struct _PlateauMarkerPage
{
  GtkWidget parent_instance;

  GtkWidget *bar;
  GtkEditable *entry;
  GtkToggleButton *group_button;
  GtkWidget *group_bar;
  GtkWidget *back_button;
  GtkLabel *count_label;
  GtkWidget *members_button;
  PlateauRowList *group_table;
  PlateauRowList *marker_table;
  AdwStatusPage *status_page;

  PlateauAnalysis *analysis;
  const PlateauProfile *profile;
  PlateauRunner *runner;
  gboolean stale;       /* the inputs changed while the page was hidden */
  guint32 like;         /* the marker whose group's members are wanted, or PLATEAU_NONE */
  gboolean wants_focus; /* the button that had it goes away with the next listing */

  /* What each table's rows were made from, and the one of the two that is shown. */
  PlateauListing *groups;
  PlateauListing *markers;
  PlateauListing *shown;
};

G_DEFINE_FINAL_TYPE (PlateauMarkerPage, plateau_marker_page, GTK_TYPE_WIDGET)

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, plateau_result_unref);
  g_clear_pointer (&job->listing, plateau_listing_unref);
  g_free (job->filter);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauMarkerPage *self = owner;
  PlateauResult *result = plateau_analysis_get_result (self->analysis);
  gboolean grouped =
      gtk_toggle_button_get_active (self->group_button) && self->like == PLATEAU_NONE;
  Job *job = g_new0 (Job, 1);

  job->result = result != NULL ? plateau_result_ref (result) : NULL;
  job->filter = g_strdup (gtk_editable_get_text (self->entry));
  job->request.filter = job->filter;
  job->request.grouped = grouped;
  job->request.like = self->like;
  job->request.column = plateau_row_list_get_sort (grouped ? self->group_table : self->marker_table,
                                                   &job->request.descending);
  return job;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->listing = plateau_listing_new (job->result, &job->request, cancellable);
}

static void
show_status (PlateauMarkerPage *self, gboolean filtered)
{
  const char *icon = "view-list-symbolic";
  const char *title = _ ("No Markers");
  const char *description = _ ("There are none on the selected tracks in this range of time");

  if (self->profile->n_markers == 0)
    description =
        _ ("Markers are timed events, such as queries and GC pauses. This file has none.");
  else if (filtered)
    {
      icon = "edit-find-symbolic";
      title = _ ("No Matching Markers");
      description = _ ("No marker in view has this in its name or label");
    }
  g_object_set (self->status_page, "icon-name", icon, "title", title, "description", description,
                NULL);
}

static char *
describe_counts (const PlateauListing *listing)
{
  gboolean grouped = listing->groups != NULL;
  guint count = listing->rows->len;
  g_autofree char *number = plateau_format_value (count, PLATEAU_UNIT_COUNT);

  if (listing->profile == NULL)
    return g_strdup ("");
  if (listing->changes != NULL)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s group, as recorded", "%s groups, as recorded", count),
        number);
  if (grouped)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s group", "%s groups", count), number);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s marker", "%s markers", count), number);
}

static guint32
get_selected_marker (PlateauMarkerPage *self)
{
  return plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis))->marker;
}

static void
show_selection (PlateauMarkerPage *self)
{
  guint32 marker = get_selected_marker (self);
  guint32 group =
      self->groups != NULL ? plateau_listing_find_group (self->groups, marker) : PLATEAU_NONE;

  plateau_row_list_set_selected (self->marker_table, marker);
  plateau_row_list_set_selected (self->group_table, group);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "markers.members", group != PLATEAU_NONE);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauMarkerPage *self = owner;
  Job *job = data;
  gboolean grouped = job->request.grouped;
  PlateauListing **slot = grouped ? &self->groups : &self->markers;
  PlateauRowList *table = grouped ? self->group_table : self->marker_table;
  gboolean empty = job->listing->rows->len == 0 && job->result != NULL;
  g_autofree char *counts = describe_counts (job->listing);
  g_autoptr (PlateauListing) previous = *slot;

  /* Deselecting binds the row anew, so it comes while the row's data is still there. */
  plateau_row_list_set_selected (table, PLATEAU_NONE);
  self->shown = *slot = g_steal_pointer (&job->listing);
  show_selection (self);
  plateau_row_list_set_rows (table, self->shown->rows);
  gtk_label_set_label (self->count_label, counts);
  show_status (self, *job->filter != '\0');

  gtk_widget_set_visible (self->back_button, job->request.like != PLATEAU_NONE);
  gtk_widget_set_visible (self->members_button, grouped);
  gtk_widget_set_visible (GTK_WIDGET (self->group_table), grouped && !empty);
  gtk_widget_set_visible (GTK_WIDGET (self->marker_table), !grouped && !empty);
  gtk_widget_set_visible (GTK_WIDGET (self->status_page), empty);
  if (self->wants_focus)
    gtk_widget_grab_focus (grouped ? self->members_button : self->back_button);
  self->wants_focus = FALSE;
}

static void
refresh (PlateauMarkerPage *self)
{
  self->stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (!self->stale)
    plateau_runner_request (self->runner);
}

static void
on_analysis_changed (PlateauMarkerPage *self, guint what)
{
  if (what & PLATEAU_ANSWER_RESULT)
    refresh (self);
}

static void
on_state_changed (PlateauMarkerPage *self, guint what)
{
  if (what & PLATEAU_CHANGE_SELECTION)
    show_selection (self);
}

static void
on_chosen (PlateauMarkerPage *self, guint marker)
{
  plateau_view_state_select_marker (plateau_analysis_get_state (self->analysis), marker);
}

static void
on_activated (PlateauMarkerPage *self, guint marker)
{
  on_chosen (self, marker);
  plateau_view_state_reveal (plateau_analysis_get_state (self->analysis));
}

static void
on_group_chosen (PlateauMarkerPage *self, guint group)
{
  on_chosen (self, plateau_listing_get_group (self->groups, group)->longest);
}

static void
on_group_activated (PlateauMarkerPage *self, guint group)
{
  on_activated (self, plateau_listing_get_group (self->groups, group)->longest);
}

static void
on_grouping_toggled (PlateauMarkerPage *self)
{
  self->like = PLATEAU_NONE;
  refresh (self);
}

static void
on_travel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauMarkerPage *self = PLATEAU_MARKER_PAGE (widget);

  self->like = g_str_equal (name, "markers.members") ? get_selected_marker (self) : PLATEAU_NONE;
  self->wants_focus = TRUE;
  refresh (self);
}

static void
on_copy_action (GtkWidget *widget, const char *name, GVariant *style)
{
  PlateauListing *listing = PLATEAU_MARKER_PAGE (widget)->shown;

  if (listing != NULL)
    plateau_copy_table (widget, g_variant_get_string (style, NULL), plateau_listing_make_text_table,
                        plateau_listing_ref (listing), plateau_listing_unref);
}

static void
on_entry_activated (PlateauMarkerPage *self)
{
  gtk_widget_grab_focus (
      GTK_WIDGET (self->shown == self->groups ? self->group_table : self->marker_table));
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
  g_clear_pointer (&self->groups, plateau_listing_unref);
  g_clear_pointer (&self->markers, plateau_listing_unref);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (plateau_marker_page_parent_class)->dispose (object);
}

static void
plateau_marker_page_class_init (PlateauMarkerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_marker_page_dispose;
  widget_class->map = plateau_marker_page_map;
  gtk_widget_class_install_action (widget_class, "markers.members", NULL, on_travel_action);
  gtk_widget_class_install_action (widget_class, "markers.groups", NULL, on_travel_action);
  gtk_widget_class_install_action (widget_class, "table.copy", "s", on_copy_action);
  g_type_ensure (PLATEAU_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-marker-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, entry);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, count_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, group_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, group_bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, members_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, group_table);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, marker_table);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, status_page);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_group_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
plateau_marker_page_init (PlateauMarkerPage *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, job_free };

  self->like = PLATEAU_NONE;
  self->runner = plateau_runner_new (&job_type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_marker_page_new (PlateauAnalysis *analysis)
{
  PlateauMarkerPage *self = g_object_new (PLATEAU_TYPE_MARKER_PAGE, NULL);
  PlateauViewState *state = plateau_analysis_get_state (analysis);
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);

  self->analysis = g_object_ref (analysis);
  self->profile = profile;
  gtk_widget_set_visible (self->group_bar, profile->n_markers > 0);
  gtk_widget_set_visible (self->bar, profile->n_markers > 0);
  if (plateau_profile_is_comparison (profile))
    plateau_set_group_change_columns (self->group_table, &self->groups);
  else
    plateau_set_group_columns (self->group_table, &self->groups);
  plateau_set_marker_columns (self->marker_table, &self->markers);
  plateau_add_list_menu (self->group_table, analysis);
  plateau_add_list_menu (self->marker_table, analysis);

  g_signal_connect_object (analysis, "changed", G_CALLBACK (on_analysis_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  show_selection (self);
  return GTK_WIDGET (self);
}
