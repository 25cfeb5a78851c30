/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-labels.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "plateau-escape.h"
#include "plateau-short-name.h"

#define CACHE_LIMIT ((gsize)24 << 20)
#define LAYOUT_BYTES 2048 /* roughly what Pango holds for a line */
#define MAX_CHARACTERS 400
#define MIN_CHARACTERS 2 /* before an ellipsis; fewer would not help the reader */
#define N_STYLES (PLATEAU_TEXT_BOLD + 1)
#define ELLIPSIS "…"

struct _PlateauLabel
{
  char *text;
  PlateauTextStyle style;
  glong n_characters;
  PlateauLabel *forms[PLATEAU_N_NAME_FORMS]; /* this and all below are filled in on demand */
  PangoLayout *layout;
  cairo_surface_t *mask;
  int width;
};

struct _PlateauLabels
{
  PangoContext *context;
  PangoFontDescription *font;
  GHashTable *cache[N_STYLES]; /* from unescaped text */
  gsize bytes;
  double text_scale;
  double scale;
};

double
plateau_text_style_get_size (PlateauTextStyle style, double text_scale)
{
  return (style == PLATEAU_TEXT_SMALL ? 11 : 12) * text_scale;
}

static void
label_free (gpointer data)
{
  PlateauLabel *label = data;

  g_clear_object (&label->layout);
  g_clear_pointer (&label->mask, cairo_surface_destroy);
  g_free (label->text);
  g_free (label);
}

PlateauLabels *
plateau_labels_new (const char *family)
{
  PlateauLabels *labels = g_new0 (PlateauLabels, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  labels->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  /* Unhinted widths are the same at every scale, and in a program that shows the SVG. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (labels->context, options);
  pango_context_set_round_glyph_positions (labels->context,
                                           cairo_version () < CAIRO_VERSION_ENCODE (1, 17, 4));
  cairo_font_options_destroy (options);

  labels->font = pango_font_description_new ();
  pango_font_description_set_family (labels->font,
                                     family != NULL ? family : "Cantarell,Adwaita Sans,sans-serif");
  for (int i = 0; i < N_STYLES; i++)
    labels->cache[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, label_free);
  return labels;
}

void
plateau_labels_free (PlateauLabels *labels)
{
  for (int i = 0; i < N_STYLES; i++)
    g_hash_table_unref (labels->cache[i]);
  pango_font_description_free (labels->font);
  g_object_unref (labels->context);
  g_free (labels);
}

void
plateau_labels_begin (PlateauLabels *labels, const PlateauScene *scene)
{
  if (labels->bytes < CACHE_LIMIT && labels->scale == scene->scale
      && labels->text_scale == scene->text_scale)
    return;
  for (int i = 0; i < N_STYLES; i++)
    g_hash_table_remove_all (labels->cache[i]);
  labels->bytes = 0;
  labels->scale = scene->scale;
  labels->text_scale = scene->text_scale;
}

static char *
dup_line (const char *text)
{
  g_autofree char *clipped = plateau_clip_text (text, MAX_CHARACTERS);

  return plateau_escape_line (clipped);
}

static PlateauLabel *
look_up (PlateauLabels *labels, const char *text, PlateauTextStyle style)
{
  PlateauLabel *label = g_hash_table_lookup (labels->cache[style], text);

  if (label != NULL)
    return label;
  label = g_new0 (PlateauLabel, 1);
  label->text = dup_line (text);
  label->style = style;
  label->n_characters = g_utf8_strlen (label->text, -1);
  labels->bytes += sizeof *label + 2 * strlen (text);
  g_hash_table_insert (labels->cache[style], g_strdup (text), label);
  return label;
}

static double
get_device_size (const PlateauLabels *labels, PlateauTextStyle style)
{
  return plateau_text_style_get_size (style, labels->text_scale) * labels->scale;
}

static int
get_width (PlateauLabels *labels, PlateauLabel *label)
{
  if (label->layout != NULL)
    return label->width;
  pango_font_description_set_absolute_size (labels->font,
                                            get_device_size (labels, label->style) * PANGO_SCALE);
  pango_font_description_set_weight (
      labels->font, label->style == PLATEAU_TEXT_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style (
      labels->font, label->style == PLATEAU_TEXT_INLINED ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  label->layout = pango_layout_new (labels->context);
  pango_layout_set_font_description (label->layout, labels->font);
  pango_layout_set_auto_dir (label->layout, FALSE);
  pango_layout_set_single_paragraph_mode (label->layout, TRUE);
  pango_layout_set_text (label->layout, label->text, -1);
  pango_layout_get_pixel_size (label->layout, &label->width, NULL);
  labels->bytes += LAYOUT_BYTES + (gsize)label->n_characters * sizeof (PangoGlyphInfo);
  return label->width;
}

static gboolean
fits (PlateauLabels *labels, PlateauLabel *label, int room)
{
  /* Even narrow letters take a third of the font's size, so most long names need no shaping. */
  if ((double)label->n_characters * get_device_size (labels, label->style) / 4 > room)
    return FALSE;
  return get_width (labels, label) <= room;
}

static gboolean
is_function (PlateauTextStyle style)
{
  return style == PLATEAU_TEXT_FUNCTION || style == PLATEAU_TEXT_INLINED;
}

static glong
get_min_characters (const PlateauLabel *label)
{
  return is_function (label->style) ? PLATEAU_NAME_MIN_CHARS : MIN_CHARACTERS;
}

static gboolean
runs_left_to_right (PlateauLabel *label)
{
  for (GSList *run = pango_layout_get_line_readonly (label->layout, 0)->runs; run != NULL;
       run = run->next)
    if (((PangoGlyphItem *)run->data)->item->analysis.level % 2 != 0)
      return FALSE;
  return TRUE;
}

/* The start of right-to-left text is not its left part, so the truncated text is shaped anew. */
static gboolean
ellipsize_bidirectional (PlateauLabels *labels, int room, PlateauFit *fit)
{
  PlateauLabel *whole = fit->label;

  for (glong n = whole->n_characters * room / MAX (whole->width, 1);
       n >= get_min_characters (whole); n -= 1 + n / 8)
    {
      g_autofree char *start = g_utf8_substring (whole->text, 0, MIN (n, whole->n_characters));
      g_autofree char *text = g_strconcat (start, ELLIPSIS, NULL);

      fit->label = look_up (labels, text, whole->style);
      fit->text = fit->label->text;
      fit->length = (int)strlen (fit->text);
      fit->width = get_width (labels, fit->label);
      if (fit->width <= room)
        return TRUE;
    }
  return FALSE;
}

static gboolean
ellipsize (PlateauLabels *labels, int room, PlateauFit *fit)
{
  PangoLayoutLine *line = pango_layout_get_line_readonly (fit->label->layout, 0);
  int x;

  if (!runs_left_to_right (fit->label))
    return ellipsize_bidirectional (labels, room, fit);
  fit->ellipsis = look_up (labels, ELLIPSIS, fit->label->style);
  room -= get_width (labels, fit->ellipsis);
  pango_layout_line_x_to_index (line, MAX (room, 0) * PANGO_SCALE, &fit->length, NULL);
  pango_layout_line_index_to_x (line, fit->length, FALSE, &x);
  fit->width = PANGO_PIXELS (x);
  return g_utf8_strlen (fit->text, fit->length) >= get_min_characters (fit->label);
}

static PlateauLabel *
choose_form (PlateauLabels *labels, const char *name, PlateauTextStyle style, int room)
{
  PlateauLabel *whole = look_up (labels, name, style);
  PlateauLabel *label = whole;

  for (PlateauNameForm form = PLATEAU_NAME_PLAIN;
       form < PLATEAU_N_NAME_FORMS && !fits (labels, label, room); form++)
    {
      if (whole->forms[form] == NULL)
        {
          g_autofree char *shorter = plateau_shorten_name (name, form);

          whole->forms[form] = look_up (labels, shorter, style);
        }
      label = whole->forms[form];
    }
  /* The start of the last part is better than a piece from its middle. */
  return fits (labels, label, room) ? label : whole->forms[PLATEAU_NAME_LAST];
}

gboolean
plateau_labels_fit (PlateauLabels *labels, const PlateauElement *element, PlateauFit *fit)
{
  int room =
      (int)((element->rect.width - element->indent - element->reserve - PLATEAU_TEXT_PADDING - 1)
            * labels->scale);
  double size = get_device_size (labels, element->style);
  PlateauLabel *label;

  if (element->text == NULL || room < size)
    return FALSE;
  if (!is_function (element->style))
    label = look_up (labels, element->text, element->style);
  else
    label = choose_form (labels, *element->text != '\0' ? element->text : _ ("(anonymous)"),
                         element->style, room);

  *fit = (PlateauFit){
    .label = label,
    .text = label->text,
    .length = (int)strlen (label->text),
    .width = get_width (labels, label),
    .baseline = (int)round (element->rect.height * labels->scale / 2 + size * 0.35),
  };
  return fit->width <= room || ellipsize (labels, room, fit);
}

double
plateau_labels_measure (PlateauLabels *labels, const char *text, PlateauTextStyle style)
{
  return ceil ((double)get_width (labels, look_up (labels, text, style)) / labels->scale)
         + PLATEAU_TEXT_PADDING + 2;
}

cairo_surface_t *
plateau_labels_get_mask (PlateauLabels *labels, PlateauLabel *label, int *ascent)
{
  double size = get_device_size (labels, label->style);
  int height = (int)ceil (size * 1.4);
  int width = MIN (get_width (labels, label) + 1, G_MAXINT16);
  cairo_t *cr;

  *ascent = (int)ceil (size * 1.05);
  if (label->mask != NULL)
    return label->mask;
  label->mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  cr = cairo_create (label->mask);
  cairo_move_to (cr, 0, *ascent);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (label->layout, 0));
  cairo_destroy (cr);
  cairo_surface_flush (label->mask);
  labels->bytes += (gsize)width * height;
  return label->mask;
}
