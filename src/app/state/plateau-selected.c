/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-selected.h"
#include "plateau-escape.h"

static const PlateauSelection *
get_selection (PlateauAnalysis *analysis)
{
  return plateau_view_state_get_selection (plateau_analysis_get_state (analysis));
}

/* With all its frames, also where the views fold them. */
static const PlateauResult *
get_result (PlateauAnalysis *analysis)
{
  const PlateauResult *result = plateau_analysis_get_result (analysis);

  return result != NULL ? result->full : NULL;
}

static guint32
find_node (PlateauAnalysis *analysis)
{
  const PlateauSelection *selection = get_selection (analysis);
  const PlateauResult *result = get_result (analysis);
  guint32 node;

  if (result == NULL || selection->function == PLATEAU_NONE)
    return PLATEAU_NONE;

  node = plateau_selection_find_node (selection, &result->tree);
  return node != PLATEAU_NONE ? node : result->rows[selection->function].widest;
}

static guint32
find_cause (PlateauAnalysis *analysis)
{
  guint32 marker = get_selection (analysis)->marker;

  return marker != PLATEAU_NONE ? plateau_analysis_get_profile (analysis)->markers[marker].cause
                                : PLATEAU_NONE;
}

const char *
plateau_selected_get_module (PlateauAnalysis *analysis)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  guint32 function = get_selection (analysis)->function;
  guint32 name =
      function != PLATEAU_NONE ? profile->modules[profile->functions[function].module].name : 0;

  return name != 0 ? plateau_profile_string (profile, name) : NULL;
}

guint16
plateau_selected_get_category (PlateauAnalysis *analysis)
{
  guint32 node = find_node (analysis);

  return node != PLATEAU_NONE ? get_result (analysis)->tree.nodes[node].category : 0;
}

char *
plateau_selected_dup_name (PlateauAnalysis *analysis)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  const PlateauSelection *selection = get_selection (analysis);
  const PlateauMarker *marker;

  if (selection->function != PLATEAU_NONE)
    return plateau_profile_dup_function_title (profile, selection->function);
  if (selection->marker == PLATEAU_NONE)
    return NULL;

  marker = &profile->markers[selection->marker];
  return plateau_escape_line (
      plateau_profile_string (profile, marker->label != 0 ? marker->label : marker->name));
}

gboolean
plateau_selected_has_stack (PlateauAnalysis *analysis)
{
  return find_node (analysis) != PLATEAU_NONE || find_cause (analysis) != PLATEAU_NONE;
}

static void
append_function (GString *text, const PlateauProfile *profile, guint32 function)
{
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *place = plateau_profile_dup_function_place (profile, function);

  g_string_append (text, title);
  if (profile->functions[function].file != 0)
    g_string_append_printf (text, " (%s)", place);
  g_string_append_c (text, '\n');
}

char *
plateau_selected_dup_stack (PlateauAnalysis *analysis)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  const PlateauResult *result = get_result (analysis);
  guint32 node = find_node (analysis);
  GString *text = g_string_new (NULL);

  for (guint32 stack = find_cause (analysis); stack != PLATEAU_NONE;
       stack = profile->stacks[stack].parent)
    append_function (text, profile, profile->frames[profile->stacks[stack].frame].function);

  if (node != PLATEAU_NONE)
    {
      const PlateauSelection *selection = get_selection (analysis);
      /* A chosen path of an inverted tree starts innermost. A function without a path takes its
       * callers from the upright tree.
       */
      gboolean chosen = plateau_selection_find_node (selection, &result->tree) == node;
      gboolean inverted = chosen && result->query->invert;
      const PlateauResult *source = chosen ? result : result->upright;
      g_autoptr (GArray) path = plateau_tree_dup_path (
          &source->tree, source == result ? node : source->rows[selection->function].widest);

      if (source->tree.rooted)
        g_array_remove_index (path, 0);
      for (guint i = 0; i < path->len; i++)
        append_function (text, profile,
                         g_array_index (path, guint32, inverted ? i : path->len - 1 - i));
    }
  return g_string_free (text, text->len == 0);
}
