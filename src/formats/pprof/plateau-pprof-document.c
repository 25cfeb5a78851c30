/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-pprof-document.h"

#define LOCATION_LINE 4

gboolean
plateau_pprof_field_fits (const PlateauMessageField *field)
{
  if (field->number <= PPROF_STRING || field->number == PPROF_PERIOD_TYPE)
    return field->type == PLATEAU_WIRE_BYTES;
  if (field->number == PPROF_DROP_FRAMES || field->number == PPROF_KEEP_FRAMES
      || field->number == PPROF_DEFAULT_SAMPLE_TYPE)
    return field->type == PLATEAU_WIRE_VARINT;
  return TRUE;
}

static gboolean
fail_at (guint64 offset, GError **error)
{
  return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                       _ ("The pprof profile has a damaged record at byte %llu"),
                       (unsigned long long)offset);
}

/* Whether a header failed only for want of bytes: its key, or the number after that, is open. */
static gboolean
is_truncated_header (const char *bytes, gsize length)
{
  gsize n_ended = 0;

  for (gsize i = 0; i < length && length < PLATEAU_MESSAGE_MAX_HEADER; i++)
    n_ended += (guchar)bytes[i] < 0x80;
  return length < PLATEAU_MESSAGE_MAX_HEADER && n_ended < 2;
}

gboolean
plateau_pprof_walk (
    PlateauInput *input, PprofVisitor *visit, gpointer data, gboolean *truncated, GError **error)
{
  *truncated = FALSE;
  plateau_input_rewind (input);
  for (;;)
    {
      guint64 offset = plateau_input_get_offset (input);
      gsize length;
      const char *bytes = plateau_input_peek (input, PLATEAU_MESSAGE_MAX_HEADER, &length);
      PlateauMessage header = plateau_message_for_bytes (bytes, length);
      PlateauMessageField field;

      if (length == 0)
        return plateau_input_check (input, error);
      if (!plateau_message_read_header (&header, &field))
        {
          *truncated = is_truncated_header (bytes, length);
          return *truncated ? plateau_input_check (input, error) : fail_at (offset, error);
        }
      if (!plateau_pprof_field_fits (&field)
          || (field.type != PLATEAU_WIRE_VARINT && field.value > G_MAXINT32))
        return fail_at (offset, error);

      plateau_input_consume (input, (const char *)header.at - bytes);
      if (field.type != PLATEAU_WIRE_VARINT)
        {
          bytes = plateau_input_read_bytes (input, field.value);
          *truncated = bytes == NULL;
          if (*truncated)
            return plateau_input_check (input, error);
          field.content = plateau_message_for_bytes (bytes, field.value);
        }
      if (!visit (&field, data))
        return fail_at (offset, error);
    }
}

void
plateau_pprof_document_init (PprofDocument *self, PlateauPool *pool)
{
  self->builder = pool->builder;
  plateau_pool_column (pool, &self->strings, guint32);
  plateau_pool_column (pool, &self->types, PprofType);
  plateau_pool_column (pool, &self->lines, PprofLine);
  plateau_pool_column (pool, &self->comments, guint64);
  plateau_pool_column (pool, &self->mappings.rows, PprofMapping);
  plateau_pool_column (pool, &self->functions.rows, PprofFunction);
  plateau_pool_column (pool, &self->locations.rows, PprofLocation);
  plateau_pool_map (pool, &self->mappings.by_id);
  plateau_pool_map (pool, &self->functions.by_id);
  plateau_pool_map (pool, &self->locations.by_id);
}

static void
table_add (PprofDocument *self, PprofTable *table, guint64 id, gconstpointer row)
{
  if (id == 0 && table->n_without_id == table->rows.len)
    {
      if (plateau_column_append (&table->rows, row, 1) && table->n_without_id++ == 0)
        plateau_map_set (&table->by_id, 0, 0);
    }
  else if (plateau_pprof_table_find_row (table, id) != PLATEAU_NONE)
    plateau_builder_warn (self->builder,
                          _ ("The file lists a function, location or binary whose id was already "
                             "taken; the first was used"),
                          _ ("id %llu"), (unsigned long long)id);
  else if (!plateau_column_append (&table->rows, row, 1))
    return;
  else if (id == table->rows.len && id == table->n_in_order + 1)
    table->n_in_order++;
  else
    plateau_map_set (&table->by_id, id, table->rows.len - 1);
}

gconstpointer
plateau_pprof_table_find (const PprofTable *table, guint64 id)
{
  guint32 row = plateau_pprof_table_find_row (table, id);

  return row != PLATEAU_NONE ? (const char *)table->rows.data + row * table->rows.item_size : NULL;
}

static gboolean
add_location (PprofDocument *self, PlateauMessage message, const guint64 *numbers)
{
  PprofLocation location = { numbers[2], numbers[3], self->lines.len, 0 };
  PlateauMessageField field;

  while (plateau_message_read_field (&message, &field))
    if (field.number == LOCATION_LINE)
      {
        guint64 line[3] = { 0 };

        if (!plateau_message_read_numbers (field.content, line, G_N_ELEMENTS (line)))
          return FALSE;
        plateau_column_push (&self->lines, PprofLine, ((PprofLine){ line[1], line[2] }));
      }

  location.n_lines = self->lines.len - location.first_line;
  table_add (self, &self->locations, numbers[1], &location);
  return TRUE;
}

static guint32
find_twin (const PprofDocument *self, PlateauMessage function)
{
  PlateauMessageField field;

  while (self->own_flags != 0 && plateau_message_read_field (&function, &field))
    if (field.number == PPROF_OWN_FIELD)
      return (guint32)field.value;
  return 0;
}

static gboolean
add_record (PprofDocument *self, const PlateauMessageField *field)
{
  guint64 n[7] = { 0 }; /* by their field numbers in profile.proto */

  if (!plateau_message_read_numbers (field->content, n, G_N_ELEMENTS (n)))
    return FALSE;

  if (field->number == PPROF_LOCATION)
    return add_location (self, field->content, n);

  if (field->number == PPROF_MAPPING)
    table_add (self, &self->mappings, n[1], &(PprofMapping){ n[2], n[3], n[4], n[5], n[6] });
  else if (field->number == PPROF_FUNCTION)
    table_add (
        self, &self->functions, n[1],
        &(PprofFunction){ n[2] != 0 ? n[2] : n[3], n[4], n[5], find_twin (self, field->content) });
  else if (field->number == PPROF_PERIOD_TYPE)
    self->period_type = (PprofType){ n[1], n[2] };
  else
    plateau_column_push (&self->types, PprofType, ((PprofType){ n[1], n[2] }));
  return TRUE;
}

gboolean
plateau_pprof_document_add (PprofDocument *self, const PlateauMessageField *field)
{
  switch (field->number)
    {
    case PPROF_SAMPLE_TYPE:
    case PPROF_PERIOD_TYPE:
    case PPROF_MAPPING:
    case PPROF_LOCATION:
    case PPROF_FUNCTION:
      return add_record (self, field);
    case PPROF_STRING:
      plateau_column_push (&self->strings, guint32,
                           plateau_builder_string (self->builder, (const char *)field->content.at,
                                                   (gssize)field->value));
      return self->strings.len != 1 || field->value == 0;
    case PPROF_COMMENT:
      /* No figure depends on a comment, so a damaged one is no error. */
      plateau_message_read_varints (field->content, &self->comments);
      return TRUE;
    case PPROF_DROP_FRAMES:
      self->drop_frames = field->value;
      return TRUE;
    case PPROF_KEEP_FRAMES:
      self->keep_frames = field->value;
      return TRUE;
    case PPROF_DEFAULT_SAMPLE_TYPE:
      self->default_type = field->value;
      return TRUE;
    case PPROF_OWN_FIELD:
      self->own_flags = field->type == PLATEAU_WIRE_VARINT ? field->value : 0;
      return TRUE;
    default:
      return TRUE;
    }
}

/* Some writers leave out every id, and refer to a record by its place in the list, from 1. */
static void
table_finish (PprofDocument *self, PprofTable *table)
{
  if (table->n_without_id == table->rows.len)
    table->n_in_order = table->rows.len;
  if (table->n_without_id <= 1)
    return;

  plateau_builder_warn_once (self->builder, _ ("Functions, locations or binaries without an id "
                                               "were numbered by their place in the file"));
  if (table->n_in_order > 0)
    plateau_map_clear (&table->by_id);
}

/* A comment is free text, but often "key=value" or "key: value". */
static void
add_comment (PprofDocument *self, const char *text)
{
  gsize length = strcspn (text, " =:");
  gboolean is_pair =
      length > 0 && (text[length] == '=' || (text[length] == ':' && text[length + 1] != '/'));
  g_autofree char *key = is_pair ? g_strndup (text, length) : g_strdup ("comment");

  plateau_builder_add_metadata (self->builder, key, is_pair ? text + length + 1 : text, FALSE);
}

void
plateau_pprof_document_finish (PprofDocument *self)
{
  /* Plateau's own comments repeat its flags, and pprof hides those that start with "#". */
  for (gsize i = 0; i < self->comments.len && self->own_flags == 0; i++)
    {
      guint64 index = plateau_column_at (&self->comments, guint64, i);

      if (index < self->strings.len && *plateau_pprof_text (self, index) != '#')
        add_comment (self, plateau_pprof_text (self, index));
    }
  table_finish (self, &self->mappings);
  table_finish (self, &self->functions);
  table_finish (self, &self->locations);
}

gboolean
plateau_pprof_document_lacks_strings (const PprofDocument *self)
{
  const PprofFunction *functions = self->functions.rows.data;
  const PprofMapping *mappings = self->mappings.rows.data;
  const PprofType *types = self->types.data;
  guint64 last = 0;

  for (gsize i = 0; i < self->types.len; i++)
    last = MAX (last, MAX (types[i].name, types[i].unit));
  for (gsize i = 0; i < self->functions.rows.len; i++)
    last = MAX (last, MAX (functions[i].name, functions[i].file));
  for (gsize i = 0; i < self->mappings.rows.len; i++)
    last = MAX (last, mappings[i].file);
  return last >= self->strings.len;
}

guint32
plateau_pprof_string (const PprofDocument *self, guint64 index)
{
  if (index < self->strings.len)
    return plateau_column_at (&self->strings, guint32, index);

  plateau_builder_warn (self->builder,
                        _ ("A name is missing from the file’s string table, so it is shown empty"),
                        _ ("string %llu"), (unsigned long long)index);
  return 0;
}

const char *
plateau_pprof_text (const PprofDocument *self, guint64 index)
{
  return plateau_text (self->builder, plateau_pprof_string (self, index));
}
