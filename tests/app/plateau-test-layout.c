/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-layout.h"

void
desk_use_default_look (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-decoration-layout", ":close", "gtk-font-name",
                "Sans 10", "gtk-enable-animations", FALSE, NULL);
}

static void
wait_for_layout (gpointer widget)
{
  /* Folding takes a frame, and the layout after it another. */
  for (int i = 0; i < 3; i++)
    desk_wait_for_frame (widget);
}

/* With no window manager to ask, margins stand in for a resize. */
void
desk_set_width (PlateauWindow *window, int width)
{
  GtkWidget *content = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));

  wait_for_layout (window);
  gtk_widget_set_margin_end (content,
                             gtk_widget_get_width (gtk_widget_get_parent (content)) - width);
  wait_for_layout (window);
}

void
desk_assert_fits (PlateauWindow *window, int width)
{
  GtkWidget *content = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));
  g_autoptr (GPtrArray) widgets = NULL;
  int minimum;

  desk_set_width (window, width);
  gtk_widget_get_size_request (GTK_WIDGET (window), &minimum, NULL);
  g_assert_cmpint (minimum, <=, width);
  gtk_widget_measure (content, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  g_assert_cmpint (minimum - gtk_widget_get_margin_end (content), <=, width);

  /* Some widgets ask for less than their children need, and would cut them off. */
  widgets = desk_list_widgets (content);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);
      graphene_rect_t bounds;

      /* Tabs scroll. */
      if (GTK_IS_LABEL (widget) && gtk_widget_get_ancestor (widget, ADW_TYPE_TAB_BAR) == NULL
          && gtk_widget_compute_bounds (widget, content, &bounds)
          && bounds.origin.x + bounds.size.width > (float)width)
        g_test_fail_printf ("“%s” is cut off", gtk_label_get_text (GTK_LABEL (widget)));
    }
}

GtkWidget *
desk_find_label (PlateauWindow *window, const char *text)
{
  g_autoptr (GPtrArray) widgets = desk_list_widgets (window);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i])
        && g_str_equal (gtk_label_get_text (widgets->pdata[i]), text))
      return widgets->pdata[i];
  return NULL;
}

gboolean
desk_show_panel_page (PlateauPage *page, guint index)
{
  PlateauExplorer *explorer = plateau_page_get_explorer (page);
  GtkWidget *lists =
      gtk_widget_get_first_child (GTK_WIDGET (plateau_explorer_get_panel (explorer)));
  GtkWidget *stack = gtk_widget_get_last_child (lists);
  GtkWidget *child = gtk_widget_get_first_child (stack);

  for (; index > 0 && child != NULL; index--)
    child = gtk_widget_get_next_sibling (child);
  if (child == NULL)
    return FALSE;

  plateau_explorer_set_panel_shown (explorer, TRUE);
  gtk_stack_set_visible_child (GTK_STACK (stack), child);
  WAIT_UNTIL (gtk_widget_get_mapped (child));
  return TRUE;
}
