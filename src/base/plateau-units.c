/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-units.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

/* Larger percentages, as of a change from almost zero, are shown as a bound. */
#define MAX_PERCENT 1e15

typedef struct
{
  double from; /* the smallest figure that is shown in this scale */
  double factor;
  const char *symbol;
} Scale;

/* Milliseconds cover 0.1 ms to 100 s, as most profiles are read in them. */
static const Scale time_scales[] = {
  { 1e10, 1e9, NC_ ("unit", "s") },
  { 1e5, 1e6, NC_ ("unit", "ms") },
  { 1e3, 1e3, NC_ ("unit", "µs") },
  { 0, 1, NC_ ("unit", "ns") },
};

static const Scale axis_scales[] = {
  { 1e8, 1e9, NC_ ("unit", "s") },
  { 0, 1e6, NC_ ("unit", "ms") },
};

static const Scale byte_scales[] = {
  { 1e12, 1e12, NC_ ("unit", "TB") }, { 1e9, 1e9, NC_ ("unit", "GB") },
  { 1e6, 1e6, NC_ ("unit", "MB") },   { 1e3, 1e3, NC_ ("unit", "kB") },
  { 0, 1, NC_ ("unit", "B") },
};

const char *
plateau_unit_get_id (PlateauUnit unit)
{
  static const char *const ids[] = { "count", "nanoseconds", "bytes" };

  g_return_val_if_fail (unit < G_N_ELEMENTS (ids), ids[0]);

  return ids[unit];
}

gboolean
plateau_unit_parse (const char *text, PlateauUnit *unit, double *factor)
{
  static const struct
  {
    const char *text;
    PlateauUnit unit;
    double factor;
  } units[] = {
    { "ns", PLATEAU_UNIT_NANOSECONDS, 1 },   { "us", PLATEAU_UNIT_NANOSECONDS, 1e3 },
    { "ms", PLATEAU_UNIT_NANOSECONDS, 1e6 }, { "s", PLATEAU_UNIT_NANOSECONDS, 1e9 },
    { "bytes", PLATEAU_UNIT_BYTES, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (text, units[i].text) == 0)
      {
        *unit = units[i].unit;
        *factor = units[i].factor;
        return TRUE;
      }
  return FALSE;
}

gboolean
plateau_unit_parse_word (const char *text, PlateauUnit *unit, double *factor)
{
  static const char *const spellings[][2] = {
    { "nanoseconds", "ns" },  { "microseconds", "us" }, { "μs", "us" },       { "µs", "us" },
    { "milliseconds", "ms" }, { "seconds", "s" },       { "bytes", "bytes" },
  };

  for (gsize i = 0; text != NULL && i < G_N_ELEMENTS (spellings); i++)
    if (g_ascii_strcasecmp (text, spellings[i][0]) == 0)
      text = spellings[i][1];
  return plateau_unit_parse (text, unit, factor);
}

static char *
format_number (double value, int decimals)
{
  g_autofree char *text = g_strdup_printf ("%'.*f", decimals, value == 0 ? 0 : value);
  GString *grouped;
  gsize first;

  if (!g_str_is_ascii (text))
    {
      char *converted = g_locale_to_utf8 (text, -1, NULL, NULL, NULL);

      return converted != NULL ? converted : g_utf8_make_valid (text, -1);
    }
  if (*nl_langinfo (THOUSEP) != '\0' || !g_str_equal (nl_langinfo (RADIXCHAR), "."))
    return g_steal_pointer (&text);

  /* The C locale does not group, and long figures are hard to read without. */
  grouped = g_string_new (text);
  first = text[0] == '-' ? 1 : 0;
  for (gsize digits = strspn (text + first, "0123456789"); digits > 3; digits -= 3)
    g_string_insert_c (grouped, (gssize)(first + digits - 3), ',');
  return g_string_free (grouped, FALSE);
}

/* A figure that would round to zero is shown as "<0.01". */
static char *
format_figure (double value, int decimals)
{
  g_autofree char *limit = NULL;

  if (value == 0 || !(fabs (value) < 0.005))
    return format_number (value, decimals);

  limit = format_number (copysign (0.01, value), 2);
  return g_strconcat (value > 0 ? "<" : ">", limit, NULL);
}

static const Scale *
find_scale (const Scale *scales, double size)
{
  while (fabs (size) < scales->from)
    scales++;
  return scales;
}

static char *
join_symbol (const char *number, const Scale *scale)
{
  /* Translators: a number and the symbol of its unit, as in "12 ms". */
  return g_strdup_printf (C_ ("quantity", "%s %s"), number,
                          g_dpgettext2 (GETTEXT_PACKAGE, "unit", scale->symbol));
}

char *
plateau_format_value (double value, PlateauUnit unit)
{
  return plateau_format_value_beside (value, unit, value);
}

char *
plateau_format_value_beside (double value, PlateauUnit unit, double largest)
{
  g_autofree char *number = NULL;
  const Scale *scale;
  int decimals;

  if (unit == PLATEAU_UNIT_COUNT)
    return format_figure (value, value == floor (value) || fabs (value) >= 1000 ? 0 : 2);

  if (largest == 0)
    largest = value == 0 && unit == PLATEAU_UNIT_NANOSECONDS ? 1e6 : value;
  scale = find_scale (unit == PLATEAU_UNIT_BYTES ? byte_scales : time_scales, largest);
  value /= scale->factor;

  if (value == 0 || fabs (value) >= 99.95 || (scale->factor == 1 && value == floor (value)))
    decimals = 0;
  else
    decimals = fabs (value) >= 0.995 ? 1 : 2;
  number = format_figure (value, decimals);
  return join_symbol (number, scale);
}

char *
plateau_format_percent (double part, double whole)
{
  double percent = whole != 0 ? part / whole * 100 : 0;
  g_autofree char *digits = NULL;
  g_autofree char *number = NULL;
  const char *bound = "";

  if (percent != 0 && fabs (percent) < 0.05)
    {
      bound = percent > 0 ? "<" : ">";
      percent = copysign (0.1, percent);
    }
  else if (fabs (percent) > MAX_PERCENT)
    {
      bound = percent > 0 ? ">" : "<";
      percent = copysign (MAX_PERCENT, percent);
    }
  /* Sums of fractions miss the whole by a rounding error, which is not "nearly all". */
  else if (fabs (percent) >= 99.95 && fabs (percent) < 100 - 1e-10)
    {
      bound = percent > 0 ? ">" : "<";
      percent = copysign (99.9, percent);
    }

  digits = format_number (percent, percent == 0 || fabs (percent) >= 99.95 ? 0 : 1);
  number = g_strconcat (bound, digits, NULL);
  /* Translators: a percentage, as in "24.2%". */
  return g_strdup_printf (C_ ("percentage", "%s%%"), number);
}

char *
plateau_format_time (double nanoseconds, double step)
{
  const Scale *scale = find_scale (axis_scales, step);
  g_autofree char *number = NULL;
  double scaled_step = fmax (fabs (step), 1) / scale->factor;
  int decimals = 0;

  for (; scaled_step < 0.999; decimals++)
    scaled_step *= 10;

  number = format_number (nanoseconds / scale->factor, decimals);
  return join_symbol (number, scale);
}
