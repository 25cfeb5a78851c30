/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-schemas.h"
#include "plateau-firefox-label.h"

typedef struct
{
  guint32 title; /* string */
  PlateauFieldType number_type;
  gboolean is_string_index;
  gboolean hidden;
} FieldSchema;

struct _FirefoxSchemas
{
  const FirefoxMeta *meta;
  PlateauMap templates;   /* payload type → string */
  PlateauMap field_index; /* payload type and key → row of field_schemas, in schema order */
  PlateauColumn field_schemas;
  PlateauColumn fields; /* of the marker at hand */
  guint32 type;         /* likewise */
  GString *label;
};

static PlateauFieldType
get_number_type (const char *format)
{
  static const struct
  {
    const char *format;
    PlateauFieldType type;
  } types[] = {
    { "duration", PLATEAU_FIELD_MILLISECONDS },
    { "time", PLATEAU_FIELD_MILLISECONDS },
    { "milliseconds", PLATEAU_FIELD_MILLISECONDS },
    { "seconds", PLATEAU_FIELD_MILLISECONDS },
    { "microseconds", PLATEAU_FIELD_MICROSECONDS },
    { "nanoseconds", PLATEAU_FIELD_NANOSECONDS },
    { "bytes", PLATEAU_FIELD_BYTES },
    { "percentage", PLATEAU_FIELD_FRACTION },
    { "hexadecimal", PLATEAU_FIELD_HEXADECIMAL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (format, types[i].format))
      return types[i].type;
  return PLATEAU_FIELD_NUMBER;
}

static guint32
get_string (const FirefoxSchemas *self, const PlateauColumn *object, const char *key)
{
  return plateau_fields_get_string (self->meta->builder, object, key);
}

static void
read_field (FirefoxSchemas *self, guint32 type, const PlateauColumn *object)
{
  const char *format = plateau_text (self->meta->builder, get_string (self, object, "format"));
  guint32 key = get_string (self, object, "key");
  FieldSchema field = {
    .title = get_string (self, object, "label"),
    .number_type = get_number_type (format),
    .is_string_index =
        g_str_equal (format, "unique-string") || g_str_has_suffix (format, "flow-id"),
    .hidden = plateau_fields_get_number (self->meta->builder, object, "hidden") == 1,
  };

  if (key != 0 && plateau_column_append (&self->field_schemas, &field, 1))
    plateau_map_intern (&self->field_index, PLATEAU_PAIR (type, key), self->field_schemas.len - 1);
}

/* A template's leading marker name is dropped, as it is shown beside the label anyway. */
static const char *
choose_template (const FirefoxSchemas *self, const PlateauColumn *object)
{
  static const char *const keys[] = { "tableLabel", "chartLabel", "tooltipLabel" };
  static const char *const prefixes[] = { "{marker.name} — ", "{marker.name} - " };

  for (guint k = 0; k < G_N_ELEMENTS (keys); k++)
    {
      const char *template = plateau_text (self->meta->builder, get_string (self, object, keys[k]));

      for (guint p = 0; p < G_N_ELEMENTS (prefixes); p++)
        if (g_str_has_prefix (template, prefixes[p]))
          template += strlen (prefixes[p]);
      if (*template != '\0' && !g_str_equal (template, "{marker.name}"))
        return template;
    }
  return "";
}

static void
read_schema (FirefoxSchemas *self, const PlateauColumn *object)
{
  PlateauBuilder *builder = self->meta->builder;
  const char *list = plateau_fields_find (builder, object, "fields") != NULL ? "fields" : "data";
  g_autoptr (PlateauJson) json = plateau_fields_open (builder, object, list);
  g_auto (PlateauColumn) field = PLATEAU_COLUMN (PlateauField, object->budget);
  guint32 type = get_string (self, object, "name");

  if (type == 0 || plateau_map_get (&self->templates, type) != PLATEAU_NONE)
    return;

  plateau_map_set (&self->templates, type,
                   plateau_builder_string (builder, choose_template (self, object), -1));
  PLATEAU_JSON_FOR_ELEMENTS (json)
    read_field (self, type, plateau_fields_read (json, builder, &field));
}

FirefoxSchemas *
plateau_firefox_schemas_new (PlateauPool *pool, const FirefoxMeta *meta, GPtrArray *processes)
{
  FirefoxSchemas *self = plateau_pool_alloc (pool, sizeof *self);

  self->meta = meta;
  plateau_pool_column (pool, &self->field_schemas, FieldSchema);
  plateau_pool_column (pool, &self->fields, PlateauField);
  plateau_pool_map (pool, &self->templates);
  plateau_pool_map (pool, &self->field_index);
  self->label = plateau_pool_text (pool);

  for (guint p = 0; p < processes->len; p++)
    {
      const FirefoxProcess *process = g_ptr_array_index (processes, p);
      g_autoptr (PlateauJson) json =
          plateau_fields_open (meta->builder, &process->meta, "markerSchema");

      PLATEAU_JSON_FOR_ELEMENTS (json)
        read_schema (self, plateau_fields_read (json, meta->builder, &self->fields));
    }
  return self;
}

/* PLATEAU_NONE, which sorts last, for a field that the schema does not list. */
static guint32
get_rank (const FirefoxSchemas *self, const PlateauField *field)
{
  return plateau_map_get (&self->field_index, PLATEAU_PAIR (self->type, field->key));
}

static const FieldSchema *
get_field_schema (const FirefoxSchemas *self, const PlateauField *field)
{
  guint32 rank = get_rank (self, field);

  return rank != PLATEAU_NONE ? &plateau_column_at (&self->field_schemas, FieldSchema, rank) : NULL;
}

static int
compare_fields (gconstpointer a, gconstpointer b, gpointer self)
{
  guint32 first = get_rank (self, a);
  guint32 second = get_rank (self, b);

  return PLATEAU_COMPARE (first, second);
}

static void
describe_field (const FirefoxSchemas *self, const FirefoxTrack *track, PlateauField *field)
{
  const FieldSchema *schema = get_field_schema (self, field);

  if (schema == NULL)
    return;

  field->title = schema->title;
  if (field->type == PLATEAU_FIELD_NUMBER && schema->is_string_index)
    {
      field->type = PLATEAU_FIELD_STRING;
      field->text = plateau_firefox_track_get_string (track, firefox_to_index (field->number));
      field->number = 0;
    }
  else if (field->type == PLATEAU_FIELD_NUMBER)
    field->type = schema->number_type;
}

/* Also drops "interval": "start" or "end", which the marker's extent now says. */
static void
drop_hidden_fields (FirefoxSchemas *self)
{
  gboolean tracing = g_str_equal (plateau_text (self->meta->builder, self->type), "tracing");
  PlateauField *fields = self->fields.data;
  gsize n_kept = 0;

  for (gsize i = 0; i < self->fields.len; i++)
    {
      const FieldSchema *schema = get_field_schema (self, &fields[i]);

      if (schema != NULL
              ? !schema->hidden
              : !tracing
                    || !g_str_equal (plateau_text (self->meta->builder, fields[i].key), "interval"))
        fields[n_kept++] = fields[i];
    }
  self->fields.len = n_kept;
}

void
plateau_firefox_schemas_add_marker (FirefoxSchemas *self,
                                    const FirefoxTrack *track,
                                    PlateauMarker *marker,
                                    FirefoxCategory category,
                                    const FirefoxPayload *payload,
                                    const PlateauColumn *fields)
{
  guint32 template = plateau_map_get (&self->templates, payload->type);
  FirefoxLabelSource source = { self->meta, marker, &self->fields,
                                plateau_text (self->meta->builder, category.name) };

  self->type = payload->type;
  self->fields.len = 0;
  if (payload->n_fields > 0)
    plateau_column_append (&self->fields,
                           &plateau_column_at (fields, PlateauField, payload->first_field),
                           payload->n_fields);
  for (gsize i = 0; i < self->fields.len; i++)
    describe_field (self, track, &plateau_column_at (&self->fields, PlateauField, i));
  if (template != PLATEAU_NONE && self->fields.len > 1)
    g_qsort_with_data (self->fields.data, (int)self->fields.len, sizeof (PlateauField),
                       compare_fields, self);

  if (template != PLATEAU_NONE && template != 0)
    {
      plateau_firefox_expand_label (&source, plateau_text (self->meta->builder, template),
                                    self->label);
      marker->label =
          plateau_builder_string (self->meta->builder, self->label->str, (gssize)self->label->len);
    }

  drop_hidden_fields (self);
  if (marker->label == 0 && self->fields.len > 0)
    marker->label = plateau_firefox_guess_label (
        &source, get_rank (self, self->fields.data) != PLATEAU_NONE
                     && !g_str_equal (plateau_text (self->meta->builder, self->type), "Network"));

  marker->category = category.id;
  plateau_builder_add_marker (self->meta->builder, marker, self->fields.data, self->fields.len);
}
