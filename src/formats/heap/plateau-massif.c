/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-importers.h"
#include "plateau-kit.h"

/* By default Massif marks a new peak only when it is this much above the last. */
#define PEAK_ACCURACY 1.01

enum
{
  HEAP,
  OVERHEAD,
  STACKS,
  N_LEVELS,
};

/* Node 0 is the allocator, and a node's children are its callers. */
typedef struct
{
  guint32 parent;
  guint32 label; /* in the reader's strings */
  guint64 n_awaited;
  guint64 address;
  guint32 innermost; /* the first node of the calls that were inlined at this address */
  gboolean is_inlined;
  double rest; /* the bytes that no child has */
} Node;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauStrings *labels;
  GString *line;
  double tick; /* the unit of time in nanoseconds; 0 if it is no clock */
  guint32 counters[N_LEVELS];

  /* The snapshot that is being read. */
  gboolean is_open;
  gboolean awaits_tree;
  gboolean is_marked;
  double time;
  double levels[N_LEVELS];
  PlateauColumn nodes;
  guint32 parent; /* of the next node */
  gsize depth;    /* likewise */

  PlateauColumn peak;
  PlateauColumn last;
  double peak_size; /* a little more if it is marked, so that it wins over its equals */
  gboolean peak_is_marked;
  double highest; /* of all snapshots */
} Reader;

gboolean
plateau_sniff_massif (const PlateauProbe *probe)
{
  const char *start = probe->head + strspn (probe->head, "\r\n");

  /* heaptrack_print may write the header last. */
  return (*start == 'd' || *start == '#')
         && g_regex_match_simple ("desc:[^\r\n]*[\r\n]+cmd:[\\s\\S]*?[\r\n]time_unit: "
                                  "|#-+[\r\n]+snapshot=0[\r\n]",
                                  start, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static const char *
after (const char *text, const char *prefix)
{
  return text != NULL && g_str_has_prefix (text, prefix) ? text + strlen (prefix) : NULL;
}

static const char *
after_number (const char *text, guint base, guint64 *number)
{
  return text != NULL ? plateau_scan_digits (text, NULL, base, number) : NULL;
}

/* The last " (" that closes at the end of @text. Both names and paths may hold parentheses. */
static const char *
find_location (const char *text)
{
  gsize depth = 0;

  if (!g_str_has_suffix (text, ")"))
    return NULL;
  for (const char *at = text + strlen (text) - 1; at > text; at--)
    if (*at == ')')
      depth++;
    else if (*at == '(' && --depth == 0)
      return at[-1] == ' ' ? at - 1 : NULL;
  return NULL;
}

/* Takes "(FILE:LINE)" or "(in BINARY)" off @text, and returns the length of the name. */
static gsize
split_location (
    PlateauBuilder *builder, const char *text, guint32 *file, guint64 *line, guint32 *binary)
{
  const char *location = find_location (text);
  const char *end = text + strlen (text);
  const char *start, *colon;

  if (location == NULL)
    return end - text;

  start = location + strlen (" (");
  colon = strrchr (start, ':');
  if (colon != NULL && after_number (colon + 1, 10, line) == end - 1)
    *file = plateau_builder_string (builder, start, colon - start);
  else if (g_str_has_prefix (start, "in ") || *start == '/')
    {
      start += *start == '/' ? 0 : strlen ("in ");
      *binary = plateau_builder_string (builder, start, end - 1 - start);
    }
  else if (!g_str_equal (start, "??\?)"))
    return end - text;
  return location - text;
}

static guint32
make_frame (Reader *self, const Node *node)
{
  PlateauBuilder *builder = self->builder;
  const char *text = plateau_strings_get (self->labels, node->label);
  PlateauMapping mapping = { .base = PLATEAU_ADDRESS_PROCESS };
  PlateauFrame frame = { .address = node->address };
  guint32 name, file = 0;
  guint64 line = 0;
  gsize length = split_location (builder, text, &file, &line, &mapping.path);

  if (length == strlen ("???") && g_str_has_prefix (text, "???"))
    name = plateau_builder_name_unknown (builder, mapping.path, &node->address);
  else
    name = plateau_builder_string (builder, text, (gssize)length);
  frame.function = plateau_builder_function (builder, name, file, mapping.path, 0);
  frame.line = file != 0 ? plateau_to_line ((double)line) : 0;
  frame.inlined = node->is_inlined ? PLATEAU_INLINED_AS_RECORDED : PLATEAU_NOT_INLINED;
  return plateau_builder_native_frame (builder, frame, &mapping);
}

static void
add_tree (Reader *self, const PlateauColumn *tree, guint32 track, guint32 metric)
{
  PlateauBuilder *builder = self->builder;
  PlateauSampleWriter *writer =
      plateau_builder_add_table (builder, track, PLATEAU_ORDER_NONE, &metric, 1);
  g_auto (PlateauColumn) frames = PLATEAU_COLUMN (guint32, plateau_builder_get_budget (builder));
  const Node *nodes = tree->data;

  if (!plateau_column_resize (&frames, tree->len))
    return;

  for (guint32 i = 0; i < tree->len && !plateau_builder_is_stopped_at (builder, i); i++)
    {
      guint32 stack = PLATEAU_NONE;

      if (i > 0)
        plateau_column_at (&frames, guint32, i) = make_frame (self, &nodes[i]);
      if (nodes[i].rest <= 0)
        continue;

      if (i == 0)
        stack = plateau_add_named_stack (builder, stack, "(unknown)");
      for (guint32 node = i; node > 0; node = nodes[node].parent)
        stack = plateau_builder_stack (builder, stack, plateau_column_at (&frames, guint32, node));
      plateau_sample_writer_add (writer, stack, 0, 0, &nodes[i].rest);
    }
}

static void
add_counter_points (Reader *self)
{
  const char *const names[] = { _ ("Heap"), _ ("Allocator Overhead"), _ ("Stack Memory") };

  for (guint i = 0; i < N_LEVELS && self->tick > 0; i++)
    {
      if (self->counters[i] == PLATEAU_NONE && (i == HEAP || self->levels[i] > 0))
        self->counters[i] =
            plateau_builder_add_counter (self->builder, names[i], PLATEAU_UNIT_BYTES);
      if (self->counters[i] != PLATEAU_NONE)
        plateau_builder_add_counter_point (self->builder, self->counters[i],
                                           plateau_round_time (self->time * self->tick),
                                           self->levels[i]);
    }
}

static void
copy_tree (PlateauColumn *to, const PlateauColumn *from)
{
  to->len = 0;
  plateau_column_append (to, from->data, from->len);
}

static void
end_snapshot (Reader *self)
{
  double size = self->levels[HEAP] + self->levels[OVERHEAD] + self->levels[STACKS];

  self->is_open = self->awaits_tree = FALSE;
  self->highest = MAX (self->highest, size);
  add_counter_points (self);
  if (self->nodes.len == 0)
    return;

  copy_tree (&self->last, &self->nodes);
  size *= self->is_marked ? PEAK_ACCURACY : 1;
  if (self->peak.len == 0 || size > self->peak_size)
    {
      copy_tree (&self->peak, &self->nodes);
      self->peak_size = size;
      self->peak_is_marked = self->is_marked;
    }
}

/* An inlined call has its caller's address. So has recursion, which starts the same names again. */
static void
link_node (Reader *self, Node *node)
{
  Node *nodes = self->nodes.data;
  Node *callee = &nodes[node->parent];

  if (node->address != 0 && node->address == callee->address
      && node->label != nodes[callee->innermost].label)
    {
      callee->is_inlined = TRUE;
      node->innermost = callee->innermost;
    }
  callee->n_awaited--;
  callee->rest -= node->rest;
}

/* "nCHILDREN: BYTES LABEL", after a space for each level. */
static gboolean
read_node (Reader *self)
{
  const char *text = self->line->str;
  Node node = { .parent = self->parent, .innermost = self->nodes.len };
  const char *label;
  guint64 bytes = 0;

  if (strspn (text, " ") != self->depth)
    return FALSE;
  text = after_number (after (text + self->depth, "n"), 10, &node.n_awaited);
  text = after (after_number (after (text, ": "), 10, &bytes), " ");
  if (text == NULL)
    return FALSE;
  if (plateau_input_has_unended_line (self->input) && find_location (text) == NULL
      && !g_str_has_suffix (text, ": ???") && !g_str_has_suffix (text, "etc."))
    return FALSE;

  label = after (after_number (after (text, "0x"), 16, &node.address), ": ");
  if (label == NULL)
    label = g_str_has_prefix (text, "in ") ? "(below threshold)" : text;
  node.label = plateau_strings_intern (self->labels, label, -1);
  node.rest = (double)bytes;
  if (self->depth > 0)
    {
      if (node.rest > plateau_column_at (&self->nodes, Node, node.parent).rest)
        return FALSE;
      link_node (self, &node);
    }
  if (!plateau_column_append (&self->nodes, &node, 1))
    return FALSE;

  self->parent = self->nodes.len - 1;
  for (self->depth++;
       self->depth > 0 && plateau_column_at (&self->nodes, Node, self->parent).n_awaited == 0;
       self->depth--)
    self->parent = plateau_column_at (&self->nodes, Node, self->parent).parent;
  if (self->depth == 0)
    end_snapshot (self);
  return TRUE;
}

static gboolean
read_amount (const char *text, double *amount)
{
  char *end;

  *amount = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' && *amount >= 0 && *amount < 1e20;
}

static gboolean
read_snapshot_field (Reader *self)
{
  static const char *const keys[] = { "mem_heap_B=", "mem_heap_extra_B=", "mem_stacks_B=" };
  const char *text = self->line->str;
  const char *value;

  for (guint i = 0; i < N_LEVELS; i++)
    if ((value = after (text, keys[i])) != NULL)
      return read_amount (value, &self->levels[i]);
  if ((value = after (text, "time=")) != NULL)
    return read_amount (value, &self->time) && plateau_time_fits (self->time * self->tick);

  if (g_str_equal (text, "heap_tree=empty"))
    {
      end_snapshot (self);
      return TRUE;
    }
  self->is_marked = g_str_equal (text, "heap_tree=peak");
  self->awaits_tree = self->is_marked || g_str_equal (text, "heap_tree=detailed");
  return self->awaits_tree;
}

static gboolean
read_lines (Reader *self, GError **error)
{
  gboolean has_header = FALSE;
  gboolean has_snapshots = FALSE;
  gboolean is_sound = TRUE;
  const char *text;
  gsize length;

  while (is_sound && (text = plateau_input_read_line (self->input, &length)) != NULL)
    {
      const char *unit;

      if (length == 0 || *text == '#')
        continue;

      text = g_string_append_len (g_string_truncate (self->line, 0), text, (gssize)length)->str;
      if (self->is_open)
        is_sound = self->awaits_tree ? read_node (self) : read_snapshot_field (self);
      else if (g_str_has_prefix (text, "snapshot="))
        {
          has_snapshots = TRUE;
          self->is_open = TRUE;
          self->nodes.len = 0;
          memset (self->levels, 0, sizeof self->levels);
        }
      else if (has_header) /* in which a command may take several lines */
        is_sound = FALSE;
      else if ((unit = after (text, "time_unit: ")) != NULL)
        {
          has_header = TRUE;
          self->tick = 1e6 * g_str_equal (unit, "ms") + 1e9 * g_str_equal (unit, "s");
        }
    }

  if (!is_sound && !plateau_input_has_unended_line (self->input))
    return plateau_fail_at_line (self->input, _ ("this Massif snapshot is damaged"), error);
  if (!is_sound || self->is_open || !has_snapshots)
    plateau_builder_set_partial (self->builder, _ ("line %zu"),
                                 plateau_input_get_line_number (self->input));
  return TRUE;
}

static void
warn_of_peak (Reader *self, guint32 metric)
{
  PlateauWarningScope scope = { PLATEAU_ABOUT_SAMPLES, plateau_metric_bit (metric) };

  if (!self->peak_is_marked || self->highest > self->peak_size)
    plateau_builder_warn_about (self->builder, scope,
                                _ ("Massif did not record the stacks at the peak, so those of the "
                                   "largest detailed snapshot are shown"),
                                NULL);
}

gboolean
plateau_import_massif (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  guint32 track = plateau_builder_add_track (builder, NULL, NULL);
  guint32 peak = plateau_builder_metric (builder, "peak", _ ("Peak Memory"), PLATEAU_UNIT_BYTES,
                                         PLATEAU_CLOCK_NONE);
  guint32 last = plateau_builder_metric (builder, "last", _ ("Last Detailed Snapshot"),
                                         PLATEAU_UNIT_BYTES, PLATEAU_CLOCK_NONE);

  *self = (Reader){ input, builder, .labels = plateau_pool_strings (pool),
                    .line = plateau_pool_text (pool),
                    .counters = { PLATEAU_NONE, PLATEAU_NONE, PLATEAU_NONE } };
  plateau_pool_column (pool, &self->nodes, Node);
  plateau_pool_column (pool, &self->peak, Node);
  plateau_pool_column (pool, &self->last, Node);

  plateau_input_forgo_rewind (input);
  if (!read_lines (self, error))
    return FALSE;
  if (self->peak.len == 0 && plateau_builder_get_cut (builder) == NULL)
    return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                         _ ("None of Massif’s snapshots has stacks. Record with "
                            "“--detailed-freq=1”"));

  add_tree (self, &self->peak, track, peak);
  add_tree (self, &self->last, track, last);
  warn_of_peak (self, peak);
  return TRUE;
}
