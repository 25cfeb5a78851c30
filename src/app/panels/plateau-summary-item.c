/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-short-name.h"
#include "plateau-summary-item.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

/* A longer name loses its namespaces before it is cut. */
#define NAME_CHARS 38

struct _PlateauSummaryItem
{
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkWidget *value;
  GtkWidget *detail;
  GtkWidget *percent;
  GtkWidget *bar;
};

G_DEFINE_FINAL_TYPE (PlateauSummaryItem, plateau_summary_item, GTK_TYPE_LIST_BOX_ROW)

/* GTK 4.8's own handler reports a fault if nothing has the focus. */
static gboolean
plateau_summary_item_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (gtk_root_get_focus (gtk_widget_get_root (widget)) == NULL)
    return gtk_widget_grab_focus (widget);
  return GTK_WIDGET_CLASS (plateau_summary_item_parent_class)->focus (widget, direction);
}

static void
plateau_summary_item_class_init (PlateauSummaryItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->focus = plateau_summary_item_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-summary-item.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryItem, title);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryItem, value);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryItem, detail);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryItem, percent);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryItem, bar);
}

static void
plateau_summary_item_init (PlateauSummaryItem *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

char *
plateau_summary_item_describe (const PlateauSummaryRow *row)
{
  const char *const parts[] = { row->value, row->percent, row->detail };
  GString *text = g_string_new (row->title);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (*parts[i] != '\0')
      g_string_append_printf (text, ", %s", parts[i]);
  return g_string_free (text, FALSE);
}

void
plateau_summary_item_show (PlateauSummaryItem *self,
                           const PlateauSummaryRow *row,
                           double full_share)
{
  gboolean is_name = row->evidence == PLATEAU_EVIDENCE_FUNCTION;
  gboolean is_long = is_name && g_utf8_strlen (row->title, -1) > NAME_CHARS;
  g_autofree char *brief = is_long ? plateau_shorten_name (row->title, PLATEAU_NAME_CLASS) : NULL;
  g_autofree char *words = plateau_summary_item_describe (row);

  gtk_label_set_ellipsize (self->title, is_name ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
  plateau_label_set_text (self->title, is_long ? brief : row->title);
  plateau_label_set_text (self->value, row->value);
  plateau_label_set_text (self->detail, row->detail);
  plateau_label_set_text (self->percent, row->percent);
  gtk_widget_set_visible (gtk_widget_get_parent (self->detail),
                          *row->detail != '\0' || *row->percent != '\0');
  gtk_widget_set_visible (self->bar, row->share > 0);
  if (row->share > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), row->share / full_share);
  plateau_widget_set_class (self, "grew", row->change.after > row->change.before);
  plateau_widget_set_class (self, "shrank", row->change.after < row->change.before);

  plateau_tooltip_set (self->title, row->title);
  plateau_tooltip_set (self->detail, row->detail);
  plateau_widget_set_name (self, words);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (self),
                                    row->evidence != PLATEAU_EVIDENCE_NONE);
}
