/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-keys.h"

void
plateau_keys_add_to_application (GtkApplication *application)
{
  static const char *const keys[][4] = {
    { "app.new-window", "<Control>n" },
    { "app.quit", "<Control>q" },
    { "win.open", "<Control>o" },
    { "win.open-folder", "<Control><Shift>o" },
    { "win.compare", "<Control>d" },
    { "win.compare-previous", "<Control><Shift>d" },
    { "win.reload", "<Control>r", "F5" },
    { "win.close-tab", "<Control>w" },
    { "win.export", "<Control>e" },
    { "win.copy-image", "<Control><Shift>c" },
    { "win.copy-stack", "<Control><Alt>c" },
    { "win.search", "<Control>f" },
    { "win.next-match", "<Control>g" },
    { "win.previous-match", "<Control><Shift>g" },
    { "win.side-panel", "F9" },
    { "win.zoom-in", "<Control>plus", "<Control>equal" },
    { "win.zoom-out", "<Control>minus" },
    { "win.reset-zoom", "<Control>0" },
    { "win.help", "F1" },
    { "win.show-help-overlay", "<Control>question" },
    { "win.back", "<Alt>Left", "Back" },
    { "win.forward", "<Alt>Right", "Forward" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_application_set_accels_for_action (application, keys[i][0], &keys[i][1]);
}

void
plateau_keys_add_to_window (GtkWidget *window)
{
  static const struct
  {
    const char *trigger;
    const char *action;
    const char *target;
  } keys[] = {
    { "1|KP_1", "win.view", "flame" },
    { "2|KP_2", "win.view", "chart" },
    { "3|KP_3", "win.view", "tree" },
    { "4|KP_4", "win.view", "markers" },
    { "5|KP_5", "win.view", "callers" },
    { "slash", "win.search" },
    { "Escape|0", "win.reset-zoom" },
    { "f", "win.focus" },
    { "h", "win.hide-function" },
    { "m", "win.hide-module" },
    { "g", "win.hide-category" },
    { "l", "win.fold-module" },
    { "x", "win.drop" },
    { "r", "win.fold-recursion" },
    { "i", "win.invert" },
    { "o", "win.only-mine" },
    { "b", "win.swap" },
    { "n", "win.normalize" },
    { "u", "win.during-marker" },
    { "<Shift>u", "win.during-group" },
    { "<Shift>Escape", "win.clear-filters" },
    { "<Control>c", "win.copy-name" },
    { "<Control>v|<Shift>Insert", "win.paste" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                                                gtk_named_action_new (keys[i].action));

      if (keys[i].target != NULL)
        gtk_shortcut_set_arguments (shortcut, g_variant_new_string (keys[i].target));
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
    }
  gtk_widget_add_controller (window, controller);
}
