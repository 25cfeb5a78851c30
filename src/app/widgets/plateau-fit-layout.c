/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-fit-layout.h"

struct _PlateauFitLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (PlateauFitLayout, plateau_fit_layout, GTK_TYPE_LAYOUT_MANAGER)

static void
plateau_fit_layout_measure (GtkLayoutManager *manager,
                            GtkWidget *widget,
                            GtkOrientation orientation,
                            int for_size,
                            int *minimum,
                            int *natural,
                            int *minimum_baseline,
                            int *natural_baseline)
{
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int height;

      gtk_widget_measure (child, orientation, -1, NULL, &height, NULL, NULL);
      *minimum = *natural = MAX (*natural, height);
    }
}

static void
plateau_fit_layout_allocate (
    GtkLayoutManager *manager, GtkWidget *widget, int width, int height, int baseline)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (GtkRequestedSize));
  gboolean mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  gboolean fits = TRUE;
  int x = width;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkRequestedSize size = { .data = child };

      gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &size.minimum_size,
                          &size.natural_size, NULL, NULL);
      if (sizes->len == 0)
        size.natural_size = MAX (size.minimum_size, MIN (size.natural_size, width));
      fits = fits && size.natural_size <= x;
      gtk_widget_set_child_visible (child, fits);
      if (fits)
        {
          x -= size.natural_size;
          g_array_append_val (sizes, size);
        }
    }

  for (guint i = 0; i < sizes->len; i++)
    {
      const GtkRequestedSize *size = &g_array_index (sizes, GtkRequestedSize, i);
      GtkAllocation place = { mirrored ? width - x - size->natural_size : x, 0, size->natural_size,
                              height };

      gtk_widget_size_allocate (size->data, &place, -1);
      x += place.width;
    }
}

static void
plateau_fit_layout_class_init (PlateauFitLayoutClass *klass)
{
  GTK_LAYOUT_MANAGER_CLASS (klass)->measure = plateau_fit_layout_measure;
  GTK_LAYOUT_MANAGER_CLASS (klass)->allocate = plateau_fit_layout_allocate;
}

static void
plateau_fit_layout_init (PlateauFitLayout *self)
{
}
