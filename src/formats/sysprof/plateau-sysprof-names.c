/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-sysprof-names.h"

#define RECORD_SIZE 32
#define INFLATE_STEP 65536
/* How far a look-up goes for overlapping regions, and for the process that loaded a binary. */
#define MAX_OVERLAPS 64
#define MAX_ANCESTORS 16

typedef PlateauSysprofRegion Region;

/* The addresses of one process, @end included. */
typedef struct
{
  guint64 start;
  guint64 end;
  guint32 pid;
  gsize item; /* a region, or where a symbol's name starts in its file */
} Span;

typedef struct
{
  PlateauColumn bytes;
  PlateauColumn spans;
  gboolean is_whole;
  gboolean is_compressed;
} SymbolFile;

typedef struct
{
  guint64 address;
  guint32 pid;
  guint32 in_kernel;
} Place;

struct _PlateauSysprofNames
{
  PlateauBuilder *builder;
  PlateauColumn regions;
  PlateauColumn region_spans;
  PlateauMap parents;
  PlateauMap jit_names;
  SymbolFile symbols;
  SymbolFile kallsyms;
  PlateauMap place_index;
  PlateauColumn places;
  PlateauColumn frames; /* guint32, per place */
};

PlateauSysprofNames *
plateau_sysprof_names_new (PlateauPool *pool)
{
  PlateauSysprofNames *self = plateau_pool_alloc (pool, sizeof *self);

  self->builder = pool->builder;
  plateau_pool_column (pool, &self->regions, Region);
  plateau_pool_column (pool, &self->region_spans, Span);
  plateau_pool_map (pool, &self->parents);
  plateau_pool_map (pool, &self->jit_names);
  plateau_pool_column (pool, &self->symbols.bytes, char);
  plateau_pool_column (pool, &self->symbols.spans, Span);
  plateau_pool_column (pool, &self->kallsyms.bytes, char);
  plateau_pool_column (pool, &self->kallsyms.spans, Span);
  plateau_pool_map (pool, &self->place_index);
  plateau_pool_column (pool, &self->places, Place);
  plateau_pool_column (pool, &self->frames, guint32);
  return self;
}

void
plateau_sysprof_names_add_region (PlateauSysprofNames *self, const Region *region)
{
  Span span = { region->start, region->end - 1, region->pid, self->regions.len };

  if (region->path != 0 && region->start < region->end
      && plateau_column_append (&self->regions, region, 1))
    plateau_column_append (&self->region_spans, &span, 1);
}

void
plateau_sysprof_names_add_fork (PlateauSysprofNames *self, guint32 parent, guint32 child)
{
  if (parent != child)
    plateau_map_set (&self->parents, child, parent);
}

void
plateau_sysprof_names_add_jit (PlateauSysprofNames *self, guint64 address, guint32 name)
{
  plateau_map_set (&self->jit_names, address, name);
}

void
plateau_sysprof_names_add_chunk (
    PlateauSysprofNames *self, const char *path, const char *data, gsize length, gboolean is_last)
{
  SymbolFile *file;

  if (g_str_equal (path, "__symbols__") || g_str_equal (path, "__symbols__.gz"))
    file = &self->symbols;
  else if (g_str_equal (path, "/proc/kallsyms") || g_str_equal (path, "/proc/kallsyms.gz"))
    file = &self->kallsyms;
  else
    return;

  /* A later copy replaces an earlier one. */
  if (file->is_whole && length == 0)
    return;
  if (file->is_whole)
    file->bytes.len = 0;
  file->is_whole = is_last;
  file->is_compressed = g_str_has_suffix (path, ".gz");
  if (length > 0)
    plateau_column_append (&file->bytes, data, length);
}

static gboolean
inflate_file (PlateauSysprofNames *self, SymbolFile *file)
{
  g_auto (PlateauColumn) packed = file->bytes;
  g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) source =
      g_memory_input_stream_new_from_data (packed.data, (gssize)packed.len, NULL);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (source, G_CONVERTER (gzip));
  gssize length = 1;

  file->bytes = PLATEAU_COLUMN (char, packed.budget);
  while (length > 0 && plateau_column_reserve (&file->bytes, INFLATE_STEP))
    {
      length =
          g_input_stream_read (stream, (char *)file->bytes.data + file->bytes.len, INFLATE_STEP,
                               plateau_builder_get_cancellable (self->builder), NULL);
      file->bytes.len += MAX (length, 0);
    }
  return length == 0;
}

/* Whether @file can be read. It then ends in a NUL. */
static gboolean
open_file (PlateauSysprofNames *self, SymbolFile *file)
{
  if (file->bytes.len == 0)
    return FALSE;
  if (file->is_whole && (!file->is_compressed || inflate_file (self, file)))
    return plateau_column_append (&file->bytes, "", 1);

  plateau_builder_warn_once (
      self->builder, _ ("Symbols in the capture are damaged or incomplete, and were left out"));
  return FALSE;
}

/* Records of start, end, pid and the offset of a name, up to one of zeros. */
static void
read_symbols (SymbolFile *file)
{
  for (gsize at = 0; at + RECORD_SIZE < file->bytes.len; at += RECORD_SIZE)
    {
      const char *record = (const char *)file->bytes.data + at;
      Span span = { plateau_sysprof_number (record, 8), plateau_sysprof_number (record + 8, 8),
                    plateau_sysprof_number (record + 16, 4),
                    plateau_sysprof_number (record + 20, 4) };

      if (span.start == 0 && span.end == 0 && span.pid == 0 && span.item == 0)
        break;
      if (span.item > 0 && span.item < file->bytes.len)
        plateau_column_append (&file->spans, &span, 1);
    }
}

/* "ffffffff81000000 T name\t[module]". Without privileges, every address is 0. */
static void
read_kallsyms (SymbolFile *file)
{
  char *text = file->bytes.data;

  for (char *line = text, *next; *line != '\0'; line = next)
    {
      Span span = { .end = G_MAXUINT64 };
      const char *type = plateau_scan_digits (line, NULL, 16, &span.start);

      next = line + strcspn (line, "\n");
      next += *next != '\0';
      line[strcspn (line, "\t\n")] = '\0';
      if (type != NULL && span.start != 0 && strlen (type) > 3)
        {
          span.item = type + 3 - text;
          plateau_column_append (&file->spans, &span, 1);
        }
    }
}

static int
compare_spans (gconstpointer first, gconstpointer second, gpointer unused)
{
  const Span *a = first;
  const Span *b = second;

  return a->pid != b->pid ? PLATEAU_COMPARE (a->pid, b->pid) : PLATEAU_COMPARE (a->start, b->start);
}

static void
sort_spans (PlateauColumn *spans)
{
  if (spans->len > 0)
    g_qsort_with_data (spans->data, (int)spans->len, sizeof (Span), compare_spans, NULL);
}

void
plateau_sysprof_names_finish (PlateauSysprofNames *self)
{
  if (open_file (self, &self->symbols))
    read_symbols (&self->symbols);
  if (open_file (self, &self->kallsyms))
    read_kallsyms (&self->kallsyms);
  sort_spans (&self->symbols.spans);
  sort_spans (&self->kallsyms.spans);
  sort_spans (&self->region_spans);

  /* A kernel symbol ends where the next starts, so the last has no known extent. */
  if (self->kallsyms.spans.len > 0)
    {
      Span *last = &plateau_column_at (&self->kallsyms.spans, Span, self->kallsyms.spans.len - 1);

      last->end = last->start;
    }
}

/* How many of @spans sort no later than @address of @pid. */
static gsize
count_before (const PlateauColumn *spans, guint32 pid, guint64 address)
{
  Span wanted = { address, .pid = pid };
  gsize low = 0;

  for (gsize high = spans->len; low < high;)
    if (compare_spans (&plateau_column_at (spans, Span, (low + high) / 2), &wanted, NULL) <= 0)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

/* A string, which is empty if there is no symbol. */
static guint32
find_symbol (PlateauSysprofNames *self, const SymbolFile *file, guint32 pid, guint64 address)
{
  gsize n = count_before (&file->spans, pid, address);
  const Span *span = n > 0 ? &plateau_column_at (&file->spans, Span, n - 1) : NULL;
  const char *name;

  if (span == NULL || span->pid != pid || address > span->end)
    return 0;
  /* Sysprof's stand-in for a name would keep the binary from being asked. */
  name = (const char *)file->bytes.data + span->item;
  return g_ascii_strncasecmp (name, "In file ", strlen ("In file ")) != 0
             ? plateau_builder_string (self->builder, name, -1)
             : 0;
}

/* NULL also if two binaries were at @address in turn. A fork has the regions of its parent. */
static const Region *
find_region (PlateauSysprofNames *self, guint32 pid, guint64 address)
{
  const Region *found = NULL;

  for (guint i = 0; found == NULL && pid != PLATEAU_NONE && i < MAX_ANCESTORS; i++)
    {
      gsize end = count_before (&self->region_spans, pid, address);

      for (gsize n = end - MIN (end, MAX_OVERLAPS); n < end; n++)
        {
          const Span *span = &plateau_column_at (&self->region_spans, Span, n);
          const Region *region = &plateau_column_at (&self->regions, Region, span->item);

          if (span->pid != pid || address > span->end)
            continue;
          if (found != NULL && found->path != region->path)
            return NULL;
          if (found == NULL || region > found)
            found = region;
        }
      pid = plateau_map_get (&self->parents, pid);
    }
  return found;
}

static guint32
make_frame (PlateauSysprofNames *self, Place place)
{
  PlateauBuilder *builder = self->builder;
  guint32 name = plateau_map_get_or_zero (&self->jit_names, place.address);
  PlateauFrame frame = { .address = place.address };
  PlateauMapping mapping = { 0 };
  const Region *region;
  guint64 offset;

  if (name != 0)
    frame.category = plateau_builder_category (builder, "JIT", PLATEAU_CATEGORY_JIT);
  else if (place.in_kernel)
    mapping.path = plateau_builder_string (builder, PLATEAU_KERNEL_BINARY, -1);
  else if ((region = find_region (self, place.pid, place.address)) != NULL)
    mapping = (PlateauMapping){ region->path, region->build_id, PLATEAU_ADDRESS_FILE,
                                .bias = region->offset - region->start };

  if (name == 0)
    name = find_symbol (self, &self->symbols, place.pid, place.address);
  if (name == 0 && place.in_kernel)
    name = find_symbol (self, &self->symbols, 0, place.address);
  if (name == 0 && place.in_kernel)
    name = find_symbol (self, &self->kallsyms, 0, place.address);
  offset = place.address + mapping.bias;
  if (name == 0)
    name = plateau_builder_name_unknown (builder, mapping.path, &offset);

  frame.function = plateau_builder_function (builder, name, 0, mapping.path, 0);
  return plateau_builder_native_frame (builder, frame, &mapping);
}

guint32
plateau_sysprof_names_get_frame (PlateauSysprofNames *self,
                                 guint32 pid,
                                 guint64 address,
                                 gboolean in_kernel)
{
  Place place = { address, pid, in_kernel };
  guint32 row = plateau_map_intern_row (&self->place_index, &self->places, &place);

  if (row == self->frames.len)
    plateau_column_push (&self->frames, guint32, make_frame (self, place));
  return row < self->frames.len ? plateau_column_at (&self->frames, guint32, row) : PLATEAU_NONE;
}
