/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-list.h"
#include "plateau-marker-list.h"
#include "plateau-marker-page.h"
#include "plateau-tables.h"

struct _PlateauMarkerPage
{
  PlateauPane parent_instance;

  GtkWidget *bar;
  GtkEditable *entry;
  GtkToggleButton *group_button;
  GtkWidget *group_bar;
  GtkWidget *back_button;
  GtkLabel *count_label;
  GtkWidget *members_button;
  GtkWidget *list;
  AdwStatusPage *status_page;

  guint32 like;         /* the marker whose group's members are wanted, or PLATEAU_NONE */
  gboolean grouped;     /* the list shows groups */
  gboolean following;   /* the entry is being set from the state */
  gboolean wants_focus; /* the button that has it goes away with the next table */
};

G_DEFINE_FINAL_TYPE (PlateauMarkerPage, plateau_marker_page, PLATEAU_TYPE_PANE)

/* The options are the filter and the marker whose group is wanted. NULL if cancelled. */
static GArray *
list_markers (const PlateauListInput *input, GCancellable *cancellable)
{
  const char *filter;
  GArray *markers;
  guint32 like;
  guint n_kept = 0;

  g_variant_get (input->options, "(&su)", &filter, &like);
  markers = plateau_list_markers (input->result, filter, cancellable);
  if (markers == NULL || like == PLATEAU_NONE)
    return markers;

  for (guint i = 0; i < markers->len; i++)
    if (plateau_markers_are_alike (input->result->profile, g_array_index (markers, guint32, i),
                                   like))
      g_array_index (markers, guint32, n_kept++) = g_array_index (markers, guint32, i);
  return g_array_set_size (markers, n_kept);
}

static PlateauTable *
make_markers (const PlateauListInput *input, GCancellable *cancellable)
{
  GArray *markers = list_markers (input, cancellable);

  return markers != NULL ? plateau_marker_table_new (input->result, markers) : NULL;
}

static PlateauTable *
make_groups (const PlateauListInput *input, GCancellable *cancellable)
{
  g_autoptr (GArray) markers = list_markers (input, cancellable);

  return markers != NULL ? plateau_marker_group_table_new (input->result, markers) : NULL;
}

static gboolean
wants_groups (PlateauMarkerPage *self)
{
  return gtk_toggle_button_get_active (self->group_button) && self->like == PLATEAU_NONE;
}

static const char *
get_filter (PlateauMarkerPage *self)
{
  return plateau_view_state_get_marker_filter (plateau_pane_get_state (self));
}

static void
refresh (PlateauMarkerPage *self)
{
  static const PlateauListSource markers = { make_markers, N_ ("Markers"), "markers" };
  static const PlateauListSource groups = { make_groups, N_ ("Marker Groups"), "marker-groups",
                                            "total" };

  plateau_list_request (PLATEAU_LIST (self->list), wants_groups (self) ? &groups : &markers,
                        g_variant_new ("(su)", get_filter (self), self->like));
}

static void
on_edited (PlateauMarkerPage *self)
{
  if (!self->following)
    plateau_view_state_set_marker_filter (plateau_pane_get_state (self),
                                          gtk_editable_get_text (self->entry));
}

static void
show_filter (PlateauMarkerPage *self)
{
  self->following = TRUE;
  if (!g_str_equal (get_filter (self), gtk_editable_get_text (self->entry)))
    gtk_editable_set_text (self->entry, get_filter (self));
  self->following = FALSE;
}

static void
show_status (PlateauMarkerPage *self)
{
  const char *icon = "view-list-symbolic";
  const char *title = _ ("No Markers");
  const char *description = _ ("There are none on the selected tracks in this range of time");

  if (plateau_pane_get_profile (self)->n_markers == 0)
    description =
        _ ("Markers are timed events, such as queries and GC pauses. This file has none.");
  else if (*get_filter (self) != '\0')
    {
      icon = "edit-find-symbolic";
      title = _ ("No Matching Markers");
      description = _ ("No marker in view has this in its name, label or fields");
    }
  g_object_set (self->status_page, "icon-name", icon, "title", title, "description", description,
                NULL);
}

static char *
describe_count (const PlateauTable *table, gboolean grouped)
{
  guint count = table->rows->len;
  g_autofree char *number = plateau_format_value (count, PLATEAU_UNIT_COUNT);

  if (grouped && table->result->comparison != NULL)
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
  return plateau_view_state_get_selection (plateau_pane_get_state (self))->marker;
}

static guint32
find_group (const PlateauTable *table, guint32 marker)
{
  for (guint32 i = 0; table != NULL && marker != PLATEAU_NONE && i < table->rows->len; i++)
    if (plateau_markers_are_alike (table->profile, plateau_marker_group_table_get_marker (table, i),
                                   marker))
      return i;
  return PLATEAU_NONE;
}

static void
show_selection (PlateauMarkerPage *self)
{
  PlateauList *list = PLATEAU_LIST (self->list);
  guint32 item = get_selected_marker (self);

  if (self->grouped)
    item = find_group (plateau_list_get_table (list), item);
  plateau_list_select (list, item, TRUE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "markers.members", item != PLATEAU_NONE);
}

/* The list drops a table that is not of the kind last requested. */
static void
on_updated (PlateauMarkerPage *self)
{
  const PlateauTable *table = plateau_list_get_table (PLATEAU_LIST (self->list));
  g_autofree char *count = table != NULL ? describe_count (table, wants_groups (self)) : NULL;

  self->grouped = wants_groups (self);
  show_selection (self);
  show_status (self);
  gtk_label_set_label (self->count_label, count);
  gtk_widget_set_visible (self->back_button, self->like != PLATEAU_NONE);
  gtk_widget_set_visible (self->members_button, self->grouped);
  gtk_widget_set_visible (GTK_WIDGET (self->status_page), table != NULL && table->rows->len == 0);
  if (self->wants_focus)
    gtk_widget_grab_focus (self->grouped ? self->members_button : self->back_button);
  self->wants_focus = FALSE;
}

static void
plateau_marker_page_changed (PlateauPane *pane, guint what)
{
  PlateauMarkerPage *self = PLATEAU_MARKER_PAGE (pane);

  if (what & PLATEAU_ANSWER_PROFILE)
    {
      self->like = PLATEAU_NONE;
      gtk_widget_set_visible (self->bar, plateau_pane_get_profile (self)->n_markers > 0);
      gtk_widget_set_visible (self->group_bar, plateau_pane_get_profile (self)->n_markers > 0);
    }
  if (what & PLATEAU_CHANGE_MARKER_FILTER)
    show_filter (self);
  if (what & (PLATEAU_ANSWER_RESULT | PLATEAU_CHANGE_MARKER_FILTER))
    refresh (self);
  if (what & PLATEAU_CHANGE_SELECTION)
    show_selection (self);
}

static void
on_chosen (PlateauMarkerPage *self, guint item)
{
  const PlateauTable *table = plateau_list_get_table (PLATEAU_LIST (self->list));

  plateau_view_state_select_marker (
      plateau_pane_get_state (self),
      self->grouped ? plateau_marker_group_table_get_marker (table, item) : item);
}

static void
on_activated (PlateauMarkerPage *self, guint item)
{
  on_chosen (self, item);
  plateau_view_state_reveal (plateau_pane_get_state (self));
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
on_stop (GtkEditable *entry)
{
  gtk_editable_set_text (entry, "");
}

static void
plateau_marker_page_class_init (PlateauMarkerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_marker_page_changed;
  gtk_widget_class_install_action (widget_class, "markers.members", NULL, on_travel_action);
  gtk_widget_class_install_action (widget_class, "markers.groups", NULL, on_travel_action);
  g_type_ensure (PLATEAU_TYPE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-marker-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, entry);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, count_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, group_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, group_bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, members_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauMarkerPage, status_page);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_grab_focus);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_updated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

static void
plateau_marker_page_init (PlateauMarkerPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
