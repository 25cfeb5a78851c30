/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-flamegraph-d3.h"
#include "plateau-flamegraph-tree.h"
#include "plateau-importers.h"

/* Leaves room for any sum of values. */
#define MAX_VALUE 1e100

typedef struct
{
  gsize first; /* node; parents are counted from here */
  gsize n_nodes;
  guint32 name; /* string */
  double average;
  gboolean has_values;
  gboolean has_delta;
} Graph;

void
plateau_d3_init (PlateauD3 *self, PlateauBuilder *builder)
{
  *self = (PlateauD3){
    .builder = builder,
    .nodes = PLATEAU_COLUMN (PlateauFlamegraphNode, plateau_builder_get_budget (builder)),
    .graphs = PLATEAU_COLUMN (Graph, plateau_builder_get_budget (builder)),
  };
}

void
plateau_d3_clear (PlateauD3 *self)
{
  plateau_column_clear (&self->nodes);
  plateau_column_clear (&self->graphs);
}

static gboolean
is_key (const char *key, const char *long_form)
{
  return key[0] == long_form[0] && (key[1] == '\0' || g_str_equal (key, long_form));
}

static PlateauFlamegraphNode *
get_node (PlateauD3 *self, const Graph *graph, guint32 index)
{
  return &plateau_column_at (&self->nodes, PlateauFlamegraphNode, graph->first + index);
}

/* PLATEAU_NONE when memory has run out. */
static guint32
enter_node (PlateauD3 *self, PlateauJson *json, Graph *graph, guint32 parent)
{
  PlateauFlamegraphNode node = { .parent = parent };

  plateau_json_enter_object (json);
  return plateau_column_append (&self->nodes, &node, 1) ? (guint32)graph->n_nodes++ : PLATEAU_NONE;
}

static void
read_member (
    PlateauD3 *self, PlateauJson *json, Graph *graph, PlateauFlamegraphNode *node, const char *key)
{
  if (is_key (key, "name"))
    {
      gsize length;
      const char *name = plateau_json_read_string (json, &length);

      node->label = plateau_builder_string (self->builder, name, (gssize)length);
    }
  else if (is_key (key, "value"))
    {
      double value = plateau_json_read_double (json, 0);

      if (node->value != 0 && node->value != value)
        plateau_json_fail_repeated_key (json);
      graph->has_values = TRUE;
      node->value = value;
      if (!(node->value >= 0 && node->value <= MAX_VALUE))
        plateau_json_fail (json, _ ("A value is negative or too large"));
    }
  else if (is_key (key, "delta") && plateau_json_peek (json) == PLATEAU_JSON_NUMBER)
    graph->has_delta |= plateau_json_read_double (json, 0) != 0;
  else
    plateau_json_skip (json);
}

gboolean
plateau_d3_read (PlateauD3 *self, PlateauJson *json, const char *name, double average)
{
  Graph graph = { self->nodes.len, 0, plateau_builder_string (self->builder, name, -1), average };
  guint32 current = enter_node (self, json, &graph, PLATEAU_NONE);

  while (current != PLATEAU_NONE && !plateau_json_failed (json))
    {
      PlateauFlamegraphNode *node = get_node (self, &graph, current);
      const char *key = plateau_json_next_key (json);

      if (key != NULL && !is_key (key, "children"))
        {
          read_member (self, json, &graph, node, key);
          continue;
        }

      if (key != NULL && graph.n_nodes > (gsize)current + 1)
        plateau_json_fail_repeated_key (json);
      else if (key != NULL)
        plateau_json_enter_array (json);
      else
        current = node->parent;
      if (current != PLATEAU_NONE && plateau_json_next_element (json))
        current = enter_node (self, json, &graph, current);
    }

  if (!graph.has_values && graph.n_nodes <= 1)
    return FALSE;

  if (graph.has_delta)
    plateau_builder_warn (self->builder,
                          _ ("The graph compares two profiles; only the second is shown"), NULL);
  plateau_column_append (&self->graphs, &graph, 1);
  return TRUE;
}

static PlateauFlamegraphDialect
guess_dialect (const PlateauFlamegraphTree *tree, const PlateauStrings *strings)
{
  if (g_str_equal (plateau_strings_get (strings, tree->nodes[0].label), "<root>"))
    return PLATEAU_FLAMEGRAPH_STACKPROF;

  for (gsize i = 0; i < tree->n_nodes; i++)
    {
      const char *label = plateau_strings_get (strings, tree->nodes[i].label);

      if (g_str_has_prefix (label, "Elixir.") || g_str_has_prefix (label, "eflame:")
          || g_str_has_prefix (label, "<0."))
        return PLATEAU_FLAMEGRAPH_EFLAME;
    }
  return PLATEAU_FLAMEGRAPH_PLAIN;
}

static void
add_graph (PlateauD3 *self, const Graph *graph)
{
  static const char *const placeholders[] = { "", "root", "<root>", "all", NULL };
  const PlateauStrings *strings = plateau_builder_get_strings (self->builder);
  PlateauFlamegraphTree tree = {
    .nodes = get_node (self, graph, 0),
    .n_nodes = graph->n_nodes,
    .name = graph->name != 0 ? plateau_strings_get (strings, graph->name) : NULL,
    .average = graph->average,
    .values_are_self = self->values == PLATEAU_D3_VALUES_SELF,
    .factor = 1,
  };

  tree.dialect = guess_dialect (&tree, strings);
  tree.root_is_frame =
      !g_strv_contains (placeholders, plateau_strings_get (strings, tree.nodes[0].label));
  tree.metric = plateau_builder_samples_metric (
      self->builder, tree.dialect == PLATEAU_FLAMEGRAPH_EFLAME ? PLATEAU_CLOCK_SPLIT : self->clock);

  if (self->values == PLATEAU_D3_VALUES_UNKNOWN && plateau_flamegraph_tree_overflows (&tree))
    {
      tree.values_are_self = TRUE;
      plateau_builder_warn (self->builder,
                            _ ("Some frames weigh less than the frames that they call, so every "
                               "value is read as a frame’s own weight and not as its total"),
                            NULL);
    }
  if (tree.dialect == PLATEAU_FLAMEGRAPH_STACKPROF)
    plateau_builder_set_producer (self->builder, "StackProf");
  plateau_flamegraph_tree_add (&tree, self->builder);
}

void
plateau_d3_finish (PlateauD3 *self)
{
  for (gsize i = 0; i < self->graphs.len; i++)
    add_graph (self, &plateau_column_at (&self->graphs, Graph, i));
}

gboolean
plateau_sniff_d3 (const PlateauProbe *probe)
{
  return (plateau_probe_has (probe, "children") && plateau_probe_has (probe, "name")
          && (plateau_probe_has (probe, "value") || plateau_probe_has (probe, "children.value")))
         || (plateau_probe_has (probe, "children.name")
             && plateau_probe_has (probe, "children.value"))
         || (plateau_probe_has (probe, "c") && plateau_probe_has (probe, "v")
             && (plateau_probe_has (probe, "n") || plateau_probe_has (probe, "c.n")));
}

gboolean
plateau_import_d3 (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauJson) json = plateau_json_new (input);
  g_auto (PlateauD3) d3 = { 0 };

  plateau_d3_init (&d3, builder);
  plateau_d3_read (&d3, json, NULL, 0);
  /* Only the whole tree tells whether values are totals, so a truncated one is refused. */
  if (!plateau_json_finish (json, error))
    return FALSE;

  plateau_d3_finish (&d3);
  return TRUE;
}
