/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-hover-card.h"
#include "plateau-widgets.h"

#define GAP 16
#define MAX_LINES 10
/* The details in the side panel have room for the rest. */
#define MAX_CHARACTERS 480
#define MAX_NAME_CHARACTERS 240

struct _PlateauHoverCard
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *body;
  GtkLabel *footer;
  GtkLabel *whole_name;
};

G_DEFINE_FINAL_TYPE (PlateauHoverCard, plateau_hover_card, GTK_TYPE_BOX)

static void
plateau_hover_card_class_init (PlateauHoverCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TOOLTIP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-hover-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauHoverCard, title);
  gtk_widget_class_bind_template_child (widget_class, PlateauHoverCard, subtitle);
  gtk_widget_class_bind_template_child (widget_class, PlateauHoverCard, body);
  gtk_widget_class_bind_template_child (widget_class, PlateauHoverCard, footer);
  gtk_widget_class_bind_template_child (widget_class, PlateauHoverCard, whole_name);
}

static void
plateau_hover_card_init (PlateauHoverCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (GtkWidget *label = gtk_widget_get_first_child (GTK_WIDGET (self)); label != NULL;
       label = gtk_widget_get_next_sibling (label))
    g_object_set (label, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                  "max-width-chars", 72, NULL);
}

static void
append_line (GString *text, const char *line)
{
  g_autofree char *clipped = plateau_clip_text (line, MAX_CHARACTERS);

  if (text->len > 0)
    g_string_append_c (text, '\n');
  g_string_append (text, clipped);
}

static void
show_lines (GtkLabel *label, char *const *lines, guint n_lines)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_lines && i <= MAX_LINES; i++)
    append_line (text, i < MAX_LINES ? lines[i] : "…");

  plateau_label_set_text (label, text->str);
  gtk_widget_set_visible (GTK_WIDGET (label), text->len > 0);
}

void
plateau_hover_card_set_description (PlateauHoverCard *self, const PlateauDescription *description)
{
  g_autofree char *subtitle = plateau_clip_start (description->subtitle, MAX_NAME_CHARACTERS);
  g_autofree char *whole_name = plateau_clip_start (description->whole_name, MAX_NAME_CHARACTERS);

  show_lines (self->title, &description->title, 1);
  show_lines (self->subtitle, &subtitle, 1);
  show_lines (self->whole_name, &whole_name, 1);
  show_lines (self->body, (char **)description->lines->pdata, description->lines->len);
  show_lines (self->footer, &description->footer, 1);
}

void
plateau_hover_card_place (PlateauHoverCard *self, double x, double y, int width, int height)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkAllocation place;
  int least;

  if (!gtk_widget_get_child_visible (widget))
    return;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &least, &place.width, NULL, NULL);
  place.width = MAX (least, MIN (place.width, width - GAP));
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL,
                      NULL);

  place.x = MAX (0, MIN ((int)x + GAP, width - place.width - GAP / 2));
  place.y = (int)y + GAP;
  if (place.y + place.height > height)
    place.y = MAX (0, (int)y - GAP - place.height);

  gtk_widget_size_allocate (widget, &place, -1);
}
