/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-sides-cell.h"
#include "plateau-widgets.h"

GtkWidget *
plateau_sides_cell_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (box), gtk_label_new (NULL));
  gtk_widget_add_css_class (box, "sides");
  return box;
}

void
plateau_sides_cell_set (GtkWidget *cell,
                        const PlateauFigureScale *scale,
                        const PlateauDelta *delta,
                        const char *remark)
{
  g_autofree char *before = plateau_figure_scale_format (scale, delta->before);
  g_autofree char *after = plateau_figure_scale_format (scale, delta->after);
  g_autofree char *text = g_strdup_printf ("%s → %s", before, after);

  gtk_label_set_label (GTK_LABEL (gtk_widget_get_first_child (cell)), remark);
  gtk_label_set_label (GTK_LABEL (gtk_widget_get_last_child (cell)), text);
  plateau_widget_set_class (cell, "noise", !delta->significant);
}
