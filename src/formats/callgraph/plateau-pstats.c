/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Python's cProfile and profile write one dictionary, in the encoding of the marshal module:
 *
 *   { (file, line, name): (primitive calls, calls, self, total, callers) }
 *   callers = { (file, line, name): (calls, primitive calls, self, total) }
 *
 * The shape is fixed, so it is read as it comes. Only what later values refer to is kept. */

#include "plateau-call-graph.h"
#include "plateau-importers.h"
#include "plateau-limits.h"

/* Set in the tag of a value that later ones may refer to. */
#define SHARED 0x80
#define MAX_SECONDS 1e10
#define MAX_CALLS 1e19

enum
{
  TIME,
  CALLS,
  N_METRICS,
};

typedef enum
{
  UNUSABLE, /* a container that is still open, or one that cannot be shared */
  NUMBER,
  TEXT,
  TUPLE,
  EMPTY_DICT,
} Kind;

typedef struct
{
  Kind kind;
  guint32 index; /* a string, or a row of the shared tuples */
  double number;
} Value;

/* A lone number is a tuple of one. */
typedef struct
{
  guint length;
  Value items[4];
} Tuple;

typedef struct
{
  guint32 function;
  double calls;
  double total; /* NAN from the profile module, which has only counts */
} Caller;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauCallGraph *graph;
  PlateauColumn shared;   /* Value */
  PlateauColumn tuples;   /* Tuple */
  PlateauColumn interned; /* Value: Python 2 shares strings by a list of their own */
  PlateauColumn callers;
  int tag;      /* the one read last, without SHARED */
  guint32 slot; /* its row in `shared`, or PLATEAU_NONE */
  guint64 tag_offset;
  gboolean is_truncated;
} Reader;

gboolean
plateau_sniff_pstats (const PlateauProbe *probe)
{
  const char *head = probe->head;

  if (probe->length < 2 || (head[0] & 0x7f) != '{')
    return FALSE;
  if (probe->length == 2)
    return head[1] == '0';
  return ((head[1] & 0x7f) == ')' || (head[1] & 0x7f) == '(') && head[2] == 3;
}

static const char *
take_bytes (Reader *self, gsize length)
{
  const char *bytes = length > 0 ? plateau_input_read_bytes (self->input, length) : "";

  self->is_truncated |= bytes == NULL;
  return bytes;
}

static gboolean
take_unsigned (Reader *self, gsize size, guint64 *number)
{
  const char *bytes = take_bytes (self, size);

  *number = 0;
  for (gsize i = size; bytes != NULL && i-- > 0;)
    *number = *number << 8 | (guchar)bytes[i];
  return bytes != NULL;
}

static gboolean
take_tag (Reader *self)
{
  guint64 tag;

  self->tag_offset = plateau_input_get_offset (self->input);
  if (!take_unsigned (self, 1, &tag))
    return FALSE;
  self->tag = (int)(tag & 0x7f);
  self->slot = tag & SHARED ? self->shared.len : PLATEAU_NONE;
  return !(tag & SHARED) || plateau_column_resize (&self->shared, self->shared.len + 1);
}

static void
share (Reader *self, guint32 slot, Value value)
{
  if (slot < self->shared.len)
    plateau_column_at (&self->shared, Value, slot) = value;
}

static gboolean
take_reference (Reader *self, const PlateauColumn *values, Value *value)
{
  guint64 index;

  if (!take_unsigned (self, 4, &index) || index >= values->len)
    return FALSE;
  *value = plateau_column_at (values, Value, index);
  return TRUE;
}

static gboolean
take_text (Reader *self, gsize length_size, Value *value)
{
  const char *text;
  guint64 length;

  if (!take_unsigned (self, length_size, &length) || length > PLATEAU_MAX_NAME_LENGTH
      || (text = take_bytes (self, length)) == NULL)
    return FALSE;
  *value = (Value){ TEXT, plateau_builder_string (self->builder, text, (gssize)length) };
  return self->tag != 't' || plateau_column_append (&self->interned, value, 1);
}

/* Digits of 15 bits, lowest first. Their count has the number's sign. */
static gboolean
take_long (Reader *self, double *number)
{
  guint64 bits;
  gint64 count;

  if (!take_unsigned (self, 4, &bits) || ABS (count = (gint32)bits) > 8)
    return FALSE;
  for (int i = 0; i < ABS (count); i++)
    {
      if (!take_unsigned (self, 2, &bits))
        return FALSE;
      *number += ldexp (count < 0 ? -(double)bits : (double)bits, 15 * i);
    }
  return TRUE;
}

static gboolean
take_decimal (Reader *self, double *number)
{
  g_autofree char *copy = NULL;
  const char *text;
  guint64 length;
  char *end;

  if (!take_unsigned (self, 1, &length) || (text = take_bytes (self, length)) == NULL)
    return FALSE;
  copy = g_strndup (text, length);
  *number = g_ascii_strtod (copy, &end);
  return end > copy && *end == '\0';
}

/* After its tag: a number, a text or a reference. */
static gboolean
take_value (Reader *self, Value *value)
{
  gboolean taken = FALSE;
  guint64 bits;

  *value = (Value){ NUMBER };
  switch (self->tag)
    {
    case 'r':
    case 'R':
      taken = take_reference (self, self->tag == 'r' ? &self->shared : &self->interned, value);
      break;
    case 'z':
    case 'Z':
      taken = take_text (self, 1, value);
      break;
    case 'a':
    case 'A':
    case 's':
    case 't':
    case 'u':
      taken = take_text (self, 4, value);
      break;
    case 'i':
      taken = take_unsigned (self, 4, &bits);
      value->number = (gint32)bits;
      break;
    case 'I':
      taken = take_unsigned (self, 8, &bits);
      value->number = (double)(gint64)bits;
      break;
    case 'l':
      taken = take_long (self, &value->number);
      break;
    case 'f':
      taken = take_decimal (self, &value->number);
      break;
    case 'g':
      taken = take_unsigned (self, 8, &bits);
      memcpy (&value->number, &bits, sizeof bits);
      break;
    default:
      break;
    }
  share (self, self->slot, *value);
  return taken;
}

static gboolean
is_at_tuple (const Reader *self)
{
  return self->tag == ')' || self->tag == '(' || self->tag == '[';
}

/* After a tuple's tag. Leaves its last @n_left items unread. */
static gboolean
take_items (Reader *self, guint n_left, Tuple *tuple)
{
  guint64 length;

  if (!take_unsigned (self, self->tag == ')' ? 1 : 4, &length) || length < n_left
      || length - n_left > G_N_ELEMENTS (tuple->items))
    return FALSE;
  *tuple = (Tuple){ length - n_left };
  for (guint i = 0; i < tuple->length; i++)
    if (!take_tag (self) || !take_value (self, &tuple->items[i]))
      return FALSE;
  return TRUE;
}

/* After its tag. */
static gboolean
take_tuple (Reader *self, Tuple *tuple)
{
  guint32 slot = self->slot;

  *tuple = (Tuple){ 1 };
  if (!is_at_tuple (self))
    {
      if (!take_value (self, &tuple->items[0]))
        return FALSE;
      if (tuple->items[0].kind == TUPLE)
        *tuple = plateau_column_at (&self->tuples, Tuple, tuple->items[0].index);
      return TRUE;
    }

  if (!take_items (self, 0, tuple))
    return FALSE;
  if (slot != PLATEAU_NONE && plateau_column_append (&self->tuples, tuple, 1))
    share (self, slot, (Value){ TUPLE, self->tuples.len - 1 });
  return TRUE;
}

static gboolean
is_count (Value value)
{
  return value.kind == NUMBER && value.number >= 0 && value.number < MAX_CALLS;
}

/* A calibrated profiler may give times below zero. */
static gboolean
is_time (Value value)
{
  return value.kind == NUMBER && fabs (value.number) < MAX_SECONDS;
}

static gboolean
has_figures (const Tuple *tuple)
{
  return tuple->length == 4 && is_count (tuple->items[0]) && is_count (tuple->items[1])
         && is_time (tuple->items[2]) && is_time (tuple->items[3]);
}

static double
to_nanoseconds (Value seconds)
{
  return round (seconds.number * 1e9);
}

/* After its tag. @function is PLATEAU_NONE for the profile module's stand-in for no caller. */
static gboolean
take_function (Reader *self, guint32 *function)
{
  guint32 file, line, name;
  const char *path;
  Tuple key;

  if (!take_tuple (self, &key) || key.length != 3 || key.items[0].kind != TEXT
      || key.items[1].kind != NUMBER || key.items[2].kind != TEXT)
    return FALSE;

  file = key.items[0].index;
  line = plateau_to_line (key.items[1].number);
  name = key.items[2].index;
  path = plateau_text (self->builder, file);
  if (line == 0 && g_str_equal (path, "profile")
      && g_str_equal (plateau_text (self->builder, name), "profiler"))
    *function = PLATEAU_NONE;
  /* Built-ins have no file. Other names lack their class, so only the line tells them apart. */
  else if (line == 0 && (*path == '\0' || g_str_equal (path, "~") || g_str_equal (path, "profile")))
    *function = plateau_builder_function (self->builder, name, 0,
                                          plateau_builder_string (self->builder, "python", -1), 0);
  else
    *function = plateau_builder_function_at (self->builder, name, file, line, 0);
  return TRUE;
}

static gboolean
take_caller (Reader *self)
{
  Caller caller = { .total = (double)NAN };
  Tuple row;

  if (!take_function (self, &caller.function) || !take_tag (self) || !take_tuple (self, &row))
    return FALSE;
  if (has_figures (&row))
    caller.total = to_nanoseconds (row.items[3]);
  else if (row.length != 1 || !is_count (row.items[0]))
    return FALSE;
  caller.calls = round (row.items[0].number);
  return caller.function == PLATEAU_NONE || plateau_column_append (&self->callers, &caller, 1);
}

static gboolean
take_callers (Reader *self)
{
  Value value = { EMPTY_DICT };
  guint32 slot;

  self->callers.len = 0;
  if (!take_tag (self))
    return FALSE;
  if (self->tag != '{')
    return take_value (self, &value) && value.kind == EMPTY_DICT;

  for (slot = self->slot; take_tag (self); value.kind = UNUSABLE)
    if (self->tag == '0')
      {
        share (self, slot, value);
        return TRUE;
      }
    else if (!take_caller (self))
      break;
  return FALSE;
}

static void
add_function (Reader *self, guint32 function, const Tuple *figures)
{
  const Caller *callers = self->callers.data;
  double calls = round (figures->items[1].number);
  double total = to_nanoseconds (figures->items[3]);
  double from_outside = calls, from_others = calls;

  plateau_call_graph_add_self (self->graph, function, 0,
                               (double[]){ to_nanoseconds (figures->items[2]), calls });
  plateau_call_graph_add_total (self->graph, function, (double[]){ total, (double)NAN });

  for (gsize i = 0; i < self->callers.len; i++)
    {
      from_outside -= callers[i].calls;
      from_others -= callers[i].function == function ? callers[i].calls : 0;
    }

  /* A function's row for itself has much of its total again. */
  for (gsize i = 0; i < self->callers.len; i++)
    if (callers[i].function != function)
      {
        double time = isnan (callers[i].total)
                          ? round (total * fmin (callers[i].calls / fmax (from_others, 1), 1))
                          : callers[i].total;

        plateau_call_graph_add_edge (self->graph, callers[i].function, function,
                                     (double[]){ time, callers[i].calls });
      }

  /* If unprofiled code made all its outermost calls, it is a root, whoever else calls it: exec()
   * starts the script, and runs each import too. */
  if (from_outside > 0)
    plateau_call_graph_add_edge (
        self->graph, PLATEAU_NONE, function,
        (double[]){ from_outside >= figures->items[0].number ? total : 0, from_outside });
}

/* After the tag of its key. */
static gboolean
take_entry (Reader *self)
{
  guint32 function;
  Tuple figures;

  if (!take_function (self, &function) || !take_tag (self) || !is_at_tuple (self)
      || !take_items (self, 1, &figures) || !has_figures (&figures) || !take_callers (self))
    return FALSE;
  add_function (self, function, &figures);
  return TRUE;
}

static gboolean
read_entries (Reader *self, GError **error)
{
  gboolean is_sound = take_tag (self);
  gsize n_left = 0;

  while (is_sound && (is_sound = take_tag (self)) && self->tag != '0')
    is_sound = take_entry (self);

  if (self->is_truncated)
    plateau_builder_set_partial (self->builder, _ ("byte %llu"),
                                 (unsigned long long)self->tag_offset);
  else if (!is_sound)
    return plateau_fail (
        error, PLATEAU_ERROR_MALFORMED, _ ("Byte %llu: %s"), (unsigned long long)self->tag_offset,
        self->tag == 'c' ? _ ("Python’s profile module wrote code in place of a function’s "
                              "name. Record with cProfile instead")
                         : _ ("this is not part of a cProfile recording"));
  else
    plateau_input_peek (self->input, 1, &n_left);

  if (n_left > 0)
    plateau_builder_warn (self->builder, _ ("Data after the end of the profile was skipped"),
                          _ ("byte %llu"), (unsigned long long)self->tag_offset + 1);
  plateau_call_graph_write (self->graph, plateau_builder_add_track (self->builder, NULL, NULL));
  return TRUE;
}

gboolean
plateau_import_pstats (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  guint32 metrics[N_METRICS];

  /* The clock is the wall's unless the program chose another, and the file does not say. */
  metrics[TIME] = plateau_add_time_metric (builder, PLATEAU_CLOCK_NONE);
  metrics[CALLS] = plateau_builder_metric (builder, "calls", _ ("Calls"), PLATEAU_UNIT_COUNT,
                                           PLATEAU_CLOCK_NONE);
  *self = (Reader){ input, builder,
                    plateau_pool_take (pool, plateau_call_graph_new (builder, metrics, N_METRICS),
                                       (GDestroyNotify)plateau_call_graph_free) };
  plateau_pool_column (pool, &self->shared, Value);
  plateau_pool_column (pool, &self->tuples, Tuple);
  plateau_pool_column (pool, &self->interned, Value);
  plateau_pool_column (pool, &self->callers, Caller);
  return read_entries (self, error);
}
