/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-slabs.h"

#define MAGIC "\xdc\xdfJSLB"
#define HEADER_SIZE 20
#define ENTRY_SIZE 12
/* A slab may be used again, but a few small ones that repeat each other would fill any memory. */
#define MAX_GROWTH 16
#define FREE_GROWTH ((guint64)1 << 20)

typedef enum
{
  SLAB_I8,
  SLAB_U8,
  SLAB_I16,
  SLAB_U16,
  SLAB_I32,
  SLAB_U32,
  SLAB_F32,
  SLAB_F64,
  SLAB_I64,
  SLAB_U64,
  SLAB_JSON,
} SlabType;

static const guint8 item_sizes[SLAB_JSON + 1] = { 1, 1, 2, 2, 4, 4, 4, 8, 8, 8, 1 };

typedef struct
{
  guint32 type;
  guint32 offset;
  guint32 length;
  gboolean is_open; /* it is being copied */
} Slab;

/* What is left to copy of a JSON slab. */
typedef struct
{
  guint32 slab;
  const char *at;
  const char *end;
} Cursor;

typedef struct
{
  const char *file;
  guint32 root;
  guint64 allowance; /* bytes of slabs that may still be copied */
  PlateauColumn slabs;
  PlateauColumn cursors;
  PlateauColumn *text;
} Container;

static guint64
get_unsigned (const char *bytes, gsize size)
{
  guint64 value = 0;

  memcpy (&value, bytes, size);
  return GUINT64_FROM_LE (value);
}

static guint32
get_u32 (const char *bytes)
{
  return (guint32)get_unsigned (bytes, sizeof (guint32));
}

static double
get_number (const char *bytes, SlabType type)
{
  union
  {
    guint64 bits;
    double value;
  } wide = { get_unsigned (bytes, item_sizes[type]) };
  union
  {
    guint32 bits;
    float value;
  } narrow = { (guint32)wide.bits };

  switch (type)
    {
    case SLAB_I8:
      return (gint8)wide.bits;
    case SLAB_I16:
      return (gint16)wide.bits;
    case SLAB_I32:
      return (gint32)wide.bits;
    case SLAB_I64:
      return (double)(gint64)wide.bits;
    case SLAB_F32:
      return (double)narrow.value;
    case SLAB_F64:
      return wide.value;
    default:
      return (double)wide.bits;
    }
}

static void
append_number (PlateauColumn *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    g_strlcpy (digits, "null", sizeof digits);
  else if (fabs (value) <= G_MAXINT && value == floor (value))
    g_snprintf (digits, sizeof digits, "%d", (int)value);
  else
    g_ascii_dtostr (digits, sizeof digits, value);
  plateau_column_append (text, digits, strlen (digits));
}

static void
append_numbers (Container *self, const Slab *slab)
{
  plateau_column_push (self->text, char, '[');
  for (gsize i = 0; i < slab->length; i += item_sizes[slab->type])
    {
      if (i > 0)
        plateau_column_push (self->text, char, ',');
      append_number (self->text, get_number (self->file + slab->offset + i, slab->type));
    }
  plateau_column_push (self->text, char, ']');
}

/* A JSON slab must be one whole value, or it would change the meaning of the text around it. */
static gboolean
check_json (const Cursor *cursor, GError **error)
{
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (cursor->at, cursor->end - cursor->at);

  plateau_json_skip (json);
  if (plateau_json_finish (json, error))
    return TRUE;
  g_prefix_error (error, _ ("JSLB slab %u: "), cursor->slab);
  return FALSE;
}

static gboolean
open_slab (Container *self, guint32 index, GError **error)
{
  Slab *slab = &plateau_column_at (&self->slabs, Slab, index);
  Cursor cursor = { index, self->file + slab->offset, self->file + slab->offset + slab->length };

  if (slab->is_open)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("JSLB slab %u contains itself"), index);
  if (slab->length > self->allowance)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("JSLB slab %u is used too many times"),
                         index);
  self->allowance -= slab->length;

  if (slab->type != SLAB_JSON)
    append_numbers (self, slab);
  else if (check_json (&cursor, error))
    {
      slab->is_open = TRUE;
      plateau_column_append (&self->cursors, &cursor, 1);
    }
  else
    return FALSE;
  return plateau_budget_check (self->text->budget, error);
}

/* These three scan valid JSON, where every string and object is closed before the slab ends. */

static const char *
skip_space (const char *at)
{
  while (g_ascii_isspace (*at))
    at++;
  return at;
}

/* From the opening quote to past the closing one. */
static const char *
skip_string (const char *at)
{
  for (at++; *at != '"'; at++)
    if (*at == '\\')
      at++;
  return at + 1;
}

/* Past the placeholder at @brace, or NULL for any other object. @index is PLATEAU_NONE or more if
 * the number is no index. */
static const char *
match_placeholder (const char *brace, guint64 *index)
{
  const char *at = skip_space (brace + 1);

  if (at[0] != '"' || at[1] != '$' || at[2] != 's' || at[3] != '"')
    return NULL;

  at = skip_space (skip_space (at + 4) + 1);
  for (*index = 0; g_ascii_isalnum (*at) || *at == '-' || *at == '+' || *at == '.'; at++)
    *index = g_ascii_isdigit (*at) ? MIN (*index * 10 + (*at - '0'), PLATEAU_NONE) : PLATEAU_NONE;
  at = skip_space (at);
  return *at == '}' ? at + 1 : NULL;
}

/* Copies the innermost open slab up to its next placeholder, which is opened, or to its end. */
static gboolean
advance (Container *self, GError **error)
{
  Cursor *cursor = &plateau_column_at (&self->cursors, Cursor, self->cursors.len - 1);
  const char *at = cursor->at;
  const char *after = NULL;
  guint64 index = 0;

  while (at < cursor->end && (*at != '{' || (after = match_placeholder (at, &index)) == NULL))
    at = *at == '"' ? skip_string (at) : at + 1;
  plateau_column_append (self->text, cursor->at, at - cursor->at);

  if (after == NULL)
    {
      plateau_column_at (&self->slabs, Slab, cursor->slab).is_open = FALSE;
      self->cursors.len--;
      return plateau_budget_check (self->text->budget, error);
    }

  cursor->at = after;
  if (index >= self->slabs.len)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                         _ ("JSLB slab %u refers to a slab that does not exist"), cursor->slab);
  return open_slab (self, (guint32)index, error);
}

static gboolean
read_slab_table (Container *self, gsize size, GError **error)
{
  if (size < HEADER_SIZE || get_u32 (self->file + 12) > (size - HEADER_SIZE) / ENTRY_SIZE)
    return plateau_fail (error, PLATEAU_ERROR_TRUNCATED,
                         _ ("The file is cut short at byte %zu: it ends in the JSLB header"), size);
  if (get_unsigned (self->file + 6, 2) != 1 || get_u32 (self->file + 8) != 1)
    return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                         _ ("Plateau reads only version 1 of the JSLB container"));

  self->root = get_u32 (self->file + 16);
  for (guint32 i = 0; i < get_u32 (self->file + 12); i++)
    {
      const char *entry = self->file + HEADER_SIZE + (gsize)i * ENTRY_SIZE;
      Slab slab = { get_u32 (entry), get_u32 (entry + 4), get_u32 (entry + 8), FALSE };

      if (slab.type > SLAB_JSON)
        return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                             _ ("JSLB slab %u is of the unknown type %u"), i, slab.type);
      if ((guint64)slab.offset + slab.length > size)
        return plateau_fail (
            error, PLATEAU_ERROR_TRUNCATED,
            _ ("The file is cut short at byte %zu: it ends before JSLB slab %u does"), size, i);
      if (slab.length % item_sizes[slab.type] != 0)
        return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                             _ ("JSLB slab %u ends in the middle of a number"), i);
      plateau_column_append (&self->slabs, &slab, 1);
    }
  return plateau_budget_check (self->slabs.budget, error);
}

static gboolean
expand (PlateauPool *pool, const PlateauColumn *file, PlateauColumn *text, GError **error)
{
  Container *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Container){ file->data, .allowance = (guint64)file->len * MAX_GROWTH + FREE_GROWTH,
                       .text = text };
  plateau_pool_column (pool, &self->slabs, Slab);
  plateau_pool_column (pool, &self->cursors, Cursor);
  if (!read_slab_table (self, file->len, error))
    return FALSE;

  if (self->root >= self->slabs.len
      || plateau_column_at (&self->slabs, Slab, self->root).type != SLAB_JSON)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                         _ ("The JSLB header names no JSON slab as the root"));
  if (!open_slab (self, self->root, error))
    return FALSE;

  while (self->cursors.len > 0)
    if (!advance (self, error))
      return FALSE;
  return TRUE;
}

gboolean
plateau_firefox_slabs_detect (PlateauInput *input)
{
  gsize length = 0;
  const char *head = plateau_input_peek (input, strlen (MAGIC), &length);

  return length >= strlen (MAGIC) && memcmp (head, MAGIC, strlen (MAGIC)) == 0;
}

gboolean
plateau_firefox_slabs_expand (PlateauPool *pool,
                              PlateauInput *input,
                              PlateauColumn *text,
                              GError **error)
{
  /* Slabs are used in any order, and a compressed input cannot seek. */
  g_auto (PlateauColumn) file = PLATEAU_COLUMN (char, text->budget);
  gsize length = 0;
  const char *bytes = plateau_input_peek (input, 1, &length);

  while (length > 0 && plateau_column_append (&file, bytes, length))
    {
      plateau_input_consume (input, length);
      bytes = plateau_input_peek (input, 1, &length);
    }
  return plateau_budget_check (text->budget, error) && expand (pool, &file, text, error);
}
