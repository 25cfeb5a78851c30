/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-pprof-metrics.h"

typedef struct
{
  const char *names[3];
  PlateauUnit unit;
  double factor;
} Unit;

/* pprof's kilobyte has 1,024 bytes. */
static const Unit units[] = {
  { { "count", "" }, PLATEAU_UNIT_COUNT, 1 },
  { { "nanosecond", "ns" }, PLATEAU_UNIT_NANOSECONDS, 1 },
  { { "microsecond", "us", "μs" }, PLATEAU_UNIT_NANOSECONDS, 1e3 },
  { { "millisecond", "ms" }, PLATEAU_UNIT_NANOSECONDS, 1e6 },
  { { "second", "s", "sec" }, PLATEAU_UNIT_NANOSECONDS, 1e9 },
  { { "minute", "min" }, PLATEAU_UNIT_NANOSECONDS, 60e9 },
  { { "hour", "hr" }, PLATEAU_UNIT_NANOSECONDS, 3600e9 },
  { { "byte", "b" }, PLATEAU_UNIT_BYTES, 1 },
  { { "kilobyte", "kb", "kbyte" }, PLATEAU_UNIT_BYTES, 0x1p10 },
  { { "megabyte", "mb", "mbyte" }, PLATEAU_UNIT_BYTES, 0x1p20 },
  { { "gigabyte", "gb", "gbyte" }, PLATEAU_UNIT_BYTES, 0x1p30 },
  { { "terabyte", "tb", "tbyte" }, PLATEAU_UNIT_BYTES, 0x1p40 },
  { { "petabyte", "pb", "pbyte" }, PLATEAU_UNIT_BYTES, 0x1p50 },
};

static const struct
{
  const char *name;
  const char *title;
} titles[] = {
  { "alloc_objects", N_ ("Allocated Objects") },
  { "alloc_space", N_ ("Allocated Memory") },
  { "contentions", N_ ("Contentions") },
  { "cpu", N_ ("CPU Time") },
  { "delay", N_ ("Delay") },
  { "goroutine", N_ ("Goroutines") },
  { "inuse_objects", N_ ("Objects in Use") },
  { "inuse_space", N_ ("Memory in Use") },
  { "objects", N_ ("Objects") },
  { "space", N_ ("Memory") },
  { "time", N_ ("Time") },
  { "wall", N_ ("Wall Time") },
};

/* NULL for a unit such as "cycles". */
static const Unit *
find_unit (const char *text)
{
  g_autofree char *name = g_ascii_strdown (text, -1);
  gsize length = strlen (name);

  /* Drops the "s" of a plural, but not that of "ms" or "μs". */
  if (g_utf8_strlen (name, -1) > 2 && name[length - 1] == 's')
    name[length - 1] = '\0';

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (units[i].names); k++)
      if (g_strcmp0 (name, units[i].names[k]) == 0)
        return &units[i];
  return NULL;
}

static char *
dup_title (const char *name, const char *unit)
{
  if (find_unit (unit) == NULL)
    return g_str_equal (name, unit) ? g_strdup (name) : g_strdup_printf ("%s (%s)", name, unit);

  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    if (g_str_equal (name, titles[i].name))
      return g_strdup (_ (titles[i].title));
  return g_strdup (name);
}

/* A type such as "samples" or "time" is on the clock that the period names. */
static PlateauClock
get_clock (const PprofDocument *document, const char *name)
{
  if (g_str_has_prefix (name, "sample") || g_str_equal (name, "time"))
    name = plateau_pprof_text (document, document->period_type.name);

  if (g_str_equal (name, "cpu") || g_str_has_prefix (name, "cpu-")
      || g_str_has_prefix (name, "cpu_"))
    return PLATEAU_CLOCK_CPU;
  return g_str_has_prefix (name, "wall") ? PLATEAU_CLOCK_WALL : PLATEAU_CLOCK_NONE;
}

static gboolean
has_metric (const PprofMetrics *self, guint32 id)
{
  for (guint i = 0; i < self->n; i++)
    if (self->ids[i] == id)
      return TRUE;
  return FALSE;
}

static void
append (PprofMetrics *self, guint32 id, guint source, double factor)
{
  self->ids[self->n] = id;
  self->sources[self->n] = source;
  self->factors[self->n++] = factor;
}

static guint32
make_metric (const PprofDocument *document,
             const char *name,
             const char *unit_name,
             PlateauUnit unit)
{
  g_autofree char *title = dup_title (name, unit_name);
  PlateauClock clock = get_clock (document, name);

  if (g_str_equal (name, "samples") && unit == PLATEAU_UNIT_COUNT)
    return plateau_builder_samples_metric (document->builder, clock);
  return plateau_builder_metric (document->builder, name, title, unit, clock);
}

static void
add_type (PprofMetrics *self, const PprofDocument *document, guint index)
{
  PprofType type = plateau_column_at (&document->types, PprofType, index);
  const char *given = plateau_pprof_text (document, type.name);
  const char *name = *given != '\0' ? given : "value";
  const char *unit_name = plateau_pprof_text (document, type.unit);
  const Unit *known = find_unit (unit_name);
  const Unit *unit = known != NULL ? known : &units[0];
  guint32 id = make_metric (document, name, unit_name, unit->unit);

  /* Two types of one name are still two measures. */
  for (guint number = 2; has_metric (self, id) && number <= PPROF_MAX_TYPES + 1; number++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s-%u", name, number);

      id = make_metric (document, numbered, unit_name, unit->unit);
    }
  if (known == NULL && !g_str_equal (name, unit_name))
    plateau_builder_set_measure (document->builder, id, unit_name);
  append (self, id, index, unit->factor);
}

/* Returns @if_absent if no type has that name. */
static guint
find_type (const PprofDocument *document, const char *name, guint if_absent)
{
  const PprofType *types = document->types.data;

  for (guint i = 0; *name != '\0' && i < document->types.len; i++)
    if (g_str_equal (plateau_pprof_text (document, types[i].name), name))
      return i;
  return if_absent;
}

void
plateau_pprof_metrics_init (PprofMetrics *self, const PprofDocument *document)
{
  guint n_types = document->types.len;
  guint first =
      find_type (document, plateau_pprof_text (document, document->default_type), n_types - 1);
  guint singular = find_type (document, "sample", n_types);

  self->n = 0;
  add_type (self, document, first);
  plateau_builder_set_default_metric (document->builder, self->ids[0]);
  for (guint i = 0; i < n_types; i++)
    if (i != first)
      add_type (self, document, i);

  /* The profilers for Node.js call the plain count "sample". */
  if (singular < n_types && find_type (document, "samples", n_types) == n_types)
    append (self, make_metric (document, "samples", "", PLATEAU_UNIT_COUNT), singular, 1);
}
