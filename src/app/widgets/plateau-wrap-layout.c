/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-wrap-layout.h"

#define SPACING 6
/* How much a row may be squeezed before a child moves to the next. */
#define SLACK 8

struct _PlateauWrapLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (PlateauWrapLayout, plateau_wrap_layout, GTK_TYPE_LAYOUT_MANAGER)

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
      if (end > first && width >= 0 && (minimum > width || natural > width + SLACK))
        break;
    }
  return end;
}

static void
plateau_wrap_layout_measure (GtkLayoutManager *manager,
                             GtkWidget *widget,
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
plateau_wrap_layout_allocate (
    GtkLayoutManager *manager, GtkWidget *widget, int width, int height, int baseline)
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
plateau_wrap_layout_get_request_mode (GtkLayoutManager *manager, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
plateau_wrap_layout_class_init (PlateauWrapLayoutClass *klass)
{
  GtkLayoutManagerClass *manager_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  manager_class->get_request_mode = plateau_wrap_layout_get_request_mode;
  manager_class->measure = plateau_wrap_layout_measure;
  manager_class->allocate = plateau_wrap_layout_allocate;
}

static void
plateau_wrap_layout_init (PlateauWrapLayout *self)
{
}
