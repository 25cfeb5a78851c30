/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-escape.h"
#include "plateau-marker-cell.h"
#include "plateau-panel-style.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define LINE_WIDTH 100
#define LINE_GAP 12
#define MARK_MIN_WIDTH 3
#define MARK_HEIGHT 8
#define MAX_LABEL_CHARS 120

struct _PlateauMarkerCell
{
  GtkWidget parent_instance;

  GtkWidget *label;
  double from; /* fractions of the profile */
  double to;
};

G_DEFINE_FINAL_TYPE (PlateauMarkerCell, plateau_marker_cell, GTK_TYPE_WIDGET)

static void
plateau_marker_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauMarkerCell *self = PLATEAU_MARKER_CELL (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  float left = rtl ? (float)(gtk_widget_get_width (widget) - LINE_WIDTH) : 0;
  float middle = floorf ((float)gtk_widget_get_height (widget) / 2);
  float width = fmaxf (roundf ((float)(self->to - self->from) * LINE_WIDTH), MARK_MIN_WIDTH);
  float x = fminf (roundf ((float)self->from * LINE_WIDTH), LINE_WIDTH - width);
  GdkRGBA color;

  gtk_style_context_get_color (style, &color);
  color.alpha *= 0.15F;
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (left, middle - 1, LINE_WIDTH, 2));
  gtk_style_context_lookup_color (style, "accent_bg_color", &color);
  gtk_snapshot_append_color (
      snapshot, &color,
      &GRAPHENE_RECT_INIT (left + x, middle - MARK_HEIGHT / 2.0F, width, MARK_HEIGHT));

  GTK_WIDGET_CLASS (plateau_marker_cell_parent_class)->snapshot (widget, snapshot);
}

static void
plateau_marker_cell_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (plateau_marker_cell_parent_class)->css_changed (widget, change);
  gtk_widget_queue_draw (widget);
}

static void
plateau_marker_cell_dispose (GObject *object)
{
  PlateauMarkerCell *self = PLATEAU_MARKER_CELL (object);

  g_clear_pointer (&self->label, gtk_widget_unparent);

  G_OBJECT_CLASS (plateau_marker_cell_parent_class)->dispose (object);
}

static void
plateau_marker_cell_class_init (PlateauMarkerCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_marker_cell_dispose;
  widget_class->snapshot = plateau_marker_cell_snapshot;
  widget_class->css_changed = plateau_marker_cell_css_changed;
  gtk_widget_class_set_css_name (widget_class, "markercell");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_CELL);
}

static void
plateau_marker_cell_init (PlateauMarkerCell *self)
{
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                              "margin-start", LINE_WIDTH + LINE_GAP, NULL);
  gtk_widget_set_parent (self->label, GTK_WIDGET (self));
}

GtkWidget *
plateau_marker_cell_new (void)
{
  return g_object_new (PLATEAU_TYPE_MARKER_CELL, NULL);
}

void
plateau_marker_cell_set_marker (PlateauMarkerCell *self,
                                const PlateauProfile *profile,
                                guint32 marker)
{
  const PlateauMarker *row = &profile->markers[marker];
  const char *label = plateau_profile_string (profile, row->label);
  double duration = (double)MAX (profile->duration, 1);
  g_autofree char *clipped = plateau_clip_text (label, MAX_LABEL_CHARS);
  g_autofree char *line = plateau_escape_line (clipped);

  gtk_label_set_label (GTK_LABEL (self->label), line);
  plateau_tooltip_set (self, label);
  self->from = CLAMP ((double)row->start / duration, 0, 1);
  self->to = CLAMP ((double)row->end / duration, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
