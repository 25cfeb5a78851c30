/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-importers.h"
#include "plateau-kit.h"

#define NEWEST_VERSION 3
#define MAX_INLINED 4096
/* Events are summed over steps of at least this share of the time so far, so that the rows of a
 * long recording grow with the logarithm of its length. */
#define STEPS 1000

enum
{
  ALLOCATED,
  ALLOCATIONS,
  TEMPORARY,
  N_FLOWS,
};

/* A place in the code. Its frames are innermost first. */
typedef struct
{
  guint32 first_frame;
  guint32 n_frames;
  gboolean is_root;
} Address;

/* A stack that allocates. */
typedef struct
{
  guint32 stack;
  gboolean is_in_step;
  double flows[N_FLOWS]; /* of the current step */
  double live;
  double at_peak; /* what was live at the peak numbered `peak`, before it changed */
  guint64 peak;
} Site;

/* Blocks of one size from one site. */
typedef struct
{
  double size;
  guint64 n_live;
  guint32 site;
} Kind;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  const char *at;
  const char *end;
  guint64 version;
  guint64 page_size;

  /* The file counts these three from 1, and row 0 stands for none. */
  PlateauColumn strings;
  PlateauColumn addresses;
  PlateauColumn stacks;
  PlateauColumn frames;
  PlateauColumn kinds;
  PlateauColumn sites;
  PlateauMap site_index;

  double live;
  double highest;
  guint64 n_peaks;
  guint32 just_allocated; /* the kind, if the latest event was an allocation */

  gint64 now;
  gint64 step_start;
  double step_highest;
  PlateauColumn step_sites;
  PlateauSampleWriter *flows;
  guint32 heap_counter;
  guint32 resident_counter; /* PLATEAU_NONE until it has a point */
} Reader;

gboolean
plateau_sniff_heaptrack (const PlateauProbe *probe)
{
  const char *start = probe->head + strspn (probe->head, "\r\n");

  return g_str_has_prefix (start, "v ")
         && g_regex_match_simple ("v [0-9a-f]{5,6} [0-9a-f]{1,2}[\r\n]+([A-Za-z] |A[\r\n]|$)",
                                  start, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static gboolean
take_number (Reader *self, guint64 *number)
{
  const char *after = self->at < self->end && *self->at == ' '
                          ? plateau_scan_digits (self->at + 1, self->end, 16, number)
                          : NULL;

  if (after == NULL || (after < self->end && *after != ' '))
    return FALSE;
  self->at = after;
  return TRUE;
}

static gboolean
take_index (Reader *self, const PlateauColumn *column, guint32 *index)
{
  guint64 number;

  if (!take_number (self, &number) || number >= column->len)
    return FALSE;
  *index = (guint32)number;
  return TRUE;
}

/* For a column of the builder's strings or stacks. */
static gboolean
take_id (Reader *self, const PlateauColumn *column, guint32 *id)
{
  if (!take_index (self, column, id))
    return FALSE;
  *id = plateau_column_at (column, guint32, *id);
  return TRUE;
}

static gboolean
read_string (Reader *self)
{
  guint64 length;

  /* The length is of the original bytes, which another encoding changes. */
  if (self->version >= 3 && !take_number (self, &length))
    return FALSE;
  self->at += self->at < self->end;
  plateau_column_push (&self->strings, guint32,
                       plateau_builder_string (self->builder, self->at, self->end - self->at));
  return TRUE;
}

/* Trims stacks as heaptrack's own viewers do. */
static void
trim_address (Address *address, const char *innermost)
{
  static const char *const allocators[] = { "operator new(unsigned long)",
                                            "operator new[](unsigned long)",
                                            "operator new(unsigned int)",
                                            "operator new[](unsigned int)", NULL };
  static const char *const roots[] = { "main", "__libc_start_main",
                                       "__static_initialization_and_destruction_0", NULL };

  address->is_root = g_strv_contains (roots, innermost);
  if (g_strv_contains (allocators, innermost))
    address->n_frames = 0;
}

static gboolean
read_address (Reader *self)
{
  Address address = { .first_frame = self->frames.len };
  PlateauMapping mapping = { .base = PLATEAU_ADDRESS_PROCESS };
  guint32 innermost = 0;
  guint64 number;

  if (!take_number (self, &number) || !take_id (self, &self->strings, &mapping.path))
    return FALSE;

  do
    {
      PlateauFrame frame = { .address = number };
      guint32 name = 0, file = 0;
      guint64 line = 0;

      if ((self->at < self->end && !take_id (self, &self->strings, &name))
          || (self->at < self->end
              && !(take_id (self, &self->strings, &file) && take_number (self, &line)))
          || address.n_frames == MAX_INLINED)
        return FALSE;

      if (name == 0)
        name = plateau_builder_name_unknown (self->builder, mapping.path, &number);
      if (address.n_frames++ == 0)
        innermost = name;
      frame.function = plateau_builder_function (self->builder, name, file, mapping.path, 0);
      frame.line = plateau_to_line ((double)line);
      frame.inlined = self->at < self->end ? PLATEAU_INLINED_AS_RECORDED : PLATEAU_NOT_INLINED;
      plateau_column_push (&self->frames, guint32,
                           plateau_builder_native_frame (self->builder, frame, &mapping));
    }
  while (self->at < self->end);

  trim_address (&address, plateau_text (self->builder, innermost));
  return !plateau_builder_is_stopped (self->builder)
         && plateau_column_append (&self->addresses, &address, 1);
}

static gboolean
read_node (Reader *self)
{
  const Address *address;
  guint32 index, stack;

  if (!take_index (self, &self->addresses, &index) || !take_id (self, &self->stacks, &stack))
    return FALSE;

  address = &plateau_column_at (&self->addresses, Address, index);
  if (address->is_root)
    stack = PLATEAU_NONE;
  for (guint32 i = address->n_frames; i-- > 0;)
    stack = plateau_builder_stack (
        self->builder, stack, plateau_column_at (&self->frames, guint32, address->first_frame + i));
  return plateau_column_append (&self->stacks, &stack, 1);
}

static gboolean
read_kind (Reader *self)
{
  Kind kind = { 0 };
  Site site = { 0 };
  guint64 size;

  if (!take_number (self, &size) || !take_id (self, &self->stacks, &site.stack))
    return FALSE;

  kind.size = (double)size;
  kind.site = plateau_map_intern (&self->site_index, site.stack, self->sites.len);
  if (kind.site == self->sites.len)
    plateau_column_append (&self->sites, &site, 1);
  return kind.site < self->sites.len && plateau_column_append (&self->kinds, &kind, 1);
}

/* A site saves its figure when it first changes after a peak, which spares a second pass. */
static double
get_at_peak (const Reader *self, const Site *site)
{
  return site->peak == self->n_peaks ? site->at_peak : site->live;
}

static void
change_live (Reader *self, Site *site, double bytes)
{
  site->at_peak = get_at_peak (self, site);
  site->peak = self->n_peaks;
  site->live += bytes;
  self->live += bytes;
  self->step_highest = MAX (self->step_highest, self->live);
  if (self->live > self->highest)
    {
      self->highest = self->live;
      self->n_peaks++;
    }
}

static void
add_flow (Reader *self, guint32 index, guint flow, double amount)
{
  Site *site = &plateau_column_at (&self->sites, Site, index);

  if (!site->is_in_step)
    plateau_column_push (&self->step_sites, guint32, index);
  site->is_in_step = TRUE;
  site->flows[flow] += amount;
}

static gboolean
read_event (Reader *self, gboolean allocates)
{
  guint32 index;
  Kind *kind;
  Site *site;

  if (!take_index (self, &self->kinds, &index) || self->at < self->end)
    return FALSE;

  kind = &plateau_column_at (&self->kinds, Kind, index);
  site = &plateau_column_at (&self->sites, Site, kind->site);
  if (allocates)
    {
      kind->n_live++;
      change_live (self, site, kind->size);
      add_flow (self, kind->site, ALLOCATED, kind->size);
      add_flow (self, kind->site, ALLOCATIONS, 1);
    }
  else if (kind->n_live > 0)
    {
      kind->n_live--;
      change_live (self, site, -kind->size);
      if (self->just_allocated == index)
        add_flow (self, kind->site, TEMPORARY, 1);
    }
  else
    plateau_warn_at_line (self->input, self->builder,
                          _ ("The freeing of a block that was not allocated was skipped"));
  self->just_allocated = allocates ? index : PLATEAU_NONE;
  return TRUE;
}

static void
end_step (Reader *self)
{
  for (gsize i = 0; i < self->step_sites.len; i++)
    {
      Site *site = &plateau_column_at (&self->sites, Site,
                                       plateau_column_at (&self->step_sites, guint32, i));

      if (site->stack != PLATEAU_NONE)
        plateau_sample_writer_add (self->flows, site->stack, self->step_start, 0, site->flows);
      else if (site->flows[ALLOCATIONS] > 0)
        plateau_builder_count_stackless (self->builder, site->flows[ALLOCATIONS]);
      memset (site->flows, 0, sizeof site->flows);
      site->is_in_step = FALSE;
    }

  /* The highest level, or a short peak would not show. */
  plateau_builder_add_counter_point (self->builder, self->heap_counter, self->step_start,
                                     self->step_highest);
  self->step_sites.len = 0;
  self->step_start = self->now;
  self->step_highest = self->live;
}

static gboolean
read_clock (Reader *self)
{
  guint64 milliseconds;

  if (!take_number (self, &milliseconds) || !plateau_time_fits ((double)milliseconds * 1e6))
    return FALSE;

  self->now = MAX (self->now, (gint64)milliseconds * 1000000);
  if (self->now - self->step_start > self->now / STEPS)
    end_step (self);
  return TRUE;
}

static gboolean
read_resident (Reader *self)
{
  guint64 pages;

  if (!take_number (self, &pages))
    return FALSE;
  if (self->page_size == 0)
    return TRUE;

  if (self->resident_counter == PLATEAU_NONE)
    self->resident_counter =
        plateau_builder_add_counter (self->builder, _ ("Resident Memory"), PLATEAU_UNIT_BYTES);
  plateau_builder_add_counter_point (self->builder, self->resident_counter, self->now,
                                     (double)pages * (double)self->page_size);
  return TRUE;
}

static gboolean
read_record (Reader *self, char letter)
{
  guint64 program;

  switch (letter)
    {
    case '+':
    case '-':
      return read_event (self, letter == '+');
    case 's':
      return read_string (self);
    case 'i':
      return read_address (self);
    case 't':
      return read_node (self);
    case 'a':
      return read_kind (self);
    case 'c':
      return read_clock (self);
    case 'R':
      return read_resident (self);
    case 'I':
      return take_number (self, &self->page_size);
    case 'v':
      /* A second recording would count its strings and stacks from 1 again. */
      return self->version == 0 && take_number (self, &program)
             && take_number (self, &self->version) && self->version > 0;
    case 'A':
      plateau_builder_warn_once (self->builder,
                                 _ ("heaptrack was attached to a running program, so memory that "
                                    "was allocated before then is missing"));
      return TRUE;
    case 'S':
    case 'X':
    case '#':
      return TRUE;
    default:
      plateau_warn_at_line (self->input, self->builder,
                            _ ("A record of an unknown kind was skipped"));
      return TRUE;
    }
}

static gboolean
read_lines (Reader *self, GError **error)
{
  static const char trailer[] = "# strings:";
  gboolean is_closed = FALSE;
  const char *line;
  gsize length;

  while ((line = plateau_input_read_line (self->input, &length)) != NULL)
    {
      if (length == 0)
        continue;
      if (*line == '#')
        is_closed |= length >= strlen (trailer) && memcmp (line, trailer, strlen (trailer)) == 0;
      if (plateau_input_has_unended_line (self->input))
        break;
      if ((*line == 'x' || *line == 'm') && self->strings.len == 1)
        return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                             _ ("This is a raw heaptrack recording, which holds no names. Convert "
                                "it with “heaptrack --interpret FILE”"));

      self->at = line + 1;
      self->end = line + length;
      if (!read_record (self, *line))
        return plateau_fail_at_line (self->input, _ ("this heaptrack record is damaged"), error);
      if (self->version > NEWEST_VERSION)
        return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                             _ ("This is version %u of heaptrack’s format, and Plateau reads "
                                "versions 1 to %u"),
                             (guint)self->version, NEWEST_VERSION);
    }

  if (!is_closed)
    plateau_builder_set_partial (self->builder, _ ("line %zu"),
                                 plateau_input_get_line_number (self->input));
  return TRUE;
}

static void
add_states (Reader *self, PlateauSampleWriter *writer)
{
  for (gsize i = 0; i < self->sites.len; i++)
    {
      const Site *site = &plateau_column_at (&self->sites, Site, i);
      double values[] = { get_at_peak (self, site), site->live };

      if (site->stack != PLATEAU_NONE && (values[0] > 0 || values[1] > 0))
        plateau_sample_writer_add (writer, site->stack, 0, 0, values);
    }
}

static guint32
add_metric (PlateauBuilder *builder, const char *name, const char *title, PlateauUnit unit)
{
  return plateau_builder_metric (builder, name, title, unit, PLATEAU_CLOCK_NONE);
}

gboolean
plateau_import_heaptrack (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  guint32 track = plateau_builder_add_track (builder, NULL, NULL);
  guint32 states[2], flows[N_FLOWS];

  *self =
      (Reader){ input, builder, .just_allocated = PLATEAU_NONE, .resident_counter = PLATEAU_NONE };
  plateau_pool_column (pool, &self->strings, guint32);
  plateau_pool_column (pool, &self->addresses, Address);
  plateau_pool_column (pool, &self->stacks, guint32);
  plateau_pool_column (pool, &self->frames, guint32);
  plateau_pool_column (pool, &self->kinds, Kind);
  plateau_pool_column (pool, &self->sites, Site);
  plateau_pool_column (pool, &self->step_sites, guint32);
  plateau_pool_map (pool, &self->site_index);
  plateau_column_resize (&self->strings, 1);
  plateau_column_resize (&self->addresses, 1);
  plateau_column_push (&self->stacks, guint32, PLATEAU_NONE);

  states[0] = add_metric (builder, "peak", _ ("Peak Memory"), PLATEAU_UNIT_BYTES);
  states[1] = add_metric (builder, "leaked", _ ("Leaked Memory"), PLATEAU_UNIT_BYTES);
  flows[ALLOCATED] = add_metric (builder, "allocated", _ ("Allocated Memory"), PLATEAU_UNIT_BYTES);
  flows[ALLOCATIONS] = add_metric (builder, "allocations", _ ("Allocations"), PLATEAU_UNIT_COUNT);
  flows[TEMPORARY] =
      add_metric (builder, "temporary", _ ("Temporary Allocations"), PLATEAU_UNIT_COUNT);
  self->flows = plateau_builder_add_table (builder, track, PLATEAU_ORDER_TIME, flows, N_FLOWS);
  self->heap_counter = plateau_builder_add_counter (builder, _ ("Heap"), PLATEAU_UNIT_BYTES);

  plateau_input_forgo_rewind (input);
  if (!read_lines (self, error))
    return FALSE;

  end_step (self);
  /* A gap makes the timeline last while memory is only freed. */
  plateau_sample_writer_add (self->flows, PLATEAU_NONE, self->now, 0, (double[N_FLOWS]){ 0 });
  add_states (self, plateau_builder_add_table (builder, track, PLATEAU_ORDER_NONE, states, 2));
  return TRUE;
}
