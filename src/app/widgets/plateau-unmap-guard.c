/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <gtk/gtk.h>

#include "plateau-unmap-guard.h"

static gboolean
on_unmap (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  /* GTK 4.8 holds a hidden widget around the focus until the next frame, and leaks it, with its
   * profile, if another is hidden first. It still finds the focus a new place after that frame. */
  if (gtk_widget_is_focus (widget))
    gtk_root_set_focus (gtk_widget_get_root (widget), NULL);

  /* An open popover that is removed, as by a reload, would go on taking all of the input. */
  if (GTK_IS_POPOVER (widget))
    gtk_widget_set_visible (widget, FALSE);
  return TRUE;
}

void
plateau_unmap_guard_install (void)
{
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
}
