/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-change-text.h"
#include "plateau-figure-cell.h"
#include "plateau-widgets.h"

#define BAR_ALPHA 0.26F
#define BAR_RADIUS 3
#define PERCENT_CHARS 6 /* "57.8%", whose sign is wider than a digit */
#define SHARE_CHARS 7   /* "−47.5%", whose signs are wider than digits */
#define MIN_VALUE_CHARS 4
#define SHORTENED_CHARS 7 /* "999.9 M" and "999,999" */

struct _PlateauFigureCell
{
  GtkWidget parent_instance;

  GtkWidget *value;
  GtkWidget *percent;
  double bar;
  const char *bar_color; /* a name in the style sheet */
};

G_DEFINE_FINAL_TYPE (PlateauFigureCell, plateau_figure_cell, GTK_TYPE_WIDGET)

static void
snapshot_bar (PlateauFigureCell *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  float width = (float)gtk_widget_get_width (widget);
  float length = roundf (width * (float)MIN (self->bar, 1));
  float x = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? 0 : width - length;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (x, 0, length, (float)gtk_widget_get_height (widget));
  GskRoundedRect outline;
  GdkRGBA color;

  if (length < 1
      || !gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), self->bar_color,
                                          &color))
    return;

  color.alpha = BAR_ALPHA;
  gsk_rounded_rect_init_from_rect (&outline, &bounds, MIN (BAR_RADIUS, length / 2));
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, &color, &bounds);
  gtk_snapshot_pop (snapshot);
}

static void
plateau_figure_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  snapshot_bar (PLATEAU_FIGURE_CELL (widget), snapshot);
  GTK_WIDGET_CLASS (plateau_figure_cell_parent_class)->snapshot (widget, snapshot);
}

static void
plateau_figure_cell_dispose (GObject *object)
{
  PlateauFigureCell *self = PLATEAU_FIGURE_CELL (object);

  g_clear_pointer (&self->value, gtk_widget_unparent);
  g_clear_pointer (&self->percent, gtk_widget_unparent);

  G_OBJECT_CLASS (plateau_figure_cell_parent_class)->dispose (object);
}

static void
plateau_figure_cell_class_init (PlateauFigureCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_figure_cell_dispose;
  widget_class->snapshot = plateau_figure_cell_snapshot;
  gtk_widget_class_set_css_name (widget_class, "figurecell");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_CELL);
}

static GtkWidget *
add_label (PlateauFigureCell *self, const char *css_class)
{
  GtkWidget *label = gtk_label_new (NULL);

  gtk_label_set_xalign (GTK_LABEL (label), 1);
  gtk_widget_set_valign (label, GTK_ALIGN_BASELINE);
  gtk_widget_add_css_class (label, css_class);
  gtk_widget_set_parent (label, GTK_WIDGET (self));
  return label;
}

static void
plateau_figure_cell_init (PlateauFigureCell *self)
{
  gtk_box_layout_set_spacing (GTK_BOX_LAYOUT (gtk_widget_get_layout_manager (GTK_WIDGET (self))),
                              2);
  self->value = add_label (self, "value");
  self->percent = add_label (self, "percent");
  gtk_label_set_width_chars (GTK_LABEL (self->percent), PERCENT_CHARS);
}

GtkWidget *
plateau_figure_cell_new (void)
{
  return g_object_new (PLATEAU_TYPE_FIGURE_CELL, NULL);
}

/* Counts of cycles or instructions in full would leave no room for the names beside them. */
static gboolean
is_shortened (const PlateauFigureScale *scale)
{
  return scale->unit == PLATEAU_UNIT_COUNT && fabs (scale->largest) >= 1e8;
}

char *
plateau_figure_scale_format (const PlateauFigureScale *scale, double value)
{
  static const char prefixes[] = "MGTPE";
  g_autofree char *number = NULL;
  guint prefix = 0;

  if (!is_shortened (scale) || fabs (value) < 1e6)
    return plateau_format_value_beside (value, scale->unit, scale->largest);

  value /= 1e6;
  for (; fabs (value) >= 1000 && prefixes[prefix + 1] != '\0'; prefix++)
    value /= 1000;
  number = g_strdup_printf ("%.*f", fabs (value) < 10 ? 2 : 1, value);
  /* Translators: a count and an SI prefix, as in "5.20 G". */
  return g_strdup_printf (C_ ("count", "%s %c"), number, prefixes[prefix]);
}

void
plateau_figure_scale_fit (PlateauFigureScale *scale, double value)
{
  g_autofree char *text = plateau_figure_scale_format (scale, value);

  scale->chars = MAX (scale->chars, (int)g_utf8_strlen (text, -1));
  if (is_shortened (scale))
    scale->chars = MAX (scale->chars, SHORTENED_CHARS);
}

void
plateau_figure_scale_fit_change (PlateauFigureScale *scale, const PlateauDelta *delta)
{
  plateau_figure_scale_fit (scale, plateau_delta_get_size (delta));
}

PlateauFigureScale
plateau_figure_scale_for (const PlateauResult *result)
{
  double whole = plateau_change_get_whole (result);

  return (PlateauFigureScale){ result->unit, whole, whole, 0 };
}

static void
show_figure (PlateauFigureCell *self, const char *text, int chars, double bar)
{
  gtk_label_set_label (GTK_LABEL (self->value), text);
  /* One more, as the letters of a unit may be wider than digits. */
  gtk_label_set_width_chars (GTK_LABEL (self->value), MAX (chars, MIN_VALUE_CHARS) + 1);
  self->bar = bar;
  self->bar_color = "accent_bg_color";
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plateau_figure_cell_set_value (PlateauFigureCell *self,
                               const PlateauFigureScale *scale,
                               double value)
{
  g_autofree char *text = plateau_figure_scale_format (scale, value);
  g_autofree char *percent = plateau_format_percent (value, scale->whole);

  show_figure (self, text, scale->chars, scale->whole > 0 ? fabs (value) / scale->whole : 0);
  gtk_label_set_label (GTK_LABEL (self->percent), percent);
  gtk_widget_set_visible (self->percent, TRUE);
}

void
plateau_figure_cell_set_text (PlateauFigureCell *self, const char *text, int chars, double bar)
{
  show_figure (self, text, chars, bar);
  gtk_widget_set_visible (self->percent, FALSE);
}

static void
mark_change (PlateauFigureCell *self, const PlateauDelta *delta, const PlateauDelta *total)
{
  GtkWidget *widget = GTK_WIDGET (self);

  plateau_widget_set_class (widget, "grew", delta->significant && delta->after > delta->before);
  plateau_widget_set_class (widget, "shrank", delta->significant && delta->after < delta->before);
  plateau_widget_set_class (widget, "noise", !delta->significant);
  plateau_widget_set_class (widget, "one-sided",
                            total != NULL && (total->before == 0) != (total->after == 0));
}

void
plateau_figure_cell_set_change (PlateauFigureCell *self,
                                const PlateauFigureScale *scale,
                                const PlateauDelta *delta,
                                const PlateauDelta *total)
{
  double size = plateau_delta_get_size (delta);
  const char *sign = delta->after > delta->before ? "+" : "−";
  g_autofree char *amount = plateau_figure_scale_format (scale, size);
  g_autofree char *text = g_strconcat (delta->significant ? "" : "≈ ", sign, amount, NULL);
  g_autofree char *share = total != NULL ? plateau_change_format_share (delta, total) : NULL;
  g_autofree char *description = plateau_delta_describe (delta, scale->unit);

  show_figure (self, size != 0 ? text : amount, scale->chars + 3,
               delta->significant && scale->whole > 0 ? size / scale->whole : 0);
  self->bar_color = delta->after > delta->before ? "grew_color" : "shrank_color";
  gtk_label_set_label (GTK_LABEL (self->percent), share);
  gtk_label_set_width_chars (GTK_LABEL (self->percent), SHARE_CHARS);
  gtk_widget_set_visible (self->percent, share != NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), description);
  mark_change (self, delta, total);
}

void
plateau_figure_cell_set_share (PlateauFigureCell *self,
                               const PlateauDelta *delta,
                               const PlateauDelta *total)
{
  g_autofree char *share = plateau_change_format_share (delta, total);

  plateau_figure_cell_set_text (self, share, SHARE_CHARS, 0);
  gtk_widget_add_css_class (GTK_WIDGET (self), "share");
  mark_change (self, delta, total);
}
