/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-source-map.h"

#include <glib/gi18n-lib.h>

#include "plateau-bisect.h"
#include "plateau-json.h"
#include "plateau-map.h"

enum
{
  COLUMN,
  SOURCE,
  SOURCE_LINE,
  SOURCE_COLUMN,
  NAME,
  N_FIELDS,
};

/* A plain map, or one section's. Its members come in any order, so they are joined at its end. */
typedef struct
{
  gsize first_segment;
  guint32 root;
  gboolean has_mappings;
  PlateauColumn urls; /* texts, as are the next two */
  PlateauColumn contents;
  PlateauColumn names;
  PlateauColumn ignored; /* indexes of sources */
} Part;

static Part
start_part (PlateauSourceMap *self)
{
  PlateauColumn empty = PLATEAU_COLUMN (guint32, &self->budget);

  return (Part){ self->segments.len, 0, FALSE, empty, empty, empty, empty };
}

static void
clear_part (Part *part)
{
  plateau_column_clear (&part->urls);
  plateau_column_clear (&part->contents);
  plateau_column_clear (&part->names);
  plateau_column_clear (&part->ignored);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Part, clear_part)

static PlateauMapSegment *
get_segment (const PlateauSourceMap *self, gsize index)
{
  return &plateau_column_at (&self->segments, PlateauMapSegment, index);
}

static guint32
read_text (PlateauSourceMap *self, PlateauJson *json)
{
  gsize start = self->texts.len;
  gsize length;
  const char *text = plateau_json_read_string (json, &length);

  return length > 0 && plateau_column_append (&self->texts, text, length + 1) ? start : 0;
}

static void
read_texts (PlateauSourceMap *self, PlateauJson *json, PlateauColumn *texts)
{
  PLATEAU_JSON_FOR_ELEMENTS (json)
    plateau_column_push (texts, guint32, read_text (self, json));
}

static int
decode_digit (char c)
{
  if (g_ascii_isupper (c))
    return c - 'A';
  if (g_ascii_islower (c))
    return c - 'a' + 26;
  if (g_ascii_isdigit (c))
    return c - '0' + 52;
  return c == '+' ? 62 : c == '/' ? 63 : -1;
}

/* Adds the base 64 VLQ at @at to @field, which must stay a position or an index. */
static gboolean
add_number (const char **at, gint64 *field)
{
  gint64 value = 0;

  for (int shift = 0, digit = 32; digit >= 32; shift += 5, ++*at)
    {
      digit = decode_digit (**at);
      if (digit < 0 || shift > 30)
        return FALSE;
      value |= (gint64)(digit & 31) << shift;
    }
  *field += value % 2 != 0 ? -(value / 2) : value / 2;
  return *field >= 0 && *field <= G_MAXINT32;
}

static gboolean
decode_segment (PlateauSourceMap *self, const char **at, guint32 line, gint64 *fields)
{
  guint n = 0;

  while (**at != ',' && **at != ';' && **at != '\0')
    if (n == N_FIELDS || !add_number (at, &fields[n++]))
      return FALSE;

  plateau_column_push (
      &self->segments, PlateauMapSegment,
      ((PlateauMapSegment){ line, fields[COLUMN], n > SOURCE ? fields[SOURCE] : PLATEAU_NONE,
                            fields[SOURCE_LINE], fields[SOURCE_COLUMN],
                            n > NAME ? fields[NAME] : PLATEAU_NONE }));
  return n == 1 || n > SOURCE_COLUMN;
}

static void
read_mappings (PlateauSourceMap *self, PlateauJson *json)
{
  gint64 fields[N_FIELDS] = { 0 };
  gsize length;
  const char *text = plateau_json_read_string (json, &length);
  guint32 line = 0;

  for (const char *at = text; at < text + length && !self->budget.exhausted;)
    if (*at == ';')
      {
        fields[COLUMN] = 0;
        line++;
        at++;
      }
    else if (*at == ',')
      at++;
    else if (!decode_segment (self, &at, line, fields))
      {
        plateau_json_fail (json, _ ("The mappings of line %u are damaged"), line + 1);
        return;
      }
}

static void
read_member (PlateauSourceMap *self, PlateauJson *json, const char *key, Part *part)
{
  if (g_str_equal (key, "version"))
    {
      if (plateau_json_read_int (json, 0) != 3)
        plateau_json_fail (json, _ ("The version of the source map is not 3"));
    }
  else if (g_str_equal (key, "mappings"))
    {
      part->has_mappings = TRUE;
      read_mappings (self, json);
    }
  else if (g_str_equal (key, "sourceRoot"))
    part->root = read_text (self, json);
  else if (g_str_equal (key, "sources"))
    read_texts (self, json, &part->urls);
  else if (g_str_equal (key, "sourcesContent"))
    read_texts (self, json, &part->contents);
  else if (g_str_equal (key, "names"))
    read_texts (self, json, &part->names);
  else if (g_str_equal (key, "ignoreList") || g_str_equal (key, "x_google_ignoreList"))
    plateau_json_read_indexes (json, &part->ignored);
}

static guint32
get_text (const PlateauColumn *texts, gsize index)
{
  return index < texts->len ? plateau_column_at (texts, guint32, index) : 0;
}

/* The part starts at @line and @column of the script. */
static void
finish_part (PlateauSourceMap *self, PlateauJson *json, Part *part, guint32 line, guint32 column)
{
  gsize first = self->sources.len;

  if (!part->has_mappings)
    plateau_json_fail (json, _ ("The source map has no mappings"));
  for (gsize i = 0; i < part->urls.len; i++)
    plateau_column_push (&self->sources, PlateauMapSource,
                         ((PlateauMapSource){ part->root, get_text (&part->urls, i),
                                              get_text (&part->contents, i) }));
  if (self->budget.exhausted)
    return;
  for (gsize i = 0; i < part->ignored.len; i++)
    {
      guint32 source = plateau_column_at (&part->ignored, guint32, i);

      if (source < part->urls.len)
        plateau_column_at (&self->sources, PlateauMapSource, first + source).ignored = TRUE;
    }

  for (gsize i = part->first_segment; i < self->segments.len && !plateau_json_failed (json); i++)
    {
      PlateauMapSegment *segment = get_segment (self, i);

      if (segment->source != PLATEAU_NONE && segment->source >= part->urls.len)
        plateau_json_fail (json, _ ("A mapping refers to a source that is not listed"));
      segment->source =
          get_text (&part->urls, segment->source) != 0 ? first + segment->source : PLATEAU_NONE;
      segment->name = get_text (&part->names, segment->name);
      segment->column += segment->line == 0 ? column : 0;
      segment->line += line;
    }
}

static guint32
read_offset (PlateauJson *json)
{
  gint64 offset = plateau_json_read_int (json, 0);

  if (offset < 0 || offset >= G_MAXINT32)
    plateau_json_fail (json, _ ("The offset of a section is negative or too large"));
  return (guint32)offset;
}

#define PART_KEYS "mappings", "sources", "sourcesContent", "names"

static void
read_part (PlateauSourceMap *self, PlateauJson *json, Part *part)
{
  PLATEAU_JSON_FOR_UNIQUE_KEYS (json, key, PART_KEYS)
    read_member (self, json, key, part);
}

static void
read_section (PlateauSourceMap *self, PlateauJson *json)
{
  g_auto (Part) part = start_part (self);
  guint32 line = 0;
  guint32 column = 0;

  PLATEAU_JSON_FOR_UNIQUE_KEYS (json, key, "map")
    if (g_str_equal (key, "map"))
      read_part (self, json, &part);
    else if (g_str_equal (key, "offset"))
      {
        PLATEAU_JSON_FOR_KEYS (json, inner)
          if (g_str_equal (inner, "line"))
            line = read_offset (json);
          else if (g_str_equal (inner, "column"))
            column = read_offset (json);
      }

  finish_part (self, json, &part, line, column);
  /* The section before ends here, even if this one's first mapping comes later. */
  if (part.first_segment == self->segments.len
      || get_segment (self, part.first_segment)->line != line
      || get_segment (self, part.first_segment)->column != column)
    plateau_column_push (&self->segments, PlateauMapSegment,
                         ((PlateauMapSegment){ line, column, PLATEAU_NONE }));
}

static guint64
get_place (const PlateauMapSegment *segment)
{
  return PLATEAU_PAIR (segment->line, segment->column);
}

static int
compare_segments (gconstpointer first, gconstpointer second, gpointer unused)
{
  return (get_place (first) > get_place (second)) - (get_place (first) < get_place (second));
}

static void
sort_segments (PlateauSourceMap *self)
{
  for (gsize i = 1; i < self->segments.len; i++)
    if (get_place (get_segment (self, i - 1)) > get_place (get_segment (self, i)))
      {
        g_qsort_with_data (self->segments.data, (int)self->segments.len, sizeof (PlateauMapSegment),
                           compare_segments, NULL);
        return;
      }
}

static void
read_map (PlateauSourceMap *self, PlateauJson *json)
{
  g_auto (Part) part = start_part (self);
  gboolean is_index = FALSE;

  PLATEAU_JSON_FOR_UNIQUE_KEYS (json, key, PART_KEYS)
    if (g_str_equal (key, "sections"))
      {
        is_index = TRUE;
        PLATEAU_JSON_FOR_ELEMENTS (json)
          read_section (self, json);
      }
    else
      read_member (self, json, key, &part);

  if (!is_index)
    finish_part (self, json, &part, 0, 0);
  else if (part.has_mappings)
    plateau_json_fail (json, _ ("The source map has both sections and mappings"));
}

PlateauSourceMap *
plateau_source_map_parse (const char *data, gsize size, GError **error)
{
  g_autoptr (PlateauSourceMap) self = g_new0 (PlateauSourceMap, 1);
  g_autoptr (PlateauJson) json = NULL;
  gsize start = size >= 3 && memcmp (data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  /* Servers may put this line first, so that the map cannot be run as a script. */
  if (size - start >= 4 && memcmp (data + start, ")]}'", 4) == 0)
    while (start < size && data[start] != '\n')
      start++;

  self->segments = PLATEAU_COLUMN (PlateauMapSegment, &self->budget);
  self->sources = PLATEAU_COLUMN (PlateauMapSource, &self->budget);
  self->texts = PLATEAU_COLUMN (char, &self->budget);
  plateau_column_resize (&self->texts, 1);

  json = plateau_json_new_for_text (data + start, size - start);
  read_map (self, json);
  if (!plateau_budget_check (&self->budget, error) || !plateau_json_finish (json, error))
    return NULL;
  sort_segments (self);
  return g_steal_pointer (&self);
}

void
plateau_source_map_free (PlateauSourceMap *self)
{
  if (self == NULL)
    return;
  plateau_column_clear (&self->segments);
  plateau_column_clear (&self->sources);
  plateau_column_clear (&self->texts);
  g_free (self);
}

guint32
plateau_source_map_bisect (const PlateauSourceMap *self, guint32 line, guint32 column)
{
  return PLATEAU_BISECT (i, 0, self->segments.len,
                         get_place (get_segment (self, i)) >= PLATEAU_PAIR (line, column));
}

const PlateauMapSegment *
plateau_source_map_get_on_line (const PlateauSourceMap *self, guint32 index, guint32 line)
{
  return index < self->segments.len && get_segment (self, index)->line == line
             ? get_segment (self, index)
             : NULL;
}

char *
plateau_source_map_dup_file (const PlateauSourceMap *self, guint32 index, const char *folder)
{
  const PlateauMapSource *source = plateau_source_map_get_source (self, index);
  const char *name = plateau_source_map_text (self, source->url);
  const char *root = plateau_source_map_text (self, source->root);
  g_autofree char *url =
      g_uri_peek_scheme (name) != NULL ? g_strdup (name) : g_build_path ("/", root, name, NULL);
  g_autofree char *plain = g_uri_unescape_string (url, NULL);
  const char *path = plain != NULL ? plain : url;

  /* "webpack://PACKAGE/./src/a.js" counts from a folder that the map does not name. */
  if (g_str_has_prefix (path, "webpack://"))
    {
      const char *dot = strstr (path, "/./");
      const char *slash = dot != NULL ? dot + 2 : strchr (path + strlen ("webpack://"), '/');

      return g_strdup (slash != NULL ? slash + 1 : path);
    }
  if (g_str_has_prefix (path, "file:///"))
    return g_canonicalize_filename (path + strlen ("file://"), "/");
  return g_uri_peek_scheme (path) != NULL ? g_strdup (path)
                                          : g_canonicalize_filename (path, folder);
}
