/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-fixed-width.h"
#include "plateau-widgets.h"

struct _PlateauFixedWidth
{
  GtkWidget parent_instance;

  GtkWidget *child;
  int width;
  gboolean scaled;
};

G_DEFINE_FINAL_TYPE (PlateauFixedWidth, plateau_fixed_width, GTK_TYPE_WIDGET)

static void
plateau_fixed_width_measure (GtkWidget *widget,
                             GtkOrientation orientation,
                             int for_size,
                             int *minimum,
                             int *natural,
                             int *minimum_baseline,
                             int *natural_baseline)
{
  PlateauFixedWidth *self = PLATEAU_FIXED_WIDTH (widget);

  gtk_widget_measure (self->child, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural =
        MAX (*minimum, (int)(self->width * (self->scaled ? plateau_style_get_text_scale () : 1)));
}

static void
plateau_fixed_width_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *child = PLATEAU_FIXED_WIDTH (widget)->child;

  /* Bars that wrap need more height than was asked for without knowing the width. */
  height = MAX (height, plateau_widget_get_minimum (child, GTK_ORIENTATION_VERTICAL, width));
  gtk_widget_allocate (child, width, height, baseline, NULL);
}

static void
plateau_fixed_width_dispose (GObject *object)
{
  g_clear_pointer (&PLATEAU_FIXED_WIDTH (object)->child, gtk_widget_unparent);
  G_OBJECT_CLASS (plateau_fixed_width_parent_class)->dispose (object);
}

static void
plateau_fixed_width_class_init (PlateauFixedWidthClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plateau_fixed_width_dispose;
  GTK_WIDGET_CLASS (klass)->measure = plateau_fixed_width_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = plateau_fixed_width_size_allocate;
}

static void
plateau_fixed_width_init (PlateauFixedWidth *self)
{
}

GtkWidget *
plateau_fixed_width_new (GtkWidget *child, int width, gboolean scaled)
{
  PlateauFixedWidth *self = g_object_new (PLATEAU_TYPE_FIXED_WIDTH, NULL);

  self->child = child;
  self->width = width;
  self->scaled = scaled;
  gtk_widget_set_parent (child, GTK_WIDGET (self));
  return GTK_WIDGET (self);
}
