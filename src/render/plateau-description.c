/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-description.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-fold.h"

#define MAX_VALUE_CHARACTERS 2000

static PlateauDescription *
description_new (char *title, char *subtitle)
{
  PlateauDescription *description = g_new0 (PlateauDescription, 1);

  description->title = title;
  description->subtitle = subtitle;
  description->lines = g_ptr_array_new_with_free_func (g_free);
  description->footer = g_strdup ("");
  return description;
}

void
plateau_description_free (PlateauDescription *description)
{
  if (description == NULL)
    return;
  g_free (description->title);
  g_free (description->subtitle);
  g_ptr_array_unref (description->lines);
  g_free (description->footer);
  g_free (description);
}

/* Takes @value. */
static void
add_line (PlateauDescription *description, const char *title, char *value)
{
  /* Translators: a title and its value, as in "Self: 12 ms" */
  g_ptr_array_add (description->lines, g_strdup_printf (_ ("%s: %s"), title, value));
  g_free (value);
}

static char *
format_share (const PlateauResult *result, double weight)
{
  g_autofree char *value = plateau_format_value (weight, result->unit);
  g_autofree char *percent = plateau_format_percent (weight, result->whole);

  return g_strdup_printf ("%s · %s", value, percent);
}

static char *
format_start (double start, double duration)
{
  return plateau_format_time (start, duration > 0 ? CLAMP (duration / 10, 1e3, 1e6) : 1e3);
}

static char *
dup_samples (const PlateauResult *result, const PlateauNode *node)
{
  return node->samples != 0 ? plateau_result_describe_samples (result, node->samples)
                            : g_strdup ("");
}

static char *
dup_footer (const PlateauResult *result, const PlateauNode *node, gboolean with_samples)
{
  g_autofree char *samples = dup_samples (result, node);

  if (!with_samples || node->samples == 0)
    return g_strdup_printf (_ ("depth %u"), node->depth);
  /* Translators: as in "12 samples · depth 3" */
  return g_strdup_printf (_ ("%s · depth %u"), samples, node->depth);
}

static void
add_gc_line (PlateauDescription *description, const PlateauResult *result, const PlateauNode *node)
{
  g_autofree char *value = NULL;
  g_autofree char *percent = NULL;

  if (!result->has_gc || node->gc <= 0 || node->total <= 0)
    return;
  value = plateau_format_value (node->gc, result->unit);
  percent = plateau_format_percent (node->gc, node->total);
  add_line (description, _ ("In GC pauses"),
            g_strdup_printf (_ ("%s · %s of this box"), value, percent));
}

static void
add_span_lines (PlateauDescription *description,
                const PlateauPicture *picture,
                const PlateauItem *item,
                const PlateauNode *node)
{
  double length = item->to - item->from;

  if (plateau_picture_is_timed (picture))
    {
      add_line (description, _ ("Duration"),
                plateau_format_value (length, PLATEAU_UNIT_NANOSECONDS));
      add_line (description, _ ("Start"), format_start (item->from, length));
    }
  else
    add_line (description, _ ("This box"), format_share (picture->result, length));
  add_line (description, _ ("This call path, in all"), format_share (picture->result, node->total));
  add_line (description, _ ("Self, in all"), format_share (picture->result, node->self));
}

/* In a tree of callers, the weight is that of the function at depth 1, and a node's own weight only
 * says that stacks start there. */
static void
add_caller_line (PlateauDescription *description,
                 const PlateauResult *result,
                 const PlateauTree *tree,
                 guint32 id)
{
  guint32 callee = tree->nodes[plateau_tree_get_ancestor (tree, id, 1)].function;
  g_autofree char *name = plateau_profile_dup_function_title (result->profile, callee);
  g_autofree char *title = g_strdup_printf (_ ("In %s, through these callers"), name);

  add_line (description, tree->nodes[id].depth > 1 ? title : _ ("In this function itself"),
            format_share (result, tree->nodes[id].total));
}

static void
add_node_lines (PlateauDescription *description,
                const PlateauPicture *picture,
                const PlateauItem *item)
{
  const PlateauResult *result = picture->result;
  const PlateauTree *tree = plateau_picture_get_tree (picture, item->lane);
  const PlateauNode *node = &tree->nodes[item->id];
  gboolean sandwich = picture->view == PLATEAU_VIEW_SANDWICH;

  if (sandwich && node->depth == 1)
    {
      add_line (description, _ ("Everywhere"), format_share (result, node->total));
      add_line (description, _ ("Self"), format_share (result, result->rows[node->function].self));
    }
  else if (sandwich ? item->lane == PLATEAU_LANE_CALLERS : result->query->invert)
    add_caller_line (description, result, tree, item->id);
  else
    {
      add_line (description, _ ("This call path"), format_share (result, node->total));
      add_line (description, _ ("Self"), format_share (result, node->self));
    }
  add_gc_line (description, result, node);
}

static PlateauDescription *
describe_frame (const PlateauPicture *picture, const PlateauItem *item)
{
  const PlateauResult *result = picture->result;
  const PlateauNode *node = &plateau_picture_get_tree (picture, item->lane)->nodes[item->id];
  PlateauDescription *description =
      description_new (plateau_profile_dup_function_title (result->profile, node->function),
                       plateau_profile_dup_function_place (result->profile, node->function));
  gboolean span = item->kind == PLATEAU_ITEM_SPAN;

  if (span)
    add_span_lines (description, picture, item, node);
  else
    add_node_lines (description, picture, item);
  g_free (description->footer);
  /* In these trees, the depth is not that of the stack. */
  if (!span && (picture->view == PLATEAU_VIEW_SANDWICH || result->query->invert))
    description->footer = dup_samples (result, node);
  else
    description->footer = dup_footer (result, node, !span);
  return description;
}

static PlateauDescription *
describe_base (const PlateauPicture *picture, gboolean folds)
{
  const PlateauResult *result = picture->result;
  guint32 hidden = folds && !picture->unfolded ? plateau_fold_get_depth (result) : 0;
  PlateauDescription *description = description_new (
      plateau_fold_dup_title (result, hidden),
      g_strdup (hidden > 0 ? _ ("The frames that nearly all stacks start with") : ""));

  add_line (description, _ ("Total"), plateau_result_describe_total (result));
  add_gc_line (description, result, &result->tree.nodes[0]);
  return description;
}

PlateauDescription *
plateau_describe_item (const PlateauPicture *picture, const PlateauItem *item)
{
  if (item->kind == PLATEAU_ITEM_MARKER)
    return plateau_describe_marker (picture->result->profile, item->id);
  if (item->kind == PLATEAU_ITEM_NONE || item->id == 0)
    return describe_base (picture, item->kind == PLATEAU_ITEM_FOLD);
  return describe_frame (picture, item);
}

static char *
dup_value (const char *text)
{
  g_autofree char *start = NULL;
  g_autofree char *cut = NULL;

  if (g_utf8_strlen (text, -1) <= MAX_VALUE_CHARACTERS)
    return plateau_escape_line (text);
  start = g_utf8_substring (text, 0, MAX_VALUE_CHARACTERS);
  cut = g_strconcat (start, "…", NULL);
  return plateau_escape_line (cut);
}

static void
add_payload (PlateauDescription *description,
             const PlateauProfile *profile,
             const PlateauMarker *marker)
{
  const char *label = plateau_profile_string (profile, marker->label);
  gboolean has_label = *label == '\0' || marker->label == marker->name;
  guint first_line = description->lines->len;

  for (guint32 i = 0; i < marker->n_fields; i++)
    {
      const PlateauField *field = &profile->fields[marker->first_field + i];
      g_autofree char *title = dup_value (
          plateau_profile_string (profile, field->title != 0 ? field->title : field->key));
      g_autofree char *value = plateau_field_format (field, profile->strings);

      has_label |= field->text == marker->label || g_str_equal (value, label);
      add_line (description, title, dup_value (value));
    }
  if (!has_label)
    g_ptr_array_insert (description->lines, (int)first_line, dup_value (label));
}

PlateauDescription *
plateau_describe_marker (const PlateauProfile *profile, guint32 marker)
{
  const PlateauMarker *entry = &profile->markers[marker];
  PlateauDescription *description =
      description_new (dup_value (plateau_profile_string (profile, entry->name)),
                       plateau_profile_dup_track_title (profile, entry->track));
  double duration = (double)(entry->end - entry->start);

  if (entry->flags & PLATEAU_MARKER_INSTANT)
    add_line (description, _ ("Time"), format_start ((double)entry->start, 0));
  else
    {
      add_line (description, _ ("Duration"),
                plateau_format_value (duration, PLATEAU_UNIT_NANOSECONDS));
      add_line (description, _ ("Start"), format_start ((double)entry->start, duration));
    }
  add_payload (description, profile, entry);
  if (entry->flags & PLATEAU_MARKER_INCOMPLETE)
    {
      g_free (description->footer);
      description->footer = g_strdup (_ ("Its start or its end was not recorded"));
    }
  return description;
}

char *
plateau_description_to_text (const PlateauDescription *description)
{
  GString *text = g_string_new (description->title);

  if (*description->subtitle != '\0')
    g_string_append_printf (text, "\n%s", description->subtitle);
  for (guint i = 0; i < description->lines->len; i++)
    g_string_append_printf (text, "\n%s", (const char *)description->lines->pdata[i]);
  if (*description->footer != '\0')
    g_string_append_printf (text, "\n%s", description->footer);
  return g_string_free (text, FALSE);
}
