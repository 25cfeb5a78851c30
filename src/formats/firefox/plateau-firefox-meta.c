/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-meta.h"

#define NEWEST_PROCESSED_VERSION 75
#define NEWEST_GECKO_VERSION 36

/* The categories of files that list none. The oldest files give them as bit flags. */
static const struct
{
  const char *name;
  const char *color;
  guint32 flags;
} stock_categories[] = {
  { "Other", "grey", 16 },
  { "Idle", "transparent", 0 },
  { "Layout", "purple", 32 },
  { "JavaScript", "yellow", 64 },
  { "GC / CC", "orange", 128 | 256 },
  { "Network", "lightblue", 512 },
  { "Graphics", "green", 1024 },
  { "DOM", "blue", 0 },
};

static const char *
get_text (const FirefoxMeta *meta, const PlateauColumn *object, const char *key)
{
  return plateau_text (meta->builder, plateau_fields_get_string (meta->builder, object, key));
}

static gboolean
has_category (const FirefoxMeta *meta, const PlateauColumn *object, const char *name)
{
  g_autoptr (PlateauJson) json = plateau_fields_open (meta->builder, object, "categories");
  g_auto (PlateauColumn) category = PLATEAU_COLUMN (PlateauField, object->budget);

  PLATEAU_JSON_FOR_ELEMENTS (json)
    if (g_str_equal (get_text (meta, plateau_fields_read (json, meta->builder, &category), "name"),
                     name))
      return TRUE;
  return FALSE;
}

static gboolean
has_gecko_tables (GPtrArray *processes)
{
  for (guint p = 0; p < processes->len; p++)
    {
      const FirefoxProcess *process = g_ptr_array_index (processes, p);

      for (guint t = 0; t < process->threads->len; t++)
        {
          const FirefoxThread *thread = g_ptr_array_index (process->threads, t);

          if (thread->tables[FIREFOX_SAMPLES].has_schema
              || thread->tables[FIREFOX_MARKERS].has_schema)
            return TRUE;
        }
    }
  return FALSE;
}

/* Only Vernier and Firefox give their names; the others put the profiled program's there. */
static FirefoxProducer
recognize_producer (const FirefoxMeta *meta, const PlateauColumn *object)
{
  const char *product = get_text (meta, object, "product");
  const char *origin = get_text (meta, object, "importedFrom");
  gboolean has_cpu_modes =
      has_category (meta, object, "User") || has_category (meta, object, "Kernel");

  if (g_str_has_prefix (product, "Ruby/Vernier"))
    return FIREFOX_PRODUCER_VERNIER;
  if (!meta->is_gecko && plateau_fields_get_number (meta->builder, object, "version") == 24
      && plateau_fields_find (meta->builder, object, "sampleUnits") != NULL
      && (has_cpu_modes || has_category (meta, object, "Regular")
          || plateau_fields_get_number (meta->builder, object, "usesOnlyOneStackType") == 1))
    return FIREFOX_PRODUCER_SAMPLY;
  if ((has_category (meta, object, "User") && has_category (meta, object, "Kernel"))
      || strstr (origin, "perf") != NULL)
    return FIREFOX_PRODUCER_PERF;
  if (*origin == '\0'
      && (g_str_equal (product, "Firefox")
          || plateau_fields_find (meta->builder, object, "toolkit") != NULL
          || (meta->is_gecko && *product == '\0')))
    return FIREFOX_PRODUCER_GECKO;
  return FIREFOX_PRODUCER_OTHER;
}

static const char *
get_producer_name (const FirefoxMeta *meta, const PlateauColumn *object)
{
  static const char *const names[] = { [FIREFOX_PRODUCER_GECKO] = "Firefox",
                                       [FIREFOX_PRODUCER_VERNIER] = "Vernier",
                                       [FIREFOX_PRODUCER_SAMPLY] = "samply",
                                       [FIREFOX_PRODUCER_PERF] = "perf" };
  const char *origin = get_text (meta, object, "importedFrom");

  if (names[meta->producer] != NULL)
    return names[meta->producer];
  return *origin != '\0' ? origin : "Firefox Profiler";
}

static PlateauCategoryKind
get_category_kind (const char *name, const char *color)
{
  if (g_str_equal (color, "transparent") || g_str_equal (name, "Idle"))
    return PLATEAU_CATEGORY_IDLE;
  if (g_str_equal (name, "Kernel"))
    return PLATEAU_CATEGORY_KERNEL;
  if (g_str_equal (name, "GC") || g_str_has_prefix (name, "GC "))
    return PLATEAU_CATEGORY_GC;
  return g_str_has_prefix (name, "JIT") ? PLATEAU_CATEGORY_JIT : PLATEAU_CATEGORY_OTHER;
}

static void
add_category (FirefoxMeta *meta, const char *name, const char *color)
{
  PlateauCategoryKind kind = get_category_kind (name, color);
  FirefoxCategory category = { 0, kind == PLATEAU_CATEGORY_IDLE, FIREFOX_WAIT_UNTOLD,
                               plateau_builder_string (meta->builder, name, -1) };

  if (meta->producer == FIREFOX_PRODUCER_VERNIER && category.idle)
    category.wait = g_str_equal (name, "Stalled") ? FIREFOX_WAIT_RUNNABLE : FIREFOX_WAIT_BLOCKED;
  /* Vernier's "Kernel" is Ruby's module, and is also given to all that has no category. */
  if (meta->producer != FIREFOX_PRODUCER_VERNIER || kind != PLATEAU_CATEGORY_KERNEL)
    category.id = plateau_builder_category (meta->builder, name, kind);
  if (meta->default_category.id == 0 && g_str_equal (color, "grey")
      && meta->producer != FIREFOX_PRODUCER_VERNIER)
    meta->default_category = category;
  plateau_column_push (&meta->categories, FirefoxCategory, category);
}

static void
read_categories (FirefoxMeta *meta, const PlateauColumn *object)
{
  g_autoptr (PlateauJson) json = plateau_fields_open (meta->builder, object, "categories");
  g_auto (PlateauColumn) category = PLATEAU_COLUMN (PlateauField, object->budget);

  PLATEAU_JSON_FOR_ELEMENTS (json)
    {
      plateau_fields_read (json, meta->builder, &category);
      add_category (meta, get_text (meta, &category, "name"), get_text (meta, &category, "color"));
    }
  if (meta->categories.len > 0)
    return;

  meta->category_flags = meta->version <= (meta->is_gecko ? 10 : 11);
  for (guint i = 0; i < G_N_ELEMENTS (stock_categories); i++)
    add_category (meta, stock_categories[i].name, stock_categories[i].color);
}

static void
read_units (FirefoxMeta *meta, const PlateauColumn *object)
{
  g_autoptr (PlateauJson) json = plateau_fields_open (meta->builder, object, "sampleUnits");
  g_auto (PlateauColumn) units = PLATEAU_COLUMN (PlateauField, object->budget);
  const char *cpu =
      get_text (meta, plateau_fields_read (json, meta->builder, &units), "threadCPUDelta");

  meta->has_time_axis = !g_str_equal (get_text (meta, &units, "time"), "bytes");
  if (g_str_equal (cpu, "ns"))
    meta->cpu_unit = 1e-6;
  else if (g_str_equal (cpu, "\u00b5s") || g_str_equal (cpu, "\u03bcs") || g_str_equal (cpu, "us"))
    meta->cpu_unit = 1e-3;
}

/* A section of "extra" has entries, each with a label and a value. */
static void
read_extra_section (FirefoxMeta *meta, const PlateauColumn *section)
{
  g_autoptr (PlateauJson) json = plateau_fields_open (meta->builder, section, "entries");
  g_auto (PlateauColumn) entry = PLATEAU_COLUMN (PlateauField, section->budget);

  PLATEAU_JSON_FOR_ELEMENTS (json)
    {
      const PlateauField *value = plateau_fields_find (
          meta->builder, plateau_fields_read (json, meta->builder, &entry), "value");
      PlateauField pair;

      if (value == NULL)
        continue;
      pair = *value;
      pair.key = plateau_fields_get_string (meta->builder, &entry, "label");
      plateau_field_add_metadata (meta->builder, &pair, meta->producer == FIREFOX_PRODUCER_VERNIER);
    }
}

static void
read_metadata (FirefoxMeta *meta, const PlateauColumn *object)
{
  static const char *const keys[] = { "oscpu", "CPUName", "device", "appBuildID" };
  g_autoptr (PlateauJson) user = plateau_fields_open (meta->builder, object, "vernierUserMetadata");
  g_autoptr (PlateauJson) extra = plateau_fields_open (meta->builder, object, "extra");
  g_auto (PlateauColumn) section = PLATEAU_COLUMN (PlateauField, object->budget);

  plateau_json_read_metadata (user, meta->builder);
  PLATEAU_JSON_FOR_ELEMENTS (extra)
    read_extra_section (meta, plateau_fields_read (extra, meta->builder, &section));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    plateau_builder_add_metadata (meta->builder, keys[i], get_text (meta, object, keys[i]), FALSE);
}

static void
read_version (FirefoxMeta *meta, const PlateauColumn *object)
{
  double version = plateau_fields_get_number (
      meta->builder, object, meta->is_gecko ? "version" : "preprocessedProfileVersion");

  meta->version = version >= 0 ? firefox_to_index (version) : 0;
  if (meta->version > (meta->is_gecko ? NEWEST_GECKO_VERSION : NEWEST_PROCESSED_VERSION))
    plateau_builder_warn (meta->builder,
                          _ ("The file’s format is newer than those that Plateau knows, so parts "
                             "of it may be missing or misread"),
                          _ ("version %u"), meta->version);
}

gboolean
plateau_firefox_meta_init (FirefoxMeta *meta,
                           GPtrArray *processes,
                           PlateauPool *pool,
                           GError **error)
{
  PlateauBuilder *builder = pool->builder;
  const PlateauColumn *object = NULL;

  for (guint i = 0; i < processes->len && object == NULL; i++)
    if (((FirefoxProcess *)processes->pdata[i])->has_meta)
      object = &((FirefoxProcess *)processes->pdata[i])->meta;
  if (object == NULL)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("The profile has no “meta” object"));

  *meta = (FirefoxMeta){
    .builder = builder,
    .is_gecko = has_gecko_tables (processes),
    .start_time = plateau_fields_get_number (builder, object, "startTime"),
    .interval = plateau_fields_get_number (builder, object, "interval"),
  };
  plateau_pool_column (pool, &meta->categories, FirefoxCategory);
  meta->producer = recognize_producer (meta, object);
  read_version (meta, object);
  read_units (meta, object);
  read_categories (meta, object);
  read_metadata (meta, object);

  plateau_builder_set_format (builder, meta->is_gecko ? "gecko" : "firefox");
  plateau_builder_set_producer (builder, get_producer_name (meta, object));
  return TRUE;
}

FirefoxCategory
plateau_firefox_meta_get_category (const FirefoxMeta *meta, guint32 index)
{
  return index < meta->categories.len
             ? plateau_column_at (&meta->categories, FirefoxCategory, index)
             : meta->default_category;
}

FirefoxCategory
plateau_firefox_meta_get_frame_category (const FirefoxMeta *meta, guint32 cell)
{
  if (!meta->category_flags)
    return plateau_firefox_meta_get_category (meta, cell);

  for (guint i = 0; i < G_N_ELEMENTS (stock_categories); i++)
    if (cell & stock_categories[i].flags)
      return plateau_firefox_meta_get_category (meta, i);
  return meta->default_category;
}

double
plateau_firefox_meta_get_time_offset (const FirefoxMeta *meta, const FirefoxProcess *process)
{
  double offset =
      plateau_fields_get_number (meta->builder, &process->meta, "startTime") - meta->start_time;

  return isfinite (offset) ? offset : 0;
}
