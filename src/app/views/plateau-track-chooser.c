/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-track-chooser.h"
#include "plateau-widgets.h"

/* Fewer tracks need no filter. */
#define MANY_TRACKS 10

struct _PlateauTrackChooser
{
  GtkPopover parent_instance;

  GtkEditable *filter;
  GtkCheckButton *all;
  GtkStringList *tracks; /* the titles of those in `listed` */

  PlateauResults *results;
  GArray *listed;
  GPtrArray *checks; /* of the rows that have widgets */
  guint32 metric;
  PlateauUnit unit;
  double factor; /* what the user says that a count is worth */
  double heaviest;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PlateauTrackChooser, plateau_track_chooser, GTK_TYPE_POPOVER)

static const PlateauQuery *
get_query (PlateauTrackChooser *self)
{
  return plateau_view_state_get_query (plateau_results_get_state (self->results));
}

static guint32
get_track (gpointer widget)
{
  return GPOINTER_TO_UINT (g_object_get_data (widget, "track"));
}

static double
get_weight (PlateauTrackChooser *self, guint32 track)
{
  return self->factor
         * plateau_profile_get_track_total (plateau_results_get_profile (self->results), track,
                                            self->metric);
}

static void
update_checks (PlateauTrackChooser *self)
{
  const PlateauQuery *query = get_query (self);

  self->updating = TRUE;
  gtk_check_button_set_active (self->all, query->tracks == NULL);
  gtk_check_button_set_inconsistent (self->all, query->tracks != NULL && query->tracks->len > 0);
  for (guint i = 0; i < self->checks->len; i++)
    gtk_check_button_set_active (
        self->checks->pdata[i],
        plateau_query_has_track (query, get_track (self->checks->pdata[i])));
  self->updating = FALSE;
}

/* Gives @track the state @wanted, and the others @others or, if that is negative, what they had. */
static void
choose (PlateauTrackChooser *self, guint32 track, gboolean wanted, int others)
{
  guint32 n_tracks = plateau_results_get_profile (self->results)->n_tracks;
  g_autoptr (PlateauQuery) query = NULL;
  g_autoptr (GArray) tracks = NULL;

  if (self->updating)
    return;

  query = plateau_query_copy (get_query (self));
  tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < n_tracks; i++)
    if (i == track ? wanted : others > 0 || (others < 0 && plateau_query_has_track (query, i)))
      g_array_append_val (tracks, i);

  g_clear_pointer (&query->tracks, g_array_unref);
  if (tracks->len < n_tracks)
    query->tracks = g_steal_pointer (&tracks);
  plateau_view_state_set_query (plateau_results_get_state (self->results), query);
}

static void
on_all_toggled (PlateauTrackChooser *self)
{
  choose (self, PLATEAU_NONE, FALSE, gtk_check_button_get_active (self->all));
}

static void
on_check_toggled (PlateauTrackChooser *self, GtkCheckButton *check)
{
  choose (self, get_track (check), gtk_check_button_get_active (check), -1);
}

static void
on_only_clicked (PlateauTrackChooser *self, GtkButton *button)
{
  choose (self, get_track (button), TRUE, FALSE);
}

static void
on_row_activated (PlateauTrackChooser *self, guint position)
{
  guint32 track = g_array_index (self->listed, guint32, position);

  choose (self, track, !plateau_query_has_track (get_query (self), track), -1);
}

static void
bind_row (PlateauTrackChooser *self, GtkListItem *item)
{
  guint32 track = g_array_index (self->listed, guint32, gtk_list_item_get_position (item));
  const char *title = gtk_string_object_get_string (gtk_list_item_get_item (item));
  g_autofree char *weight =
      plateau_format_value_beside (get_weight (self, track), self->unit, self->heaviest);
  g_autofree char *only_name = g_strdup_printf (_ ("Show Only %s"), title);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "hexpand", TRUE, "active",
                                   plateau_query_has_track (get_query (self), track), NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 36, "tooltip-text",
                                   title, "margin-start", 4, NULL);
  GtkWidget *figure = gtk_label_new (weight);
  GtkWidget *only = gtk_button_new_with_label (_ ("Only"));

  gtk_check_button_set_child (GTK_CHECK_BUTTON (check), label);
  plateau_widget_set_name (check, title);
  plateau_widget_set_name (only, only_name);
  gtk_widget_set_css_classes (figure, (const char *[]){ "dim-label", "numeric", NULL });
  gtk_widget_add_css_class (only, "flat");
  g_object_set_data (G_OBJECT (check), "track", GUINT_TO_POINTER (track));
  g_object_set_data (G_OBJECT (only), "track", GUINT_TO_POINTER (track));
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_check_toggled), self);
  g_signal_connect_swapped (only, "clicked", G_CALLBACK (on_only_clicked), self);

  gtk_box_append (GTK_BOX (row), check);
  gtk_box_append (GTK_BOX (row), figure);
  gtk_box_append (GTK_BOX (row), only);
  gtk_list_item_set_child (item, row);
  g_object_set_data (G_OBJECT (item), "check", check);
  g_ptr_array_add (self->checks, g_object_ref (check));
}

static void
unbind_row (PlateauTrackChooser *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->checks, g_object_steal_data (G_OBJECT (item), "check"));
}

static int
compare_weights (gconstpointer first, gconstpointer second, gpointer self)
{
  double a = fabs (get_weight (self, *(const guint32 *)first));
  double b = fabs (get_weight (self, *(const guint32 *)second));

  return (a < b) - (a > b);
}

static void
list_tracks (PlateauTrackChooser *self)
{
  const PlateauProfile *profile = plateau_results_get_profile (self->results);
  const PlateauResult *result = plateau_results_get_result (self->results);
  g_autofree char *filter = g_utf8_casefold (gtk_editable_get_text (self->filter), -1);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  guint n_listed = 0;

  gtk_string_list_splice (self->tracks, 0, self->listed->len, NULL);
  self->metric = result != NULL ? result->metric : profile->default_metric;
  self->unit = result != NULL ? result->unit : profile->metrics[self->metric].unit;
  self->factor = 1;
  if (result != NULL && result->query->count_unit != PLATEAU_UNIT_COUNT)
    self->factor = result->query->count_factor;

  g_array_set_size (self->listed, 0);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    g_array_append_val (self->listed, i);
  g_array_sort_with_data (self->listed, compare_weights, self);
  self->heaviest = fabs (get_weight (self, g_array_index (self->listed, guint32, 0)));

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      guint32 track = g_array_index (self->listed, guint32, i);
      g_autofree char *title = plateau_profile_dup_track_title (profile, track);
      g_autofree char *folded = g_utf8_casefold (title, -1);

      if (strstr (folded, filter) != NULL)
        {
          g_array_index (self->listed, guint32, n_listed++) = track;
          g_ptr_array_add (titles, g_steal_pointer (&title));
        }
    }

  g_array_set_size (self->listed, n_listed);
  gtk_string_list_splice (self->tracks, 0, 0, (const char *const *)titles->pdata);
}

static void
plateau_track_chooser_show (GtkWidget *widget)
{
  list_tracks (PLATEAU_TRACK_CHOOSER (widget));
  GTK_WIDGET_CLASS (plateau_track_chooser_parent_class)->show (widget);
}

static void
plateau_track_chooser_finalize (GObject *object)
{
  PlateauTrackChooser *self = PLATEAU_TRACK_CHOOSER (object);

  g_clear_object (&self->results);
  g_array_unref (self->listed);
  g_ptr_array_unref (self->checks);

  G_OBJECT_CLASS (plateau_track_chooser_parent_class)->finalize (object);
}

static void
plateau_track_chooser_class_init (PlateauTrackChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plateau_track_chooser_finalize;
  widget_class->show = plateau_track_chooser_show;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-track-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauTrackChooser, filter);
  gtk_widget_class_bind_template_child (widget_class, PlateauTrackChooser, all);
  gtk_widget_class_bind_template_child (widget_class, PlateauTrackChooser, tracks);
  gtk_widget_class_bind_template_callback (widget_class, list_tracks);
  gtk_widget_class_bind_template_callback (widget_class, on_all_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
plateau_track_chooser_init (PlateauTrackChooser *self)
{
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->checks = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_track_chooser_new (PlateauResults *results)
{
  PlateauTrackChooser *self = g_object_new (PLATEAU_TYPE_TRACK_CHOOSER, NULL);

  self->results = g_object_ref (results);
  gtk_widget_set_visible (GTK_WIDGET (self->filter),
                          plateau_results_get_profile (results)->n_tracks >= MANY_TRACKS);
  g_signal_connect_object (plateau_results_get_state (results), "changed",
                           G_CALLBACK (update_checks), self, G_CONNECT_SWAPPED);
  update_checks (self);
  return GTK_WIDGET (self);
}
