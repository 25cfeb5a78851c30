/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-mappings.h"

#define HEX_DIGITS "0123456789abcdef"

typedef struct
{
  guint64 start;
  guint64 size;
  guint64 offset;
} Region;

typedef struct
{
  guint32 build_id;
  gboolean was_rebuilt; /* during the recording, so no one id is right */
  gboolean
      has_offsets; /* in call chains, where some versions of perf write the process's address */
  gboolean is_sorted;
  guint64 max_size;
  PlateauColumn regions;
} Binary;

struct _PlateauPerfMappings
{
  PlateauBuilder *builder;
  PlateauMap by_path;
  PlateauColumn binaries;
};

PlateauPerfMappings *
plateau_perf_mappings_new (PlateauBuilder *builder)
{
  PlateauBudget *budget = plateau_builder_get_budget (builder);
  PlateauPerfMappings self = { builder, PLATEAU_MAP (budget), PLATEAU_COLUMN (Binary, budget) };

  return g_memdup2 (&self, sizeof self);
}

void
plateau_perf_mappings_free (PlateauPerfMappings *self)
{
  for (gsize i = 0; i < self->binaries.len; i++)
    plateau_column_clear (&plateau_column_at (&self->binaries, Binary, i).regions);
  plateau_column_clear (&self->binaries);
  plateau_map_clear (&self->by_path);
  g_free (self);
}

static Binary *
find_binary (PlateauPerfMappings *self, guint32 path)
{
  guint32 index = plateau_map_get (&self->by_path, path);

  return index < self->binaries.len ? &plateau_column_at (&self->binaries, Binary, index) : NULL;
}

/* NULL once the budget is spent. */
static Binary *
add_binary (PlateauPerfMappings *self, const char *name, const char *build_id)
{
  guint32 path = plateau_builder_string (self->builder, name, -1);
  guint32 id = plateau_builder_string (self->builder, build_id, -1);
  Binary *binary;

  if (plateau_map_intern (&self->by_path, path, self->binaries.len) == self->binaries.len)
    plateau_column_push (&self->binaries, Binary,
                         (Binary){ .regions = PLATEAU_COLUMN (Region, self->binaries.budget) });
  binary = find_binary (self, path);
  if (binary != NULL && id != 0)
    {
      binary->was_rebuilt |= binary->build_id != 0 && binary->build_id != id;
      binary->build_id = id;
    }
  return binary;
}

void
plateau_perf_mappings_add_build_id (PlateauPerfMappings *self,
                                    const char *path,
                                    const char *build_id)
{
  add_binary (self, path, build_id);
}

static gboolean
take_number (char **text, const char *before, guint64 *number)
{
  char *start = strstr (*text, before);

  if (start != NULL)
    *number = g_ascii_strtoull (start + strlen (before), text, 16);
  return start != NULL;
}

/* "MMAP2 7/7: [0x5000(0x1000) @ 0x4000 fe:00 12 0]: r-xp /bin/app". With --buildid-mmap, "<1a2b>"
 * stands for the device and the inode. */
void
plateau_perf_mappings_read_record (PlateauPerfMappings *self, PlateauPerfText record)
{
  g_autofree char *line = NULL;
  g_autofree char *build_id = NULL;
  char *rest, *path;
  Binary *binary;
  Region region;

  if (plateau_perf_text_length (record) < 4 || memcmp (record.start, "MMAP", 4) != 0)
    return;

  rest = line = g_strndup (record.start, plateau_perf_text_length (record));
  if (!take_number (&rest, "[", &region.start) || !take_number (&rest, "(", &region.size)
      || !take_number (&rest, "@ ", &region.offset))
    return;
  if (g_str_has_prefix (rest, " <"))
    build_id = g_strndup (rest + 2, strspn (rest + 2, HEX_DIGITS));
  rest = strstr (rest, "]: ");
  path = rest != NULL ? strchr (rest + strlen ("]: "), ' ') : NULL;
  binary = path != NULL && path[1] == '/' ? add_binary (self, path + 1, build_id) : NULL;
  if (binary == NULL)
    return;

  binary->max_size = MAX (binary->max_size, region.size);
  plateau_column_append (&binary->regions, &region, 1);
}

static int
compare_regions (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (((const Region *)a)->start > ((const Region *)b)->start)
         - (((const Region *)a)->start < ((const Region *)b)->start);
}

/* Processes that had the binary in one place count once. */
static void
sort_regions (Binary *binary)
{
  Region *regions = binary->regions.data;
  gsize n = 0;

  g_qsort_with_data (regions, (int)binary->regions.len, sizeof *regions, compare_regions, NULL);
  for (gsize i = 0; i < binary->regions.len; i++)
    if (n == 0 || memcmp (&regions[n - 1], &regions[i], sizeof *regions) != 0)
      regions[n++] = regions[i];
  binary->regions.len = n;
  binary->is_sorted = TRUE;
}

/* FALSE if no process had the binary at @address, or two had different parts of it there. */
static gboolean
find_bias (Binary *binary, guint64 address, guint64 *bias)
{
  const Region *regions = binary->regions.data;
  gboolean found = FALSE;
  gsize low = 0;

  if (!binary->is_sorted && binary->regions.len > 0)
    sort_regions (binary);
  for (gsize high = binary->regions.len; low < high;)
    if (regions[low + (high - low) / 2].start <= address)
      low += (high - low) / 2 + 1;
    else
      high = low + (high - low) / 2;

  while (low-- > 0 && address - regions[low].start < binary->max_size)
    if (address - regions[low].start < regions[low].size)
      {
        if (found && *bias != regions[low].offset - regions[low].start)
          return FALSE;
        *bias = regions[low].offset - regions[low].start;
        found = TRUE;
      }
  return found;
}

void
plateau_perf_mappings_note_chain (PlateauPerfMappings *self, guint32 path, guint64 address)
{
  Binary *binary = find_binary (self, path);
  guint64 bias = 0;

  if (binary != NULL && !binary->has_offsets && address <= G_MAXUINT32)
    binary->has_offsets = !find_bias (binary, address, &bias);
}

PlateauMapping
plateau_perf_mappings_describe (PlateauPerfMappings *self,
                                guint32 path,
                                guint64 address,
                                PlateauAddressBase base)
{
  Binary *binary = find_binary (self, path);
  PlateauMapping mapping = { path, .base = base };
  guint64 bias = 0;

  if (binary == NULL)
    return mapping;

  mapping.build_id = binary->was_rebuilt ? 0 : binary->build_id;
  if ((base == PLATEAU_ADDRESS_PROCESS || !binary->has_offsets)
      && find_bias (binary, address, &bias))
    {
      mapping.base = PLATEAU_ADDRESS_FILE;
      mapping.bias = bias;
    }
  return mapping;
}
