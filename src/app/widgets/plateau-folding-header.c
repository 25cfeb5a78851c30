/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folding-header.h"
#include "plateau-widgets.h"

struct _PlateauFoldingHeader
{
  GtkWidget parent_instance;

  GtkWidget *rows;
  AdwHeaderBar *bar;
  GtkBox *second_row;
  GtkWidget *tools;

  gboolean folded;
  int unfolded_width; /* the least that the bar needed when it last held everything */
  guint tick_id;
};

enum
{
  PROP_BAR = 1,
  PROP_TOOLS,
};

G_DEFINE_FINAL_TYPE (PlateauFoldingHeader, plateau_folding_header, GTK_TYPE_WIDGET)

static void
update_second_row (PlateauFoldingHeader *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->second_row),
                          self->folded && gtk_widget_get_visible (self->tools));
}

static void
set_folded (PlateauFoldingHeader *self, gboolean folded)
{
  g_autoptr (GtkWidget) title =
      g_object_ref (folded ? adw_header_bar_get_title_widget (self->bar)
                           : gtk_widget_get_first_child (GTK_WIDGET (self->second_row)));
  g_autoptr (GtkWidget) tools = g_object_ref (self->tools);

  self->folded = folded;
  gtk_widget_set_hexpand (title, folded);
  if (folded)
    {
      /* Without a title widget the bar would show the window's title. */
      adw_header_bar_set_title_widget (self->bar, adw_bin_new ());
      adw_header_bar_remove (self->bar, tools);
      gtk_box_append (self->second_row, title);
      gtk_box_append (self->second_row, tools);
    }
  else
    {
      plateau_box_empty (self->second_row);
      adw_header_bar_set_title_widget (self->bar, title);
      adw_header_bar_pack_end (self->bar, tools);
    }
  update_second_row (self);
}

static gboolean
should_fold (PlateauFoldingHeader *self)
{
  return gtk_widget_get_width (GTK_WIDGET (self)) < self->unfolded_width;
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlateauFoldingHeader *self = PLATEAU_FOLDING_HEADER (widget);

  self->tick_id = 0;
  if (should_fold (self) != self->folded)
    set_folded (self, !self->folded);
  return G_SOURCE_REMOVE;
}

/* The unfolded header asks for no width, or the window could never become narrow enough. */
static void
plateau_folding_header_measure (GtkWidget *widget,
                                GtkOrientation orientation,
                                int for_size,
                                int *minimum,
                                int *natural,
                                int *minimum_baseline,
                                int *natural_baseline)
{
  PlateauFoldingHeader *self = PLATEAU_FOLDING_HEADER (widget);

  gtk_widget_measure (self->rows, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL && !self->folded)
    *minimum = 0;
}

static void
plateau_folding_header_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauFoldingHeader *self = PLATEAU_FOLDING_HEADER (widget);
  int least = plateau_widget_get_minimum (self->rows, GTK_ORIENTATION_HORIZONTAL, -1);

  gtk_widget_allocate (self->rows, MAX (width, least), height, baseline, NULL);
  if (!self->folded)
    self->unfolded_width = least;
  /* Widgets cannot be moved in the middle of a layout. */
  if (should_fold (self) != self->folded && self->tick_id == 0)
    self->tick_id = gtk_widget_add_tick_callback (widget, on_tick, NULL, NULL);
}

static void
plateau_folding_header_set_property (GObject *object,
                                     guint id,
                                     const GValue *value,
                                     GParamSpec *pspec)
{
  PlateauFoldingHeader *self = PLATEAU_FOLDING_HEADER (object);

  if (id == PROP_BAR)
    {
      self->bar = g_value_get_object (value);
      gtk_box_prepend (GTK_BOX (self->rows), GTK_WIDGET (self->bar));
    }
  else
    {
      self->tools = g_value_get_object (value);
      g_signal_connect_object (self->tools, "notify::visible", G_CALLBACK (update_second_row), self,
                               G_CONNECT_SWAPPED);
    }
}

static void
plateau_folding_header_dispose (GObject *object)
{
  plateau_widget_unparent_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (plateau_folding_header_parent_class)->dispose (object);
}

static void
plateau_folding_header_class_init (PlateauFoldingHeaderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = plateau_folding_header_set_property;
  object_class->dispose = plateau_folding_header_dispose;
  GTK_WIDGET_CLASS (klass)->measure = plateau_folding_header_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = plateau_folding_header_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "foldingheader");

  g_object_class_install_property (
      object_class, PROP_BAR, g_param_spec_object ("bar", NULL, NULL, ADW_TYPE_HEADER_BAR, flags));
  g_object_class_install_property (
      object_class, PROP_TOOLS, g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_WIDGET, flags));
}

static void
plateau_folding_header_init (PlateauFoldingHeader *self)
{
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  self->second_row = g_object_new (GTK_TYPE_BOX, "visible", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->second_row), "toolbar");
  gtk_box_append (GTK_BOX (self->rows), GTK_WIDGET (self->second_row));
  gtk_widget_set_parent (self->rows, GTK_WIDGET (self));
}
