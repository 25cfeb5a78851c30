/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"
#include "plateau-importers.h"

/* What Instruments' Deep Copy puts on the clipboard: a call tree with tabs between its columns. */

/* Figures have three digits or more, so rounding explains no larger share of a total. */
#define MOST_ROUNDING 0.01
#define NO_COLUMN G_MAXSIZE

typedef struct
{
  const char *name;
  PlateauUnit unit;
  double factor;
} Unit;

static const Unit units[] = {
  { "ns", PLATEAU_UNIT_NANOSECONDS, 1 },     { "µs", PLATEAU_UNIT_NANOSECONDS, 1e3 },
  { "μs", PLATEAU_UNIT_NANOSECONDS, 1e3 },   { "ms", PLATEAU_UNIT_NANOSECONDS, 1e6 },
  { "s", PLATEAU_UNIT_NANOSECONDS, 1e9 },    { "min", PLATEAU_UNIT_NANOSECONDS, 6e10 },
  { "h", PLATEAU_UNIT_NANOSECONDS, 3.6e12 }, { "cycles", PLATEAU_UNIT_COUNT, 1 },
  { "Kc", PLATEAU_UNIT_COUNT, 1e3 },         { "Mc", PLATEAU_UNIT_COUNT, 1e6 },
  { "Gc", PLATEAU_UNIT_COUNT, 1e9 },         { "Tc", PLATEAU_UNIT_COUNT, 1e12 },
  { "Byte", PLATEAU_UNIT_BYTES, 1 },         { "Bytes", PLATEAU_UNIT_BYTES, 1 },
  { "KB", PLATEAU_UNIT_BYTES, 0x1p10 },      { "KiB", PLATEAU_UNIT_BYTES, 0x1p10 },
  { "MB", PLATEAU_UNIT_BYTES, 0x1p20 },      { "MiB", PLATEAU_UNIT_BYTES, 0x1p20 },
  { "GB", PLATEAU_UNIT_BYTES, 0x1p30 },      { "GiB", PLATEAU_UNIT_BYTES, 0x1p30 },
};

typedef struct
{
  PlateauDump *dump;
  gsize n_tabs; /* 0 above the first heading */
  gsize self_column;
  gboolean self_is_ms;
  double stated; /* by the top rows */
  double sum;    /* of the self column */
} Reader;

static gboolean
is_heading (const char *line)
{
  return g_str_has_suffix (line, "\tSymbol Name") || g_str_has_suffix (line, "\tSymbol Names");
}

gboolean
plateau_sniff_instruments (const PlateauProbe *probe)
{
  return !probe->is_json && strstr (probe->head, "\tSymbol Name") != NULL
         && g_regex_match_simple ("\\tSymbol Names?[ \\t]*+\\R++ *+\\d[^\\t\\r\\n]*%\\t",
                                  probe->head, G_REGEX_RAW, 0);
}

static void
read_heading (Reader *self, const char *line)
{
  plateau_dump_close_rows (self->dump, 0);
  self->n_tabs = 0;
  self->self_column = NO_COLUMN;
  while ((line = strchr (line, '\t')) != NULL)
    {
      self->n_tabs++;
      if (g_str_has_prefix (++line, "Self") && self->self_column == NO_COLUMN)
        {
          self->self_column = self->n_tabs;
          self->self_is_ms = g_str_has_prefix (line, "Self (ms)");
        }
    }
}

static const char *
skip_spaces (const char *text)
{
  /* Also the figure space, and the two that do not break. */
  for (;;)
    if (*text == ' ')
      text++;
    else if (g_str_has_prefix (text, "\u00a0"))
      text += strlen ("\u00a0");
    else if (g_str_has_prefix (text, "\u2007") || g_str_has_prefix (text, "\u202f"))
      text += strlen ("\u2007");
    else
      return text;
}

/* Reads "2.45 s" or, in other regions, "2,45 s". No figure has three decimals, so a mark before
 * three digits groups them. Returns the unit, which is @implied if none is written, or NULL. */
static const Unit *
parse_weight (const char *text, const char *implied, double *weight)
{
  guint64 digits;
  gsize length = 0;

  text = plateau_scan_digits (skip_spaces (text), NULL, 10, &digits);
  *weight = (double)digits;
  while (text != NULL && (*text == '.' || *text == ',') && *weight < 1e19)
    {
      const char *start = text + 1;

      text = plateau_scan_digits (start, NULL, 10, &digits);
      if (text != NULL && text - start > 3)
        return NULL;
      if (text != NULL && text - start == 3)
        *weight = *weight * 1000 + (double)digits;
      else if (text != NULL)
        *weight += (double)digits / (text - start == 1 ? 10 : 100);
    }
  if (text == NULL)
    return NULL;

  text = skip_spaces (text);
  if (*text == '\t' && implied != NULL)
    text = implied;
  while (text[length] != '\0' && text[length] != '\t'
         && skip_spaces (text + length) == text + length)
    length++;
  for (const Unit *unit = units; unit < units + G_N_ELEMENTS (units); unit++)
    if (strlen (unit->name) == length && strncmp (text, unit->name, length) == 0)
      {
        *weight = round (*weight * unit->factor);
        return unit;
      }
  return NULL;
}

static guint32
add_metric (PlateauBuilder *builder, PlateauUnit unit)
{
  if (unit == PLATEAU_UNIT_NANOSECONDS)
    return plateau_add_time_metric (builder, PLATEAU_CLOCK_NONE);
  return unit == PLATEAU_UNIT_BYTES
             ? plateau_builder_metric (builder, "bytes", _ ("Bytes"), unit, PLATEAU_CLOCK_NONE)
             : plateau_builder_metric (builder, "cycles", _ ("Cycles"), unit, PLATEAU_CLOCK_NONE);
}

/* Above the first function, "app (4041)" is a process and "Main Thread  0x1a2b" a thread. */
static void
name_row (PlateauDump *dump, PlateauDumpRow *row, const char *name)
{
  const char *last = row->stack == PLATEAU_NONE ? strrchr (name, ' ') : NULL;
  guint32 string = plateau_dump_string (dump, name);
  guint64 pid;
  const char *end =
      last != NULL && last[1] == '(' ? plateau_scan_digits (last + 2, NULL, 10, &pid) : NULL;

  if (end != NULL && g_str_equal (end, ")"))
    row->target.process = string;
  else if (last != NULL && plateau_parse_address (last + 1, NULL))
    row->target.thread = string;
  else
    row->stack = plateau_dump_extend_stack (dump, row->stack, (PlateauDumpFrame){ string });
}

/* FALSE if its figures cannot be read. */
static gboolean
read_row (Reader *self, const char *line, const char *self_cell, const char *name)
{
  PlateauDumpRow row = { strspn (name, " "), .stack = PLATEAU_NONE,
                         .has_callees = self_cell == NULL };
  const PlateauDumpRow *parent;
  double total;
  const Unit *unit = parse_weight (line, NULL, &total);

  if (unit == NULL)
    return FALSE;

  if (self_cell == NULL)
    row.self = total;
  else if (!g_str_has_prefix (skip_spaces (self_cell), "-\t"))
    {
      const Unit *own = parse_weight (self_cell, self->self_is_ms ? "ms" : NULL, &row.self);

      if (own == NULL || own->unit != unit->unit)
        return FALSE;
    }

  parent = plateau_dump_close_rows (self->dump, row.indent);
  if (parent != NULL)
    {
      row.target = parent->target;
      row.stack = parent->stack;
    }
  row.target.metric = add_metric (self->dump->builder, unit->unit);
  name_row (self->dump, &row, name + row.indent);
  if (self_cell != NULL)
    {
      self->stated += parent == NULL ? total : 0;
      self->sum += row.stack != PLATEAU_NONE ? row.self : 0;
    }
  plateau_dump_open_row (self->dump, row);
  return TRUE;
}

gboolean
plateau_import_instruments (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader self = { plateau_dump_new (pool, input) };

  for (const char *line; (line = plateau_dump_read_line (self.dump)) != NULL;)
    {
      const char *name = line, *self_cell = NULL;

      for (gsize i = 1; i <= self.n_tabs && name != NULL; i++)
        {
          name = strchr (name, '\t');
          name = name != NULL ? name + 1 : NULL;
          if (i == self.self_column)
            self_cell = name;
        }

      if (is_heading (line))
        read_heading (&self, line);
      else if (self.n_tabs == 0 || *line == '\0')
        continue;
      else if (name == NULL && self.dump->is_unended)
        plateau_dump_set_cut (self.dump);
      else if (name == NULL)
        plateau_warn_at_line (input, builder, _ ("A frame that cannot be read was skipped"));
      else if (!read_row (&self, line, self_cell, name))
        return plateau_fail_at_line (input, _ ("this is not a time, a size or a count of cycles"),
                                     error);
    }

  /* Instruments does not end its last line, so the total shows a cut instead. */
  self.dump->is_unended = FALSE;
  plateau_dump_close_rows (self.dump, 0);
  plateau_builder_warn_once (
      builder, _ ("The figures are approximate, as Instruments rounds what it copies"));
  if (fabs (self.sum - self.stated) > MOST_ROUNDING * self.stated)
    plateau_builder_warn_once (builder,
                               _ ("The rows do not add up to their total, so some may be missing"));
  return TRUE;
}
