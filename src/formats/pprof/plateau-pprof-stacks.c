/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-pprof-stacks.h"
#include "plateau-prefix.h"

typedef struct
{
  guint32 frame;
  gboolean unwanted;
} Frame;

/* The key of a prefix's step. Unwanted frames at the root stay, or nothing would be left. */
#define AT_ROOT PLATEAU_NONE
#define KEEPING 0
#define DROPPING 1

struct _PprofStacks
{
  const PprofDocument *document;
  GRegex *drop;
  GRegex *keep;
  gboolean is_too_slow; /* one of those two */
  PlateauColumn frames; /* root first within each location */
  PlateauColumn starts; /* into frames: per location, and one for the end */
  PlateauPrefix prefix; /* over the ids, root first */
};

static gboolean
compile (PlateauPool *pool, const PprofDocument *document, guint64 index, GRegex **regex)
{
  const char *text = plateau_pprof_text (document, index);
  g_autofree char *whole = g_strdup_printf ("(*LIMIT_MATCH=100000)^(?:%s)$", text);

  if (*text == '\0')
    return TRUE;

  *regex = g_regex_new (whole, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  if (*regex != NULL)
    plateau_pool_take (pool, *regex, (GDestroyNotify)g_regex_unref);
  else
    plateau_builder_warn (
        document->builder,
        _ ("The profile’s pattern of frames to drop is not valid, so all were kept"), NULL);
  return *regex != NULL;
}

/* The patterns see a name without its arguments. */
static char *
dup_bare_name (const char *name)
{
  const char *start = name + (*name == '.');
  const char *end = start;

  while (*end != '\0')
    if (g_str_has_prefix (end, "(anonymous namespace)") || g_str_has_prefix (end, "operator()"))
      end += strcspn (end, ")");
    else if (*end == '(')
      break;
    else
      end++;
  return g_strndup (start, end - start);
}

/* A pattern that backtracks without end is given up, or each name would wait for its limit. */
static gboolean
matches (PprofStacks *self, const GRegex *regex, const char *name)
{
  g_autoptr (GError) error = NULL;
  gboolean matched = g_regex_match_full (regex, name, -1, 0, G_REGEX_MATCH_DEFAULT, NULL, &error);

  self->is_too_slow |= error != NULL;
  return matched;
}

static gboolean
is_unwanted (PprofStacks *self, const char *name)
{
  g_autofree char *bare =
      self->drop != NULL && !self->is_too_slow && *name != '\0' ? dup_bare_name (name) : NULL;

  return bare != NULL && matches (self, self->drop, bare)
         && (self->keep == NULL || !matches (self, self->keep, bare));
}

static PlateauMapping
find_mapping (const PprofDocument *document, const PprofLocation *location)
{
  const PprofMapping *found = plateau_pprof_table_find (&document->mappings, location->mapping);
  PlateauMapping mapping = { 0 };

  if (found == NULL)
    return mapping;

  mapping.path = plateau_pprof_string (document, found->file);
  if (found->build_id < document->strings.len)
    mapping.build_id = plateau_pprof_string (document, found->build_id);
  if (location->address >= found->start && location->address < found->limit)
    {
      mapping.base = PLATEAU_ADDRESS_FILE;
      mapping.bias = found->offset - found->start;
    }
  return mapping;
}

static void
add_frame (PprofStacks *self, const PprofLocation *location, PprofLine line, gboolean inlined)
{
  static const PprofFunction unknown = { 0 };
  const PprofDocument *document = self->document;
  PlateauBuilder *builder = document->builder;
  PlateauMapping mapping = find_mapping (document, location);
  const PprofFunction *found = plateau_pprof_table_find (&document->functions, line.function);
  const PprofFunction *function = found != NULL ? found : &unknown;
  guint64 offset = location->address + mapping.bias; /* the same in every run */
  guint32 name = plateau_pprof_string (document, function->name);
  guint32 file = plateau_pprof_string (document, function->file);
  guint32 id;
  Frame frame;

  if (found == NULL && line.function != 0)
    plateau_builder_warn (builder, _ ("A function that the file lacks is shown by its address"),
                          _ ("id %llu"), (unsigned long long)line.function);
  if (name == 0 && file == 0)
    name = plateau_builder_name_unknown (builder, mapping.path, &offset);

  /* A source file tells more than the binary, whose path may differ from run to run. */
  if (function->twin != 0)
    id = plateau_builder_function_at (builder, name, file, plateau_to_line ((double)function->line),
                                      function->twin);
  else
    id = plateau_builder_function (builder, name, file, file == 0 ? mapping.path : 0,
                                   plateau_to_line ((double)function->line));
  frame.frame = plateau_builder_native_frame (
      builder,
      (PlateauFrame){ id, plateau_to_line ((double)line.line), .inlined = inlined,
                      .address = location->address },
      &mapping);
  frame.unwanted = is_unwanted (self, plateau_pprof_text (document, function->name));
  plateau_column_push (&self->frames, Frame, frame);
}

static void
add_location (PprofStacks *self, const PprofLocation *location)
{
  const PprofLine *lines = self->document->lines.data;

  if (location->n_lines == 0)
    add_frame (self, location, (PprofLine){ 0 }, FALSE);
  for (guint32 i = location->n_lines; i > 0; i--)
    add_frame (self, location, lines[location->first_line + i - 1], i < location->n_lines);
  plateau_column_push (&self->starts, guint32, self->frames.len);
}

PprofStacks *
plateau_pprof_stacks_new (PlateauPool *pool, const PprofDocument *document)
{
  PprofStacks *self = plateau_pool_alloc (pool, sizeof *self);

  self->document = document;
  plateau_pool_column (pool, &self->frames, Frame);
  plateau_pool_column (pool, &self->starts, guint32);
  plateau_pool_column (pool, &self->prefix.text, char);
  plateau_pool_column (pool, &self->prefix.steps, PlateauPrefixStep);
  if (compile (pool, document, document->keep_frames, &self->keep))
    compile (pool, document, document->drop_frames, &self->drop);

  plateau_column_push (&self->starts, guint32, 0);
  for (gsize i = 0;
       i < document->locations.rows.len && !plateau_builder_is_stopped (document->builder); i++)
    add_location (self, &plateau_column_at (&document->locations.rows, PprofLocation, i));

  if (self->is_too_slow)
    plateau_builder_warn (
        document->builder,
        _ ("The profile’s pattern of frames to drop takes too long to match, so all were kept"),
        NULL);
  for (gsize i = 0; self->is_too_slow && i < self->frames.len; i++)
    plateau_column_at (&self->frames, Frame, i).unwanted = FALSE;
  return self;
}

gboolean
plateau_pprof_stacks_resolve (PprofStacks *self, guint64 *ids, gsize n_ids, guint32 *stack)
{
  const guint32 *starts = self->starts.data;
  const Frame *frames = self->frames.data;
  PlateauPrefixStep step;

  for (guint64 *low = ids, *high = ids + n_ids - 1; low < high; low++, high--)
    {
      guint64 id = *low;

      *low = *high;
      *high = id;
    }

  step = plateau_prefix_resume (&self->prefix, (const char *)ids, n_ids * sizeof *ids);
  for (gsize depth = step.next / sizeof *ids; depth < n_ids; depth++)
    {
      gsize location = plateau_pprof_table_find_row (&self->document->locations, ids[depth]);

      if (location == PLATEAU_NONE || location + 1 >= self->starts.len)
        return FALSE;

      for (guint32 i = starts[location]; i < starts[location + 1] && step.key != DROPPING; i++)
        {
          if (!frames[i].unwanted || step.key == KEEPING)
            step.key = frames[i].unwanted ? DROPPING : KEEPING;
          if (step.key != DROPPING)
            step.stack =
                plateau_builder_stack (self->document->builder, step.stack, frames[i].frame);
        }
      step.next += sizeof *ids;
      plateau_prefix_add_step (&self->prefix, step);
    }

  *stack = step.stack;
  return TRUE;
}
