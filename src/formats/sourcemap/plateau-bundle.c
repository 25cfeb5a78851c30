/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-bundle.h"

#include <string.h>

#include "plateau-map.h"

/* Without the script: how far before its name a function may start. */
#define MAX_KEYWORDS (sizeof "async function* " - 1)
/* How far before a function the segment that covers it may start. */
#define MAX_SEGMENT 1000

struct _PlateauBundle
{
  const PlateauSourceMap *map;
  const PlateauScript *script;
  GPtrArray *sources; /* PlateauScript, once needed */
  PlateauMap lines;   /* by line and source: the answer plus one, or 0 */
};

PlateauBundle *
plateau_bundle_new (const PlateauSourceMap *map, const PlateauScript *script)
{
  PlateauBundle *self = g_new0 (PlateauBundle, 1);

  self->map = map;
  self->script = script;
  self->sources = g_ptr_array_new_with_free_func ((GDestroyNotify)plateau_script_free);
  g_ptr_array_set_size (self->sources, (int)map->sources.len);
  return self;
}

void
plateau_bundle_free (PlateauBundle *self)
{
  if (self == NULL)
    return;
  g_ptr_array_unref (self->sources);
  plateau_map_clear (&self->lines);
  g_free (self);
}

gboolean
plateau_bundle_fits_map (const PlateauBundle *self)
{
  gsize n_misfits = 0;

  for (gsize i = 0; self->script != NULL && i < self->map->segments.len; i++)
    {
      const PlateauMapSegment *segment =
          &plateau_column_at (&self->map->segments, PlateauMapSegment, i);
      int offset = plateau_script_get_offset (self->script, segment->line, segment->column);

      n_misfits += segment->source != PLATEAU_NONE
                   && (offset < 0 || plateau_script_is_inside_word (self->script, offset));
    }
  /* Tools that replace text leave a few. In the map of another build, about a third are. */
  return n_misfits <= self->map->segments.len / 50;
}

/* The last segment that starts at this place or before it, on its line. */
static const PlateauMapSegment *
find_covering (const PlateauBundle *self, guint32 line, guint32 column)
{
  return plateau_source_map_get_on_line (
      self->map, plateau_source_map_bisect (self->map, line, column + 1) - 1, line);
}

/* V8 puts a script's own code at its very start, and makes up functions for a class's fields. */
static gboolean
is_made_up (const char *name, guint32 line, guint32 column)
{
  return *name == '<' || (*name == '\0' && line == 0 && column == 0);
}

static gboolean
is_constructor (const PlateauScript *script, const PlateauScriptHead *head)
{
  return head->named && plateau_script_has_word (script, head->name, "constructor");
}

gboolean
plateau_bundle_fits_function (const PlateauBundle *self,
                              const char *name,
                              guint32 line,
                              guint32 column)
{
  g_autofree char *written = NULL;
  PlateauScriptHead head;

  if (is_made_up (name, line, column))
    return TRUE;
  if (self->script == NULL)
    {
      const PlateauMapSegment *segment = find_covering (self, line, column);

      /* A long run without a segment is not this function's, unless the map has only lines. */
      return segment == NULL || segment->source == PLATEAU_NONE || segment->column == 0
             || column - segment->column <= strlen (name) + MAX_KEYWORDS;
    }

  if (!plateau_script_read_head (self->script,
                                 plateau_script_get_offset (self->script, line, column), &head))
    return FALSE;
  if (!head.named || is_constructor (self->script, &head))
    return TRUE;
  written = plateau_script_dup_text (self->script, head.name, head.name_end);
  return written == NULL || g_str_has_suffix (name, written);
}

/* The segment that starts exactly at @offset of the script. */
static const PlateauMapSegment *
find_at (const PlateauBundle *self, int offset)
{
  const PlateauMapSegment *segment;
  guint32 line, column;

  if (offset < 0)
    return NULL;
  plateau_script_get_place (self->script, offset, &line, &column);
  segment = find_covering (self, line, column);
  return segment != NULL && segment->column == column ? segment : NULL;
}

static char *
dup_segment_name (const PlateauBundle *self, const PlateauMapSegment *segment)
{
  return segment != NULL && segment->name != 0
             ? g_strdup (plateau_source_map_text (self->map, segment->name))
             : NULL;
}

static const PlateauScript *
get_source (PlateauBundle *self, guint32 source)
{
  const char *text = plateau_source_map_text (
      self->map, plateau_source_map_get_source (self->map, source)->content);

  if (self->sources->pdata[source] == NULL)
    self->sources->pdata[source] = plateau_script_new (text, strlen (text));
  return self->sources->pdata[source];
}

/* Reads the name where @segment points: a minifier drops that of a function that it uses once. */
static char *
dup_source_name (PlateauBundle *self, const PlateauMapSegment *segment)
{
  const PlateauScript *source = get_source (self, segment->source);
  int offset = plateau_script_get_offset (source, segment->source_line, segment->source_column);
  g_autofree char *text = NULL;
  PlateauScriptHead head;
  GString *name;

  if (!plateau_script_read_head (source, offset, &head)
      || (is_constructor (source, &head)
          && !plateau_script_read_head (source, plateau_script_find_class (source, head.start),
                                        &head))
      || head.name < 0
      || (text = plateau_script_dup_text (source, head.owner, head.name_end)) == NULL)
    return NULL;

  /* As V8 would have named it. */
  name = g_string_new (text + (g_str_has_prefix (text, "this.") ? strlen ("this.") : 0));
  g_string_replace (name, ".prototype.", ".", 1);
  return g_string_free (name, FALSE);
}

/* The name that the map lists for the identifier that names the function in the script. */
static char *
dup_listed_name (const PlateauBundle *self, const char *name, guint32 line, guint32 column)
{
  PlateauScriptHead head;

  if (self->script == NULL)
    {
      const PlateauMapSegment *segment =
          *name != '\0' && column >= strlen (name) ? find_covering (self, line, column - 1) : NULL;

      return segment != NULL && segment->column == column - strlen (name)
                 ? dup_segment_name (self, segment)
                 : NULL;
    }

  plateau_script_read_head (self->script, plateau_script_get_offset (self->script, line, column),
                            &head);
  if (is_constructor (self->script, &head))
    plateau_script_read_head (self->script, plateau_script_find_class (self->script, head.start),
                              &head);
  if (head.name >= 0 || *name == '\0')
    return dup_segment_name (self, find_at (self, head.name));

  /* V8 also names a function after a variable that gets it in a roundabout way: "f=a?g:()=>…". */
  for (int at = head.start; at >= 0 && head.start - at < MAX_SEGMENT; at--)
    if (plateau_script_is_assignment (self->script, at, name))
      return dup_segment_name (self, find_at (self, at));
  return NULL;
}

/* Whether a statement or a block ends between the start of @segment and @column. */
static gboolean
ends_before (const PlateauBundle *self, const PlateauMapSegment *segment, guint32 column)
{
  int end;

  if (column - segment->column > MAX_SEGMENT)
    return TRUE;
  if (self->script == NULL)
    return FALSE;
  end = plateau_script_get_offset (self->script, segment->line, column);
  for (int i = end - (int)(column - segment->column); i >= 0 && i < end; i++)
    if (self->script->text[i] == ';' || self->script->text[i] == '}')
      return TRUE;
  return FALSE;
}

/* Whether @segment points at the function itself. It may be that of the code before it, and the
 * function in which a bundler wraps a module points at the module's first character. */
static gboolean
is_in_head (const PlateauBundle *self, const PlateauMapSegment *segment, guint32 column)
{
  const PlateauScript *script = self->script;
  gboolean is_first = segment->source_line == 0 && segment->source_column == 0;
  PlateauScriptHead head;

  if (script == NULL)
    return !is_first;
  return plateau_script_read_head (script,
                                   plateau_script_get_offset (script, segment->line, column), &head)
         && plateau_script_get_offset (script, segment->line, segment->column) >= head.start
         && (!is_first || head.named || plateau_script_has_word (script, head.start, "function")
             || plateau_script_has_word (script, head.start, "class"));
}

const PlateauMapSegment *
plateau_bundle_find_function (
    PlateauBundle *self, const char *name, guint32 line, guint32 column, char **original)
{
  const PlateauMapSegment *segment = find_covering (self, line, column);
  g_autofree char *found = NULL;
  gboolean is_accessor = g_str_has_prefix (name, "get ") || g_str_has_prefix (name, "set ");

  *original = NULL;
  if (segment == NULL || segment->source == PLATEAU_NONE || ends_before (self, segment, column))
    return NULL;
  /* The script's own code is that of all its sources. */
  if (is_made_up (name, line, column))
    return *name == '<' || self->map->sources.len == 1 ? segment : NULL;

  if (is_in_head (self, segment, column))
    found = dup_source_name (self, segment);
  if (found == NULL)
    found = dup_listed_name (self, name, line, column);
  if (found != NULL)
    *original = g_strdup_printf ("%.*s%s", is_accessor ? 4 : 0, name, found);
  return segment;
}

static guint32
find_only_line (const PlateauBundle *self, guint32 line, guint32 source)
{
  const PlateauMapSegment *segment;
  guint32 found = PLATEAU_NONE;

  for (guint32 i = plateau_source_map_bisect (self->map, line, 0);
       (segment = plateau_source_map_get_on_line (self->map, i, line)) != NULL; i++)
    {
      /* At the start of a line, esbuild repeats the last segment of the line before. */
      if (segment->source == PLATEAU_NONE
          || (segment->column == 0 && i > 0
              && plateau_source_map_get_on_line (self->map, i + 1, line) != NULL
              && segment[-1].source_line == segment->source_line
              && segment[-1].source_column == segment->source_column))
        continue;
      if (segment->source != source || (found != PLATEAU_NONE && segment->source_line != found))
        return PLATEAU_NONE;
      found = segment->source_line;
    }
  return found;
}

guint32
plateau_bundle_find_line (PlateauBundle *self, guint32 line, guint32 source)
{
  guint32 known = plateau_map_get (&self->lines, PLATEAU_PAIR (line, source));

  if (known == PLATEAU_NONE)
    {
      known = find_only_line (self, line, source) + 1;
      plateau_map_set (&self->lines, PLATEAU_PAIR (line, source), known);
    }
  return known - 1;
}
