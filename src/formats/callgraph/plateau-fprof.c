/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-call-graph.h"
#include "plateau-importers.h"

enum
{
  WALL,
  OWN,
  N_METRICS,
};

/* Punctuation is its own character. */
enum
{
  END = 256,
  WORD, /* an atom or a number */
  STRING,
};

/* Times are nanoseconds. */
typedef struct
{
  guint32 function; /* PLATEAU_NONE for `undefined` */
  PlateauCategoryKind kind;
  double acc;
  double own;
} Row;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  const char *at;
  const char *end;
  gboolean is_unended; /* the current line */
  int token;
  GString *text;
  GString *name;

  guint32 metrics[N_METRICS];
  PlateauCallGraph *graph;
  guint32 track; /* PLATEAU_NONE in the section for all processes together */
  PlateauColumn callers;
  PlateauColumn callees;
  PlateauMap described; /* whether each function named in this section has had its paragraph */
  gsize n_awaited;      /* how many have not */
  double stated;        /* the OWN of the whole file */
  double sum;
  double slack; /* what rounding to microseconds may have lost */
} Reader;

gboolean
plateau_sniff_fprof (const PlateauProbe *probe)
{
  /* Copied from the Erlang shell, it starts with fprof's progress. */
  return plateau_probe_starts_with (probe, "%% Analysis results:")
         || (strstr (probe->head, "\n%% Analysis results:") != NULL
             && strstr (probe->head, "analysis_options,") != NULL && !probe->is_json);
}

static gboolean
skip_blanks (Reader *self)
{
  while (self->at != NULL)
    {
      gsize length = 0;

      while (self->at < self->end && g_ascii_isspace (*self->at))
        self->at++;
      if (self->at < self->end && *self->at != '%')
        return TRUE;
      self->at = plateau_input_read_line (self->input, &length);
      self->end = self->at != NULL ? self->at + length : NULL;
      self->is_unended = self->at != NULL && plateau_input_has_unended_line (self->input);
    }
  return FALSE;
}

static void
read_quoted (Reader *self, char quote)
{
  for (self->at++; self->at < self->end && *self->at != quote; self->at++)
    {
      if (*self->at == '\\' && self->at + 1 < self->end)
        self->at++;
      g_string_append_c (self->text, *self->at);
    }
  if (self->at < self->end)
    self->at++;
}

static gboolean
continues_word (const Reader *self)
{
  if (*self->at == '.')
    return self->at + 1 < self->end && g_ascii_isdigit (self->at[1]);
  return !g_ascii_isspace (*self->at) && strchr ("{}[],%'\"", *self->at) == NULL;
}

static void
advance (Reader *self)
{
  g_string_truncate (self->text, 0);
  if (!skip_blanks (self))
    self->token = END;
  else if (*self->at == '\'' || *self->at == '"')
    {
      self->token = *self->at == '"' ? STRING : WORD;
      read_quoted (self, *self->at);
    }
  else if (continues_word (self))
    {
      self->token = WORD;
      while (self->at < self->end && continues_word (self))
        g_string_append_c (self->text, *self->at++);
    }
  else
    self->token = (guchar)*self->at++;
}

static gboolean
take (Reader *self, int token)
{
  if (self->token != token)
    return FALSE;
  advance (self);
  return TRUE;
}

static gboolean
is_word (const Reader *self, const char *word)
{
  return self->token == WORD && g_str_equal (self->text->str, word);
}

/* Adds a word and @suffix to the name. */
static gboolean
take_name (Reader *self, const char *suffix)
{
  g_string_append (self->name, self->text->str);
  g_string_append (self->name, suffix);
  return take (self, WORD);
}

static gboolean
take_time (Reader *self, double *time)
{
  char *end;

  *time = round (g_ascii_strtod (self->text->str, &end) * 1e6);
  return *end == '\0' && *time >= 0 && *time < 1e19 && take (self, WORD);
}

/* What follows a row's subject: ", CNT, ACC, OWN}". */
static gboolean
take_figures (Reader *self, Row *row)
{
  return take (self, ',') && take (self, WORD) && take (self, ',')
         && (is_word (self, "undefined") ? take (self, WORD) : take_time (self, &row->acc))
         && take (self, ',') && take_time (self, &row->own) && take (self, '}');
}

/* After the row's opening brace. The figures in a list of callers or callees are not @its_own. */
static gboolean
take_row (Reader *self, Row *row, gboolean its_own)
{
  gboolean named = !is_word (self, "undefined");
  guint32 library = 0;

  *row = (Row){ .function = PLATEAU_NONE };
  if (is_word (self, "suspend"))
    row->kind = PLATEAU_CATEGORY_IDLE;
  else if (is_word (self, "garbage_collect"))
    row->kind = PLATEAU_CATEGORY_GC;

  g_string_truncate (self->name, 0);
  if (take (self, '{') ? !(take_name (self, ":") && take (self, ',') && take_name (self, "/")
                           && take (self, ',') && take_name (self, "") && take (self, '}'))
                       : !take_name (self, ""))
    return FALSE;
  if (!take_figures (self, row))
    return FALSE;

  /* Waiting and collecting are the virtual machine's doing. */
  if (row->kind != PLATEAU_CATEGORY_OTHER)
    library = plateau_builder_string (self->builder, "beam", -1);
  if (named || (its_own && row->own > 0))
    row->function = plateau_builder_function (
        self->builder, plateau_builder_string (self->builder, self->name->str, -1), 0, library, 0);
  return TRUE;
}

static gboolean
take_rows (Reader *self, PlateauColumn *rows)
{
  rows->len = 0;
  if (!take (self, '['))
    return FALSE;

  while (!take (self, ']'))
    {
      Row row;

      if (!take (self, '{') || !take_row (self, &row, FALSE)
          || !(take (self, ',') || self->token == ']'))
        return FALSE;
      plateau_column_append (rows, &row, 1);
    }
  return TRUE;
}

/* No OWN includes waiting, and `suspend` has it as its ACC. The file has no total without it. */
static void
add_function (Reader *self, const Row *row)
{
  gboolean waits = row->kind == PLATEAU_CATEGORY_IDLE;

  plateau_call_graph_add_self (self->graph, row->function, 0,
                               (double[]){ waits ? row->acc : row->own, row->own });
  plateau_call_graph_add_total (self->graph, row->function, (double[]){ row->acc, (double)NAN });
  if (row->kind != PLATEAU_CATEGORY_OTHER)
    plateau_call_graph_set_category (
        self->graph, row->function,
        plateau_builder_category (self->builder, waits ? "Idle" : "GC", row->kind));
  if (waits)
    plateau_call_graph_set_waiting (self->graph, row->function);

  self->sum += row->own;
  self->slack += 1000;
}

/* The sum of OWN cannot show that truncation took `suspend`, which has none and comes last. */
static void
await_callees (Reader *self, guint32 function)
{
  self->n_awaited -= plateau_map_get (&self->described, function) == FALSE;
  plateau_map_set (&self->described, function, TRUE);
  for (gsize i = 0; i < self->callees.len; i++)
    {
      guint32 callee = plateau_column_at (&self->callees, Row, i).function;

      if (callee != PLATEAU_NONE && plateau_map_get (&self->described, callee) == PLATEAU_NONE)
        {
          plateau_map_set (&self->described, callee, FALSE);
          self->n_awaited++;
        }
    }
}

/* "[callers], row, [callees]}". Each call is listed from both ends, and one is enough. */
static gboolean
take_paragraph (Reader *self)
{
  Row row;

  if (!take_rows (self, &self->callers) || !take (self, ',') || !take (self, '{')
      || !take_row (self, &row, TRUE) || !take (self, ',') || !take_rows (self, &self->callees)
      || !take (self, '}'))
    return FALSE;

  add_function (self, &row);
  await_callees (self, row.function);
  for (gsize i = 0; i < self->callers.len; i++)
    {
      const Row *caller = &plateau_column_at (&self->callers, Row, i);

      plateau_call_graph_add_edge (self->graph, caller->function, row.function,
                                   (double[]){ caller->acc, caller->acc });
    }
  return TRUE;
}

/* Stops at the full stop. */
static gboolean
skip_term (Reader *self)
{
  while (self->token != '.' && self->token != END)
    advance (self);
  return TRUE;
}

static void
begin_process (Reader *self, const char *pid)
{
  /* What comes before the first process only sums up the rest. */
  if (self->track != PLATEAU_NONE)
    plateau_call_graph_write (self->graph, self->track);
  else
    self->sum = 0;

  plateau_map_clear (&self->described);
  self->n_awaited = 0;
  plateau_call_graph_free (self->graph);
  self->graph = plateau_call_graph_new (self->builder, self->metrics, N_METRICS);
  self->track = plateau_builder_add_track (self->builder, pid, NULL);
}

static gboolean
take_heading (Reader *self)
{
  gboolean is_totals = is_word (self, "totals");
  g_autofree char *pid = self->token == STRING ? g_strdup (self->text->str) : NULL;
  Row row = { 0 };

  if (pid == NULL && !is_totals)
    return FALSE;

  advance (self);
  if (!take_figures (self, &row))
    return FALSE;
  if (is_totals)
    self->stated = row.own;
  else
    begin_process (self, pid);
  return skip_term (self);
}

static gboolean
take_term (Reader *self)
{
  Row row;

  if (take (self, '['))
    return take (self, '{') && take_heading (self);
  if (!take (self, '{'))
    return FALSE;
  if (is_word (self, "analysis_options"))
    return skip_term (self);
  if (self->token == '[')
    return take_paragraph (self);
  if (!take_row (self, &row, TRUE))
    return FALSE;

  add_function (self, &row);
  return TRUE;
}

static gboolean
read_terms (Reader *self, GError **error)
{
  gboolean is_truncated = FALSE;
  gsize length;

  do
    self->at = plateau_input_read_line (self->input, &length);
  while (self->at != NULL && (length < 2 || strncmp (self->at, "%%", 2) != 0));
  self->end = self->at;

  advance (self);
  while (self->token != END && !is_word (self, "Done!") && !is_truncated)
    if (!take_term (self) || !take (self, '.'))
      {
        is_truncated = self->token == END || self->is_unended;
        if (!is_truncated)
          return plateau_fail_at_line (self->input, _ ("this is not a row of an fprof analysis"),
                                       error);
      }

  if (self->track == PLATEAU_NONE)
    self->track = plateau_builder_add_track (self->builder, NULL, NULL);
  plateau_call_graph_write (self->graph, self->track);
  if (is_truncated || self->n_awaited > 0 || self->stated - self->sum > self->slack)
    plateau_builder_set_partial (self->builder, _ ("line %zu"),
                                 plateau_input_get_line_number (self->input));
  else if (self->sum - self->stated > self->slack)
    plateau_builder_warn_once (self->builder,
                               _ ("The functions add up to more than the file’s total"));
  return TRUE;
}

gboolean
plateau_import_fprof (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  gboolean imported;

  *self = (Reader){ input, builder, .text = plateau_pool_text (pool),
                    .name = plateau_pool_text (pool), .track = PLATEAU_NONE };
  plateau_pool_column (pool, &self->callers, Row);
  plateau_pool_column (pool, &self->callees, Row);
  plateau_pool_map (pool, &self->described);
  self->metrics[WALL] = plateau_builder_metric (builder, "wall", _ ("Wall Time"),
                                                PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_SPLIT);
  self->metrics[OWN] = plateau_builder_metric (builder, "own", _ ("Running Time"),
                                               PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_CPU);
  self->graph = plateau_call_graph_new (builder, self->metrics, N_METRICS);
  imported = read_terms (self, error);
  plateau_call_graph_free (self->graph);
  return imported;
}
