/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-call-graph.h"
#include "plateau-importers.h"

#define MAX_EVENTS 64

typedef enum
{
  OBJECT,
  SOURCE,
  NAME,
  N_KINDS,
} NameKind;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  GString *line;
  PlateauMap ids[N_KINDS]; /* to strings */

  /* The header of the current part. */
  GHashTable *header;
  GHashTable *titles;
  guint n_positions;
  guint line_position; /* which of them is the line; G_MAXUINT if none */

  PlateauCallGraph *graph; /* NULL until the part's body starts */
  guint32 track;
  guint n_events;
  double factors[MAX_EVENTS];
  double sum;            /* of the first event's own costs, as written */
  gboolean wants_totals; /* its producer closes each part with a “totals:” line */
  gboolean has_summary;
  gboolean has_description;
  gboolean awaits_costs; /* the last line named a function or a file */
  gboolean is_unended;   /* the current line */
  gboolean is_truncated;

  guint32 current[N_KINDS];
  guint32 callee[N_KINDS]; /* PLATEAU_NONE: as the current one */
  guint32 code_file;       /* differs from the function's in inlined code */
  guint32 function;
  guint64 code_line;
  gboolean in_function;
  gboolean in_call;
  gboolean has_calls;
} Reader;

static const struct
{
  const char *name;
  const char *title;
} known_events[] = {
  { "Ir", N_ ("Instructions") },
  { "Dr", N_ ("Data Reads") },
  { "Dw", N_ ("Data Writes") },
  { "I1mr", N_ ("L1 Instruction Misses") },
  { "D1mr", N_ ("L1 Read Misses") },
  { "D1mw", N_ ("L1 Write Misses") },
  { "ILmr", N_ ("Last-Level Instruction Misses") },
  { "DLmr", N_ ("Last-Level Read Misses") },
  { "DLmw", N_ ("Last-Level Write Misses") },
  { "Bc", N_ ("Conditional Branches") },
  { "Bcm", N_ ("Mispredicted Conditional Branches") },
  { "Bi", N_ ("Indirect Branches") },
  { "Bim", N_ ("Mispredicted Indirect Branches") },
  { "Time_(10ns)", N_ ("Time") },
  { "Memory_(bytes)", N_ ("Memory") },
};

static gboolean
has_line (const PlateauProbe *probe, const char *start)
{
  g_autofree char *after_break = g_strconcat ("\n", start, NULL);

  return plateau_probe_starts_with (probe, start) || strstr (probe->head, after_break) != NULL;
}

gboolean
plateau_sniff_callgrind (const PlateauProbe *probe)
{
  return plateau_probe_starts_with (probe, "# callgrind format")
         || (!probe->is_json && has_line (probe, "events:") && has_line (probe, "fn="));
}

static const char *
skip_spaces (const char *text)
{
  while (*text == ' ' || *text == '\t')
    text++;
  return text;
}

/* Decimal or hexadecimal. Returns what follows it, or NULL. */
static const char *
read_number (const char *text, guint64 *number)
{
  return text[0] == '0' && text[1] == 'x' ? plateau_scan_digits (text + 2, NULL, 16, number)
                                          : plateau_scan_digits (text, NULL, 10, number);
}

static GStrv
split_words (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_regex_split_simple ("[ \t]+", valid, 0, 0);
}

/* A unit may close a name, as in "Time_(10ns)", or a title, as in "sysTime (elapsed ms)". */
static gboolean
read_unit (const char *text, PlateauUnit *unit, double *factor)
{
  const char *start = text != NULL ? strrchr (text, '(') : NULL;
  g_autofree char *symbol = NULL;
  const char *rest;
  guint64 multiple;

  if (start == NULL || !g_str_has_suffix (start, ")"))
    return FALSE;

  start = (strchr (start, ' ') != NULL ? strrchr (start, ' ') : start) + 1;
  rest = read_number (start, &multiple);
  if (rest != NULL)
    start = rest;
  symbol = g_strndup (start, strlen (start) - 1);
  if (!plateau_unit_parse (symbol, unit, factor))
    return FALSE;

  *factor *= rest != NULL ? (double)multiple : 1;
  return TRUE;
}

static guint32
add_metric (Reader *self, const char *name, double *factor)
{
  const char *title = g_hash_table_lookup (self->titles, name);
  PlateauUnit unit = PLATEAU_UNIT_COUNT;

  *factor = 1;
  /* pyprof2calltree names its event after the unit: "ns : Nanoseconds". */
  if (plateau_unit_parse_word (title != NULL ? title : name, &unit, factor))
    title = unit == PLATEAU_UNIT_BYTES ? _ ("Bytes") : _ ("Time");
  else if (!read_unit (name, &unit, factor))
    read_unit (title, &unit, factor);

  for (gsize i = 0; i < G_N_ELEMENTS (known_events) && title == NULL; i++)
    if (g_str_equal (name, known_events[i].name))
      title = _ (known_events[i].title);

  return plateau_builder_metric (self->builder, name, title, unit, PLATEAU_CLOCK_NONE);
}

static guint32
add_track (Reader *self)
{
  const char *thread = g_hash_table_lookup (self->header, "thread");
  const char *part = g_hash_table_lookup (self->header, "part");
  g_autofree char *name = NULL;

  if (thread != NULL && part != NULL && !g_str_equal (part, "1"))
    name = g_strdup_printf (_ ("Thread %s, part %s"), thread, part);
  else if (thread != NULL)
    name = g_strdup_printf (_ ("Thread %s"), thread);
  else if (part != NULL && self->track != PLATEAU_NONE)
    name = g_strdup_printf (_ ("Part %s"), part);
  else
    name = g_strdup (g_hash_table_lookup (self->header, "cmd"));
  return plateau_builder_add_track (self->builder, name, NULL);
}

static gboolean
begin_body (Reader *self, GError **error)
{
  const char *events = g_hash_table_lookup (self->header, "events");
  const char *creator = g_hash_table_lookup (self->header, "creator");
  g_auto (GStrv) names = NULL;
  guint32 metrics[MAX_EVENTS] = { 0 };

  if (events == NULL || *events == '\0')
    return plateau_fail_at_line (self->input, _ ("no “events:” line has named the costs"), error);
  names = split_words (events);
  self->n_events = g_strv_length (names);
  if (self->n_events > MAX_EVENTS)
    return plateau_fail_at_line (self->input, _ ("the “events:” line names too many costs"), error);

  for (guint i = 0; i < self->n_events; i++)
    {
      if (g_strv_contains ((const char *const *)names + i + 1, names[i]))
        return plateau_fail_at_line (self->input, _ ("the “events:” line names a cost twice"),
                                     error);
      metrics[i] = add_metric (self, names[i], &self->factors[i]);
    }

  plateau_builder_set_default_metric (self->builder, metrics[0]);
  plateau_builder_set_producer (self->builder, creator);
  self->track = add_track (self);
  self->sum = 0;
  self->graph = plateau_call_graph_new (self->builder, metrics, self->n_events);
  plateau_call_graph_derive_totals (self->graph);
  return TRUE;
}

static void
end_part (Reader *self)
{
  if (self->graph != NULL)
    plateau_call_graph_write (self->graph, self->track);
  g_clear_pointer (&self->graph, plateau_call_graph_free);
}

static gboolean
is_made_by (const Reader *self, const char *name)
{
  const char *creator = g_hash_table_lookup (self->header, "creator");

  return creator != NULL && g_str_has_prefix (creator, name);
}

/* Cachegrind, which does not name itself, and Xdebug close a file with this line. */
static gboolean
lacks_summary (const Reader *self)
{
  return !self->has_summary
         && (is_made_by (self, "xdebug")
             || (self->has_description && !self->has_calls && !is_made_by (self, "")
                 && g_hash_table_contains (self->header, "cmd")));
}

static void
check_totals (Reader *self, const char *text)
{
  guint64 total;

  self->wants_totals = self->awaits_costs = FALSE;
  self->is_truncated |= self->is_unended && *text == '\0';
  if (self->graph == NULL || read_number (text, &total) == NULL || (double)total == self->sum)
    return;

  if (self->is_unended && (double)total < self->sum)
    self->is_truncated = TRUE;
  else
    plateau_warn_at_line (self->input, self->builder,
                          _ ("The costs do not add up to the file’s “totals:” line; the sum of the "
                             "costs is shown"));
}

static void
read_positions (Reader *self, const char *text)
{
  g_auto (GStrv) words = split_words (text);

  self->n_positions = g_strv_length (words);
  self->line_position = G_MAXUINT;
  for (guint i = 0; i < self->n_positions; i++)
    if (g_str_equal (words[i], "line"))
      self->line_position = i;
}

static void
read_header (Reader *self, const char *key, char *value)
{
  static const char *const kept[] = { "events", "part", "thread", "cmd", "creator", NULL };
  char *colon = strchr (value, ':');

  if (g_str_equal (key, "totals"))
    check_totals (self, value);
  else if (g_str_equal (key, "summary"))
    self->has_summary = TRUE;
  else if (g_str_equal (key, "desc"))
    self->has_description = TRUE;
  else if (g_str_equal (key, "positions"))
    read_positions (self, value);
  else if (g_str_equal (key, "event") && colon != NULL)
    g_hash_table_insert (self->titles, g_strstrip (g_strndup (value, colon - value)),
                         g_strdup (skip_spaces (colon + 1)));
  else if (g_strv_contains (kept, key))
    {
      /* A run that is appended to a file does not make up for the end of the one before. */
      self->is_truncated |=
          g_str_equal (key, "creator") && self->graph != NULL && lacks_summary (self);
      end_part (self);
      g_hash_table_insert (self->header, g_strdup (key), g_strdup (value));
      self->wants_totals = is_made_by (self, "callgrind-") || is_made_by (self, "stackprof");
      self->has_summary &= !g_str_equal (key, "creator");
    }
}

/* "(7) text" defines an id and "(7)" uses it. */
static guint32
read_name (Reader *self, NameKind kind, const char *text)
{
  g_autofree char *stand_in = NULL;
  guint32 string;
  guint64 id = 0;
  const char *after = *text == '(' ? read_number (text + 1, &id) : NULL;
  gboolean has_id = after != NULL && *after == ')';

  if (has_id)
    text = skip_spaces (after + 1);
  if (has_id && *text == '\0')
    {
      string = plateau_map_get (&self->ids[kind], id);
      if (string != PLATEAU_NONE)
        return string;

      /* yappi lists calls to functions that it leaves out of the file. */
      if (kind == NAME)
        {
          text = stand_in = g_strdup_printf ("[unknown %" G_GUINT64_FORMAT "]", id);
          plateau_warn_at_line (self->input, self->builder,
                                _ ("The file refers to a function that it never names"));
        }
    }

  if (kind != NAME && g_str_equal (text, "???"))
    text = "";
  string = plateau_builder_string (self->builder, text, -1);
  if (has_id)
    plateau_map_set (&self->ids[kind], id, string);
  return string;
}

static gboolean
read_setting (Reader *self, const char *key, const char *value, GError **error)
{
  guint32 unused;
  const struct
  {
    const char *key;
    NameKind kind;
    guint32 *string;
  } settings[] = {
    { "cfn", NAME, &self->callee[NAME] },
    { "cfi", SOURCE, &self->callee[SOURCE] },
    { "cfl", SOURCE, &self->callee[SOURCE] },
    { "cob", OBJECT, &self->callee[OBJECT] },
    { "fn", NAME, &self->current[NAME] },
    { "fl", SOURCE, &self->current[SOURCE] },
    { "ob", OBJECT, &self->current[OBJECT] },
    { "fi", SOURCE, &self->code_file },
    { "fe", SOURCE, &self->code_file },
    { "jfi", SOURCE, &unused },
    { "jfn", NAME, &unused },
  };

  if (self->in_call)
    return plateau_fail_at_line (
        self->input, _ ("the “calls=” line before this one is not followed by its costs"), error);

  self->awaits_costs = *key != 'j';
  if (g_str_equal (key, "calls"))
    {
      self->in_call = self->has_calls = TRUE;
      return self->callee[NAME] != PLATEAU_NONE
             || plateau_fail_at_line (
                 self->input, _ ("no “cfn=” line has named the function that is called"), error);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    if (g_str_equal (key, settings[i].key))
      *settings[i].string = read_name (self, settings[i].kind, value);

  if (g_str_equal (key, "fn") || g_str_equal (key, "fl"))
    {
      self->in_function = self->in_function || key[1] == 'n';
      self->function = PLATEAU_NONE;
      self->code_file = self->current[SOURCE];
    }
  return TRUE;
}

/* Returns what follows the positions, or NULL. */
static const char *
skip_positions (Reader *self, const char *text)
{
  for (guint i = 0; i < self->n_positions; i++)
    {
      char sign = *text;
      guint64 number = 0;

      text = sign == '*' ? text + 1 : read_number (text + (sign == '+' || sign == '-'), &number);
      if (text == NULL)
        return NULL;
      text = skip_spaces (text);

      if (i == self->line_position && g_ascii_isdigit (sign))
        self->code_line = number;
      else if (i == self->line_position)
        self->code_line += sign == '-' ? -number : number;
    }
  return text;
}

static void
add_call (Reader *self, const double *costs)
{
  guint32 *callee = self->callee;
  guint32 function = plateau_builder_function (
      self->builder, callee[NAME],
      callee[SOURCE] != PLATEAU_NONE ? callee[SOURCE] : self->code_file,
      callee[OBJECT] != PLATEAU_NONE ? callee[OBJECT] : self->current[OBJECT], 0);

  plateau_call_graph_add_edge (self->graph, self->function, function, costs);
  callee[SOURCE] = callee[OBJECT] = PLATEAU_NONE;
  self->in_call = FALSE;
}

static gboolean
read_costs (Reader *self, const char *text, GError **error)
{
  double costs[MAX_EVENTS] = { 0 };
  const char *start = text;
  guint32 line = 0;

  self->awaits_costs = FALSE;
  if (self->graph == NULL && !begin_body (self, error))
    return FALSE;
  if (!self->in_function)
    return plateau_fail_at_line (
        self->input, _ ("no “fn=” line has named the function that these costs are for"), error);

  text = skip_positions (self, text);
  for (guint i = 0; text != NULL && *text != '\0' && i < self->n_events; i++)
    {
      double sign = *text == '-' ? -1 : 1;
      guint64 cost = 0;

      /* Cachegrind may write a dot for 0. */
      text = *text == '.' ? text + 1 : read_number (text + (sign < 0), &cost);
      text = text != NULL && (*text == '\0' || g_ascii_isspace (*text)) ? skip_spaces (text) : NULL;
      costs[i] = sign * (double)cost * self->factors[i];
      if (i == 0 && !self->in_call)
        self->sum += sign * (double)cost;
    }
  if (text == NULL || *text != '\0')
    return plateau_fail_at_line (
        self->input,
        strpbrk (start, ",.'") != NULL
            ? _ ("costs must be whole numbers, without fractions or thousands separators")
            : _ ("these are not the positions and costs that the header announces"),
        error);

  if (self->code_file == self->current[SOURCE] && self->code_line < G_MAXINT32)
    line = self->code_line;
  if (self->function == PLATEAU_NONE)
    self->function = plateau_builder_function (self->builder, self->current[NAME],
                                               self->current[SOURCE], self->current[OBJECT], line);
  if (self->in_call)
    add_call (self, costs);
  else
    plateau_call_graph_add_self (self->graph, self->function, line, costs);
  return TRUE;
}

/* A title or the program's own output may stand above the header. */
static gboolean
skip_leading_line (Reader *self)
{
  if (self->in_function || g_hash_table_contains (self->header, "events"))
    return FALSE;

  plateau_warn_at_line (self->input, self->builder,
                        _ ("A line of text above the profile was skipped"));
  return TRUE;
}

static gboolean
read_line (Reader *self, char *text, GError **error)
{
  char *separator = text;
  char kind;

  /* Xdebug appends further runs after a row of equals signs. */
  if (*text == '\0' || *text == '#' || g_str_has_prefix (text, "===="))
    return TRUE;
  if (g_ascii_isdigit (*text) || strchr ("+-*", *text) != NULL)
    return skip_leading_line (self) || read_costs (self, text, error);

  while (g_ascii_isalnum (*separator))
    separator++;
  kind = *separator;
  if (separator == text || (kind != '=' && kind != ':'))
    return skip_leading_line (self)
           || plateau_fail_at_line (self->input, _ ("this is not a line of a Callgrind file"),
                                    error);

  *separator = '\0';
  if (kind == '=')
    return read_setting (self, text, skip_spaces (separator + 1), error);
  read_header (self, text, g_strchug (separator + 1));
  return TRUE;
}

/* Files that people wrote often lack the last line break, so that alone is no sign of truncation.
 */
static void
read_unended_line (Reader *self, char *text)
{
  gboolean closes = g_str_has_prefix (text, "totals:") || g_str_has_prefix (text, "summary:");

  self->is_unended = TRUE;
  if ((self->wants_totals && !closes) || !read_line (self, text, NULL))
    self->is_truncated = TRUE;
  else if (!closes && *text != '\0' && *text != '#' && !self->awaits_costs && !lacks_summary (self))
    plateau_warn_at_line (self->input, self->builder,
                          _ ("The last line has no line break. It was counted as it stands, but "
                             "the file may have been cut off there"));
}

static gboolean
read_lines (Reader *self, GError **error)
{
  const char *text;
  gsize length;

  while ((text = plateau_input_read_line (self->input, &length)) != NULL)
    {
      gboolean is_unended = plateau_input_has_unended_line (self->input);
      char *line =
          g_string_append_len (g_string_truncate (self->line, 0), text, (gssize)length)->str;

      if (strlen (line) < length)
        {
          if (!is_unended)
            return plateau_fail_at_line (self->input, _ ("this is not a line of a Callgrind file"),
                                         error);
          self->is_truncated = TRUE;
        }
      else if (is_unended)
        read_unended_line (self, g_strstrip (line));
      else if (!read_line (self, g_strchomp (g_ascii_isspace (*line) ? g_strchug (line) : line),
                           error))
        return FALSE;
    }

  end_part (self);
  if (self->is_truncated || self->wants_totals || self->awaits_costs || lacks_summary (self))
    plateau_builder_set_partial (self->builder, _ ("line %zu"),
                                 plateau_input_get_line_number (self->input));
  if (!self->has_calls)
    plateau_builder_warn (self->builder,
                          _ ("The file records no calls, so there are no stacks, and a function’s "
                             "total leaves out what it calls"),
                          NULL);
  return TRUE;
}

gboolean
plateau_import_callgrind (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  g_autoptr (GHashTable) header = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  gboolean imported;

  *self = (Reader){ input,
                    builder,
                    plateau_pool_text (pool),
                    .header = header,
                    .titles = titles,
                    .n_positions = 1,
                    .track = PLATEAU_NONE };
  for (guint i = 0; i < N_KINDS; i++)
    {
      plateau_pool_map (pool, &self->ids[i]);
      self->callee[i] = PLATEAU_NONE;
    }

  imported = read_lines (self, error);
  g_clear_pointer (&self->graph, plateau_call_graph_free);
  return imported;
}
