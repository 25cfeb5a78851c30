/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-binary.h"
#include "plateau-builder-private.h"
#include "plateau-module.h"

/* In place_modules. */
#define NAME_DECIDES (PLATEAU_NONE - 1)

/* The module's name is in the scratch string. */
static guint32
intern_module (PlateauBuilder *self, PlateauModuleKind kind)
{
  PlateauModule module = { .kind = kind };

  module.name = plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
  return plateau_map_intern_row (&self->module_index, &self->modules, &module);
}

static guint32
derive_module (PlateauBuilder *self, guint32 name, guint32 file, guint32 library)
{
  const char *file_text = plateau_strings_get (self->strings, file);
  const char *library_text = plateau_strings_get (self->strings, library);
  guint32 module = plateau_map_get (&self->place_modules, PLATEAU_PAIR (file, library));
  PlateauModuleKind kind;

  if (module == PLATEAU_NONE)
    {
      module = plateau_module_derive_from_place (file_text, library_text, self->scratch, &kind)
                   ? intern_module (self, kind)
                   : NAME_DECIDES;
      plateau_map_set (&self->place_modules, PLATEAU_PAIR (file, library), module);
    }
  if (module != NAME_DECIDES)
    return module;

  return intern_module (self, plateau_module_derive (plateau_strings_get (self->strings, name),
                                                     file_text, library_text, self->scratch));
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

/* Unknown code is shown with its binary, as an address means nothing without one. */
static guint32
derive_label (PlateauBuilder *self, guint32 name, guint32 library)
{
  const char *address = plateau_strings_get (self->strings, name);
  const char *path = plateau_strings_get (self->strings, library);

  if (!plateau_parse_address (address, NULL)
      || plateau_binary_classify (path) == PLATEAU_BINARY_UNKNOWN)
    return name;

  g_string_printf (self->scratch, "%s+%s", plateau_binary_get_name (path), address);
  return plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
}

/* The function that has @name, @file and @key_library; the next row if there is none yet. */
static guint32
claim_function (PlateauBuilder *self, guint32 name, guint32 file, guint32 key_library)
{
  guint32 *first; /* plus one */
  guint32 place;

  if (name >= self->first_functions.len
      && !plateau_column_resize (&self->first_functions, (gsize)name + 1))
    return PLATEAU_NONE;

  first = &plateau_column_at (&self->first_functions, guint32, name);
  if (*first == 0)
    {
      *first = self->functions.len + 1;
      return self->functions.len;
    }
  if (plateau_column_at (&self->functions, PlateauFunction, *first - 1).file == file
      && plateau_column_at (&self->function_keys, PlateauFunctionKey, *first - 1).library
             == key_library)
    return *first - 1;

  place = plateau_map_intern (&self->place_index, PLATEAU_PAIR (file, key_library),
                              self->place_index.len);
  return plateau_map_intern (&self->function_index, PLATEAU_PAIR (name, place),
                             self->functions.len);
}

static guint32
intern_function (PlateauBuilder *self,
                 guint32 key_library,
                 guint32 name,
                 guint32 file,
                 guint32 library,
                 guint32 line)
{
  guint32 index = plateau_builder_is_stopped (self)
                      ? PLATEAU_NONE
                      : claim_function (self, name, file, key_library);
  PlateauFunction *known;

  if (index == PLATEAU_NONE)
    return PLATEAU_NONE;
  if (line == PLATEAU_NONE)
    line = 0;

  if (index == self->functions.len)
    {
      PlateauFunction function = { name, file, derive_module (self, name, file, library), line,
                                   derive_label (self, name, library) };
      PlateauFunctionKey key = { key_library, PLATEAU_NONE };

      return !self->budget.exhausted && plateau_column_append (&self->function_keys, &key, 1)
                     && plateau_column_append (&self->functions, &function, 1)
                 ? index
                 : PLATEAU_NONE;
    }

  known = &plateau_column_at (&self->functions, PlateauFunction, index);
  if (line != 0 && (known->line == 0 || line < known->line))
    known->line = line;
  return index;
}

guint32
plateau_builder_function (
    PlateauBuilder *self, guint32 name, guint32 file, guint32 library, guint32 line)
{
  return intern_function (self, library, name, file, library, line);
}

guint32
plateau_builder_function_at (
    PlateauBuilder *self, guint32 name, guint32 file, guint32 line, guint32 column)
{
  guint32 start;

  if (line == 0 && column == 0)
    return plateau_builder_function (self, name, file, 0, 0);

  /* Starts count down from PLATEAU_NONE, so that they never equal a library's string id. */
  start =
      plateau_map_intern (&self->start_index, PLATEAU_PAIR (line, column), self->start_index.len);
  return intern_function (self, PLATEAU_NONE - start, name, file, 0, line);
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

static guint32
intern_frame (PlateauBuilder *self, PlateauFrame frame)
{
  guint32 *first;

  if (frame.function >= self->function_keys.len)
    return PLATEAU_NONE;
  if (frame.line == PLATEAU_NONE)
    frame.line = 0;

  first = &plateau_column_at (&self->function_keys, PlateauFunctionKey, frame.function).first_frame;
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
  PlateauBinaryKind kind =
      plateau_binary_classify (plateau_strings_get (self->strings, mapping->path));

  if (frame.category == 0 && kind == PLATEAU_BINARY_KERNEL)
    frame.category = plateau_builder_category (self, "Kernel", PLATEAU_CATEGORY_KERNEL);
  else if (frame.category == 0 && kind == PLATEAU_BINARY_JIT)
    frame.category = plateau_builder_category (self, "JIT", PLATEAU_CATEGORY_JIT);

  if (kind == PLATEAU_BINARY_UNKNOWN)
    return plateau_builder_frame (self, frame.function, frame.line, frame.category, frame.inlined);

  frame.mapping = plateau_map_intern_row (&self->mapping_index, &self->mappings, mapping);
  return frame.mapping != PLATEAU_NONE ? intern_frame (self, frame) : PLATEAU_NONE;
}
