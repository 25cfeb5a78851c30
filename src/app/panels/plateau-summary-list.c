/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-speech.h"
#include "plateau-summary-item.h"
#include "plateau-summary-list.h"
#include "plateau-widgets.h"

/* So many rows let every section be in sight on a small screen. */
#define FIRST_FUNCTIONS 4
#define FIRST_ROWS 2

struct _PlateauSummaryList
{
  GtkBox parent_instance;

  GtkWidget *heading;
  GtkWidget *more_button;
  GtkListBox *list;
  GtkWidget *note;

  PlateauSummaryKind kind;
  guint n_rows;
  gboolean expanded;
};

G_DEFINE_FINAL_TYPE (PlateauSummaryList, plateau_summary_list, GTK_TYPE_BOX)

static gpointer
get_item (PlateauSummaryList *self, guint index)
{
  return gtk_list_box_get_row_at_index (self->list, (int)index);
}

static guint
count_first_rows (PlateauSummaryList *self)
{
  return self->kind == PLATEAU_SUMMARY_FUNCTIONS ? FIRST_FUNCTIONS : FIRST_ROWS;
}

static void
on_more_clicked (PlateauSummaryList *self)
{
  self->expanded = !self->expanded;
  gtk_widget_activate_action (GTK_WIDGET (self), "summary.refill", NULL);
}

/* The arrow keys go on to the next section, which GTK's own handler would prevent. */
static gboolean
on_keynav_failed (GtkWidget *list, GtkDirectionType direction)
{
  g_signal_stop_emission_by_name (list, "keynav-failed");
  return FALSE;
}

static void
plateau_summary_list_class_init (PlateauSummaryListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-summary-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryList, heading);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryList, more_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryList, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryList, note);
  gtk_widget_class_bind_template_callback (widget_class, on_more_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_keynav_failed);
}

static void
plateau_summary_list_init (PlateauSummaryList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

PlateauSummaryList *
plateau_summary_list_new (PlateauSummaryKind kind)
{
  PlateauSummaryList *self = g_object_new (PLATEAU_TYPE_SUMMARY_LIST, NULL);

  self->kind = kind;
  return self;
}

void
plateau_summary_list_show (PlateauSummaryList *self, const PlateauSummarySection *section)
{
  g_autoptr (GString) note = g_string_new (section->headline);
  /* Rows out of sight get no widget, as a hundred would stall the window. */
  guint n_rows = self->expanded ? section->n_rows : MIN (section->n_rows, count_first_rows (self));
  double largest = 0;

  for (; self->n_rows > n_rows; self->n_rows--)
    gtk_list_box_remove (self->list, get_item (self, self->n_rows - 1));
  for (; self->n_rows < n_rows; self->n_rows++)
    gtk_list_box_append (self->list, g_object_new (PLATEAU_TYPE_SUMMARY_ITEM, NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), section->title != NULL);
  if (section->title == NULL)
    return;

  for (guint i = 0; i < section->n_rows; i++)
    largest = MAX (largest, section->rows[i].share);
  for (guint i = 0; i < n_rows; i++)
    {
      GtkActionable *item = get_item (self, i);

      /* A lone bar would have nothing to be compared with. */
      plateau_summary_item_show (PLATEAU_SUMMARY_ITEM (item), &section->rows[i],
                                 section->n_rows > 1 ? largest : 1);
      gtk_actionable_set_action_target (item, "(uu)", self->kind, i);
      gtk_actionable_set_action_name (item, "summary.show");
    }
  gtk_widget_set_visible (self->more_button, section->n_rows > count_first_rows (self));
  gtk_button_set_label (GTK_BUTTON (self->more_button),
                        self->expanded ? _ ("Show Less") : _ ("Show More"));

  plateau_summary_append_part (note, section->note);
  plateau_label_set_text (self->heading, section->title);
  plateau_label_set_text (self->note, note->str);
  plateau_widget_set_name (self->list, section->title);
  plateau_widget_set_description (self->more_button, section->title);
  gtk_widget_set_visible (GTK_WIDGET (self->list), section->n_rows > 0);
  gtk_widget_set_visible (self->note, note->len > 0);
}

void
plateau_summary_list_grab_focus (PlateauSummaryList *self)
{
  gtk_widget_grab_focus (get_item (self, 0));
}

GtkWidget *
plateau_summary_list_mark (PlateauSummaryList *self, guint32 index)
{
  for (guint i = 0; i < self->n_rows; i++)
    {
      plateau_widget_set_class (get_item (self, i), "marked", i == index);
      gtk_accessible_update_state (get_item (self, i), GTK_ACCESSIBLE_STATE_SELECTED, i == index,
                                   -1);
    }
  return index < self->n_rows ? get_item (self, index) : NULL;
}
