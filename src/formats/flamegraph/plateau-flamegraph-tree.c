/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-flamegraph-tree.h"
#include "plateau-frame-name.h"

/* A difference below this share of a value comes from adding fractions. */
#define NOISE 1e-13
#define SEPARATOR " : "

static void
add_up_children (PlateauFlamegraphTree *tree)
{
  for (gsize i = 0; i < tree->n_nodes; i++)
    {
      tree->nodes[i].below = 0;
      if (i > 0)
        tree->nodes[tree->nodes[i].parent].below += tree->nodes[i].value;
    }
}

static double
get_remainder (const PlateauFlamegraphNode *node)
{
  double rest = node->value - node->below;

  return ABS (rest) <= MIN (node->value * NOISE, 0.5) ? 0 : rest;
}

gboolean
plateau_flamegraph_tree_overflows (PlateauFlamegraphTree *tree)
{
  add_up_children (tree);
  for (gsize i = 0; i < tree->n_nodes; i++)
    if (get_remainder (&tree->nodes[i]) < 0)
      return TRUE;
  return FALSE;
}

guint32
plateau_flamegraph_ruby_frame (PlateauBuilder *builder, guint32 name, guint32 file, guint32 line)
{
  static const char *const collector[] = { "(garbage collection)", "(marking)", "(sweeping)",
                                           NULL };
  const char *text = plateau_strings_get (plateau_builder_get_strings (builder), name);
  guint16 category = g_strv_contains (collector, text)
                         ? plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC)
                         : 0;

  return plateau_builder_frame (builder, plateau_builder_function (builder, name, file, 0, line), 0,
                                category, FALSE);
}

/* PLATEAU_NONE unless @label has the three parts. */
static guint32
make_stackprof_frame (PlateauBuilder *builder, const char *label)
{
  const char *file_end = g_strrstr (label, SEPARATOR);
  const char *name_end =
      file_end != NULL ? g_strrstr_len (label, file_end - label, SEPARATOR) : NULL;
  const char *file;
  guint64 line = 0;
  guint32 name;

  if (name_end == NULL)
    return PLATEAU_NONE;

  file = name_end + strlen (SEPARATOR);
  name = plateau_builder_string (builder, label, name_end - label);
  g_ascii_string_to_unsigned (file_end + strlen (SEPARATOR), 10, 0, G_MAXINT32, &line, NULL);
  return plateau_flamegraph_ruby_frame (
      builder, name, plateau_builder_string (builder, file, file_end - file), (guint32)line);
}

static gboolean
is_sleep (const PlateauFlamegraphTree *tree, const char *label)
{
  return tree->dialect == PLATEAU_FLAMEGRAPH_EFLAME && g_str_equal (label, "sleep");
}

static guint32
get_frame (const PlateauFlamegraphTree *tree,
           PlateauBuilder *builder,
           PlateauMap *frames,
           const PlateauFlamegraphNode *node)
{
  const char *text = plateau_strings_get (plateau_builder_get_strings (builder), node->label);
  guint64 key = PLATEAU_PAIR (node->category, node->label);
  guint32 frame = plateau_map_get (frames, key);

  if (frame != PLATEAU_NONE)
    return frame;

  if (tree->dialect == PLATEAU_FLAMEGRAPH_STACKPROF)
    frame = make_stackprof_frame (builder, text);
  if (frame == PLATEAU_NONE)
    frame = plateau_frame_from_label (
        builder, text, strlen (text),
        is_sleep (tree, text) ? plateau_builder_category (builder, "Idle", PLATEAU_CATEGORY_IDLE)
                              : node->category,
        FALSE);
  plateau_map_set (frames, key, frame);
  return frame;
}

void
plateau_flamegraph_tree_add (PlateauFlamegraphTree *tree, PlateauBuilder *builder)
{
  PlateauBudget *budget = plateau_builder_get_budget (builder);
  g_auto (PlateauColumn) stacks = PLATEAU_COLUMN (guint32, budget);
  g_auto (PlateauMap) frames = PLATEAU_MAP (budget);
  guint32 track = plateau_builder_add_track (builder, tree->name, NULL);
  PlateauSampleWriter *writer =
      plateau_builder_add_table (builder, track, PLATEAU_ORDER_NONE, &tree->metric, 1);

  plateau_builder_set_track_average (builder, track, tree->average);
  if (!plateau_column_resize (&stacks, tree->n_nodes))
    return;

  add_up_children (tree);
  for (gsize i = 0; i < tree->n_nodes; i++)
    {
      const PlateauFlamegraphNode *node = &tree->nodes[i];
      const char *label = plateau_strings_get (plateau_builder_get_strings (builder), node->label);
      double self = (tree->values_are_self ? node->value : get_remainder (node)) * tree->factor;
      gboolean is_frame = i > 0 || tree->root_is_frame;
      guint32 stack = i > 0 ? plateau_column_at (&stacks, guint32, node->parent) : PLATEAU_NONE;

      if (is_frame || self > 0)
        stack = plateau_builder_stack (builder, stack, get_frame (tree, builder, &frames, node));
      plateau_column_at (&stacks, guint32, i) = is_frame ? stack : PLATEAU_NONE;

      if (self < 0)
        plateau_builder_warn (builder,
                              _ ("A function’s value was less than that of the functions it calls, "
                                 "and was widened to their sum"),
                              _ ("frame “%s”"), label);
      if (self <= 0)
        continue;

      plateau_sample_writer_add (writer, stack, 0, 0, &self);
      if (tree->dialect == PLATEAU_FLAMEGRAPH_EFLAME)
        plateau_sample_writer_set_running (writer, !is_sleep (tree, label));
    }
}
