/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-captioned-picture.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-labels.h"
#include "plateau-layout.h"
#include "plateau-query-text.h"

#define PADDING 8
#define MAX_LEGEND_ENTRIES 10
#define MAX_LINE_CHARACTERS 300 /* fewer than any label may have */
#define MAX_FACT_CHARACTERS 600
#define MAX_LINES 60

static char *
dup_title (const PlateauPicture *picture)
{
  const char *name = _ (plateau_views[picture->view]->title);
  g_autofree char *file = NULL;
  g_autofree char *after = NULL;

  if (picture->result->comparison == NULL)
    {
      file = plateau_profile_dup_title (picture->result->profile);
      return g_strdup_printf ("%s — %s", file, name);
    }
  file = plateau_comparison_dup_title (picture->result, PLATEAU_BEFORE);
  after = plateau_comparison_dup_title (picture->result, PLATEAU_AFTER);
  return g_strdup_printf ("%s → %s — %s", file, after, name);
}

static char *
describe_search (const PlateauPicture *picture)
{
  const PlateauMatches *matches = picture->matches;
  g_autofree char *share = picture->result->comparison != NULL
                               ? plateau_delta_describe (&matches->change, picture->result->unit)
                               : plateau_format_percent (matches->total, picture->result->whole);

  if (!plateau_views[picture->view]->shows_stacks)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "“%s” matches %u marker",
                                         "“%s” matches %u markers", matches->n_markers),
                            matches->text, matches->n_markers);
  return g_strdup_printf (_ ("“%s” matches %s"), matches->text, share);
}

static char *
describe_zoom (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  double span = viewport->to - viewport->from;
  g_autofree char *from = plateau_format_time (viewport->from, span / 100);
  g_autofree char *to = plateau_format_time (viewport->to, span / 100);
  g_autofree char *share = plateau_format_percent (span, plateau_picture_get_extent (picture));

  if (plateau_picture_get_axis (picture) == PLATEAU_AXIS_TIME)
    return g_strdup_printf (_ ("zoomed from %s to %s"), from, to);
  return g_strdup_printf (_ ("zoomed to %s of the width"), share);
}

static char *
describe_sandwich (const PlateauPicture *picture)
{
  const PlateauResult *result = picture->result;
  guint32 function = picture->sandwich->function;
  g_autofree char *name = plateau_profile_dup_function_title (result->profile, function);
  g_autofree char *total = plateau_format_value (result->rows[function].total, result->unit);
  g_autofree char *share = plateau_format_percent (result->rows[function].total, result->whole);

  if (result->comparison != NULL)
    {
      PlateauDelta delta = plateau_delta_of_function_total (result, function);
      g_autofree char *change = plateau_delta_describe (&delta, result->unit);

      return g_strdup_printf (_ ("%s: %s"), name, change);
    }
  /* Translators: a function, its total and its share */
  return g_strdup_printf (_ ("%s: %s (%s)"), name, total, share);
}

/* Each part of the query is a fact, so that lines break between them. */
static void
add_query (GPtrArray *facts, const PlateauPicture *picture)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (picture->result->query);
  g_autofree char *text = NULL;
  g_auto (GStrv) parts = NULL;

  query->invert = query->invert && plateau_views[picture->view]->inverts;
  text = plateau_query_describe (query, picture->result->profile);
  parts = g_strsplit (text, " · ", -1);
  for (char **part = parts; *part != NULL; part++)
    g_ptr_array_add (facts, g_strdup (*part));
}

/* NULL if @viewport has every row. */
static char *
describe_cut (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  double top = plateau_picture_get_blank_height (picture, viewport);
  double bottom = plateau_picture_get_height (picture, viewport);
  double shown = fmin (viewport->scroll + viewport->height, bottom) - fmax (viewport->scroll, top);
  g_autofree char *share = NULL;

  if (shown >= bottom - top - PADDING)
    return NULL;
  share = plateau_format_percent (fmax (shown, 0), bottom - top);
  return g_strdup_printf (_ ("cut to %s of the height"), share);
}

static GPtrArray *
list_facts (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  const PlateauResult *result = picture->result;
  const PlateauMetric *metric = &result->profile->metrics[result->metric];
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);

  if (result->profile->n_tracks != 1 || result->profile->tracks[0].name != 0)
    g_ptr_array_add (facts, plateau_query_describe_tracks (result->query, result->profile));
  g_ptr_array_add (facts, g_strdup (plateau_profile_string (
                              result->profile, metric->title != 0 ? metric->title : metric->name)));
  g_ptr_array_add (facts, plateau_result_describe_total (result));
  add_query (facts, picture);
  if (plateau_views[picture->view]->needs_sandwich && picture->sandwich != NULL)
    g_ptr_array_add (facts, describe_sandwich (picture));
  if (plateau_picture_is_split (picture))
    g_ptr_array_add (facts, g_strdup (picture->pairing == PLATEAU_PAIRING_SIDE_BY_SIDE
                                          ? _ ("both on one scale")
                                          : _ ("each on its own scale")));
  if (picture->matches != NULL)
    g_ptr_array_add (facts, describe_search (picture));
  if (viewport->to - viewport->from < plateau_picture_get_extent (picture) * (1 - 1e-9))
    g_ptr_array_add (facts, describe_zoom (picture, viewport));
  return facts;
}

/* Lines of text in one style, none wider than width. */
typedef struct
{
  PlateauLabels *labels;
  PlateauTextStyle style;
  double width;
  GPtrArray *lines;
} Paragraph;

static gboolean
fits (const Paragraph *paragraph, const char *text, glong n_characters)
{
  g_autofree char *start = g_utf8_substring (text, 0, n_characters);

  return n_characters <= MAX_LINE_CHARACTERS
         && plateau_labels_measure (paragraph->labels, start, paragraph->style) <= paragraph->width;
}

/* Where the first line of @text ends: after a space if there is one. */
static const char *
find_break (const Paragraph *paragraph, const char *text)
{
  glong low = 1;
  glong high = g_utf8_strlen (text, (gssize)4 * (MAX_LINE_CHARACTERS + 1));
  const char *end;
  const char *space;

  while (low < high)
    {
      glong middle = high - (high - low) / 2;

      if (fits (paragraph, text, middle))
        low = middle;
      else
        high = middle - 1;
    }
  end = g_utf8_offset_to_pointer (text, low);
  space = g_strrstr_len (text, end - text, " ");
  return *end != '\0' && space != NULL ? space + 1 : end;
}

/* Continues the last line if all of @fact fits there. */
static void
add_fact (Paragraph *paragraph, const char *text)
{
  GPtrArray *lines = paragraph->lines;
  g_autofree char *line = plateau_escape_line (text);
  g_autofree char *clipped = plateau_clip_text (line, MAX_FACT_CHARACTERS);
  const char *fact = clipped;

  if (lines->len > 0)
    {
      g_autofree char *joined = g_strjoin (" · ", lines->pdata[lines->len - 1], fact, NULL);

      if (fits (paragraph, joined, g_utf8_strlen (joined, -1)))
        {
          g_ptr_array_remove_index (lines, lines->len - 1);
          g_ptr_array_add (lines, g_steal_pointer (&joined));
          return;
        }
    }
  while (*fact != '\0')
    {
      const char *end = find_break (paragraph, fact);

      g_ptr_array_add (lines, g_strndup (fact, end - fact));
      fact = end;
    }
}

static void
draw_paragraph (PlateauScene *scene,
                const Paragraph *paragraph,
                PlateauRect *line,
                PlateauColor ink)
{
  for (guint i = 0; i < paragraph->lines->len; i++)
    {
      plateau_scene_add_text (scene, *line, paragraph->lines->pdata[i], paragraph->style, ink);
      line->y += line->height;
    }
}

/* FALSE if there is no room left. */
static gboolean
add_key (PlateauScene *scene,
         PlateauLabels *labels,
         PlateauRect *room,
         const char *title,
         PlateauColor color,
         gboolean hollow)
{
  double size = round (10 * scene->text_scale);
  double width = fmin (plateau_labels_measure (labels, title, PLATEAU_TEXT_SMALL), 240);
  PlateauElement *swatch;

  if (size + width > room->width)
    return FALSE;
  swatch = plateau_scene_add (
      scene, PLATEAU_SHAPE_BOX,
      (PlateauRect){ room->x, room->y + (room->height - size) / 2, size, size }, color);
  if (hollow)
    plateau_layout_hollow_out (scene, swatch);
  plateau_scene_add_text (scene, (PlateauRect){ room->x + size, room->y, width, room->height },
                          title, PLATEAU_TEXT_SMALL, scene->theme->faint_text);
  room->x += size + width + 12;
  room->width -= size + width + 12;
  return TRUE;
}

static void
add_legend (PlateauScene *scene,
            const PlateauPicture *picture,
            PlateauLabels *labels,
            PlateauRect room)
{
  g_autoptr (GArray) legend = NULL;

  if (picture->matches != NULL)
    add_key (scene, labels, &room, _ ("search match"),
             plateau_palette_get_match_color (picture->dark), FALSE);
  /* The rows of the marker chart have titles instead, and changes have a legend in the picture. */
  if (!plateau_views[picture->view]->shows_stacks || plateau_picture_shows_change (picture))
    return;
  legend = plateau_legend_new (picture->result, picture->dark);
  for (guint i = 0; i < MIN (legend->len, MAX_LEGEND_ENTRIES); i++)
    {
      const PlateauLegendEntry *entry = &g_array_index (legend, PlateauLegendEntry, i);

      if (entry->color == plateau_palette_get_gc_color (picture->dark)
          && plateau_views[picture->view]->needs_chart && !picture->chart_markers)
        continue;
      if (!add_key (scene, labels, &room, entry->title, entry->color, entry->hollow))
        break;
    }
}

/* Adds the heading to @scene, and returns its height. */
static double
add_heading (PlateauScene *scene,
             PlateauLabels *labels,
             const PlateauPicture *picture,
             const PlateauViewport *viewport,
             const char *note)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);
  g_autoptr (GPtrArray) facts = list_facts (picture, viewport);
  g_autoptr (GPtrArray) title_lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) fact_lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *title = dup_title (picture);
  g_autofree char *cut = describe_cut (picture, viewport);
  PlateauRect line = { layout.left - PLATEAU_TEXT_PADDING, PADDING, layout.right, layout.row };
  Paragraph heading = { labels, PLATEAU_TEXT_BOLD, line.width, title_lines };
  Paragraph details = { labels, PLATEAU_TEXT_PLAIN, line.width, fact_lines };
  double height;
  guint n_facts = 0;

  plateau_labels_begin (labels, scene);
  add_fact (&heading, title);
  while (n_facts < facts->len && fact_lines->len < MAX_LINES)
    add_fact (&details, facts->pdata[n_facts++]);
  if (n_facts < facts->len)
    add_fact (&details, "…");
  if (cut != NULL)
    add_fact (&details, cut);
  if (note != NULL)
    add_fact (&details, note);
  height = (title_lines->len + fact_lines->len) * layout.row + 2 * PADDING;
  for (guint i = 0; i < scene->elements->len; i++)
    g_array_index (scene->elements, PlateauElement, i).rect.y += height;

  /* This also hides the rest of a row that the viewport cuts through. */
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, 0, scene->width, height },
                     scene->theme->background);
  draw_paragraph (scene, &heading, &line, scene->theme->text);
  draw_paragraph (scene, &details, &line, scene->theme->faint_text);
  return height;
}

PlateauScene *
plateau_captioned_picture_layout (const PlateauPicture *picture,
                                  const PlateauViewport *viewport,
                                  const char *note,
                                  const char *family)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);
  PlateauScene *scene = plateau_picture_layout (picture, viewport);
  g_autoptr (PlateauLabels) labels = plateau_labels_new (family);
  double header = add_heading (scene, labels, picture, viewport, note);
  double footer = layout.row + PADDING;

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX,
                     (PlateauRect){ 0, header + scene->height, scene->width, footer },
                     scene->theme->background);
  add_legend (scene, picture, labels,
              (PlateauRect){ layout.left, header + scene->height + PADDING / 2.0,
                             layout.right - layout.left, layout.row });
  scene->height += (int)(header + footer);
  return scene;
}

int
plateau_captioned_picture_get_height (const PlateauPicture *picture,
                                      const PlateauViewport *viewport,
                                      const char *family)
{
  g_autoptr (PlateauLabels) labels = plateau_labels_new (family);
  g_autoptr (PlateauScene) scene =
      plateau_scene_new (picture->result->profile, viewport->width, viewport->height,
                         viewport->scale, picture->text_scale, picture->dark);
  double header = add_heading (scene, labels, picture, viewport, NULL);

  return scene->height + (int)(header + plateau_layout_make (picture, viewport).row + PADDING);
}
