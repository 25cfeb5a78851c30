/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-svg.h"

#include "plateau-description.h"
#include "plateau-escape.h"
#include "plateau-labels.h"

static void
append_number (GString *svg, const char *before, double value, const char *after)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (svg, before);
  g_string_append (svg, g_ascii_formatd (text, sizeof text, "%.9g", value));
  g_string_append (svg, after);
}

static void
append_escaped (GString *svg, const char *text)
{
  g_autofree char *escaped = plateau_escape_xml (text);

  g_string_append (svg, escaped);
}

static void
append_rect (GString *svg, const PlateauRect *rect)
{
  append_number (svg, "<rect x=\"", rect->x, "\"");
  append_number (svg, " y=\"", rect->y, "\"");
  append_number (svg, " width=\"", rect->width, "\"");
  append_number (svg, " height=\"", rect->height, "\"");
}

static void
append_hatch_pattern (GString *svg, const PlateauScene *scene)
{
  g_string_append_printf (svg,
                          "<defs><pattern id=\"hatch\" width=\"%d\" height=\"%d\" "
                          "patternUnits=\"userSpaceOnUse\" patternTransform=\"skewX(-45)\">",
                          PLATEAU_HATCH_PITCH, PLATEAU_HATCH_PITCH);
  append_rect (svg, &(PlateauRect){ 0, 0, PLATEAU_HATCH_WIDTH, PLATEAU_HATCH_PITCH });
  append_number (svg, " fill-opacity=\"", PLATEAU_HATCH_OPACITY / 255.0, "\"");
  g_string_append_printf (svg, " fill=\"#%06x\"/></pattern></defs>\n", scene->theme->background);
}

static void
append_shape (GString *svg, const PlateauElement *element)
{
  if (element->shape == PLATEAU_SHAPE_BOX || element->shape == PLATEAU_SHAPE_SLIVER
      || element->shape == PLATEAU_SHAPE_VEIL)
    append_rect (svg, &element->rect);
  else
    {
      double corners[8];
      int n_numbers = 2 * plateau_element_get_corners (element, corners);

      g_string_append (svg, "<polygon points=\"");
      for (int i = 0; i < n_numbers; i++)
        append_number (svg, "", corners[i], i + 1 < n_numbers ? " " : "\"");
    }
  if (element->shape == PLATEAU_SHAPE_VEIL)
    append_number (svg, " fill-opacity=\"", element->opacity / 255.0, "\"");
  g_string_append_printf (svg, " fill=\"#%06x\"/>", element->fill);
  if (element->hatched)
    {
      append_rect (svg, &element->rect);
      g_string_append (svg, " fill=\"url(#hatch)\"/>");
    }
}

static void
append_text (GString *svg,
             const PlateauScene *scene,
             PlateauLabels *labels,
             const PlateauElement *element)
{
  g_autofree char *text = NULL;
  PlateauFit fit;

  if (!plateau_labels_fit (labels, element, &fit))
    return;
  text = g_strndup (fit.text, fit.length);
  append_number (svg, "<text x=\"", element->rect.x + element->indent + PLATEAU_TEXT_PADDING, "\"");
  append_number (svg, " y=\"", element->rect.y + (double)fit.baseline / scene->scale, "\"");
  if (element->style == PLATEAU_TEXT_SMALL)
    append_number (svg, " font-size=\"",
                   plateau_text_style_get_size (element->style, scene->text_scale), "\"");
  if (element->style == PLATEAU_TEXT_BOLD)
    g_string_append (svg, " font-weight=\"bold\"");
  g_string_append_printf (svg, " fill=\"#%06x\">", element->ink);
  append_escaped (svg, text);
  g_string_append (svg, fit.ellipsis != NULL ? "…</text>" : "</text>");
}

static void
append_title (GString *svg, const PlateauPicture *picture, const PlateauItem *item)
{
  g_autoptr (PlateauDescription) description = plateau_describe_item (picture, item);
  g_autofree char *text = plateau_description_to_text (description);

  g_string_append (svg, "<title>");
  append_escaped (svg, text);
  g_string_append (svg, "</title>");
}

static void
append_opening (GString *svg, const PlateauScene *scene, const char *family)
{
  g_string_append_printf (svg,
                          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                          "viewBox=\"0 0 %d %d\" data-generator=\"Plateau\" font-family=\"",
                          scene->width, scene->height, scene->width, scene->height);
  append_escaped (svg, family != NULL ? family : "Cantarell, Adwaita Sans");
  append_number (svg, ", sans-serif\" font-size=\"",
                 plateau_text_style_get_size (PLATEAU_TEXT_PLAIN, scene->text_scale), "\">\n");
  g_string_append_printf (svg, "<rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", scene->width,
                          scene->height, scene->theme->background);
}

GBytes *
plateau_svg_write (const PlateauScene *scene, const PlateauPicture *picture, const char *family)
{
  g_autoptr (PlateauLabels) labels = plateau_labels_new (family);
  GString *svg = g_string_new (NULL);

  plateau_labels_begin (labels, scene);
  append_opening (svg, scene, family);
  if (plateau_picture_shows_change (picture))
    append_hatch_pattern (svg, scene);
  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *element = &g_array_index (scene->elements, PlateauElement, i);
      /* Titles for the slivers of frames would make the file many times larger. */
      gboolean titled =
          element->item.kind == PLATEAU_ITEM_MARKER
          || (element->item.kind != PLATEAU_ITEM_NONE && element->shape != PLATEAU_SHAPE_SLIVER);

      if (titled)
        {
          g_string_append (svg, "<g>");
          append_title (svg, picture, &element->item);
        }
      if (element->shape != PLATEAU_SHAPE_NONE)
        append_shape (svg, element);
      append_text (svg, scene, labels, element);
      g_string_append (svg, titled ? "</g>\n" : "\n");
    }
  g_string_append (svg, "</svg>\n");
  return g_string_free_to_bytes (svg);
}
