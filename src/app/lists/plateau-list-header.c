/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-list-header.h"
#include "plateau-speech.h"
#include "plateau-widgets.h"

#define MAX_HEADINGS 8

struct _PlateauListHeader
{
  GtkWidget parent_instance;

  PlateauListLayout *layout;
  const PlateauTableColumn *columns; /* what the headings were made for */
  GtkWidget *headings[MAX_HEADINGS]; /* by the layout's columns; NULL where there is none */
};

G_DEFINE_FINAL_TYPE (PlateauListHeader, plateau_list_header, GTK_TYPE_WIDGET)

static GtkWidget **
get_heading (PlateauListHeader *self, const PlateauListColumn *c)
{
  gsize index = c - (PlateauListColumn *)self->layout->columns->data;

  g_assert (index < MAX_HEADINGS);
  return &self->headings[index];
}

static int
get_natural_width (GtkWidget *widget)
{
  int width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

static void
plateau_list_header_measure (GtkWidget *widget,
                             GtkOrientation orientation,
                             int for_size,
                             int *minimum,
                             int *natural,
                             int *minimum_baseline,
                             int *natural_baseline)
{
  PlateauListHeader *self = PLATEAU_LIST_HEADER (widget);

  plateau_list_layout_foreach (self->layout, c)
    if (*get_heading (self, c) != NULL)
      c->heading_width = get_natural_width (*get_heading (self, c));
  for (GtkWidget *child = gtk_widget_get_first_child (widget);
       child != NULL && orientation == GTK_ORIENTATION_VERTICAL;
       child = gtk_widget_get_next_sibling (child))
    {
      int height = plateau_widget_get_minimum (child, orientation, -1);

      *minimum = *natural = MAX (*minimum, height);
    }
}

/* Puts @child at @x from the leading edge, or leaves it out if @width is too little. */
static void
place (GtkWidget *widget, GtkWidget *child, int x, int width)
{
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  gboolean fits = width >= plateau_widget_get_minimum (child, GTK_ORIENTATION_HORIZONTAL, -1)
                  && width > 0 && x + width <= gtk_widget_get_width (widget);

  gtk_widget_set_child_visible (child, fits);
  if (fits)
    gtk_widget_size_allocate (child,
                              &(GtkAllocation){ rtl ? gtk_widget_get_width (widget) - x - width : x,
                                                0, width, gtk_widget_get_height (widget) },
                              -1);
}

static void
plateau_list_header_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauListHeader *self = PLATEAU_LIST_HEADER (widget);
  const PlateauListColumn *name = &self->layout->name;
  int end = name->x + name->width;

  /* Headings without cells share the name's room, from its far end. */
  for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL;
       child = gtk_widget_get_prev_sibling (child))
    if (!gtk_widget_has_css_class (child, "over-cells"))
      {
        int wanted = get_natural_width (child);
        int taken = MIN (wanted, (end - name->x) * 2 / 3);

        end -= taken;
        place (widget, child, end, taken);
      }
  plateau_list_layout_foreach (self->layout, c)
    if (c->place <= PLATEAU_PLACE_NAME && *get_heading (self, c) != NULL)
      place (widget, *get_heading (self, c), c->x,
             c->place == PLATEAU_PLACE_NAME ? end - c->x : c->width);
}

static void
plateau_list_header_dispose (GObject *object)
{
  plateau_widget_unparent_children (GTK_WIDGET (object));

  G_OBJECT_CLASS (plateau_list_header_parent_class)->dispose (object);
}

static void
plateau_list_header_class_init (PlateauListHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_list_header_dispose;
  widget_class->measure = plateau_list_header_measure;
  widget_class->size_allocate = plateau_list_header_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "listheader");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plateau_list_header_init (PlateauListHeader *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

GtkWidget *
plateau_list_header_new (PlateauListLayout *layout)
{
  PlateauListHeader *self = g_object_new (PLATEAU_TYPE_LIST_HEADER, NULL);

  self->layout = layout;
  return GTK_WIDGET (self);
}

static GtkWidget *
create_heading (const PlateauListColumn *c)
{
  const char *title = _ (c->column->title);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *heading = box;

  gtk_widget_set_halign (box, c->place == PLATEAU_PLACE_FIGURE ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
  if (c->column->direction != PLATEAU_UNSORTED)
    {
      gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
      heading = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, "child",
                              box, NULL);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (heading), "s", c->column->key);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (heading), "table.sort");
      plateau_widget_set_name (heading, title);
    }
  gtk_widget_set_tooltip_text (heading, c->column->hint != NULL ? _ (c->column->hint) : NULL);
  gtk_widget_add_css_class (heading, "title");
  plateau_widget_set_class (heading, "over-cells", c->place != PLATEAU_PLACE_HEADING);
  plateau_widget_set_class (heading, "name", c->place == PLATEAU_PLACE_NAME);
  return heading;
}

static void
create_headings (PlateauListHeader *self)
{
  GtkWidget *previous = NULL;

  for (guint i = 0; i < MAX_HEADINGS; i++)
    g_clear_pointer (&self->headings[i], gtk_widget_unparent);
  plateau_list_layout_foreach (self->layout, c)
    if (c->column->title != NULL && c->place != PLATEAU_PLACE_BELOW
        && c->place != PLATEAU_PLACE_NOTE)
      {
        GtkWidget *heading = *get_heading (self, c) = create_heading (c);

        gtk_widget_insert_after (heading, GTK_WIDGET (self), previous);
        previous = heading;
      }
  self->columns = self->layout->table->columns;
}

static void
show_order (GtkWidget *button, gboolean sorted, gboolean descending)
{
  GtkWidget *arrow = gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (button)));
  const char *state =
      descending ? _ ("Sorted in descending order") : _ ("Sorted in ascending order");

  g_object_set (arrow, "visible", sorted, "icon-name",
                descending ? "pan-down-symbolic" : "pan-up-symbolic", NULL);
  plateau_widget_set_description (button, sorted ? state : _ ("Sort by this column"));
}

void
plateau_list_header_update (PlateauListHeader *self, const char *key, gboolean descending)
{
  gboolean shown = self->layout->style.headings && plateau_list_layout_get_n_rows (self->layout);

  gtk_widget_set_visible (GTK_WIDGET (self), shown);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  if (!shown)
    return;

  /* The same headings stay, and with them the focus. */
  if (self->columns != self->layout->table->columns)
    create_headings (self);
  plateau_list_layout_foreach (self->layout, c)
    if (GTK_IS_BUTTON (*get_heading (self, c)))
      show_order (*get_heading (self, c), g_strcmp0 (c->column->key, key) == 0, descending);
}
