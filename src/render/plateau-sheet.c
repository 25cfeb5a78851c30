/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-labels.h"
#include "plateau-layout.h"

#define PADDING 8
#define MAX_LEGEND_ENTRIES 10

static char *
dup_title (const PlateauPicture *picture)
{
  static const char *const names[] = {
    [PLATEAU_VIEW_FLAME] = N_ ("Flame Graph"),
    [PLATEAU_VIEW_CHART] = N_ ("Stack Chart"),
    [PLATEAU_VIEW_MARKERS] = N_ ("Markers"),
  };
  g_autofree char *file = plateau_profile_dup_title (picture->result->profile);

  return g_strdup_printf ("%s — %s", file, _ (names[picture->view]));
}

static char *
describe_search (const PlateauPicture *picture)
{
  const PlateauMatches *matches = picture->matches;
  g_autofree char *share = plateau_format_percent (matches->total, picture->result->whole);

  if (picture->view == PLATEAU_VIEW_MARKERS)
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

  if (plateau_picture_is_timed (picture))
    return g_strdup_printf (_ ("zoomed from %s to %s"), from, to);
  return g_strdup_printf (_ ("zoomed to %s of the width"), share);
}

static GPtrArray *
list_facts (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  const PlateauResult *result = picture->result;
  const PlateauMetric *metric = &result->profile->metrics[result->metric];
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (facts, plateau_query_describe_tracks (result->query, result->profile));
  g_ptr_array_add (facts, g_strdup (plateau_profile_string (
                              result->profile, metric->title != 0 ? metric->title : metric->name)));
  g_ptr_array_add (facts, plateau_result_describe_total (result));
  if (result->profile->estimated)
    g_ptr_array_add (facts, g_strdup (_ ("estimated")));
  if (picture->matches != NULL)
    g_ptr_array_add (facts, describe_search (picture));
  if (viewport->to - viewport->from < plateau_picture_get_extent (picture) * (1 - 1e-9))
    g_ptr_array_add (facts, describe_zoom (picture, viewport));
  return facts;
}

/* Joins @facts into as few lines as fit in @width, so that a narrow picture loses none. */
static GPtrArray *
wrap_facts (GPtrArray *facts, PlateauLabels *labels, double width)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (lines, g_strdup (facts->pdata[0]));
  for (guint i = 1; i < facts->len; i++)
    {
      g_autofree char *joined =
          g_strjoin (" · ", lines->pdata[lines->len - 1], facts->pdata[i], NULL);
      gboolean fits = plateau_labels_measure (labels, joined, PLATEAU_TEXT_PLAIN) <= width;

      if (fits)
        g_ptr_array_remove_index (lines, lines->len - 1);
      g_ptr_array_add (lines, g_strdup (fits ? joined : facts->pdata[i]));
    }
  return lines;
}

/* FALSE if there is no room left. */
static gboolean
add_key (PlateauScene *scene,
         PlateauLabels *labels,
         PlateauRect *room,
         const char *title,
         PlateauColor color)
{
  double size = round (10 * scene->text_scale);
  double width = fmin (plateau_labels_measure (labels, title, PLATEAU_TEXT_SMALL), 240);

  if (size + width > room->width)
    return FALSE;
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX,
                     (PlateauRect){ room->x, room->y + (room->height - size) / 2, size, size },
                     color);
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
             plateau_palette_get_match_color (picture->dark));
  /* The rows of the marker chart have titles instead. */
  if (picture->view == PLATEAU_VIEW_MARKERS)
    return;
  legend = plateau_legend_new (picture->result, picture->dark);
  for (guint i = 0; i < MIN (legend->len, MAX_LEGEND_ENTRIES); i++)
    {
      const PlateauLegendEntry *entry = &g_array_index (legend, PlateauLegendEntry, i);

      if (!add_key (scene, labels, &room, entry->title, entry->color))
        break;
    }
}

PlateauScene *
plateau_sheet_layout (const PlateauPicture *picture,
                      const PlateauViewport *viewport,
                      const char *family)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);
  PlateauScene *scene = plateau_picture_layout (picture, viewport);
  g_autoptr (PlateauLabels) labels = plateau_labels_new (family);
  g_autoptr (GPtrArray) facts = list_facts (picture, viewport);
  g_autoptr (GPtrArray) lines = NULL;
  g_autofree char *title = dup_title (picture);
  PlateauRect line = { layout.left - PLATEAU_TEXT_PADDING, PADDING, layout.right, layout.row };
  double footer = layout.row + PADDING;
  double header;

  plateau_labels_begin (labels, scene);
  lines = wrap_facts (facts, labels, line.width);
  header = (1 + lines->len) * layout.row + 2 * PADDING;
  for (guint i = 0; i < scene->elements->len; i++)
    g_array_index (scene->elements, PlateauElement, i).rect.y += header;

  /* These two also hide the rest of rows that the viewport cuts through. */
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, 0, scene->width, header },
                     scene->theme->background);
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX,
                     (PlateauRect){ 0, header + scene->height, scene->width, footer },
                     scene->theme->background);
  plateau_scene_add_text (scene, line, title, PLATEAU_TEXT_BOLD, scene->theme->text);
  for (guint i = 0; i < lines->len; i++)
    {
      line.y += layout.row;
      plateau_scene_add_text (scene, line, lines->pdata[i], PLATEAU_TEXT_PLAIN,
                              scene->theme->faint_text);
    }
  add_legend (scene, picture, labels,
              (PlateauRect){ layout.left, header + scene->height + PADDING / 2.0,
                             layout.right - layout.left, layout.row });
  scene->height += (int)(header + footer);
  return scene;
}
