/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-steps.h"

/* One picowatt-hour in a millisecond. */
#define MILLIWATTS 3.6e-3

static double
get_change (const FirefoxTable *table, gsize row)
{
  double count = firefox_number (table, FIREFOX_COUNT, row);

  return isfinite (count) ? count : 0;
}

static double
get_rate (const FirefoxTable *table, gsize row)
{
  double rate =
      get_change (table, row)
      / (firefox_number (table, FIREFOX_TIME, row) - firefox_number (table, FIREFOX_TIME, row - 1));

  return isfinite (rate) ? rate : (double)NAN;
}

static void
add_point (const FirefoxMeta *meta, guint32 id, double time, double value)
{
  if (firefox_is_time (time) && isfinite (value))
    plateau_builder_add_counter_point (meta->builder, id, firefox_nanoseconds (time), value);
}

/* Only Vernier starts with the whole amount. Other levels are known up to a constant, and are shown
 * above their lowest. */
static double
get_first_level (const FirefoxMeta *meta, const FirefoxTable *table)
{
  double level = 0;
  double lowest = 0;

  if (meta->producer == FIREFOX_PRODUCER_VERNIER)
    return get_change (table, 0);

  for (gsize row = 1; row < table->n_rows; row++)
    {
      level += get_change (table, row);
      lowest = MIN (lowest, level);
    }
  return fabs (lowest);
}

static void
add_sums (const FirefoxMeta *meta, const FirefoxCounter *counter, PlateauUnit unit, double offset)
{
  const FirefoxTable *table = &counter->samples;
  const char *name = plateau_text (meta->builder, counter->name);
  g_autofree char *relative = g_strdup_printf (_ ("%s (above its lowest)"), name);
  guint32 id = plateau_builder_add_counter (
      meta->builder, meta->producer == FIREFOX_PRODUCER_VERNIER ? name : relative, unit);
  double level = get_first_level (meta, table);

  for (gsize row = 0; row < table->n_rows; row++)
    {
      level += row > 0 ? get_change (table, row) : 0;
      add_point (meta, id, firefox_number (table, FIREFOX_TIME, row) + offset, level);
    }
}

static void
add_rates (const FirefoxMeta *meta, const FirefoxCounter *counter, PlateauUnit unit, double offset)
{
  const FirefoxTable *table = &counter->samples;
  const char *name = plateau_text (meta->builder, counter->name);
  g_autofree char *title = NULL;
  double factor = 1000;
  guint32 id;

  if (g_str_equal (plateau_text (meta->builder, counter->category), "power"))
    {
      title = g_strdup_printf (_ ("%s (mW)"), name);
      factor = MILLIWATTS;
    }
  else if (g_str_equal (name, "processCPU"))
    {
      double highest = 0;

      for (gsize row = 1; row < table->n_rows; row++)
        highest = fmax (highest, get_rate (table, row));
      title = g_strdup (_ ("Process CPU (percent of its peak)"));
      factor = highest > 0 ? 100 / highest : 0;
    }
  else
    title = g_strdup_printf (_ ("%s (per second)"), name);

  /* A rate holds from the previous sample on. */
  id = plateau_builder_add_counter (meta->builder, title, unit);
  for (gsize row = 1; row < table->n_rows; row++)
    add_point (meta, id, firefox_number (table, FIREFOX_TIME, row - 1) + offset,
               get_rate (table, row) * factor);
}

static void
check_rows (const FirefoxMeta *meta, const FirefoxCounter *counter, double offset)
{
  const FirefoxTable *table = &counter->samples;

  for (gsize row = 0; row < table->n_rows; row++)
    if (!firefox_is_time (firefox_number (table, FIREFOX_TIME, row) + offset)
        || (row > 0 && isnan (firefox_number (table, FIREFOX_COUNT, row))))
      plateau_builder_warn_about (
          meta->builder, (PlateauWarningScope){ PLATEAU_ABOUT_MARKERS },
          _ ("A counter’s sample without a valid time or count was skipped"), _ ("counter “%s”"),
          plateau_text (meta->builder, counter->name));
}

void
plateau_firefox_add_counters (const FirefoxMeta *meta, const FirefoxProcess *process)
{
  double offset = plateau_firefox_meta_get_time_offset (meta, process);

  for (guint i = 0; i < process->counters->len; i++)
    {
      const FirefoxCounter *counter = g_ptr_array_index (process->counters, i);
      const char *category = plateau_text (meta->builder, counter->category);
      gboolean is_memory = g_str_equal (category, "Memory");
      gboolean in_bytes = counter->unit != 0
                              ? g_str_equal (plateau_text (meta->builder, counter->unit), "bytes")
                              : is_memory || g_str_equal (category, "Bandwidth");
      gboolean summed =
          counter->graph_type != 0
              ? g_str_equal (plateau_text (meta->builder, counter->graph_type), "line-accumulated")
              : is_memory;
      PlateauUnit unit = in_bytes ? PLATEAU_UNIT_BYTES : PLATEAU_UNIT_COUNT;

      check_rows (meta, counter, offset);
      if (summed && counter->samples.n_rows > 0)
        add_sums (meta, counter, unit, offset);
      else if (counter->samples.n_rows > 1)
        add_rates (meta, counter, unit, offset);
    }
}
