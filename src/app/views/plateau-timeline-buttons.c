/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-buttons.h"

#include <glib/gi18n-lib.h>

#include "plateau-widgets.h"

/* Under all else, for the rule and for the pointer to resize the strip by. */
#define EDGE 4
#define SIDE_MARGIN 4
#define SCROLL_STEP 24

static void
choose_all (PlateauTimelineOutline *outline)
{
  plateau_timeline_outline_choose_all (outline, outline->options.idle);
}

static void
toggle_named (PlateauTimelineOutline *outline)
{
  outline->options.named = !outline->options.named;
  plateau_timeline_outline_arrange (outline);
}

static void
toggle_collapsed (PlateauTimelineOutline *outline)
{
  outline->options.collapsed = !outline->options.collapsed;
  outline->options.named = FALSE;
  plateau_timeline_outline_arrange (outline);
}

static GtkWidget *
create_button (PlateauTimelineOutline *outline, void (*act) (PlateauTimelineOutline *))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE,
                                    "visible", FALSE, NULL);

  gtk_widget_set_cursor_from_name (button, "default");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (act), outline);
  return button;
}

static GtkWidget *
add_text_button (PlateauTimelineOutline *outline, void (*act) (PlateauTimelineOutline *))
{
  GtkWidget *button = create_button (outline, act);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "pixel-size", 12, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_button_set_child (GTK_BUTTON (button), box);
  gtk_widget_set_parent (button, GTK_WIDGET (outline->pane));
  return button;
}

static void
set_text (GtkWidget *button, const char *icon, const char *text, const char *tooltip)
{
  GtkWidget *image = gtk_widget_get_first_child (gtk_button_get_child (GTK_BUTTON (button)));
  GtkLabel *label = GTK_LABEL (gtk_widget_get_next_sibling (image));

  if (g_str_equal (gtk_label_get_text (label), text))
    return;
  gtk_image_set_from_icon_name (GTK_IMAGE (image), icon);
  gtk_label_set_text (label, text);
  gtk_widget_set_tooltip_text (button, tooltip);
  plateau_widget_set_name (button, text);
}

static void
set_icon (GtkWidget *button, const char *icon, const char *name)
{
  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (button)), icon) == 0)
    return;
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_widget_set_tooltip_text (button, name);
  plateau_widget_set_name (button, name);
}

void
plateau_timeline_buttons_init (PlateauTimelineButtons *self, PlateauTimelineOutline *outline)
{
  self->all = add_text_button (outline, choose_all);
  gtk_widget_add_css_class (self->all, "accent");
  set_text (self->all, "go-previous-symbolic", _ ("All Threads"), _ ("Choose All Threads Again"));

  self->corner = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->expand = create_button (outline, toggle_named);
  self->collapse = create_button (outline, toggle_collapsed);
  gtk_box_append (GTK_BOX (self->corner), self->expand);
  gtk_box_append (GTK_BOX (self->corner), self->collapse);
  gtk_widget_set_parent (self->corner, GTK_WIDGET (outline->pane));

  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, outline->scroll);
  plateau_widget_set_name (self->scrollbar, _ ("Tracks"));
  gtk_widget_set_cursor_from_name (self->scrollbar, "default");
  gtk_widget_set_parent (self->scrollbar, GTK_WIDGET (outline->pane));

  self->idle = add_text_button (outline, plateau_timeline_outline_toggle_idle);
}

static void
update_idle (PlateauTimelineButtons *self, const PlateauTimelineOutline *outline)
{
  guint n = outline->n_idle;
  gboolean shown = outline->options.idle;
  g_autofree char *text =
      g_strdup_printf (shown ? g_dngettext (GETTEXT_PACKAGE, "Leave out %u idle thread",
                                            "Leave out %u idle threads", n)
                             : g_dngettext (GETTEXT_PACKAGE, "%u idle thread, left out",
                                            "%u idle threads, left out", n),
                       n);

  set_text (self->idle, shown ? "pan-up-symbolic" : "pan-end-symbolic", text,
            shown ? _ ("Leave Out the Threads That Only Wait in One Place")
                  : _ ("Bring Back the Threads That Only Wait in One Place"));
  gtk_widget_set_visible (self->idle, n > 0);
}

void
plateau_timeline_buttons_update (PlateauTimelineButtons *self,
                                 const PlateauTimelineOutline *outline)
{
  const PlateauTimelinePlan *plan = outline->plan;
  const PlateauTimelineOptions *options = &outline->options;

  update_idle (self, outline);
  if (!outline->narrowed && gtk_widget_has_focus (self->all))
    gtk_widget_grab_focus (GTK_WIDGET (outline->pane));
  gtk_widget_set_visible (self->all, plan != NULL && outline->narrowed);

  set_icon (self->expand, options->named ? "view-restore-symbolic" : "view-fullscreen-symbolic",
            options->named ? _ ("Make the Rows Thin Again")
                           : _ ("Expand the Rows to Show Every Name"));
  gtk_widget_set_visible (self->expand, plan != NULL && (plan->squeezed || options->named));
  set_icon (self->collapse, options->collapsed ? "pan-down-symbolic" : "pan-up-symbolic",
            options->collapsed ? _ ("Show a Row per Thread") : _ ("Sum the Threads in One Row"));
  gtk_widget_set_visible (self->collapse, plan != NULL && !plan->rows->compared
                                              && (plan->rows->n_threads > 1 || options->collapsed));
}

int
plateau_timeline_buttons_get_foot (const PlateauTimelineButtons *self)
{
  return plateau_widget_get_minimum (self->idle, GTK_ORIENTATION_VERTICAL, -1) + EDGE;
}

int
plateau_timeline_buttons_get_corner (const PlateauTimelineButtons *self)
{
  return plateau_widget_get_minimum (self->corner, GTK_ORIENTATION_HORIZONTAL, -1) + SIDE_MARGIN;
}

/* At its natural size, but no wider than @room if it can help it. */
static void
place (GtkWidget *child, int x, int y, int room)
{
  GtkRequisition least;
  GtkRequisition size;

  if (!gtk_widget_get_visible (child))
    return;
  gtk_widget_get_preferred_size (child, &least, &size);
  gtk_widget_size_allocate (
      child, &(GtkAllocation){ x, y, MAX (MIN (size.width, room), least.width), size.height }, -1);
}

void
plateau_timeline_buttons_allocate (PlateauTimelineButtons *self,
                                   PlateauTimelineOutline *outline,
                                   int width,
                                   int height)
{
  double text_scale = plateau_style_get_text_scale ();
  int top = plateau_timeline_get_ruler_height (text_scale);
  int bottom = height - plateau_timeline_buttons_get_foot (self);
  int page = MAX (bottom - top, 0);
  int rows = outline->plan != NULL ? outline->plan->height : 0;
  GtkRequisition size;

  gtk_adjustment_configure (outline->scroll, gtk_adjustment_get_value (outline->scroll), 0,
                            MAX (rows, page), SCROLL_STEP, page, page);
  place (self->all, SIDE_MARGIN, 0, plateau_timeline_get_left (width, text_scale) - SIDE_MARGIN);
  place (self->corner, width - plateau_timeline_buttons_get_corner (self), 0, width);
  place (self->idle, SIDE_MARGIN, bottom, width - 2 * SIDE_MARGIN);

  gtk_widget_get_preferred_size (self->scrollbar, NULL, &size);
  gtk_widget_set_child_visible (self->scrollbar, rows > page && page >= size.height);
  if (gtk_widget_get_child_visible (self->scrollbar))
    gtk_widget_size_allocate (self->scrollbar,
                              &(GtkAllocation){ width - size.width, top, size.width, page }, -1);
}
