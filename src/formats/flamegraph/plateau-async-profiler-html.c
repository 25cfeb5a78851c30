/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-flamegraph-tree.h"
#include "plateau-importers.h"
#include "plateau-kit.h"

/* The page's script has a call for each box, one a line. It is read as text, and never run. */

#define N_KINDS 8
#define KERNEL_KIND 5

typedef struct
{
  PlateauBuilder *builder;
  GString *line;
  GString *text;
  GString *name; /* the latest in the list */
  PlateauColumn names;
  PlateauColumn nodes;
  PlateauColumn path; /* the latest node of each level, up to that of the latest box */
  guint64 width;      /* of the latest box */
  PlateauUnit unit;
  gboolean is_in_names;
} Reader;

gboolean
plateau_sniff_async_profiler_html (const PlateauProbe *probe)
{
  return plateau_sniff_flamegraph_page (probe)
         && (strstr (probe->head, "function f(key, level, left") != NULL
             || strstr (probe->head, "function f(level, left, width") != NULL);
}

static gboolean
read_quoted (const char *at, GString *text)
{
  g_string_truncate (text, 0);
  if (*at++ != '\'')
    return FALSE;

  for (; *at != '\0' && *at != '\''; at++)
    {
      at += at[0] == '\\' && at[1] != '\0';
      g_string_append_c (text, *at);
    }
  return *at == '\'';
}

/* After the first name, a character says how much of the one before comes first. */
static gboolean
read_name (Reader *self)
{
  const char *rest;

  if (!read_quoted (self->line->str, self->text))
    return FALSE;

  rest = self->text->str;
  if (self->names.len > 0)
    {
      gsize shared = (gsize)(guchar)*rest++ - ' ';

      if (shared > self->name->len)
        return FALSE;
      g_string_truncate (self->name, shared);
    }
  g_string_append (self->name, rest);
  plateau_column_push (&self->names, guint32,
                       plateau_builder_string (self->builder, self->name->str, -1));
  return TRUE;
}

static gboolean
add_box (Reader *self, guint64 level, guint32 label, guint64 kind)
{
  PlateauFlamegraphNode node = { .label = label, .value = (double)self->width };

  if (level > self->path.len || (level == 0 && self->nodes.len > 0))
    return FALSE;

  if (level > 0)
    node.parent = plateau_column_at (&self->path, guint32, level - 1);
  if (kind == KERNEL_KIND)
    node.category = plateau_builder_category (self->builder, "Kernel", PLATEAU_CATEGORY_KERNEL);
  self->path.len = level;
  plateau_column_push (&self->path, guint32, self->nodes.len);
  return plateau_column_append (&self->nodes, &node, 1);
}

/* f(KEY,LEVEL,LEFT,WIDTH), u(KEY,WIDTH) for a callee or n(KEY,WIDTH) for a neighbour, where the
 * width may be that of the box before. Before version 3, f(LEVEL,LEFT,WIDTH,KIND,'NAME'). */
static gboolean
read_box (Reader *self)
{
  char call = self->line->str[0];
  const char *at = self->line->str + 1;
  guint64 numbers[4] = { 0 };
  guint64 level, width;
  guint n = 0;

  for (; n < G_N_ELEMENTS (numbers) && *at == (n == 0 ? '(' : ','); n++)
    if ((at = plateau_scan_digits (at + 1, NULL, 10, &numbers[n])) == NULL)
      return FALSE;
  if ((*at != ',' && *at != ')') || strchr (at, ')') == NULL)
    return FALSE;

  if (self->names.len == 0)
    {
      self->width = numbers[2];
      return call == 'f' && *at == ',' && read_quoted (at + 1, self->text)
             && add_box (self, numbers[0],
                         plateau_builder_string (self->builder, self->text->str, -1), numbers[3]);
    }

  if (n < (call == 'f' ? 3 : 1) || numbers[0] / N_KINDS >= self->names.len)
    return FALSE;
  level = call == 'f' ? numbers[1] : MAX (self->path.len, 1) - (call == 'n');
  width = numbers[call == 'f' ? 3 : 1];
  self->width = width != 0 ? width : self->width;
  return add_box (self, level, plateau_column_at (&self->names, guint32, numbers[0] / N_KINDS),
                  numbers[0] % N_KINDS);
}

static void
read_setting (Reader *self, const char *line)
{
  if (g_str_equal (line, "const cpool = ["))
    self->is_in_names = TRUE;
  else if (g_str_equal (line, "const units = 'bytes';"))
    self->unit = PLATEAU_UNIT_BYTES;
  else if (g_str_equal (line, "const units = 'ns';")
           || g_str_equal (line, "const units = 'nanoseconds';"))
    self->unit = PLATEAU_UNIT_NANOSECONDS;
  else if (g_str_has_suffix (line, " inverted = true;")
           || g_str_has_suffix (line, " reverse = true;"))
    plateau_builder_warn_once (
        self->builder, _ ("This page may have been made with “--reverse”. If so, its stacks are "
                          "upside down, and self belongs to the outermost functions"));
}

static gboolean
read_line (Reader *self)
{
  const char *line = self->line->str;

  if (self->is_in_names)
    {
      self->is_in_names = *line != ']';
      return !self->is_in_names || read_name (self);
    }
  if (strchr ("fun", *line) != NULL && line[1] == '(')
    return read_box (self);
  if (g_str_has_prefix (line, "d="))
    {
      plateau_builder_warn_once (
          self->builder, _ ("This page shows a difference, and only its newer profile was read"));
      return TRUE;
    }

  read_setting (self, line);
  return self->nodes.len == 0;
}

/* Refuses a cut page, in which the boxes that are lost would count as their callers' self. */
static gboolean
read_lines (Reader *self, PlateauInput *input, GError **error)
{
  const char *line;
  gsize length;

  while ((line = plateau_input_read_line (input, &length)) != NULL)
    {
      gboolean is_indented = length > 0 && g_ascii_isspace (*line);

      g_string_append_len (g_string_truncate (self->line, 0), line, (gssize)length);
      line = g_strstrip (self->line->str);
      if (*line == '\0')
        continue;
      if (self->nodes.len > 0
          && (g_str_has_prefix (line, "search(") || g_str_has_prefix (line, "render(")
              || g_str_has_prefix (line, "</script>")))
        return TRUE;

      /* The script's own code makes such calls too. */
      if (is_indented && line[1] == '(' && g_ascii_isalpha (line[2]))
        continue;
      if (!read_line (self) && !plateau_input_has_unended_line (input))
        return plateau_fail_at_line (input, _ ("this is not a box or a name of a flame graph"),
                                     error);
    }
  return plateau_fail (error, PLATEAU_ERROR_TRUNCATED,
                       _ ("The page is cut short at line %zu, before the end of its flame graph"),
                       plateau_input_get_line_number (input));
}

/* The root is no frame, so what it has beyond its children has no stack. */
static void
trim_root (Reader *self, PlateauFlamegraphTree *tree)
{
  PlateauFlamegraphNode *root = tree->nodes;

  plateau_flamegraph_tree_overflows (tree);
  if (root->value > root->below)
    plateau_builder_warn_once (self->builder,
                               _ ("Part of the page’s total is in no box, and was left out"));
  root->value = root->below;
}

gboolean
plateau_import_async_profiler_html (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  PlateauFlamegraphTree tree = { .factor = 1 };

  *self = (Reader){ builder, plateau_pool_text (pool), plateau_pool_text (pool),
                    plateau_pool_text (pool), .unit = PLATEAU_UNIT_COUNT };
  plateau_pool_column (pool, &self->names, guint32);
  plateau_pool_column (pool, &self->nodes, PlateauFlamegraphNode);
  plateau_pool_column (pool, &self->path, guint32);
  if (!read_lines (self, input, error))
    return FALSE;

  if (self->unit == PLATEAU_UNIT_BYTES)
    tree.metric =
        plateau_builder_metric (builder, "bytes", _ ("Size"), self->unit, PLATEAU_CLOCK_NONE);
  else if (self->unit == PLATEAU_UNIT_NANOSECONDS)
    tree.metric = plateau_add_time_metric (builder, PLATEAU_CLOCK_NONE);
  else
    tree.metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  tree.nodes = self->nodes.data;
  tree.n_nodes = self->nodes.len;
  trim_root (self, &tree);
  plateau_flamegraph_tree_add (&tree, builder);
  return TRUE;
}
