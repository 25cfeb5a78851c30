/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-binary.h"
#include "plateau-builder-private.h"
#include "plateau-function-label.h"
#include "plateau-module.h"

/* In place_modules. */
#define NAME_DECIDES (PLATEAU_NONE - 1)

/* NAME_DECIDES if @name is NULL, and is needed. */
static guint32
intern_module (PlateauBuilder *self, const char *name, guint32 file, guint32 library)
{
  PlateauModule module = { 0 };

  if (!plateau_module_derive (name, plateau_strings_get (self->strings, file),
                              plateau_strings_get (self->strings, library), self->scratch,
                              &module.kind))
    return NAME_DECIDES;

  module.name = plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
  return plateau_map_intern_row (&self->module_index, &self->modules, &module);
}

static guint32
derive_module (PlateauBuilder *self, guint32 name, guint32 file, guint32 library)
{
  guint32 module = plateau_map_get (&self->place_modules, PLATEAU_PAIR (file, library));

  if (module == PLATEAU_NONE)
    {
      module = intern_module (self, NULL, file, library);
      plateau_map_set (&self->place_modules, PLATEAU_PAIR (file, library), module);
    }
  return module != NAME_DECIDES
             ? module
             : intern_module (self, plateau_strings_get (self->strings, name), file, library);
}

guint32
plateau_builder_name_unknown (PlateauBuilder *self, guint32 binary, const guint64 *address)
{
  const char *path = plateau_strings_get (self->strings, binary);

  if (address != NULL)
    g_string_printf (self->scratch, "0x%" G_GINT64_MODIFIER "x", *address);
  else if (*path == '[')
    return binary;
  else
    g_string_printf (self->scratch, "[%s]",
                     *path != '\0' ? plateau_binary_get_name (path) : "unknown");
  return plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
}

static guint32
derive_label (PlateauBuilder *self, const PlateauFunction *function)
{
  const char *name = plateau_strings_get (self->strings, function->name);
  const char *file = plateau_strings_get (self->strings, function->file);
  const char *path = plateau_strings_get (self->strings, function->library);

  /* Unknown code is shown with its binary, as an address means nothing without one. */
  if (plateau_parse_address (name, NULL)
      && plateau_binary_classify (path) != PLATEAU_BINARY_UNKNOWN)
    g_string_printf (self->scratch, "%s+%s", plateau_binary_get_name (path), name);
  else if (!plateau_function_label_derive (name, file, self->scratch))
    return function->name;
  return plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
}

/* What tells a function from others of its name and file: its library, or else its start. Starts
 * are numbered down from the top, so that none is taken for the string of a library. */
static guint32
get_distinction (PlateauBuilder *self, const PlateauFunction *function)
{
  if (function->column == 0)
    return function->library;
  return PLATEAU_NONE
         - plateau_map_intern (&self->start_index, PLATEAU_PAIR (function->line, function->column),
                               self->start_index.len);
}

/* The function that is identified as @function is; the next row if there is none yet. */
static guint32
claim_function (PlateauBuilder *self, const PlateauFunction *function)
{
  const PlateauFunction *known;
  guint32 *first; /* plus one */
  guint32 place;

  if (function->name >= self->first_functions.len
      && !plateau_column_resize (&self->first_functions, (gsize)function->name + 1))
    return PLATEAU_NONE;

  first = &plateau_column_at (&self->first_functions, guint32, function->name);
  if (*first == 0)
    {
      *first = self->functions.len + 1;
      return self->functions.len;
    }
  known = &plateau_column_at (&self->functions, PlateauFunction, *first - 1);
  if (known->file == function->file && known->library == function->library
      && known->column == function->column && (known->column == 0 || known->line == function->line))
    return *first - 1;

  place = plateau_map_intern (&self->place_index,
                              PLATEAU_PAIR (function->file, get_distinction (self, function)),
                              self->place_index.len);
  return plateau_map_intern (&self->function_index, PLATEAU_PAIR (function->name, place),
                             self->functions.len);
}

guint32
plateau_builder_function_like (PlateauBuilder *self, const PlateauFunction *like)
{
  PlateauFunction function = *like;
  PlateauFunction *known;
  guint32 index;

  if (function.line == PLATEAU_NONE)
    function.line = 0;
  index = plateau_builder_is_stopped (self) ? PLATEAU_NONE : claim_function (self, &function);
  if (index == PLATEAU_NONE)
    return PLATEAU_NONE;

  if (index == self->functions.len)
    {
      function.module = derive_module (self, function.name, function.file, function.library);
      function.label = derive_label (self, &function);
      plateau_column_push (&self->first_frames, guint32, PLATEAU_NONE);
      return !self->budget.exhausted && plateau_column_append (&self->functions, &function, 1)
                 ? index
                 : PLATEAU_NONE;
    }

  known = &plateau_column_at (&self->functions, PlateauFunction, index);
  if (function.line != 0 && (known->line == 0 || function.line < known->line))
    known->line = function.line;
  return index;
}

/* V8 names a function anew for each JIT tier, and puts its place in the name. */
static guint32
add_v8_function (PlateauBuilder *self, const PlateauV8Name *parts)
{
  g_autofree char *name = g_strconcat (parts->kind, parts->function, NULL);
  g_autofree char *file = g_strndup (parts->file, parts->file_length);
  PlateauFunction function = { .line = parts->line };

  function.name = plateau_builder_string (self, name, -1);
  function.file = plateau_builder_string (self, file, -1);
  return plateau_builder_function_like (self, &function);
}

guint32
plateau_builder_function (
    PlateauBuilder *self, guint32 name, guint32 file, guint32 library, guint32 line)
{
  PlateauV8Name parts;

  if (plateau_v8_name_parse (plateau_strings_get (self->strings, name), &parts))
    return add_v8_function (self, &parts);
  return plateau_builder_function_like (
      self, &(PlateauFunction){ .name = name, .file = file, .line = line, .library = library });
}

guint32
plateau_builder_function_at (
    PlateauBuilder *self, guint32 name, guint32 file, guint32 line, guint32 column)
{
  PlateauFunction function = { .name = name, .file = file, .line = line };

  if (line != 0 || column != 0)
    function.column = MIN (column, G_MAXUINT32 - 1) + 1;
  return plateau_builder_function_like (self, &function);
}

guint32
plateau_builder_overload (
    PlateauBuilder *self, guint32 name, guint32 file, guint32 library, guint32 line, guint32 rank)
{
  if (rank == 0)
    return plateau_builder_function (self, name, file, library, line);
  return plateau_builder_function_like (
      self, &(PlateauFunction){ name, file, .line = line, .library = library, .column = rank });
}

guint16
plateau_builder_category (PlateauBuilder *self, const char *name, PlateauCategoryKind kind)
{
  PlateauCategory category = { plateau_builder_string (self, name, -1), kind };
  guint64 key = PLATEAU_PAIR (category.name, kind);
  guint32 row = plateau_map_get (&self->category_index, key);

  if (row != PLATEAU_NONE)
    return (guint16)row;
  if (self->categories.len > G_MAXUINT16)
    {
      plateau_builder_warn (self, _ ("Categories beyond the first 65,535 were left out"), NULL);
      return 0;
    }

  plateau_map_set (&self->category_index, key, self->categories.len);
  plateau_column_append (&self->categories, &category, 1);
  return (guint16)(self->categories.len - 1);
}

PlateauBinaryKind
plateau_builder_classify_binary (PlateauBuilder *self, guint32 path)
{
  guint32 kind = plateau_map_get (&self->binary_kinds, path);

  if (kind == PLATEAU_NONE)
    {
      kind = plateau_binary_classify (plateau_strings_get (self->strings, path));
      plateau_map_set (&self->binary_kinds, path, kind);
    }
  return kind;
}

static guint16
get_mapping_category (PlateauBuilder *self, guint32 mapping)
{
  PlateauBinaryKind kind = plateau_builder_classify_binary (
      self, plateau_column_at (&self->mappings, PlateauMapping, mapping).path);

  if (kind == PLATEAU_BINARY_KERNEL)
    return plateau_builder_category (self, "Kernel", PLATEAU_CATEGORY_KERNEL);
  return kind == PLATEAU_BINARY_JIT ? plateau_builder_category (self, "JIT", PLATEAU_CATEGORY_JIT)
                                    : 0;
}

static guint32
intern_frame (PlateauBuilder *self, PlateauFrame frame)
{
  guint32 *first;

  if (frame.function >= self->functions.len)
    return PLATEAU_NONE;
  if (frame.line == PLATEAU_NONE)
    frame.line = 0;
  if (frame.category == 0 && frame.mapping != 0)
    frame.category = get_mapping_category (self, frame.mapping);

  first = &plateau_column_at (&self->first_frames, guint32, frame.function);
  if (*first == PLATEAU_NONE)
    {
      if (plateau_column_append (&self->frames, &frame, 1))
        *first = self->frames.len - 1;
      return *first;
    }
  if (memcmp (&plateau_column_at (&self->frames, PlateauFrame, *first), &frame, sizeof frame) == 0)
    return *first;
  return plateau_map_intern_row (&self->frame_index, &self->frames, &frame);
}

guint32
plateau_builder_frame (
    PlateauBuilder *self, guint32 function, guint32 line, guint16 category, gboolean inlined)
{
  return intern_frame (self, (PlateauFrame){ function, line, category, inlined != FALSE });
}

guint32
plateau_builder_native_frame (PlateauBuilder *self,
                              PlateauFrame frame,
                              const PlateauMapping *mapping)
{
  if (plateau_builder_classify_binary (self, mapping->path) == PLATEAU_BINARY_UNKNOWN)
    return plateau_builder_frame (self, frame.function, frame.line, frame.category, frame.inlined);

  frame.mapping = plateau_map_intern_row (&self->mapping_index, &self->mappings, mapping);
  return frame.mapping != PLATEAU_NONE ? intern_frame (self, frame) : PLATEAU_NONE;
}

guint32
plateau_builder_frame_in_category (PlateauBuilder *self, guint32 index, guint16 category)
{
  PlateauFrame frame;

  if (index >= self->frames.len)
    return PLATEAU_NONE;

  frame = plateau_column_at (&self->frames, PlateauFrame, index);
  frame.category = category;
  return intern_frame (self, frame);
}
