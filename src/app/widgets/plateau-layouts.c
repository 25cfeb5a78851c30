/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-layouts.h"
#include "plateau-widgets.h"

#define SPACING 6

/* The children's widths, as GtkRequestedSize, and the @height of a row. */
static GArray *
measure_children (GtkWidget *widget, int *height)
{
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (GtkRequestedSize));

  *height = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        GtkRequestedSize size = { .data = child };
        int natural;

        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &size.minimum_size,
                            &size.natural_size, NULL, NULL);
        gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, NULL, &natural, NULL, NULL);
        *height = MAX (*height, natural);
        g_array_append_val (sizes, size);
      }
  return sizes;
}

static guint
find_row_end (const GArray *sizes, guint first, int width)
{
  int minimum = -SPACING;
  int natural = -SPACING;
  guint end = first;

  for (; end < sizes->len; end++)
    {
      const GtkRequestedSize *size = &g_array_index (sizes, GtkRequestedSize, end);

      minimum += SPACING + size->minimum_size;
      natural += SPACING + (end + 1 < sizes->len ? size->natural_size : size->minimum_size);
      if (end > first && width >= 0 && (minimum > width || natural > width + PLATEAU_WRAP_SLACK))
        break;
    }
  return end;
}

static void
measure_wrapped (GtkWidget *widget,
                 GtkOrientation orientation,
                 int for_size,
                 int *minimum,
                 int *natural,
                 int *minimum_baseline,
                 int *natural_baseline)
{
  int height;
  g_autoptr (GArray) sizes = measure_children (widget, &height);

  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      for (guint i = 0; i < sizes->len; i = find_row_end (sizes, i, for_size))
        *minimum += height + (i > 0 ? SPACING : 0);
      *natural = *minimum;
      return;
    }

  for (guint i = 0; i < sizes->len; i++)
    {
      *minimum = MAX (*minimum, g_array_index (sizes, GtkRequestedSize, i).minimum_size);
      *natural += g_array_index (sizes, GtkRequestedSize, i).natural_size + (i > 0 ? SPACING : 0);
    }
}

/* The first @n_preferred children are served first. What is left over goes to the first that
 * expands. */
static void
allocate_row (GtkRequestedSize *sizes,
              guint n_sizes,
              guint n_preferred,
              const GtkAllocation *row,
              gboolean mirrored)
{
  int spare = row->width + SPACING;
  int x = 0;

  for (guint i = 0; i < n_sizes; i++)
    spare -= sizes[i].minimum_size + SPACING;
  spare = gtk_distribute_natural_allocation (MAX (spare, 0), n_preferred, sizes);
  spare = gtk_distribute_natural_allocation (spare, n_sizes - n_preferred, sizes + n_preferred);

  for (guint i = 0; i < n_sizes; i++)
    {
      GtkAllocation place = { x, row->y, sizes[i].minimum_size, row->height };

      if (gtk_widget_get_hexpand (sizes[i].data))
        {
          place.width += spare;
          spare = 0;
        }
      if (mirrored)
        place.x = row->width - x - place.width;
      gtk_widget_size_allocate (sizes[i].data, &place, -1);
      x += place.width + SPACING;
    }
}

static void
allocate_wrapped (GtkWidget *widget, int width, int height, int baseline)
{
  GtkAllocation row = { .width = width };
  g_autoptr (GArray) sizes = measure_children (widget, &row.height);
  guint end;

  for (guint first = 0; first < sizes->len; first = end)
    {
      end = find_row_end (sizes, first, width);
      allocate_row (&g_array_index (sizes, GtkRequestedSize, first), end - first,
                    MIN (end, sizes->len - 1) - first, &row,
                    gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL);
      row.y += row.height + SPACING;
    }
}

static GtkSizeRequestMode
get_height_for_width (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

GtkLayoutManager *
plateau_wrap_layout_new (void)
{
  return gtk_custom_layout_new (get_height_for_width, measure_wrapped, allocate_wrapped);
}

static void
measure_fitting (GtkWidget *widget,
                 GtkOrientation orientation,
                 int for_size,
                 int *minimum,
                 int *natural,
                 int *minimum_baseline,
                 int *natural_baseline)
{
  *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    g_array_unref (measure_children (widget, natural));
  *minimum = *natural;
}

static void
allocate_fitting (GtkWidget *widget, int width, int height, int baseline)
{
  g_autoptr (GArray) all = measure_children (widget, &(int){ 0 });
  GtkRequestedSize *sizes = (GtkRequestedSize *)all->data;
  gboolean mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  guint n_shown = 0;
  int x = width;

  if (all->len > 0)
    sizes->natural_size = MAX (sizes->minimum_size, MIN (sizes->natural_size, width));
  while (n_shown < all->len && sizes[n_shown].natural_size <= x)
    x -= sizes[n_shown++].natural_size;

  for (guint i = 0; i < all->len; i++)
    {
      int size = sizes[i].natural_size;

      gtk_widget_set_child_visible (sizes[i].data, i < n_shown);
      if (i < n_shown)
        gtk_widget_size_allocate (
            sizes[i].data, &(GtkAllocation){ mirrored ? width - x - size : x, 0, size, height },
            -1);
      x += size;
    }
}

GtkLayoutManager *
plateau_fit_layout_new (void)
{
  return gtk_custom_layout_new (NULL, measure_fitting, allocate_fitting);
}

static void
measure_bin (GtkWidget *widget,
             GtkOrientation orientation,
             int for_size,
             int *minimum,
             int *natural,
             int *minimum_baseline,
             int *natural_baseline)
{
  int width = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (widget), "natural-width"));

  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural = MAX (*minimum, width);
}

static void
allocate_bin (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (widget));

  /* Bars that wrap need more height than was asked for without knowing the width. */
  height = MAX (height, plateau_widget_get_minimum (child, GTK_ORIENTATION_VERTICAL, width));
  gtk_widget_allocate (child, width, height, baseline, NULL);
}

void
plateau_bin_set_natural_width (gpointer bin, int width)
{
  g_object_set_data (bin, "natural-width", GINT_TO_POINTER (width));
  if (!GTK_IS_CUSTOM_LAYOUT (gtk_widget_get_layout_manager (bin)))
    gtk_widget_set_layout_manager (bin, gtk_custom_layout_new (NULL, measure_bin, allocate_bin));
  gtk_widget_queue_resize (bin);
}
