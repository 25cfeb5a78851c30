/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <math.h>

#include "plateau-layouts.h"
#include "plateau-palette.h"
#include "plateau-shares-card.h"
#include "plateau-summary-item.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define TITLE_CHARS 18

typedef struct
{
  GtkWidget *button;
  double share;
  PlateauColor color;
} Part;

struct _PlateauSharesCard
{
  GtkBox parent_instance;

  GtkWidget *heading;
  GtkWidget *bar;
  GtkWidget *headline;
  GtkWidget *note;
  GtkWidget *key;

  Part parts[PLATEAU_SUMMARY_MAX_ROWS];
  guint n_parts;
};

G_DEFINE_FINAL_TYPE (PlateauSharesCard, plateau_shares_card, GTK_TYPE_BOX)

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  PlateauSharesCard *self = data;
  double x = 0;

  for (guint i = 0; i < self->n_parts; i++)
    {
      PlateauColor rgb = self->parts[i].color;
      double end = x + self->parts[i].share * width;

      cairo_set_source_rgb (cr, (rgb >> 16 & 0xff) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                            (rgb & 0xff) / 255.0);
      /* A gap tells apart neighbours of a similar colour. */
      cairo_rectangle (cr, round (x) + (i > 0), 0, round (end) - round (x) - (i > 0), height);
      cairo_fill (cr);
      x = end;
    }
}

static PlateauColor
get_color (const PlateauResult *result, const PlateauSummaryRow *row)
{
  gboolean dark = plateau_style_is_dark ();

  if (row->evidence == PLATEAU_EVIDENCE_STATE)
    return plateau_palette_get_state_color (row->state, dark);
  if (row->evidence == PLATEAU_EVIDENCE_MODULE)
    return plateau_palette_get_module_color (result, row->module, dark);
  return plateau_palette_get_theme (dark)->grid;
}

static void
show_part (Part *part, const PlateauResult *result, const PlateauSummaryRow *row)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "max-width-chars", TITLE_CHARS, NULL);
  GtkWidget *percent = gtk_label_new (row->percent);
  g_autofree char *words = plateau_summary_item_describe (row);

  part->share = row->share;
  part->color = get_color (result, row);
  plateau_label_set_text (title, row->title);
  gtk_widget_add_css_class (percent, "dim-label");
  gtk_box_append (GTK_BOX (box), plateau_swatch_new (part->color, FALSE));
  gtk_box_append (GTK_BOX (box), title);
  gtk_box_append (GTK_BOX (box), percent);
  gtk_button_set_child (GTK_BUTTON (part->button), box);
  gtk_widget_set_can_target (part->button, row->evidence != PLATEAU_EVIDENCE_NONE);
  plateau_widget_set_name (part->button, words);
  plateau_tooltip_set (part->button, words);
}

static void
show_text (GtkWidget *label, const char *text)
{
  plateau_label_set_text (label, text);
  gtk_widget_set_visible (label, text != NULL);
}

void
plateau_shares_card_show (PlateauSharesCard *self, const PlateauSummary *summary)
{
  const PlateauSummarySection *section = &summary->sections[PLATEAU_SUMMARY_SHARES];

  for (; self->n_parts > section->n_rows; self->n_parts--)
    gtk_box_remove (GTK_BOX (self->key), self->parts[self->n_parts - 1].button);
  for (; self->n_parts < section->n_rows; self->n_parts++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "action-target",
                        g_variant_new ("(uu)", PLATEAU_SUMMARY_SHARES, self->n_parts),
                        "action-name", "summary.show", NULL);

      gtk_widget_add_css_class (button, "small");
      gtk_box_append (GTK_BOX (self->key), button);
      self->parts[self->n_parts].button = button;
    }
  for (guint i = 0; i < self->n_parts; i++)
    show_part (&self->parts[i], summary->result, &section->rows[i]);

  show_text (self->heading, section->title);
  show_text (self->headline, section->headline);
  show_text (self->note, section->note);
  gtk_widget_set_visible (GTK_WIDGET (self), section->title != NULL);
  gtk_widget_set_visible (self->bar, self->n_parts > 0);
  gtk_widget_set_visible (self->key, self->n_parts > 0);
  gtk_widget_queue_draw (self->bar);
}

static void
plateau_shares_card_class_init (PlateauSharesCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-shares-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauSharesCard, heading);
  gtk_widget_class_bind_template_child (widget_class, PlateauSharesCard, bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauSharesCard, headline);
  gtk_widget_class_bind_template_child (widget_class, PlateauSharesCard, note);
  gtk_widget_class_bind_template_child (widget_class, PlateauSharesCard, key);
}

static void
plateau_shares_card_init (PlateauSharesCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->key, plateau_wrap_layout_new ());
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->bar), draw_bar, self, NULL);
}
