/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-stacks.h"

#include "plateau-binary.h"

/* Of both the kernel and "perf script", unless they are told otherwise. */
#define DEFAULT_MAX_DEPTH 127
#define UNKNOWN "[unknown]"

/* Names, libraries and files are the builder's strings. */
typedef struct
{
  guint64 address;
  guint32 name;
  guint32 library; /* 0 where "(inlined)" took its place */
  guint32 file;
  guint32 line;
  guint16 inlined;
  guint16 base;    /* PlateauAddressBase */
  guint32 padding; /* 0, as frames are compared by their bytes */
} Frame;

struct _PlateauPerfStacks
{
  PlateauBuilder *builder;
  PlateauStackTable table; /* keyed by frame */
  PlateauColumn chain;     /* Frame */
  PlateauColumn last_path; /* guint32: the stacks of the last chain, from its root */
  PlateauColumn frames;    /* Frame */
  PlateauMap parts;        /* numbers for pairs, to make keys of more than two parts */
  PlateauMap frame_ids;
  gsize max_depth; /* inlined frames aside */
};

PlateauPerfStacks *
plateau_perf_stacks_new (PlateauPool *pool)
{
  PlateauPerfStacks *self = plateau_pool_alloc (pool, sizeof *self);

  self->builder = pool->builder;
  plateau_pool_column (pool, &self->chain, Frame);
  plateau_pool_column (pool, &self->last_path, guint32);
  plateau_pool_column (pool, &self->frames, Frame);
  plateau_pool_map (pool, &self->parts);
  plateau_pool_map (pool, &self->frame_ids);
  plateau_pool_stacks (pool, &self->table);
  return self;
}

/* Java's map files write the methods inlined at an address as "outer->inner". */
static void
push_inlined_methods (PlateauPerfStacks *self, Frame frame, PlateauPerfText *symbol)
{
  frame.inlined = TRUE;
  for (const char *p = symbol->end - 1; p - symbol->start > 2; p--)
    if (p[-2] == '-' && p[-1] == '>' && p < symbol->end)
      {
        frame.name = plateau_perf_text_intern (self->builder, (PlateauPerfText){ p, symbol->end });
        plateau_column_push (&self->chain, Frame, frame);
        symbol->end = p - 2;
      }
}

void
plateau_perf_stacks_push (PlateauPerfStacks *self, const PlateauPerfFrame *line, gboolean in_chain)
{
  Frame frame = { line->address, .library = plateau_perf_text_intern (self->builder, line->module),
                  .inlined = line->inlined };
  PlateauPerfText symbol = line->symbol;
  const char *library = plateau_text (self->builder, frame.library);

  if (in_chain && !plateau_is_kernel_address (frame.address))
    frame.base = PLATEAU_ADDRESS_FILE;

  if (plateau_is_kernel_address (frame.address)
      && (*library == '\0' || g_str_equal (library, UNKNOWN)))
    frame.library = plateau_builder_string (self->builder, PLATEAU_KERNEL_BINARY, -1);
  else if (line->module.start < line->module.end && line->module.end[-1] == 'p'
           && plateau_builder_classify_binary (self->builder, frame.library) == PLATEAU_BINARY_JIT
           && plateau_perf_text_has (symbol, "->") && !plateau_perf_text_has (symbol, "operator->")
           && !plateau_perf_text_has (symbol, " "))
    push_inlined_methods (self, frame, &symbol);

  frame.name = plateau_perf_text_intern (self->builder, symbol);
  plateau_column_push (&self->chain, Frame, frame);
}

gboolean
plateau_perf_stacks_set_source (PlateauPerfStacks *self, const PlateauPerfSource *source)
{
  Frame *frame;

  if (self->chain.len == 0)
    return FALSE;

  frame = &plateau_column_at (&self->chain, Frame, self->chain.len - 1);
  frame->file = plateau_perf_text_intern (self->builder, source->file);
  frame->line = source->line;
  frame->inlined |= source->inlined;
  return TRUE;
}

PlateauPerfPlace
plateau_perf_stacks_place_last_frame (PlateauPerfStacks *self)
{
  PlateauPerfPlace place = PLATEAU_PERF_NOWHERE;

  for (gsize i = 0; self->chain.len > 0 && i < self->table.rows.len; i++)
    {
      PlateauStack row = plateau_column_at (&self->table.rows, PlateauStack, i);

      if (row.frame >= self->frames.len
          || plateau_column_at (&self->frames, Frame, row.frame).name
                 != plateau_column_at (&self->chain, Frame, self->chain.len - 1).name)
        continue;
      if (row.parent == PLATEAU_NONE)
        return PLATEAU_PERF_AT_ROOT;
      place = PLATEAU_PERF_INSIDE;
    }
  return place;
}

void
plateau_perf_stacks_drop_chain (PlateauPerfStacks *self)
{
  self->chain.len = 0;
}

static guint32
number_pair (PlateauPerfStacks *self, guint32 a, guint32 b)
{
  return plateau_map_intern (&self->parts, PLATEAU_PAIR (a, b), self->parts.len);
}

static gboolean
is_unnamed (PlateauPerfStacks *self, const Frame *frame)
{
  return frame->name == 0 || g_str_equal (plateau_text (self->builder, frame->name), UNKNOWN);
}

/* A chain mostly starts as the last one did, and that part needs no hashing. */
static guint32
add_frame (PlateauPerfStacks *self, guint32 parent, gsize level, const Frame *frame)
{
  guint32 id, stack;

  if (level < self->last_path.len)
    {
      stack = plateau_column_at (&self->last_path, guint32, level);
      id = plateau_column_at (&self->table.rows, PlateauStack, stack).frame;
      if (memcmp (&plateau_column_at (&self->frames, Frame, id), frame, sizeof *frame) == 0)
        return stack;
      self->last_path.len = level;
    }

  id = plateau_map_intern_row (&self->frame_ids, &self->frames, frame);
  stack = id != PLATEAU_NONE ? plateau_stack_table_intern (&self->table, parent, id) : PLATEAU_NONE;
  if (stack != PLATEAU_NONE)
    plateau_column_push (&self->last_path, guint32, stack);
  return stack;
}

guint32
plateau_perf_stacks_end_chain (PlateauPerfStacks *self)
{
  Frame *chain = self->chain.data;
  guint32 stack = PLATEAU_NONE;
  gsize depth = 0;

  for (gsize i = self->chain.len; i-- > 0;)
    {
      /* Inlined code shares its address with the function that holds it. */
      if (chain[i].library == 0 && i + 1 < self->chain.len
          && chain[i].address == chain[i + 1].address)
        chain[i].library = chain[i + 1].library;

      depth += !chain[i].inlined;
      stack = add_frame (self, stack, self->chain.len - 1 - i, &chain[i]);
    }
  /* An unwinder that has lost its way also runs to the limit, through unknown addresses. */
  if (depth != DEFAULT_MAX_DEPTH || !is_unnamed (self, &chain[self->chain.len - 1]))
    self->max_depth = MAX (self->max_depth, depth);
  self->chain.len = 0;
  return stack;
}

static gboolean
is_scheduler (const char *name)
{
  /* What "perf sched timehist" hides, and the tracing in which some kernels' chains start. */
  static const char *const names[] = { "__schedule",
                                       "schedule",
                                       "__schedule_loop",
                                       "context_switch",
                                       "prepare_task_switch",
                                       "perf_trace_sched_switch",
                                       "__traceiter_sched_switch",
                                       "trace_sched_switch",
                                       NULL };
  /* The way from an interrupt to the scheduler, which says nothing of the code that it preempted.
   */
  static const char *const prefixes[] = { "preempt_schedule",  "irqentry_exit",
                                          "exit_to_user_mode", "asm_sysvec_",
                                          "sysvec_",           "asm_common_interrupt",
                                          "common_interrupt" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return g_strv_contains (names, name);
}

guint32
plateau_perf_stacks_trim_scheduler (PlateauPerfStacks *self, guint32 stack)
{
  while (stack < self->table.rows.len)
    {
      PlateauStack row = plateau_column_at (&self->table.rows, PlateauStack, stack);
      const Frame *frame = &plateau_column_at (&self->frames, Frame, row.frame);

      if (row.parent == PLATEAU_NONE || !plateau_is_kernel_address (frame->address)
          || !is_scheduler (plateau_text (self->builder, frame->name)))
        break;
      stack = row.parent;
    }
  return stack;
}

void
plateau_perf_stacks_list_unnamed (PlateauPerfStacks *self, GPtrArray *binaries)
{
  for (gsize i = 0; i < self->frames.len; i++)
    {
      const Frame *frame = &plateau_column_at (&self->frames, Frame, i);
      const char *library = plateau_text (self->builder, frame->library);

      if (is_unnamed (self, frame) && *library == '/'
          && plateau_binary_classify (library) != PLATEAU_BINARY_JIT
          && plateau_binary_classify (library) != PLATEAU_BINARY_MEMORY
          && !g_ptr_array_find_with_equal_func (binaries, library, g_str_equal, NULL))
        g_ptr_array_add (binaries, g_strdup (library));
    }
}

/* Code without a symbol goes by its binary, so that it does not all add up to one function. A frame
 * without a binary takes the first that its name was seen in. */
static void
complete_frames (PlateauPerfStacks *self)
{
  g_auto (PlateauMap) libraries = PLATEAU_MAP (self->frames.budget);
  Frame *frames = self->frames.data;

  for (gsize i = 0; i < self->frames.len; i++)
    if (frames[i].library != 0)
      plateau_map_intern (&libraries, frames[i].name, frames[i].library);

  for (gsize i = 0; i < self->frames.len; i++)
    if (is_unnamed (self, &frames[i]))
      frames[i].name = plateau_builder_name_unknown (self->builder, frames[i].library, NULL);
    else if (frames[i].library == 0 && plateau_map_get (&libraries, frames[i].name) != PLATEAU_NONE)
      frames[i].library = plateau_map_get (&libraries, frames[i].name);
}

/* A function's addresses may lead to several files, through macros and inlining. It must stay one
 * function, so it gets the file that has most of its lines. */
static void
choose_files (PlateauPerfStacks *self, PlateauMap *files)
{
  g_auto (PlateauMap) votes = PLATEAU_MAP (files->budget);
  g_auto (PlateauMap) voters = PLATEAU_MAP (files->budget);

  for (gsize i = 0; i < self->frames.len; i++)
    {
      const Frame *frame = &plateau_column_at (&self->frames, Frame, i);
      guint32 function, place, leader, count;
      guint64 key;

      if (frame->file == 0)
        continue;

      function = number_pair (self, frame->name, frame->library);
      place = number_pair (self, frame->file, frame->line << 1 | frame->inlined);
      if (plateau_map_intern (&voters, PLATEAU_PAIR (function, place), i) != i)
        continue;

      key = PLATEAU_PAIR (function, frame->file);
      leader = plateau_map_intern (files, function, frame->file);
      count = plateau_map_intern (&votes, key, 0) + 1;
      plateau_map_set (&votes, key, count);
      if (count > plateau_map_get (&votes, PLATEAU_PAIR (function, leader)))
        plateau_map_set (files, function, frame->file);
    }
}

static guint32
build_frame (PlateauPerfStacks *self,
             const Frame *frame,
             const PlateauMap *files,
             PlateauPerfMappings *mappings)
{
  PlateauBuilder *builder = self->builder;
  guint32 file = plateau_map_get (files, number_pair (self, frame->name, frame->library));
  guint32 line = file == frame->file ? frame->line : 0;
  guint32 library = frame->library;
  PlateauBinaryKind kind = plateau_builder_classify_binary (self->builder, library);
  PlateauMapping mapping =
      plateau_perf_mappings_describe (mappings, library, frame->address, frame->base);
  guint32 function;

  /* A JIT's files are one per process or per compilation, but the function is the same. */
  if (kind == PLATEAU_BINARY_JIT)
    library = 0;
  else if (kind == PLATEAU_BINARY_KERNEL)
    library = plateau_builder_string (builder, PLATEAU_KERNEL_BINARY, -1);

  function = plateau_builder_function (builder, frame->name, file != PLATEAU_NONE ? file : 0,
                                       library, line);
  return plateau_builder_native_frame (
      builder,
      (PlateauFrame){ function, line, .inlined = frame->inlined, .address = frame->address },
      &mapping);
}

void
plateau_perf_stacks_finish (PlateauPerfStacks *self,
                            PlateauPerfMappings *mappings,
                            PlateauColumn *map)
{
  PlateauBudget *budget = plateau_builder_get_budget (self->builder);
  g_auto (PlateauColumn) built = PLATEAU_COLUMN (guint32, budget);
  g_auto (PlateauMap) files = PLATEAU_MAP (budget);
  Frame *frames = self->frames.data;

  if (self->max_depth == DEFAULT_MAX_DEPTH)
    plateau_builder_warn (
        self->builder,
        _ ("The deepest stacks stop at perf’s limit of 127 frames, and may lack "
           "their outermost callers. Raise the sysctl kernel.perf_event_max_stack "
           "before recording, and --max-stack in “perf script”"),
        NULL);

  /* Nearly every sample may have an address of its own, so these tables are worth freeing early. */
  plateau_map_clear (&self->frame_ids);
  plateau_map_clear (&self->table.index);
  for (gsize i = 0; i < self->frames.len; i++)
    if (frames[i].base == PLATEAU_ADDRESS_FILE)
      plateau_perf_mappings_note_chain (mappings, frames[i].library, frames[i].address);
  complete_frames (self);
  choose_files (self, &files);
  for (gsize i = 0; i < self->frames.len; i++)
    plateau_column_push (&built, guint32, build_frame (self, &frames[i], &files, mappings));
  plateau_column_clear (&self->frames);
  plateau_builder_import_stacks (self->builder, &self->table, built.data, built.len, map);
  plateau_stack_table_clear (&self->table);
}
