/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-source-maps.h"

#include <glib/gi18n-lib.h>

#include "plateau-embedded-source.h"
#include "plateau-function-label.h"
#include "plateau-map-search.h"
#include "plateau-map.h"
#include "plateau-module.h"
#include "plateau-rewrite.h"
#include "plateau-source-text.h"

/* The part of a profile that ran one script. */
typedef struct
{
  guint32 file;      /* string */
  GArray *functions; /* PlateauScriptFunction */
  GArray *frames;    /* guint32: those with a line */
} Script;

typedef struct
{
  PlateauFunction function;
  guint32 source;
} Original;

/* What the maps say is all worked out first, so that only one is in memory at a time. */
typedef struct
{
  PlateauBuilder *builder;
  PlateauCode code;
  GArray *scripts;
  PlateauMap script_rows; /* by file */
  GArray *originals;
  PlateauMap original_rows; /* by function */
  PlateauMap lines;         /* by frame */
} Pass;

static void
clear_function (gpointer function)
{
  g_free (((PlateauScriptFunction *)function)->name);
}

static void
clear_script (gpointer script)
{
  g_array_unref (((Script *)script)->functions);
  g_array_unref (((Script *)script)->frames);
}

static const char *
get_text (const Pass *self, guint32 string)
{
  return plateau_strings_get (self->code.strings, string);
}

static void
add_function (Pass *self, guint32 file, PlateauScriptFunction function)
{
  guint32 row = plateau_map_intern (&self->script_rows, file, self->scripts->len);

  if (row == self->scripts->len)
    {
      Script script = { file, g_array_new (FALSE, FALSE, sizeof function),
                        g_array_new (FALSE, FALSE, sizeof (guint32)) };

      g_array_set_clear_func (script.functions, clear_function);
      g_array_append_val (self->scripts, script);
    }
  g_array_append_val (g_array_index (self->scripts, Script, row).functions, function);
}

static void
list_scripts (Pass *self)
{
  /* Other formats number the functions of one line, and call that their column. */
  gboolean has_columns = g_strv_contains (
      (const char *const[]){ "cpuprofile", "heapprofile", "trace-event", NULL }, self->code.format);

  for (guint32 i = 0; i < self->code.n_functions; i++)
    {
      const PlateauFunction *function = &self->code.functions[i];
      const char *name = get_text (self, function->name);
      PlateauV8Name parts;

      if (function->file == 0 || function->line == 0)
        continue;
      if (has_columns && function->column > 1)
        add_function (self, function->file,
                      (PlateauScriptFunction){ i, g_strdup (name), function->line - 1,
                                               function->column - 2 });
      else if (plateau_v8_name_parse (name, &parts) && parts.column > 0)
        add_function (self, function->file,
                      (PlateauScriptFunction){ i, g_strndup (parts.function, parts.function_length),
                                               function->line - 1, parts.column - 1 });
    }

  for (guint32 i = 0; i < self->code.n_frames && self->scripts->len > 0; i++)
    {
      const PlateauFrame *frame = &self->code.frames[i];
      guint32 row =
          plateau_map_get (&self->script_rows, self->code.functions[frame->function].file);

      if (row != PLATEAU_NONE && frame->line != 0)
        g_array_append_val (g_array_index (self->scripts, Script, row).frames, i);
    }
}

/* @files has the string of each source that was met before. */
static guint32
add_source (Pass *self, const PlateauFoundMap *found, guint32 source, PlateauMap *files)
{
  guint32 file = plateau_map_get (files, source);

  if (file == PLATEAU_NONE)
    {
      g_autofree char *path = plateau_source_map_dup_file (found->map, source, found->folder);
      const char *text = plateau_source_map_text (
          found->map, plateau_source_map_get_source (found->map, source)->content);

      file = plateau_builder_string (self->builder, path, -1);
      plateau_map_set (files, source, file);
      if (*text != '\0' && strlen (text) <= PLATEAU_MAX_SOURCE_SIZE)
        plateau_builder_embed_source (self->builder, get_text (self, file), text);
    }
  return file;
}

static void
map_function (Pass *self,
              const PlateauFoundMap *found,
              const PlateauScriptFunction *it,
              PlateauMap *files)
{
  g_autofree char *name = NULL;
  const PlateauMapSegment *start =
      plateau_bundle_find_function (found->bundle, it->name, it->line, it->column, &name);
  Original original = { self->code.functions[it->function] };
  PlateauFunction *function = &original.function;
  PlateauV8Name parts;

  if (start == NULL)
    return;

  original.source = start->source;
  function->file = add_source (self, found, start->source, files);
  function->line = start->source_line + 1;
  if (plateau_source_map_get_source (found->map, start->source)->ignored)
    function->library = plateau_builder_string (self->builder, PLATEAU_LIBRARY_IGNORED, -1);

  if (function->column > 1)
    function->column = start->source_column + 2;
  else if (plateau_v8_name_parse (get_text (self, function->name), &parts))
    {
      g_autofree char *plain = g_steal_pointer (&name);

      name = g_strdup_printf ("%s%s %s:%u:%u", parts.kind, plain != NULL ? plain : it->name,
                              get_text (self, function->file), function->line,
                              start->source_column + 1);
    }
  if (name != NULL)
    function->name = plateau_builder_string (self->builder, name, -1);

  plateau_map_set (&self->original_rows, it->function, self->originals->len);
  g_array_append_val (self->originals, original);
}

/* Returns whether most of the lines could be told. */
static gboolean
map_lines (Pass *self, const PlateauFoundMap *found, const GArray *frames)
{
  guint n_lost = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      guint32 index = g_array_index (frames, guint32, i);
      const PlateauFrame *frame = &self->code.frames[index];
      guint32 row = plateau_map_get (&self->original_rows, frame->function);
      guint32 line;

      if (row == PLATEAU_NONE)
        continue;
      line = plateau_bundle_find_line (found->bundle, frame->line - 1,
                                       g_array_index (self->originals, Original, row).source);
      plateau_map_set (&self->lines, index, line != PLATEAU_NONE ? line + 1 : 0);
      n_lost += line == PLATEAU_NONE;
    }
  return n_lost <= frames->len / 2;
}

static void
map_script (Pass *self, const Script *script, const PlateauSymbolFolders *folders)
{
  const PlateauWarningScope note = { PLATEAU_ABOUT_NOTHING };
  g_autofree char *name = g_strdup (get_text (self, script->file));
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauFoundMap) found = plateau_map_search (name, script->functions, folders, &error);
  g_auto (PlateauMap) files = PLATEAU_MAP (NULL);

  /* Many packages are published without the maps that they name. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    {
      if (strstr (name, "/node_modules/") == NULL)
        plateau_builder_warn_about (self->builder, note,
                                    _ ("The source map that a script names was not found"), "%s",
                                    name);
    }
  else if (error != NULL)
    plateau_builder_warn (self->builder,
                          _ ("A source map was not used, so its script keeps the generated names "
                             "and lines"),
                          "%s", error->message);
  if (found == NULL)
    return;

  if (found->script == NULL)
    plateau_builder_warn (self->builder,
                          _ ("A source map was found without its script, so it may be that of "
                             "another build"),
                          "%s", name);
  for (guint i = 0; i < script->functions->len && !plateau_builder_is_stopped (self->builder); i++)
    map_function (self, found, &g_array_index (script->functions, PlateauScriptFunction, i),
                  &files);
  if (!map_lines (self, found, script->frames))
    plateau_builder_warn_about (self->builder, note,
                                _ ("A script is minified, so only the first line of each of its "
                                   "functions is known"),
                                "%s", name);
}

static void
rewrite_frame (const PlateauCode *code,
               const PlateauFrame *frame,
               gboolean is_caller,
               GArray *frames,
               gpointer user_data)
{
  const Pass *self = user_data;
  PlateauNewFrame *result = &g_array_index (frames, PlateauNewFrame, 0);
  guint32 row = plateau_map_get (&self->original_rows, frame->function);

  if (row == PLATEAU_NONE)
    return;
  result->function = g_array_index (self->originals, Original, row).function;
  if (frame->line != 0)
    result->line = plateau_map_get (&self->lines, frame - code->frames);
}

void
plateau_apply_source_maps (PlateauBuilder *builder, const PlateauSymbolFolders *folders)
{
  g_autoptr (GArray) scripts = g_array_new (FALSE, FALSE, sizeof (Script));
  g_autoptr (GArray) originals = g_array_new (FALSE, FALSE, sizeof (Original));
  Pass self = { builder, plateau_builder_get_code (builder), scripts, .originals = originals };

  g_array_set_clear_func (scripts, clear_script);
  list_scripts (&self);
  for (guint i = 0; i < scripts->len && !plateau_builder_is_stopped (builder); i++)
    map_script (&self, &g_array_index (scripts, Script, i), folders);
  if (originals->len > 0)
    plateau_builder_rewrite_frames (builder, rewrite_frame, &self);

  plateau_map_clear (&self.script_rows);
  plateau_map_clear (&self.original_rows);
  plateau_map_clear (&self.lines);
}
