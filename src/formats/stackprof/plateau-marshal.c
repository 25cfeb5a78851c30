/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marshal.h"

/* The tag, sign, length and bytes of an integer of 64 bits. */
#define LONGEST_INTEGER 11

/* What is still to be read of the values that have begun. It stands in for recursion. */
typedef enum
{
  TASK_OPEN,   /* items that the caller reads */
  TASK_VALUES, /* values that nobody wants */
  TASK_PAIRS,  /* a count, then that many names and values */
  TASK_BYTES,
  TASK_NUMBER, /* an object takes its number only now */
} TaskKind;

typedef struct
{
  TaskKind kind;
  guint32 count;
} Task;

/* A string or a big integer, which a link can bring back. */
typedef struct
{
  guint64 number;
  PlateauMarshalValue value;
} Linkable;

/* A later link names an object by its number, so each one counts, wanted or not. */
struct _PlateauMarshal
{
  PlateauInput *input;
  PlateauInputWindow *window;
  PlateauBudget *budget;
  PlateauStrings *strings;
  PlateauColumn tasks;
  PlateauColumn symbols; /* strings */
  guint64 n_objects;
  PlateauColumn linkable; /* by rising number */
  const char *cause;      /* of the first error */
  guint64 error_offset;
  gboolean is_truncated;
};

static const PlateauMarshalValue nil = { PLATEAU_MARSHAL_NIL };
static const PlateauMarshalValue other = { PLATEAU_MARSHAL_OTHER };

PlateauMarshal *
plateau_marshal_new (PlateauPool *pool, PlateauInput *input)
{
  PlateauMarshal *self = plateau_pool_alloc (pool, sizeof *self);

  self->input = input;
  self->window = plateau_input_get_window (input);
  self->budget = pool->budget;
  self->strings = plateau_pool_strings (pool);
  plateau_pool_column (pool, &self->tasks, Task);
  plateau_pool_column (pool, &self->symbols, guint32);
  plateau_pool_column (pool, &self->linkable, Linkable);
  plateau_input_consume (input, strlen (PLATEAU_MARSHAL_MAGIC));
  return self;
}

static gboolean
has_failed (const PlateauMarshal *self)
{
  return self->cause != NULL || self->budget->exhausted;
}

gboolean
plateau_marshal_failed (const PlateauMarshal *self)
{
  return has_failed (self);
}

gboolean
plateau_marshal_is_truncated (const PlateauMarshal *self)
{
  return self->is_truncated;
}

void
plateau_marshal_fail (PlateauMarshal *self, const char *cause)
{
  if (self->cause != NULL)
    return;

  self->cause = cause;
  self->error_offset = plateau_input_get_offset (self->input);
}

gboolean
plateau_marshal_check (const PlateauMarshal *self, GError **error)
{
  if (self->cause == NULL)
    return plateau_budget_check (self->budget, error);
  return plateau_fail (error,
                       self->is_truncated ? PLATEAU_ERROR_TRUNCATED : PLATEAU_ERROR_MALFORMED,
                       _ ("%s, at byte %llu"), self->cause, (unsigned long long)self->error_offset);
}

static const char *
take (PlateauMarshal *self, gsize length)
{
  const char *bytes = length > 0 ? plateau_input_read_bytes (self->input, length) : "";

  if (bytes == NULL && !has_failed (self))
    {
      self->is_truncated = TRUE;
      self->window->at = self->window->end;
      plateau_marshal_fail (self, _ ("The Ruby dump is cut short"));
    }
  return bytes;
}

static guint8
read_byte (PlateauMarshal *self)
{
  const char *byte = self->window->at < self->window->end ? self->window->at++ : take (self, 1);

  return byte != NULL ? (guint8)*byte : 0;
}

static gint64
read_long (PlateauMarshal *self)
{
  int first = (read_byte (self) ^ 0x80) - 0x80;
  int n_bytes = ABS (first);
  gint64 value = 0;

  if (n_bytes > 4)
    return first > 0 ? first - 5 : first + 5;

  for (int i = 0; i < n_bytes; i++)
    value |= (gint64)read_byte (self) << (8 * i);
  return first < 0 ? value - ((gint64)1 << (8 * n_bytes)) : value;
}

static guint32
read_count (PlateauMarshal *self)
{
  gint64 count = read_long (self);

  if (count < 0 || count >= G_MAXINT32)
    plateau_marshal_fail (self, _ ("The Ruby dump has an impossible length"));
  return has_failed (self) ? 0 : count;
}

static guint32
read_string (PlateauMarshal *self)
{
  guint32 length = read_count (self);
  const char *bytes = take (self, length);

  return bytes != NULL ? plateau_strings_intern (self->strings, bytes, length) : 0;
}

static PlateauMarshalValue
text_value (const PlateauMarshal *self, guint32 string)
{
  return (PlateauMarshalValue){ PLATEAU_MARSHAL_TEXT, 0,
                                plateau_strings_get (self->strings, string) };
}

static void
push (PlateauMarshal *self, TaskKind kind, guint32 count)
{
  plateau_column_push (&self->tasks, Task, ((Task){ kind, count }));
}

static PlateauMarshalValue
number_opaque (PlateauMarshal *self)
{
  self->n_objects++;
  return other;
}

static PlateauMarshalValue
number_linkable (PlateauMarshal *self, PlateauMarshalValue value)
{
  plateau_column_push (&self->linkable, Linkable, ((Linkable){ self->n_objects++, value }));
  return value;
}

/* A 64-bit Ruby has no object for such an integer, so it writes it in full each time and never
 * links to it. Frame ids are among these, and come by the million. */
static gboolean
is_immediate (guint64 magnitude)
{
  return magnitude > G_MAXUINT32 && magnitude < G_GUINT64_CONSTANT (1) << 62;
}

static PlateauMarshalValue
read_big_integer (PlateauMarshal *self)
{
  gboolean negative = read_byte (self) == '-';
  gsize length = (gsize)read_count (self) * 2;
  const char *bytes = take (self, length);
  PlateauMarshalValue value = { PLATEAU_MARSHAL_INTEGER };
  guint64 magnitude = 0;

  if (bytes == NULL || length > sizeof magnitude)
    return number_opaque (self);

  for (gsize i = 0; i < length; i++)
    magnitude |= (guint64)(guint8)bytes[i] << (8 * i);
  if (negative && magnitude > G_MAXINT64)
    return number_opaque (self);

  value.integer = (gint64)(negative ? -magnitude : magnitude);
  if (!is_immediate (magnitude))
    return number_linkable (self, value);

  number_opaque (self);
  return value;
}

/* FALSE unless it is one of the @n_defined. */
static gboolean
read_link (PlateauMarshal *self, guint64 n_defined, guint32 *index)
{
  *index = read_count (self);
  if (*index >= n_defined)
    plateau_marshal_fail (self, _ ("The Ruby dump refers to something that it has not defined"));
  return *index < n_defined;
}

static PlateauMarshalValue
read_symbol_link (PlateauMarshal *self)
{
  guint32 index;

  return read_link (self, self->symbols.len, &index)
             ? text_value (self, plateau_column_at (&self->symbols, guint32, index))
             : nil;
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  return PLATEAU_COMPARE (((const Linkable *)first)->number, ((const Linkable *)second)->number);
}

static PlateauMarshalValue
read_object_link (PlateauMarshal *self)
{
  const Linkable *found = NULL;
  guint32 number;

  if (read_link (self, self->n_objects, &number) && self->linkable.len > 0)
    found = bsearch (&(Linkable){ number }, self->linkable.data, self->linkable.len,
                     sizeof (Linkable), compare_numbers);
  return found != NULL ? found->value : other;
}

static PlateauMarshalValue
read_symbol (PlateauMarshal *self)
{
  guint32 string = read_string (self);

  plateau_column_push (&self->symbols, guint32, string);
  return text_value (self, string);
}

/* Leaves a task for the items on top; a hash's default value comes after them. */
static PlateauMarshalValue
begin_container (PlateauMarshal *self, guint8 tag)
{
  guint32 count = read_count (self);

  number_opaque (self);
  if (tag == '}')
    push (self, TASK_VALUES, 1);
  push (self, TASK_VALUES, tag == '[' ? count : count * 2);
  return (PlateauMarshalValue){ tag == '[' ? PLATEAU_MARSHAL_ARRAY : PLATEAU_MARSHAL_HASH, count };
}

/* Tasks are pushed last first. */
static PlateauMarshalValue
begin_object (PlateauMarshal *self, guint8 tag)
{
  switch (tag)
    {
    case 'o':
    case 'S':
      push (self, TASK_PAIRS, 1);
      push (self, TASK_VALUES, 1);
      break;
    case 'U':
    case 'd':
      push (self, TASK_VALUES, 2);
      break;
    case 'f':
    case 'c':
    case 'm':
    case 'M':
      take (self, read_count (self));
      break;
    case '/':
      take (self, (gsize)read_count (self) + 1);
      break;
    default:
      plateau_marshal_fail (self, _ ("The Ruby dump has a value of an unknown type"));
    }
  return number_opaque (self);
}

/* An object that dumps itself, as a Time does, is numbered after its attributes. */
static PlateauMarshalValue
begin_user_dump (PlateauMarshal *self, gboolean has_attributes)
{
  push (self, TASK_NUMBER, 1);
  if (has_attributes)
    push (self, TASK_PAIRS, 1);
  push (self, TASK_BYTES, 1);
  push (self, TASK_VALUES, 1);
  return other;
}

/* Reads the start of a value, and leaves tasks for the rest. */
static PlateauMarshalValue
begin_value (PlateauMarshal *self)
{
  guint8 tag = read_byte (self);
  gboolean has_attributes = tag == 'I';

  if (has_attributes)
    tag = read_byte (self);
  if (tag == 'u')
    return begin_user_dump (self, has_attributes);
  if (has_attributes)
    push (self, TASK_PAIRS, 1);

  switch (tag)
    {
    case '0':
      return nil;
    case 'T':
    case 'F':
      return other;
    case 'i':
      return (PlateauMarshalValue){ PLATEAU_MARSHAL_INTEGER, read_long (self) };
    case 'l':
      return read_big_integer (self);
    case ':':
      return read_symbol (self);
    case ';':
      return read_symbol_link (self);
    case '"':
      return number_linkable (self, text_value (self, read_string (self)));
    case '@':
      return read_object_link (self);
    case '[':
    case '{':
    case '}':
      return begin_container (self, tag);
    case 'C':
    case 'e':
      push (self, TASK_VALUES, 2);
      return other;
    default:
      return begin_object (self, tag);
    }
}

static Task *
get_top (const PlateauMarshal *self)
{
  if (self->tasks.len == 0 || has_failed (self))
    return NULL;
  return &plateau_column_at (&self->tasks, Task, self->tasks.len - 1);
}

/* Does all tasks up to the innermost container that the caller is reading. */
static void
settle (PlateauMarshal *self)
{
  for (Task *top = get_top (self); top != NULL && top->kind != TASK_OPEN; top = get_top (self))
    {
      Task task = *top;

      if (top->count <= 1)
        self->tasks.len--;
      else
        top->count--;

      if (task.kind == TASK_VALUES && task.count > 0)
        begin_value (self);
      else if (task.kind == TASK_PAIRS)
        push (self, TASK_VALUES, read_count (self) * 2);
      else if (task.kind == TASK_BYTES)
        take (self, read_count (self));
      else if (task.kind == TASK_NUMBER)
        number_opaque (self);
    }
}

PlateauMarshalValue
plateau_marshal_read (PlateauMarshal *self)
{
  PlateauMarshalValue value = has_failed (self) ? nil : begin_value (self);

  settle (self);
  return has_failed (self) ? nil : value;
}

void
plateau_marshal_enter (PlateauMarshal *self, PlateauMarshalType type)
{
  PlateauMarshalValue value = has_failed (self) ? nil : begin_value (self);

  if (value.type == type && !has_failed (self))
    self->tasks.len--;
  else if (value.type != PLATEAU_MARSHAL_NIL)
    plateau_marshal_fail (self, type == PLATEAU_MARSHAL_HASH ? _ ("Expected a Ruby hash")
                                                             : _ ("Expected a Ruby array"));
  push (self, TASK_OPEN, value.integer);
}

PlateauMarshalValue
plateau_marshal_read_or_enter (PlateauMarshal *self, PlateauMarshalType type)
{
  PlateauMarshalValue value = has_failed (self) ? nil : begin_value (self);

  if (value.type == type && !has_failed (self))
    {
      self->tasks.len--;
      push (self, TASK_OPEN, value.integer);
    }
  else
    settle (self);
  return has_failed (self) ? nil : value;
}

gboolean
plateau_marshal_next (PlateauMarshal *self)
{
  Task *top = get_top (self);

  if (top == NULL)
    return FALSE;
  if (top->count-- > 0)
    return TRUE;

  self->tasks.len--;
  settle (self);
  return FALSE;
}

static inline guint64
load_bytes (const guint8 *at, int n_bytes)
{
  guint64 word;

  memcpy (&word, at, sizeof word);
  return GUINT64_FROM_LE (word) & G_MAXUINT64 >> (64 - 8 * n_bytes);
}

/* Returns the length of the integer at @at, or 0 if it is negative, linkable or something else. */
static inline int
decode_integer (const guint8 *at, guint64 *value)
{
  if (at[0] == 'i' && at[1] >= 1 && at[1] <= 4)
    {
      *value = load_bytes (at + 2, at[1]);
      return 2 + at[1];
    }
  if (at[0] == 'i' && at[1] < 0x80)
    {
      *value = at[1] == 0 ? 0 : at[1] - 5;
      return 2;
    }
  if (at[0] == 'l' && at[1] == '+' && (at[2] == 3 + 5 || at[2] == 4 + 5))
    {
      int n_bytes = 2 * (at[2] - 5);

      *value = load_bytes (at + 3, n_bytes);
      return is_immediate (*value) ? 3 + n_bytes : 0;
    }
  return 0;
}

void
plateau_marshal_take_integers (PlateauMarshal *self, gsize most, PlateauColumn *column)
{
  Task *top = get_top (self);
  const guint8 *at = (const guint8 *)self->window->at;
  gsize n_big = 0;
  gsize n = 0;
  gint64 *out;

  most = MIN (most, (gsize)(self->window->end - self->window->at) / LONGEST_INTEGER);
  if (top == NULL || (most = MIN (most, top->count)) == 0 || !plateau_column_reserve (column, most))
    return;

  for (out = &plateau_column_at (column, gint64, column->len); n < most; n++)
    {
      guint64 value;
      int length = decode_integer (at, &value);

      if (length == 0)
        break;
      n_big += *at == 'l';
      out[n] = (gint64)value;
      at += length;
    }

  self->window->at = (const char *)at;
  self->n_objects += n_big;
  top->count -= n;
  column->len += n;
}
