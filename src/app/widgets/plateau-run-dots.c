/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-run-dots.h"
#include "plateau-widgets.h"

#define MARGIN 5
#define FEW_RUNS 20 /* more get smaller dots */
#define N_LEVELS 5  /* that dots move to, rather than cover each other */
#define REACH 8     /* of the pointer */
#define MAX_NAMED 5
#define MAX_NAME_CHARS 60

typedef struct
{
  char *name;
  double value;
} Dot;

struct _PlateauRunDots
{
  GtkWidget parent_instance;

  GArray *dots; /* Dot, by value */
  PlateauUnit unit;
  double from;
  double to;
  double median;
};

G_DEFINE_FINAL_TYPE (PlateauRunDots, plateau_run_dots, GTK_TYPE_WIDGET)

static void
clear_dot (gpointer dot)
{
  g_free (((Dot *)dot)->name);
}

static const Dot *
get_dot (PlateauRunDots *self, guint place)
{
  return &g_array_index (self->dots, Dot, place);
}

static double
get_x (PlateauRunDots *self, double value)
{
  double share = self->to > self->from ? (value - self->from) / (self->to - self->from) : 0.5;

  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    share = 1 - share;
  return MARGIN + share * (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN);
}

/* The first level with room at @x, or else the one with the most. @taken has each one's last dot.
 */
static guint
choose_level (const double *taken, double x, double room)
{
  guint best = 0;

  for (guint level = 1; level < N_LEVELS && fabs (x - taken[best]) < room; level++)
    if (fabs (x - taken[level]) > fabs (x - taken[best]))
      best = level;
  return best;
}

static void
set_ink (cairo_t *cr, GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  gdk_cairo_set_source_rgba (cr, &color);
}

static void
draw_dots (PlateauRunDots *self, cairo_t *cr, double height)
{
  static const int offsets[N_LEVELS] = { 0, -1, 1, -2, 2 };
  double radius = self->dots->len > FEW_RUNS ? 2.25 : 3.5;
  double pitch = fmin (2 * radius, (height - 2 * radius - 2) / (N_LEVELS - 1));
  double taken[N_LEVELS];

  for (guint level = 0; level < N_LEVELS; level++)
    taken[level] = -INFINITY;
  for (guint i = 0; i < self->dots->len; i++)
    {
      double x = get_x (self, get_dot (self, i)->value);
      guint level = choose_level (taken, x, 2 * radius);

      taken[level] = x;
      cairo_arc (cr, x, height / 2 + offsets[level] * pitch, radius, 0, 2 * G_PI);
      cairo_fill (cr);
    }
}

static void
plateau_run_dots_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauRunDots *self = PLATEAU_RUN_DOTS (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float)width, (float)height));
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  set_ink (cr, color, 0.2F);
  cairo_rectangle (cr, MARGIN, floor (height / 2.0), width - 2 * MARGIN, 1);
  cairo_fill (cr);
  set_ink (cr, color, 0.7F);
  draw_dots (self, cr, height);
  set_ink (cr, color, 1);
  cairo_rectangle (cr, floor (get_x (self, self->median)), 3, 1, height - 6);
  cairo_fill (cr);
  cairo_destroy (cr);
}

char *
plateau_run_dots_describe_at (PlateauRunDots *self, double x)
{
  GString *text = g_string_new (NULL);
  double nearest = INFINITY;
  guint n_found = 0;

  for (guint i = 0; i < self->dots->len; i++)
    nearest = fmin (nearest, fabs (get_x (self, get_dot (self, i)->value) - x));
  for (guint i = 0; nearest <= REACH && i < self->dots->len; i++)
    if (fabs (get_x (self, get_dot (self, i)->value) - x) <= nearest + 1 && ++n_found <= MAX_NAMED)
      {
        g_autofree char *value = plateau_format_value (get_dot (self, i)->value, self->unit);

        g_string_append_printf (text, "%s%s: %s", n_found > 1 ? "\n" : "", get_dot (self, i)->name,
                                value);
      }
  if (n_found > MAX_NAMED)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text, g_dngettext (GETTEXT_PACKAGE, "%u more run", "%u more runs", n_found - MAX_NAMED),
          n_found - MAX_NAMED);
    }
  return g_string_free (text, n_found == 0);
}

static gboolean
plateau_run_dots_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = plateau_run_dots_describe_at (PLATEAU_RUN_DOTS (widget), x);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
plateau_run_dots_reset (
    PlateauRunDots *self, PlateauUnit unit, double from, double to, double median)
{
  g_array_set_size (self->dots, 0);
  self->unit = unit;
  self->from = from;
  self->to = to;
  self->median = median;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plateau_run_dots_add (PlateauRunDots *self, const char *name, double value)
{
  g_autofree char *clipped = plateau_clip_start (name, MAX_NAME_CHARS);
  Dot dot = { plateau_escape_line (clipped), value };
  guint place = self->dots->len;

  while (place > 0 && get_dot (self, place - 1)->value > value)
    place--;
  g_array_insert_val (self->dots, place, dot);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
plateau_run_dots_finalize (GObject *object)
{
  g_array_unref (PLATEAU_RUN_DOTS (object)->dots);
  G_OBJECT_CLASS (plateau_run_dots_parent_class)->finalize (object);
}

static void
plateau_run_dots_class_init (PlateauRunDotsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plateau_run_dots_finalize;
  widget_class->snapshot = plateau_run_dots_snapshot;
  widget_class->query_tooltip = plateau_run_dots_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "rundots");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
plateau_run_dots_init (PlateauRunDots *self)
{
  self->dots = g_array_new (FALSE, FALSE, sizeof (Dot));
  g_array_set_clear_func (self->dots, clear_dot);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
