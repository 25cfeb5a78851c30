/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-tooltip.h"
#include "plateau-warning-bar.h"
#include "plateau-widgets.h"

static char *
join_warnings (char *const *warnings)
{
  GString *all = g_string_new (NULL);

  for (guint i = 0; warnings[i] != NULL; i++)
    {
      g_autofree char *clipped = plateau_clip_text (warnings[i], PLATEAU_PARAGRAPH_CHARS);

      g_string_append_printf (all, "%s%s", i > 0 ? "\n\n" : "", clipped);
    }
  return g_string_free (all, FALSE);
}

static GtkWidget *
create_list_button (char *const *warnings, guint n_warnings)
{
  g_autofree char *all = join_warnings (warnings);
  g_autofree char *title = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u More", "%u More", n_warnings - 1), n_warnings - 1);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", all, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "xalign", 0.0, "width-chars", 36, "max-width-chars", 70, NULL);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", 360, NULL);

  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", title, "valign", GTK_ALIGN_CENTER, "popover",
                       g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);
}

static void
on_response (GtkInfoBar *bar)
{
  gtk_info_bar_set_revealed (bar, FALSE);
}

GtkWidget *
plateau_warning_bar_new (char *const *warnings)
{
  guint n_warnings = g_strv_length ((char **)warnings);
  GtkInfoBar *bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_WARNING,
                                  "show-close-button", TRUE, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  plateau_label_set_text (label, warnings[0]);
  plateau_tooltip_set (label, warnings[0]);
  gtk_info_bar_add_child (bar, label);
  if (n_warnings > 1)
    gtk_info_bar_add_child (bar, create_list_button (warnings, n_warnings));

  g_signal_connect (bar, "response", G_CALLBACK (on_response), NULL);
  return GTK_WIDGET (bar);
}
