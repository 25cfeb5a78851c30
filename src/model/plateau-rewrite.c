/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-rewrite.h"

#include "plateau-builder-private.h"

/* How far up a run of inlined calls a frame is looked for again. */
#define MAX_INLINED 256

/* How a stack ends, and so what the address of its last frame means. */
typedef enum
{
  INTERRUPTED,
  CALLING,
  N_ROLES,
} Role;

typedef struct
{
  guint32 first; /* in `pieces` */
  guint32 count; /* 0 until the rewriter is asked */
} Span;

typedef struct
{
  PlateauBuilder *builder;
  PlateauFrameRewriter rewriter;
  gpointer user_data;
  GArray *answer;

  /* What the builder had. */
  PlateauCode code;
  PlateauColumn functions;
  PlateauColumn frames;
  PlateauColumn stacks;

  PlateauColumn roles;              /* per old stack, a bit for each Role that it is needed in */
  PlateauColumn spans[N_ROLES];     /* per old frame */
  PlateauColumn stack_map[N_ROLES]; /* per old stack */
  PlateauColumn function_map;       /* per old function, plus one */
  PlateauColumn pieces;             /* new frames */
} Rewrite;

static void
rewrite_clear (Rewrite *self)
{
  PlateauColumn *columns[] = { &self->functions,    &self->frames,       &self->stacks,
                               &self->roles,        &self->spans[0],     &self->spans[1],
                               &self->stack_map[0], &self->stack_map[1], &self->function_map,
                               &self->pieces };

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    plateau_column_clear (columns[i]);
  g_array_unref (self->answer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rewrite, rewrite_clear)

PlateauCode
plateau_builder_get_code (PlateauBuilder *self)
{
  const PlateauRun *run = self->runs.data;

  return (PlateauCode){
    .format = plateau_strings_get (self->strings, self->runs.len > 0 ? run->format : 0),
    .strings = self->strings,
    .functions = self->functions.data,
    .mappings = self->mappings.data,
    .frames = self->frames.data,
    .n_functions = self->functions.len,
    .n_mappings = self->mappings.len,
    .n_frames = self->frames.len,
  };
}

static PlateauColumn
take (PlateauColumn *column)
{
  PlateauColumn taken = *column;

  *column = (PlateauColumn){ .item_size = taken.item_size, .budget = taken.budget };
  return taken;
}

static void
take_code (Rewrite *self)
{
  PlateauBuilder *builder = self->builder;
  PlateauMap *indexes[] = {
    &builder->start_index, &builder->place_index,  &builder->function_index,
    &builder->frame_index, &builder->module_index, &builder->place_modules
  };

  self->functions = take (&builder->functions);
  self->frames = take (&builder->frames);
  self->stacks = take (&builder->stacks.rows);
  plateau_stack_table_clear (&builder->stacks);
  plateau_stack_table_init (&builder->stacks, &builder->budget);
  for (gsize i = 0; i < G_N_ELEMENTS (indexes); i++)
    plateau_map_clear (indexes[i]);
  plateau_column_clear (&builder->modules);
  plateau_column_clear (&builder->first_functions);
  plateau_column_clear (&builder->first_frames);
}

static gboolean
is_kernel (const Rewrite *self, const PlateauStack *row)
{
  guint16 category = self->code.frames[row->frame].category;

  return plateau_column_at (&self->builder->categories, PlateauCategory, category).kind
         == PLATEAU_CATEGORY_KERNEL;
}

/* An inlined call is at its caller's address, and the kernel interrupts the code under it. */
static Role
get_parent_role (const Rewrite *self, const PlateauStack *row, Role role)
{
  const PlateauStack *parent = &plateau_column_at (&self->stacks, PlateauStack, row->parent);

  if (self->code.frames[row->frame].inlined)
    return role;
  return is_kernel (self, row) && !is_kernel (self, parent) ? INTERRUPTED : CALLING;
}

static void
need (Rewrite *self, guint32 stack, Role role)
{
  if (stack < self->roles.len)
    plateau_column_at (&self->roles, guint8, stack) |= 1 << role;
}

static void
find_roles (Rewrite *self)
{
  const PlateauBuilder *builder = self->builder;
  const PlateauStack *rows = self->stacks.data;

  for (gsize i = 0; i < builder->tables.len; i++)
    {
      PlateauSampleWriter *writer =
          plateau_column_at (&builder->tables, PlateauTableDraft, i).writer;

      for (guint32 row = plateau_sample_writer_get_n_rows (writer); row-- > 0;)
        need (self, plateau_sample_writer_get_stack (writer, row), INTERRUPTED);
    }
  for (gsize i = 0; i < builder->markers.len; i++)
    need (self, plateau_column_at (&builder->markers, PlateauMarker, i).cause, INTERRUPTED);
  for (gsize i = 0; i < builder->slices.len; i++)
    need (self, plateau_column_at (&builder->slices, PlateauSlice, i).stack, INTERRUPTED);

  for (gsize i = self->stacks.len; i-- > 0;)
    for (Role role = 0; role < N_ROLES && rows[i].parent != PLATEAU_NONE; role++)
      if (plateau_column_at (&self->roles, guint8, i) & 1 << role)
        need (self, rows[i].parent, get_parent_role (self, &rows[i], role));
}

/* Overloads that are inlined in each other have one name and one address, and so one frame. */
static guint16
count_repeats (const Rewrite *self, const PlateauStack *row)
{
  const PlateauStack *above = row;
  guint16 count = 0;

  for (guint i = 0;
       i < MAX_INLINED && above->parent != PLATEAU_NONE && self->code.frames[above->frame].inlined;
       i++)
    {
      above = &plateau_column_at (&self->stacks, PlateauStack, above->parent);
      count += above->frame == row->frame;
    }
  return count;
}

static Span
rewrite_frame (Rewrite *self, guint32 index, Role role, guint16 repeat)
{
  Span once = { 0 };
  Span *span = repeat > 0 ? &once : &plateau_column_at (&self->spans[role], Span, index);
  const PlateauFrame *old = &self->code.frames[index];
  guint32 *function = &plateau_column_at (&self->function_map, guint32, old->function);
  PlateauNewFrame same = { self->code.functions[old->function], old->line, old->inlined, repeat };
  PlateauMapping mapping = self->code.mappings[old->mapping];

  if (span->count > 0 || plateau_builder_is_stopped (self->builder))
    return *span;

  g_array_append_val (g_array_set_size (self->answer, 0), same);
  self->rewriter (&self->code, old, role == CALLING, self->answer, self->user_data);

  span->first = self->pieces.len;
  for (guint i = 0; i < self->answer->len; i++)
    {
      const PlateauNewFrame *piece = &g_array_index (self->answer, PlateauNewFrame, i);
      PlateauFrame frame = *old;

      frame.function = plateau_builder_function_like (self->builder, &piece->function);
      frame.line = piece->line;
      frame.inlined = piece->inlined;
      if (*function == 0)
        *function = frame.function + 1;
      plateau_column_push (&self->pieces, guint32,
                           plateau_builder_native_frame (self->builder, frame, &mapping));
    }
  span->count = self->pieces.len - span->first;
  return *span;
}

static void
rewrite_stack (Rewrite *self, guint32 index, Role role)
{
  const PlateauStack *row = &plateau_column_at (&self->stacks, PlateauStack, index);
  Span span = rewrite_frame (self, row->frame, role, count_repeats (self, row));
  guint32 stack = PLATEAU_NONE;

  if (row->parent != PLATEAU_NONE)
    stack = plateau_column_at (&self->stack_map[get_parent_role (self, row, role)], guint32,
                               row->parent);
  for (guint32 i = 0; i < span.count; i++)
    stack = plateau_builder_stack (self->builder, stack,
                                   plateau_column_at (&self->pieces, guint32, span.first + i));
  plateau_column_at (&self->stack_map[role], guint32, index) = stack;
}

/* A function that is in no stack may still have a correction. */
static guint32
map_function (Rewrite *self, guint32 function)
{
  guint32 known = plateau_column_at (&self->function_map, guint32, function);

  return known != 0
             ? known - 1
             : plateau_builder_function_like (self->builder, &self->code.functions[function]);
}

static void
map_references (Rewrite *self)
{
  PlateauBuilder *builder = self->builder;
  const guint32 *map = self->stack_map[INTERRUPTED].data;
  PlateauMarker *markers = builder->markers.data;
  PlateauSlice *slices = builder->slices.data;
  PlateauCorrection *corrections = builder->corrections.data;

  for (gsize i = 0; i < builder->tables.len; i++)
    plateau_sample_writer_map_stacks (
        plateau_column_at (&builder->tables, PlateauTableDraft, i).writer, map, self->stacks.len);
  for (gsize i = 0; i < builder->markers.len; i++)
    if (markers[i].cause != PLATEAU_NONE)
      markers[i].cause = map[markers[i].cause];
  for (gsize i = 0; i < builder->slices.len; i++)
    slices[i].stack = map[slices[i].stack];
  for (gsize i = 0; i < builder->corrections.len; i++)
    corrections[i].function = map_function (self, corrections[i].function);
}

/* Nothing can name an address that is in no binary, such as an unwinder leaves when it is lost. */
static void
drop_outdated_warnings (PlateauBuilder *builder)
{
  const PlateauFunction *functions = builder->functions.data;
  PlateauWarning *warnings = builder->warnings.data;
  gsize n_kept = 0;

  for (gsize i = 0; i < builder->functions.len; i++)
    if (functions[i].library != 0
        && plateau_parse_address (plateau_strings_get (builder->strings, functions[i].name), NULL))
      return;

  plateau_map_clear (&builder->warning_index);
  for (gsize i = 0; i < builder->warnings.len; i++)
    if (!warnings[i].until_named)
      {
        plateau_map_intern (&builder->warning_index, warnings[i].message, n_kept);
        warnings[n_kept++] = warnings[i];
      }
  builder->warnings.len = n_kept;
}

void
plateau_builder_rewrite_frames (PlateauBuilder *builder,
                                PlateauFrameRewriter rewriter,
                                gpointer user_data)
{
  PlateauBudget *budget = &builder->budget;
  g_auto (Rewrite) self = {
    builder,
    rewriter,
    user_data,
    g_array_new (FALSE, FALSE, sizeof (PlateauNewFrame)),
    plateau_builder_get_code (builder),
    .roles = PLATEAU_COLUMN (guint8, budget),
    .spans = { PLATEAU_COLUMN (Span, budget), PLATEAU_COLUMN (Span, budget) },
    .stack_map = { PLATEAU_COLUMN (guint32, budget), PLATEAU_COLUMN (guint32, budget) },
    .function_map = PLATEAU_COLUMN (guint32, budget),
    .pieces = PLATEAU_COLUMN (guint32, budget),
  };

  g_return_if_fail (builder->runs.len == 1);

  plateau_column_resize (&self.roles, builder->stacks.rows.len);
  plateau_column_resize (&self.function_map, builder->functions.len);
  for (Role role = 0; role < N_ROLES; role++)
    {
      plateau_column_resize (&self.spans[role], builder->frames.len);
      plateau_column_resize (&self.stack_map[role], builder->stacks.rows.len);
    }
  if (plateau_builder_is_stopped (builder))
    return;

  take_code (&self);
  find_roles (&self);
  for (guint32 i = 0; i < self.stacks.len && !budget->exhausted; i++)
    for (Role role = 0; role < N_ROLES; role++)
      if (plateau_column_at (&self.roles, guint8, i) & 1 << role)
        rewrite_stack (&self, i, role);
  if (!plateau_builder_is_stopped (builder))
    map_references (&self);
  drop_outdated_warnings (builder);

  /* A run that came from a finished profile lists its functions. Without a list it has them all. */
  g_clear_pointer (&plateau_column_at (&builder->runs, PlateauRun, 0).functions, g_free);
  plateau_column_at (&builder->runs, PlateauRun, 0).n_functions = 0;
}
