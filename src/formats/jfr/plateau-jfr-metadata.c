/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A chunk's metadata is a tree of elements, as in XML: classes, their fields, and annotations. */

#include "plateau-jfr-chunk.h"

/* The JDK's largest type has some thirty. Reading a value costs a step for each. */
#define MAX_FIELDS 1000

typedef struct
{
  const char *tag;
  const char *name;
  const char *id; /* its own, or else that of its class */
  const char *value;
  gboolean is_pooled;
  gboolean is_array;
  guint32 parent;
  gsize n_unread; /* children */
  guint32 field;  /* that it became */
} Element;

typedef struct
{
  JfrChunk *chunk;
  JfrCursor cursor;
  PlateauColumn strings; /* const char * */
  PlateauColumn elements;
} Metadata;

static const char *const role_names[JFR_N_ROLES] = {
  [JFR_ALLOCATION_SIZE] = "allocationSize",
  [JFR_CAUSE] = "cause",
  [JFR_DESCRIPTION] = "description",
  [JFR_DESCRIPTOR] = "descriptor",
  [JFR_DURATION] = "duration",
  [JFR_EVENT_THREAD] = "eventThread",
  [JFR_FRAMES] = "frames",
  [JFR_GC_ID] = "gcId",
  [JFR_HEAP_USED] = "heapUsed",
  [JFR_ID] = "id",
  [JFR_JAVA_NAME] = "javaName",
  [JFR_JAVA_THREAD_ID] = "javaThreadId",
  [JFR_JVM_SYSTEM] = "jvmSystem",
  [JFR_JVM_USER] = "jvmUser",
  [JFR_LINE_NUMBER] = "lineNumber",
  [JFR_METHOD] = "method",
  [JFR_NAME] = "name",
  [JFR_OS_NAME] = "osName",
  [JFR_OS_THREAD_ID] = "osThreadId",
  [JFR_SAMPLED_THREAD] = "sampledThread",
  [JFR_SAMPLES] = "samples",
  [JFR_SAMPLING_PERIOD] = "samplingPeriod",
  [JFR_SIZE] = "size",
  [JFR_STACK_TRACE] = "stackTrace",
  [JFR_START_TIME] = "startTime",
  [JFR_STATE] = "state",
  [JFR_STRING] = "string",
  [JFR_TLAB_SIZE] = "tlabSize",
  [JFR_TRUNCATED] = "truncated",
  [JFR_TYPE] = "type",
  [JFR_VALUE] = "value",
  [JFR_VIRTUAL] = "virtual",
  [JFR_WEIGHT] = "weight",
};

static const char *const kind_names[] = {
  [JFR_KIND_STRING] = "java.lang.String",
  [JFR_KIND_BOOLEAN] = "boolean",
  [JFR_KIND_BYTE] = "byte",
  [JFR_KIND_FLOAT] = "float",
  [JFR_KIND_DOUBLE] = "double",
  [JFR_KIND_CHAR] = "char",
  [JFR_KIND_SHORT] = "short",
  [JFR_KIND_INT] = "int",
  [JFR_KIND_LONG] = "long",
};

static const struct
{
  const char *annotation;
  const char *value; /* NULL for any. The last row that fits wins. */
  PlateauFieldType unit;
  double factor;
} units[] = {
  { "jdk.jfr.DataAmount", NULL, PLATEAU_FIELD_BYTES, 1 },
  { "jdk.jfr.DataAmount", "BITS", PLATEAU_FIELD_BYTES, 0.125 },
  { "jdk.jfr.MemoryAddress", NULL, PLATEAU_FIELD_HEXADECIMAL, 1 },
  { "jdk.jfr.Percentage", NULL, PLATEAU_FIELD_FRACTION, 1 },
  { "jdk.jfr.Timespan", NULL, PLATEAU_FIELD_NANOSECONDS, 1 },
  { "jdk.jfr.Timespan", "MICROSECONDS", PLATEAU_FIELD_NANOSECONDS, 1e3 },
  { "jdk.jfr.Timespan", "MILLISECONDS", PLATEAU_FIELD_NANOSECONDS, 1e6 },
  { "jdk.jfr.Timespan", "SECONDS", PLATEAU_FIELD_NANOSECONDS, 1e9 },
  { "jdk.jfr.Timespan", "TICKS", PLATEAU_FIELD_NANOSECONDS, 0 },
};

/* The first of @names is no name, and stands for any other. */
static guint
find_name (const char *name, const char *const *names, guint n_names)
{
  for (guint i = 1; i < n_names; i++)
    if (*name == *names[i] && g_str_equal (name, names[i]))
      return i;
  return 0;
}

static gboolean
is_going (Metadata *self)
{
  return !self->cursor.damaged && !self->chunk->pool->budget->exhausted;
}

static void
read_strings (Metadata *self)
{
  PlateauStrings *strings = plateau_pool_strings (self->chunk->pool);
  GString *text = plateau_pool_text (self->chunk->pool);

  for (gsize n = jfr_read_count (&self->cursor); n > 0 && is_going (self); n--)
    {
      guint32 id;

      jfr_read_string (self->chunk, &self->cursor, g_string_truncate (text, 0));
      id = plateau_strings_intern (strings, text->str, (gssize)text->len);
      plateau_column_push (&self->strings, const char *, plateau_strings_get (strings, id));
    }
}

static const char *
read_word (Metadata *self)
{
  guint64 index = jfr_read_varint (&self->cursor);

  if (index < self->strings.len)
    return plateau_column_at (&self->strings, const char *, index);
  jfr_damage (&self->cursor);
  return "";
}

static void
read_element (Metadata *self, guint32 parent)
{
  Element element = { read_word (self), "", "", "", .parent = parent, .field = PLATEAU_NONE };
  const char *id_key = g_str_equal (element.tag, "class") ? "id" : "class";

  for (gsize n = jfr_read_count (&self->cursor); n > 0 && is_going (self); n--)
    {
      const char *key = read_word (self);
      const char *value = read_word (self);

      if (g_str_equal (key, "name"))
        element.name = value;
      else if (g_str_equal (key, id_key))
        element.id = value;
      else if (g_str_equal (key, "value"))
        element.value = value;
      else if (g_str_equal (key, "constantPool"))
        element.is_pooled = g_str_equal (value, "true");
      else if (g_str_equal (key, "dimension"))
        element.is_array = !g_str_equal (value, "0");
    }
  element.n_unread = jfr_read_count (&self->cursor);
  plateau_column_push (&self->elements, Element, element);
}

static Element *
get_element (Metadata *self, guint32 index)
{
  return &plateau_column_at (&self->elements, Element, index);
}

/* Parents come before their children. */
static void
read_elements (Metadata *self)
{
  read_element (self, PLATEAU_NONE);
  for (guint32 open = 0; open != PLATEAU_NONE && is_going (self);)
    if (get_element (self, open)->n_unread == 0)
      open = get_element (self, open)->parent;
    else
      {
        get_element (self, open)->n_unread--;
        read_element (self, open);
        open = self->elements.len - 1;
      }
}

static guint64
get_id (const Element *element)
{
  return g_ascii_strtoull (element->id, NULL, 10);
}

static void
add_field (Metadata *self, JfrType *owner, Element *element)
{
  PlateauColumn *fields = &self->chunk->fields;
  JfrType *type = jfr_find_type (self->chunk, get_id (element));
  JfrRole role = find_name (element->name, role_names, JFR_N_ROLES);
  JfrField *field = &plateau_column_at (fields, JfrField, fields->len);

  if (type == NULL || owner->n_fields == MAX_FIELDS)
    {
      jfr_damage (&self->cursor);
      return;
    }

  *field = (JfrField){ element->name,
                       "",
                       type,
                       owner->roles[role] == NULL ? role : JFR_OTHER_FIELD,
                       element->is_pooled ? JFR_KIND_KEY : type->kind,
                       element->is_array,
                       PLATEAU_FIELD_NUMBER,
                       .factor = 1 };
  element->field = fields->len++;
  if (field->role != JFR_OTHER_FIELD)
    owner->roles[role] = field;
  owner->all_varints &= field->kind >= JFR_KIND_CHAR && !field->is_array;
  owner->n_fields++;
}

static void
annotate (JfrField *field, const JfrType *annotation, const char *value)
{
  if (annotation == NULL)
    return;

  if (g_str_equal (annotation->name, "jdk.jfr.Label"))
    field->label = value;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (annotation->name, units[i].annotation)
        && (units[i].value == NULL || g_str_equal (value, units[i].value)))
      {
        field->unit = units[i].unit;
        field->factor = units[i].factor;
      }
}

static void
add_types (Metadata *self)
{
  JfrChunk *chunk = self->chunk;

  for (guint32 i = 0; i < self->elements.len && is_going (self); i++)
    {
      const Element *element = get_element (self, i);
      JfrType type = { element->name, .all_varints = TRUE,
                       .constants = PLATEAU_MAP (chunk->pool->budget) };

      if (!g_str_equal (element->tag, "class"))
        continue;
      type.kind = find_name (element->name, kind_names, G_N_ELEMENTS (kind_names));
      plateau_map_set (&chunk->type_rows, get_id (element), chunk->types.len);
      plateau_column_append (&chunk->types, &type, 1);
    }
}

/* A field may be of a type that is described later, so this is a second pass. */
static void
add_fields (Metadata *self)
{
  JfrChunk *chunk = self->chunk;
  JfrType *type = NULL;
  guint32 type_element = PLATEAU_NONE;

  /* The fields must not move. */
  plateau_column_reserve (&chunk->fields, self->elements.len);
  for (guint32 i = 0; i < self->elements.len && is_going (self); i++)
    {
      Element *element = get_element (self, i);

      if (g_str_equal (element->tag, "class"))
        {
          type = type != NULL ? type + 1 : chunk->types.data;
          type->fields = &plateau_column_at (&chunk->fields, JfrField, chunk->fields.len);
          type_element = i;
          plateau_pool_take (chunk->pool, &type->constants, (GDestroyNotify)plateau_map_clear);
          if (type->kind == JFR_KIND_STRING)
            chunk->string_type = type;
        }
      else if (type == NULL)
        continue;
      else if (element->parent == type_element && g_str_equal (element->tag, "field"))
        add_field (self, type, element);
      else if (get_element (self, element->parent)->field != PLATEAU_NONE)
        annotate (&plateau_column_at (&chunk->fields, JfrField,
                                      get_element (self, element->parent)->field),
                  jfr_find_type (chunk, get_id (element)), element->value);
    }
}

gboolean
jfr_read_metadata (JfrChunk *chunk, guint64 offset)
{
  Metadata *self = plateau_pool_alloc (chunk->pool, sizeof *self);

  self->chunk = chunk;
  plateau_pool_column (chunk->pool, &self->strings, const char *);
  plateau_pool_column (chunk->pool, &self->elements, Element);
  plateau_pool_column (chunk->pool, &chunk->types, JfrType);
  plateau_pool_column (chunk->pool, &chunk->fields, JfrField);
  plateau_pool_column (chunk->pool, &chunk->constants, JfrConstant);
  plateau_pool_map (chunk->pool, &chunk->type_rows);
  if (jfr_open_record (chunk, offset, &self->cursor) != 0)
    return FALSE;

  /* Its time, its duration and its id. */
  for (guint i = 0; i < 3; i++)
    jfr_read_varint (&self->cursor);
  read_strings (self);
  read_elements (self);
  add_types (self);
  add_fields (self);
  return is_going (self);
}
