/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-jfr-constants.h"

/* A server may start a virtual thread for every request. Any more share a track. */
#define MAX_VIRTUAL_TRACKS 1000
#define FRAME_CACHE_BITS 14

typedef struct
{
  gint64 java_id;
  gint64 os_id;
} ThreadId;

/* Stacks are written in full, so most of a recording's frames are repeats. */
typedef struct
{
  guint64 method;
  guint64 type;
  guint64 line;
  guint32 chunk;
  guint32 frame;
} CachedFrame;

struct _JfrConstants
{
  PlateauBuilder *builder;
  const JfrChunk *chunk;
  guint32 n_chunks;
  GString *text;
  GString *part;
  PlateauMap thread_rows;
  PlateauColumn threads; /* ThreadId */
  PlateauColumn tracks;  /* guint32, by thread */
  guint n_virtual;
  guint32 shared_track;
  PlateauColumn frames; /* guint32, of one stack */
  CachedFrame cache[1 << FRAME_CACHE_BITS];
};

typedef guint32 Maker (JfrConstants *self, JfrValue value);

JfrConstants *
jfr_constants_new (PlateauPool *pool)
{
  JfrConstants *self = plateau_pool_alloc (pool, sizeof *self);

  self->builder = pool->builder;
  self->text = plateau_pool_text (pool);
  self->part = plateau_pool_text (pool);
  self->shared_track = PLATEAU_NONE;
  plateau_pool_map (pool, &self->thread_rows);
  plateau_pool_column (pool, &self->threads, ThreadId);
  plateau_pool_column (pool, &self->tracks, guint32);
  plateau_pool_column (pool, &self->frames, guint32);
  return self;
}

void
jfr_constants_begin_chunk (JfrConstants *self, const JfrChunk *chunk)
{
  self->chunk = chunk;
  self->n_chunks++;
}

static inline guint32
make_once (JfrConstants *self, JfrValue value, JfrMeaning meaning, Maker *make)
{
  JfrConstant *constant = jfr_find_constant (self->chunk, value);

  if (constant == NULL)
    return make (self, value);
  if (constant->meaning != meaning)
    {
      constant->result = make (self, value);
      constant->meaning = meaning;
    }
  return constant->result;
}

static guint32
intern (JfrConstants *self, const GString *text)
{
  return plateau_builder_string (self->builder, text->str, (gssize)text->len);
}

static guint32
make_string (JfrConstants *self, JfrValue value)
{
  jfr_to_text (self->chunk, value, self->text);
  if (value.field != NULL && g_str_equal (value.field->type->name, "java.lang.Class"))
    g_strdelimit (self->text->str, "/", '.');
  return intern (self, self->text);
}

guint32
jfr_constants_get_string (JfrConstants *self, JfrValue value)
{
  return make_once (self, value, JFR_AS_TEXT, make_string);
}

static guint32
add_track (JfrConstants *self, const JfrRecord *thread, ThreadId id)
{
  gboolean is_virtual = jfr_get_integer (thread, JFR_VIRTUAL) != 0;

  if (is_virtual && ++self->n_virtual > MAX_VIRTUAL_TRACKS)
    {
      if (self->shared_track == PLATEAU_NONE)
        self->shared_track =
            plateau_builder_add_track (self->builder, _ ("Other virtual threads"), NULL);
      return self->shared_track;
    }

  if (*jfr_to_text (self->chunk, jfr_get (thread, JFR_JAVA_NAME), self->text) == '\0'
      && *jfr_to_text (self->chunk, jfr_get (thread, JFR_OS_NAME), self->text) == '\0')
    g_string_printf (self->text, is_virtual ? _ ("Virtual thread %lld") : _ ("Thread %lld"),
                     (long long)(id.java_id > 0 ? id.java_id : id.os_id));
  return plateau_builder_add_track (self->builder, self->text->str, NULL);
}

static guint32
make_track (JfrConstants *self, JfrValue value)
{
  JfrRecord thread;
  gboolean is_known = jfr_open_value (self->chunk, value, &thread);
  ThreadId id = { is_known ? jfr_get_integer (&thread, JFR_JAVA_THREAD_ID) : -1,
                  is_known ? jfr_get_integer (&thread, JFR_OS_THREAD_ID) : -1 };
  guint32 row = plateau_map_intern_row (&self->thread_rows, &self->threads, &id);

  if (row == self->tracks.len)
    plateau_column_push (
        &self->tracks, guint32,
        is_known ? add_track (self, &thread, id)
                 : plateau_builder_add_track (self->builder, _ ("Unknown thread"), NULL));
  return row < self->tracks.len ? plateau_column_at (&self->tracks, guint32, row) : PLATEAU_NONE;
}

guint32
jfr_constants_get_track (JfrConstants *self, JfrValue thread)
{
  return make_once (self, thread, JFR_AS_TRACK, make_track);
}

static guint32
make_function (JfrConstants *self, JfrValue value)
{
  JfrRecord method;
  guint32 library = 0;

  if (!jfr_open_value (self->chunk, value, &method))
    g_string_assign (self->text, "(unknown)");
  else
    {
      jfr_to_text (self->chunk, jfr_get (&method, JFR_TYPE), self->text);
      /* async-profiler's mark of machine code, whose class is its binary. */
      if (g_str_equal (jfr_to_text (self->chunk, jfr_get (&method, JFR_DESCRIPTOR), self->part),
                       "()L;"))
        {
          library = intern (self, self->text);
          g_string_truncate (self->text, 0);
        }
      g_strdelimit (self->text->str, "/", '.');
      if (self->text->len > 0)
        g_string_append_c (self->text, '.');
      g_string_append (self->text,
                       jfr_to_text (self->chunk, jfr_get (&method, JFR_NAME), self->part));
    }
  return plateau_builder_function (self->builder, intern (self, self->text), 0, library, 0);
}

static guint32
make_category (JfrConstants *self, JfrValue value)
{
  const char *name = jfr_to_text (self->chunk, value, self->text);
  PlateauCategoryKind kind = PLATEAU_CATEGORY_OTHER;

  if (g_str_equal (name, "Kernel"))
    kind = PLATEAU_CATEGORY_KERNEL;
  else if (g_str_has_suffix (name, " compiled") || g_str_equal (name, "Inlined"))
    kind = PLATEAU_CATEGORY_JIT;
  return *name != '\0' ? plateau_builder_category (self->builder, name, kind) : 0;
}

/* A method that the JIT inlined is not marked so: it comes and goes as code is compiled, and
 * folding it away would move its samples at random. */
static guint32
get_frame (JfrConstants *self, const JfrRecord *frame)
{
  JfrValue method = jfr_get (frame, JFR_METHOD);
  JfrValue type = jfr_get (frame, JFR_TYPE);
  guint64 line = jfr_get_integer (frame, JFR_LINE_NUMBER);
  guint64 hash = (method.bits ^ line << 44 ^ type.bits << 40) * 0x9e3779b97f4a7c15;
  CachedFrame *cached = &self->cache[hash >> (64 - FRAME_CACHE_BITS)];

  if (cached->chunk != self->n_chunks || cached->method != method.bits || cached->type != type.bits
      || cached->line != line)
    {
      guint32 function = make_once (self, method, JFR_AS_FUNCTION, make_function);
      guint16 category = make_once (self, type, JFR_AS_CATEGORY, make_category);

      *cached = (CachedFrame){ method.bits, type.bits, line, self->n_chunks };
      cached->frame = plateau_builder_frame (
          self->builder, function, plateau_to_line ((double)(gint64)line), category, FALSE);
    }
  return cached->frame;
}

static guint32
make_stack (JfrConstants *self, JfrValue value, gboolean *is_truncated)
{
  guint32 stack = PLATEAU_NONE;
  JfrRecord record;
  JfrValue frames;
  JfrCursor cursor;

  if (!jfr_open_value (self->chunk, value, &record))
    return PLATEAU_NONE;
  *is_truncated = jfr_get_integer (&record, JFR_TRUNCATED) != 0;
  frames = jfr_get (&record, JFR_FRAMES);
  if (frames.field == NULL || !frames.field->is_array || frames.field->kind != JFR_KIND_STRUCT)
    return PLATEAU_NONE;

  cursor = jfr_cursor_at (self->chunk, frames.bits);
  self->frames.len = 0;
  for (gsize n = jfr_read_count (&cursor); n > 0; n--)
    {
      jfr_read_record (self->chunk, &cursor, frames.field->type, &record);
      plateau_column_push (&self->frames, guint32, get_frame (self, &record));
    }

  /* Its outermost frames are lost, and the first that is left would pass for a root. */
  if (*is_truncated && self->frames.len > 0)
    stack = plateau_add_named_stack (self->builder, stack, "(truncated)");
  for (gsize i = self->frames.len; i > 0; i--)
    stack = plateau_builder_stack (self->builder, stack,
                                   plateau_column_at (&self->frames, guint32, i - 1));
  return stack;
}

guint32
jfr_constants_get_stack (JfrConstants *self, JfrValue trace, gboolean *is_truncated)
{
  JfrConstant *constant = jfr_find_constant (self->chunk, trace);

  *is_truncated = FALSE;
  if (constant == NULL)
    return PLATEAU_NONE;
  if (constant->meaning != JFR_AS_STACK)
    {
      constant->result = make_stack (self, trace, is_truncated);
      constant->is_truncated = *is_truncated;
      constant->meaning = JFR_AS_STACK;
    }
  *is_truncated = constant->is_truncated;
  return constant->result;
}
