/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-slice-boxes.h"

#include "plateau-boxes.h"
#include "plateau-chart-marks.h"
#include "plateau-chart-slices.h"
#include "plateau-escape.h"

#define MAX_LABEL_CHARS 300
/* Nothing can be read in less. */
#define MIN_LABEL_WIDTH 16

/* Neighbours often have the same name, so the name gives way before the label does. Before
 * either, a path loses its folders. */
static void
set_label (const PlateauLayout *layout, PlateauElement *box, const char *whole)
{
  g_autofree char *label = plateau_clip_text (whole, MAX_LABEL_CHARS);
  gboolean is_path = strchr (label, '/') != NULL && strpbrk (label, "<( ") == NULL
                     && !g_str_has_suffix (label, "operator/");
  g_autofree char *brief = is_path ? g_path_get_basename (label) : g_strdup (label);
  const char *forms[] = { label, brief };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *text = g_strdup_printf ("%s · %s", box->text, forms[i]);

      if (plateau_layout_guess_width (layout, text) <= box->rect.width - box->indent - box->reserve)
        {
          box->text = g_string_chunk_insert (layout->scene->texts, text);
          box->style = PLATEAU_TEXT_PLAIN;
          return;
        }
    }
  box->text = g_string_chunk_insert (layout->scene->texts, brief);
  box->style = strstr (brief, "::") != NULL ? PLATEAU_TEXT_FUNCTION : PLATEAU_TEXT_PLAIN;
}

void
plateau_slice_box_dress (const PlateauLayout *layout, guint index)
{
  const PlateauMatches *matches = layout->picture->matches;
  const PlateauSlice *slice;
  PlateauElement *box;

  if (layout->profile->n_slices == 0 || index >= layout->scene->elements->len)
    return;
  box = &g_array_index (layout->scene->elements, PlateauElement, index);
  slice = plateau_chart_find_slice (layout->picture->chart, box->item.lane, box->item.id,
                                    box->item.from, box->item.to);
  if (slice == NULL)
    return;
  if (slice->label != 0 && box->text != NULL && box->rect.width >= MIN_LABEL_WIDTH)
    {
      const char *label = plateau_profile_string (layout->profile, slice->label);

      if (!g_str_equal (label, box->text))
        set_label (layout, box, label);
    }
  if (matches != NULL && matches->slice_matches[slice - layout->profile->slices])
    {
      box->ink = layout->scene->theme->text;
      plateau_layout_color (layout, box, box->fill, TRUE);
    }
}

GBytes *
plateau_slice_box_index_matches (const PlateauLayout *layout)
{
  const PlateauMatches *matches = layout->picture->matches;
  GBytes *index = plateau_search_cache_get (matches->cache, "slices", 0);

  if (index != NULL)
    return index;
  index = plateau_chart_index_slices (layout->picture->chart, matches, layout->least);
  return plateau_search_cache_put (matches->cache, "slices", 0, index);
}

void
plateau_slice_box_mark (const PlateauLayout *layout, const PlateauSpan *sliver, double top)
{
  const PlateauMatches *matches = layout->picture->matches;
  g_autoptr (GBytes) index = NULL;
  PlateauSpan span;

  if (matches == NULL || matches->n_slices == 0)
    return;
  index = plateau_slice_box_index_matches (layout);
  if (plateau_chart_find_slice_match (layout->picture->chart, index, sliver, &span))
    plateau_layout_add_sliver (
        layout, &(PlateauItem){ PLATEAU_ITEM_SPAN, span.node, span.lane, span.from, span.to },
        span.from, span.to, top + plateau_chart_get_offset (layout, span.node), 0, TRUE);
}
