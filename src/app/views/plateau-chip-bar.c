/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-chip-bar.h"
#include "plateau-layouts.h"
#include "plateau-opening.h"
#include "plateau-query-text.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

/* What a chip stands for: one of these, or the index of a transform. */
enum
{
  CHIP_RANGE = -1,
  CHIP_DURING = -2,
  CHIP_INVERT = -3,
  CHIP_MIN_SHARE = -4,
  CHIP_IDLE = -5,
};

#define MAX_CHARACTERS 56

struct _PlateauChipBar
{
  PlateauPane parent_instance;
};

G_DEFINE_FINAL_TYPE (PlateauChipBar, plateau_chip_bar, PLATEAU_TYPE_PANE)

static void
remove_chip (PlateauChipBar *self, GObject *chip)
{
  PlateauViewState *state = plateau_pane_get_state (self);
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (state));
  int part = GPOINTER_TO_INT (g_object_get_data (chip, "part"));

  switch (part)
    {
    case CHIP_RANGE:
      query->has_range = FALSE;
      break;
    case CHIP_DURING:
      query->during = PLATEAU_DURING_ALWAYS;
      g_clear_pointer (&query->during_text, g_free);
      break;
    case CHIP_INVERT:
      query->invert = FALSE;
      break;
    case CHIP_MIN_SHARE:
      query->min_share = 0;
      break;
    case CHIP_IDLE:
      g_clear_pointer (&query->tracks, g_array_unref);
      break;
    default:
      g_array_remove_index (query->transforms, part);
    }

  if (gtk_widget_has_focus (GTK_WIDGET (chip)))
    gtk_widget_child_focus (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))),
                            GTK_DIR_TAB_BACKWARD);
  plateau_view_state_set_query (state, query);
}

/* Takes over @text; NULL adds nothing. */
static void
add_chip (PlateauChipBar *self, int part, char *text)
{
  g_autofree char *name = NULL;
  GtkWidget *chip;
  GtkWidget *label;
  GtkBox *box;

  if (text == NULL)
    return;

  box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                        MAX_CHARACTERS, NULL);
  plateau_label_set_text (label, text);
  gtk_box_append (box, label);
  gtk_box_append (box, gtk_image_new_from_icon_name ("window-close-symbolic"));

  /* Translators: %s is a filter, such as "Hide: parse". */
  name = g_strdup_printf (_ ("Remove “%s”"), text);
  chip = g_object_new (GTK_TYPE_BUTTON, "child", box, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (chip, "chip");
  plateau_tooltip_set (chip, name);
  plateau_widget_set_name (chip, name);
  g_object_set_data (G_OBJECT (chip), "part", GINT_TO_POINTER (part));
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (remove_chip), self);
  gtk_widget_set_parent (chip, GTK_WIDGET (self));
  g_free (text);
}

/* Quieter than a chip, since the user did not ask for it. */
static void
add_idle_button (PlateauChipBar *self, guint32 n_idle)
{
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u idle thread left out", "%u idle threads left out", n_idle),
      n_idle);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", label, "focus-on-click", FALSE, "has-frame", FALSE,
                    "tooltip-text", _ ("Bring Back the Threads That Only Wait in One Place"), NULL);

  gtk_widget_add_css_class (label, "dim-label");
  plateau_widget_set_name (button, text);
  g_object_set_data (G_OBJECT (button), "part", GINT_TO_POINTER (CHIP_IDLE));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_chip), self);
  gtk_widget_insert_after (button, GTK_WIDGET (self), NULL);
}

static void
plateau_chip_bar_changed (PlateauPane *pane, guint what)
{
  PlateauChipBar *self = PLATEAU_CHIP_BAR (pane);
  const PlateauQuery *query = plateau_view_state_get_query (plateau_pane_get_state (self));
  GtkWidget *first;
  guint32 n_idle;

  if (!(what & PLATEAU_CHANGE_QUERY))
    return;

  plateau_widget_unparent_children (GTK_WIDGET (self));
  add_chip (self, CHIP_RANGE, plateau_query_describe_range (query));
  add_chip (self, CHIP_DURING,
            plateau_query_describe_during (query, plateau_pane_get_profile (self)));
  for (guint i = 0; i < query->transforms->len; i++)
    add_chip (self, (int)i,
              plateau_transform_describe (&g_array_index (query->transforms, PlateauTransform, i)));
  add_chip (self, CHIP_INVERT, query->invert ? g_strdup (_ ("Inverted")) : NULL);
  add_chip (self, CHIP_MIN_SHARE, plateau_query_describe_min_share (query));

  first = gtk_widget_get_first_child (GTK_WIDGET (self));
  n_idle = plateau_query_count_idle_left_out (query, plateau_pane_get_profile (self));
  gtk_widget_set_visible (GTK_WIDGET (self), first != NULL || n_idle > 0);
  if (first != gtk_widget_get_last_child (GTK_WIDGET (self)))
    gtk_widget_set_parent (g_object_new (GTK_TYPE_BUTTON, "label", _ ("Remove All"), "action-name",
                                         "win.clear-filters", "focus-on-click", FALSE, "has-frame",
                                         FALSE, NULL),
                           GTK_WIDGET (self));
  if (n_idle > 0)
    add_idle_button (self, n_idle);
}

static void
plateau_chip_bar_class_init (PlateauChipBarClass *klass)
{
  PLATEAU_PANE_CLASS (klass)->changed = plateau_chip_bar_changed;
}

static void
plateau_chip_bar_init (PlateauChipBar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "chip-bar");
  gtk_widget_set_layout_manager (GTK_WIDGET (self), plateau_wrap_layout_new ());
}
