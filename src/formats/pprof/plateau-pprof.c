/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-importers.h"
#include "plateau-pprof-labels.h"
#include "plateau-pprof-metrics.h"
#include "plateau-pprof-stacks.h"
#include "plateau-split-sides.h"

/* How many valid records stand in for a sample type, when those come after the head. */
#define ENOUGH_RECORDS 16

/* A sample type holds a name and a unit, and nothing else. */
static gboolean
looks_like_type (PlateauMessage message)
{
  PlateauMessageField field;
  guint64 last = 0;

  for (; plateau_message_read_field (&message, &field); last = field.number)
    if (field.type != PLATEAU_WIRE_VARINT || field.number > 2 || field.number == last)
      return FALSE;
  return !message.broken;
}

/* Every other record starts with one of its first fields, whose keys are control characters. */
static gboolean
looks_like_record (PlateauMessage message)
{
  return (message.at == message.end || *message.at < ' ')
         && plateau_message_read_numbers (message, NULL, 0);
}

/* There is no magic number, so the head must be valid as far as it goes. */
gboolean
plateau_sniff_pprof (const PlateauProbe *probe)
{
  PlateauMessage head = plateau_message_for_bytes (probe->head, probe->length);
  PlateauMessageField field;
  gboolean has_type = FALSE;
  gsize n_records = 0;
  gsize n_strings = 0;

  while (!probe->is_json && plateau_message_read_field (&head, &field))
    {
      if (!plateau_pprof_field_fits (&field)
          || (field.number == PPROF_SAMPLE_TYPE && !looks_like_type (field.content))
          || (field.number < PPROF_STRING && !looks_like_record (field.content))
          || (field.number == PPROF_STRING && n_strings++ == 0 && field.value != 0))
        return FALSE;

      has_type |= field.number == PPROF_SAMPLE_TYPE && field.value > 0;
      n_records += field.number <= PPROF_STRING && field.value > 0;
    }
  return (has_type && n_records > 1) || n_records >= ENOUGH_RECORDS;
}

/* Profiles joined with cat are one valid message, in which ids and string indexes clash. These
 * are the fields that repeat only in such a message. */
typedef struct
{
  guint n_start_times;
  guint n_empty_strings;
  gboolean has_sample_after_type;
  gboolean has_types_again; /* after such a sample */
} Repeats;

typedef struct
{
  PlateauBuilder *builder;
  PprofDocument document;
  PprofLabels *labels;
  PprofMetrics metrics;
  PprofStacks *stacks;
  PlateauColumn sets; /* of labels, as samples have them */
  PlateauMap set_index;
  PlateauColumn writers; /* one per set */
  gsize n_samples;
  PlateauColumn ids; /* these two hold the current sample */
  PlateauColumn values;
  PlateauColumn exact;   /* and this its values before Plateau rounded them, if it did */
  PlateauSide side;      /* the one that is read */
  guint64 base_key;      /* in a comparison, the string of the label that marks BEFORE */
  guint64 last_field;    /* its number */
  gboolean is_truncated; /* within a record */
  gboolean lacks_locations;
  Repeats repeats;
} Reader;

static gboolean
is_base_label (const Reader *self, const PlateauMessageField *field)
{
  guint64 n[2] = { 0 }; /* the key is field 1 */

  return self->base_key != 0 && field->number == PPROF_SAMPLE_LABEL
         && plateau_message_read_numbers (field->content, n, G_N_ELEMENTS (n))
         && n[1] == self->base_key;
}

static gboolean
is_on_side (const Reader *self, PlateauMessage sample)
{
  PlateauMessageField field;

  if (self->base_key == 0)
    return TRUE;
  while (plateau_message_read_field (&sample, &field))
    if (is_base_label (self, &field))
      return self->side == PLATEAU_BEFORE;
  return self->side == PLATEAU_AFTER;
}

static gboolean
read_labels (Reader *self, PlateauMessage sample, guint32 *set)
{
  PlateauMessageField field;

  *set = PLATEAU_NONE;
  while (plateau_message_read_field (&sample, &field))
    if (field.number == PPROF_SAMPLE_LABEL && !is_base_label (self, &field)
        && !plateau_pprof_labels_extend (self->labels, field.content, set))
      return FALSE;
  return !sample.broken;
}

static gboolean
scan_sample (const PlateauMessageField *field, gpointer data)
{
  Reader *self = data;
  guint32 set;

  if (field->number != PPROF_SAMPLE || !is_on_side (self, field->content))
    return TRUE;
  if (!read_labels (self, field->content, &set))
    return FALSE;

  if (plateau_map_intern (&self->set_index, set, self->sets.len) == self->sets.len)
    plateau_column_push (&self->sets, guint32, set);
  return TRUE;
}

static void
note_repeats (Repeats *repeats, const PlateauMessageField *field, gboolean has_types)
{
  repeats->n_start_times += field->number == PPROF_TIME_NANOS && field->value != 0;
  repeats->n_empty_strings += field->number == PPROF_STRING && field->value == 0;
  repeats->has_sample_after_type |= field->number == PPROF_SAMPLE && has_types;
  repeats->has_types_again |= field->number == PPROF_SAMPLE_TYPE && repeats->has_sample_after_type;
}

static gboolean
is_joined (const Repeats *repeats)
{
  return repeats->n_start_times > 1 || (repeats->has_types_again && repeats->n_empty_strings > 1);
}

static gboolean
scan_field (const PlateauMessageField *field, gpointer data)
{
  Reader *self = data;

  self->last_field = field->number;
  note_repeats (&self->repeats, field, self->document.types.len > 0);
  if (field->number != PPROF_SAMPLE)
    return plateau_pprof_document_add (&self->document, field);
  return scan_sample (field, self);
}

static gboolean
scan_again (Reader *self, PlateauInput *input, GError **error)
{
  plateau_map_clear (&self->set_index);
  self->sets.len = 0;
  return plateau_pprof_walk (input, scan_sample, self, &self->is_truncated, error);
}

/* Only the strings tell the sides of a comparison, so its labels are scanned again for one. */
static gboolean
scan_side (Reader *self, PlateauPool *pool, PlateauInput *input, GError **error)
{
  self->labels = plateau_pprof_labels_new (pool);
  plateau_warn_of_sides (self->builder, self->side);
  return scan_again (self, input, error);
}

/* Appends each occurrence of field @number, packed or not. */
static gboolean
read_list (PlateauMessage sample, guint64 number, PlateauColumn *list)
{
  PlateauMessageField field;

  list->len = 0;
  while (plateau_message_read_field (&sample, &field))
    if (field.number == number && !plateau_message_read_varints (field.content, list))
      return FALSE;
  return TRUE;
}

static PlateauSampleWriter *
add_track (const Reader *self, const char *name)
{
  const char *unlabelled = self->labels->chosen_keys.len > 0 ? _ ("No labels") : NULL;
  guint32 track;

  if (self->document.own_flags != 0 && g_str_has_prefix (name, PPROF_TRACK_KEY "="))
    name += strlen (PPROF_TRACK_KEY "=");
  track = plateau_builder_add_track (self->builder, *name != '\0' ? name : unlabelled, NULL);

  return plateau_builder_add_table (self->builder, track, PLATEAU_ORDER_NONE, self->metrics.ids,
                                    self->metrics.n);
}

static char *
dup_track_name (const Reader *self, gsize index)
{
  return plateau_pprof_labels_dup_name (self->labels, &self->document,
                                        plateau_column_at (&self->sets, guint32, index));
}

/* Adds a track for each distinct name of a label set, in alphabetical order. */
static void
add_tracks (Reader *self)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) names = NULL;

  for (gsize i = 0; i < self->sets.len; i++)
    g_hash_table_add (by_name, dup_track_name (self, i));

  names = g_list_sort (g_hash_table_get_keys (by_name), (GCompareFunc)g_strcmp0);
  for (const GList *name = names; name != NULL; name = name->next)
    g_hash_table_insert (by_name, g_strdup (name->data), add_track (self, name->data));

  for (gsize i = 0; i < self->sets.len; i++)
    {
      g_autofree char *name = dup_track_name (self, i);

      plateau_column_push (&self->writers, gpointer, g_hash_table_lookup (by_name, name));
    }
}

static double
get_value (const Reader *self, guint index)
{
  double value = (double)NAN;

  if (index < self->exact.len)
    memcpy (&value, &plateau_column_at (&self->exact, guint64, index), sizeof value);
  if (!isfinite (value))
    value = (double)plateau_column_at (&self->values, gint64, index);
  return self->side == PLATEAU_BEFORE ? -value : value;
}

/* pprof counts a sample without locations in its total, so it gets a stand-in function. */
static guint32
add_missing_stack (const Reader *self)
{
  PlateauBuilder *builder = self->builder;
  gboolean has_value = FALSE;

  for (guint i = 0; i < self->values.len; i++)
    has_value |= get_value (self, i) != 0;
  if (!has_value)
    return PLATEAU_NONE;

  plateau_builder_warn (builder, _ ("A sample without a stack is counted under “[no stack]”"),
                        _ ("sample %zu"), self->n_samples);
  return plateau_add_named_stack (builder, PLATEAU_NONE, "[no stack]");
}

/* @writer is NULL for a sample of the other side. That is still checked, because a comparison shows
 * the warnings of one side for both. */
static void
add_sample (Reader *self, PlateauSampleWriter *writer)
{
  const PprofMetrics *metrics = &self->metrics;
  double weights[G_N_ELEMENTS (metrics->ids)];
  const char *fault = NULL;
  guint32 stack = PLATEAU_NONE;

  if (self->values.len != self->document.types.len)
    fault = _ ("A sample without one value for each metric was skipped");
  else if (self->ids.len == 0)
    stack = add_missing_stack (self);
  else if (!plateau_pprof_stacks_resolve (self->stacks, self->ids.data, self->ids.len, &stack))
    {
      fault = _ ("A sample with a location that the file lacks was skipped");
      self->lacks_locations = TRUE;
    }

  if (fault != NULL)
    plateau_builder_warn (self->builder, fault, _ ("sample %zu"), self->n_samples);
  if (stack == PLATEAU_NONE || writer == NULL)
    return;

  for (guint i = 0; i < metrics->n; i++)
    weights[i] = get_value (self, metrics->sources[i]) * metrics->factors[i];
  plateau_sample_writer_add (writer, stack, 0, 0, weights);
}

static gboolean
read_sample (const PlateauMessageField *field, gpointer data)
{
  Reader *self = data;
  PlateauSampleWriter *writer = NULL;

  if (field->number != PPROF_SAMPLE)
    return TRUE;
  if (!read_list (field->content, PPROF_SAMPLE_LOCATION, &self->ids)
      || !read_list (field->content, PPROF_SAMPLE_VALUE, &self->values)
      || (self->document.own_flags != 0
          && !read_list (field->content, PPROF_OWN_FIELD, &self->exact)))
    return FALSE;

  if (is_on_side (self, field->content))
    {
      guint32 set;
      guint32 index;

      if (!read_labels (self, field->content, &set))
        return FALSE;
      /* A new set means that the file changed between the passes. */
      index = plateau_map_get (&self->set_index, set);
      if (index >= self->writers.len)
        return FALSE;
      writer = plateau_column_at (&self->writers, gpointer, index);
    }

  self->n_samples++;
  add_sample (self, writer);
  return TRUE;
}

/* The input's length. Call it after a walk, which leaves the rest of the input in the window. */
static unsigned long long
find_end (PlateauInput *input)
{
  gsize rest;

  plateau_input_peek (input, 1, &rest);
  return plateau_input_get_offset (input) + rest;
}

/* Where the strings come first, truncation between two records shows only as dangling ids. */
static gboolean
ends_within_tables (const Reader *self)
{
  const PprofDocument *document = &self->document;

  if (self->last_field != PPROF_LOCATION && self->last_field != PPROF_FUNCTION
      && self->last_field != PPROF_MAPPING)
    return self->last_field == PPROF_SAMPLE && self->lacks_locations
           && document->locations.rows.len == 0;

  for (gsize i = 0; i < document->lines.len; i++)
    {
      guint64 id = plateau_column_at (&document->lines, PprofLine, i).function;

      if (id != 0 && plateau_pprof_table_find (&document->functions, id) == NULL)
        return TRUE;
    }
  return self->lacks_locations;
}

static gboolean
fail_truncated (PlateauInput *input, const char *what, GError **error)
{
  return plateau_fail (error, PLATEAU_ERROR_TRUNCATED,
                       _ ("The pprof profile is cut short at byte %llu: %s"), find_end (input),
                       what);
}

/* The strings mostly come last, and without them a figure has no name and no unit. Truncation
 * between two strings shows only as indexes past the table. */
static gboolean
check_document (const Reader *self, PlateauInput *input, GError **error)
{
  const PprofDocument *document = &self->document;

  if (is_joined (&self->repeats))
    return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                         _ ("The file holds several pprof profiles joined end to end. Open the "
                            "original files together, or their folder, to merge them"));
  if (document->strings.len == 0
      || ((self->is_truncated || self->last_field == PPROF_STRING)
          && (plateau_pprof_document_lacks_strings (document)
              || plateau_pprof_labels_lack_strings (self->labels, document))))
    return fail_truncated (input, _ ("its string table is incomplete"), error);
  if (document->types.len == 0 && self->is_truncated)
    return fail_truncated (input, _ ("no sample is whole"), error);
  if (document->types.len == 0)
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                         _ ("The pprof profile has no sample type to say what its values mean"));
  if (document->types.len > PPROF_MAX_TYPES)
    return plateau_fail (error, PLATEAU_ERROR_UNSUPPORTED,
                         _ ("The pprof profile has more sample types than Plateau reads (%d)"),
                         PPROF_MAX_TYPES);
  return TRUE;
}

static gboolean
read_side (PlateauInput *input,
           PlateauBuilder *builder,
           PlateauSide side,
           gboolean *has_two,
           GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Reader){ builder, .labels = plateau_pprof_labels_new (pool), .side = side };
  plateau_pool_column (pool, &self->sets, guint32);
  plateau_pool_column (pool, &self->writers, gpointer);
  plateau_pool_column (pool, &self->ids, guint64);
  plateau_pool_column (pool, &self->values, guint64);
  plateau_pool_column (pool, &self->exact, guint64);
  plateau_pool_map (pool, &self->set_index);
  plateau_pprof_document_init (&self->document, pool);
  if (!plateau_pprof_walk (input, scan_field, self, &self->is_truncated, error)
      || !plateau_builder_check (builder, error) || !check_document (self, input, error))
    return FALSE;

  plateau_pprof_document_finish (&self->document);
  self->base_key = plateau_pprof_labels_find_base_key (self->labels, &self->document);
  *has_two = self->base_key != 0;
  if (*has_two && !scan_side (self, pool, input, error))
    return FALSE;
  if (self->document.own_flags & PPROF_OWN_ESTIMATED)
    plateau_builder_set_estimated (builder);

  plateau_pprof_metrics_init (&self->metrics, &self->document);
  plateau_pprof_labels_choose_keys (self->labels, &self->document);
  if (plateau_pprof_labels_admit_numbers (self->labels, &self->document))
    {
      if (!scan_again (self, input, error))
        return FALSE;
      plateau_pprof_labels_choose_keys (self->labels, &self->document);
    }
  add_tracks (self);
  self->stacks = plateau_pprof_stacks_new (pool, &self->document);
  if (!plateau_pprof_walk (input, read_sample, self, &self->is_truncated, error))
    return FALSE;

  if (self->is_truncated || ends_within_tables (self))
    plateau_builder_set_partial (builder, _ ("byte %llu"), find_end (input));
  else if (self->document.own_flags & PPROF_OWN_PARTIAL)
    plateau_builder_set_partial (builder, NULL);
  return TRUE;
}

gboolean
plateau_import_pprof (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  return plateau_import_sides (input, builder, "pprof", read_side, error);
}
