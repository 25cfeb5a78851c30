/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-firefox-libraries.h"
#include "plateau-firefox-location.h"
#include "plateau-firefox-stacks.h"

/* A row of the frame table, resolved when a stack first uses it. */
typedef struct
{
  gboolean resolved;
  guint32 function;
  guint32 id; /* the builder's frame, in the category that it was last used with */
  guint16 category;
} Frame;

typedef struct
{
  const FirefoxTrack *track;
  const FirefoxMeta *meta;
  const FirefoxTable *stacks;
  const FirefoxTable *frames;
  const FirefoxTable *funcs;
  const FirefoxThread *owner; /* of the libraries */
  FirefoxSymbols *symbols;
  gboolean unnamed;
} Resolver;

static FirefoxLocation
locate_gecko_frame (const Resolver *resolver, guint32 frame)
{
  guint32 name = plateau_firefox_track_get_string (
      resolver->track, firefox_index (resolver->frames, FIREFOX_LOCATION, frame));
  const char *text = firefox_text (resolver->meta, name);
  guint64 address;

  if (plateau_firefox_parse_address (text, &address))
    return (FirefoxLocation){
      .name = name, .library = plateau_firefox_find_library_at (resolver->owner, (double)address)
    };
  return plateau_firefox_parse_location (resolver->meta->builder, text);
}

static void
set_library (const Resolver *resolver, guint32 frame, guint32 func, FirefoxLocation *location)
{
  const FirefoxTable *resources =
      plateau_firefox_track_get_table (resolver->track, FIREFOX_RESOURCES);
  guint32 resource = firefox_index (resolver->funcs, FIREFOX_RESOURCE, func);
  guint32 index = firefox_index (resolver->frames, FIREFOX_LIB, frame);

  if (index == PLATEAU_NONE)
    index = firefox_index (resources, FIREFOX_LIB, resource);

  if (index < resolver->owner->libraries.len)
    {
      const FirefoxLibrary *library =
          &plateau_column_at (&resolver->owner->libraries, FirefoxLibrary, index);
      guint64 address;

      location->library = library->path;
      /* Such a name is the frame's address within the library. */
      if (plateau_firefox_parse_address (firefox_text (resolver->meta, location->name), &address))
        plateau_firefox_symbols_look_up (resolver->symbols, library, address, location);
    }
  /* A library that the file only names, as for "name (in library)". */
  else if (firefox_number (resources, FIREFOX_TYPE, resource) == 1)
    location->library = plateau_firefox_track_get_string (
        resolver->track, firefox_index (resources, FIREFOX_NAME, resource));
  else if (index != PLATEAU_NONE || (resource != PLATEAU_NONE && resource >= resources->n_rows))
    plateau_firefox_track_warn (resolver->track,
                                _ ("A library that is not in the file was left out of its frames"));
}

static FirefoxLocation
locate_func (const Resolver *resolver, guint32 frame, guint32 func)
{
  const FirefoxTrack *track = resolver->track;
  guint32 file = firefox_index (resolver->funcs, FIREFOX_FILE_NAME, func);
  FirefoxLocation location = {
    .name = plateau_firefox_track_get_string (track,
                                              firefox_index (resolver->funcs, FIREFOX_NAME, func)),
    .line = firefox_line (resolver->funcs, FIREFOX_LINE_NUMBER, func),
  };

  if (file == PLATEAU_NONE)
    file =
        firefox_index (plateau_firefox_track_get_table (track, FIREFOX_SOURCES),
                       FIREFOX_SOURCE_FILE, firefox_index (resolver->funcs, FIREFOX_SOURCE, func));
  location.file = plateau_firefox_track_get_string (track, file);

  if (resolver->meta->version < 4 && location.file == 0)
    location = plateau_firefox_parse_location (resolver->meta->builder,
                                               firefox_text (resolver->meta, location.name));
  else if (resolver->meta->version < 18)
    plateau_firefox_move_line_from_file (resolver->meta->builder, &location);

  if (location.library == 0)
    set_library (resolver, frame, func, &location);
  return location;
}

static guint32
resolve_function (Resolver *resolver, guint32 frame)
{
  guint32 func = firefox_index (resolver->frames, FIREFOX_FUNC, frame);
  FirefoxLocation location;

  if (resolver->frames->has_schema)
    location = locate_gecko_frame (resolver, frame);
  else if (func < resolver->funcs->n_rows)
    location = locate_func (resolver, frame, func);
  else
    {
      plateau_firefox_track_warn (resolver->track,
                                  _ ("A frame without a function was left out of its stacks"));
      return PLATEAU_NONE;
    }

  if (!resolver->unnamed)
    resolver->unnamed =
        plateau_firefox_parse_address (firefox_text (resolver->meta, location.name), NULL);
  return plateau_builder_function (resolver->meta->builder, location.name, location.file,
                                   location.library, location.line);
}

static guint32
resolve_frame (Resolver *resolver, Frame *frame, guint32 row, guint16 category)
{
  if (frame->resolved && frame->category == category)
    return frame->id;

  if (!frame->resolved)
    frame->function = resolve_function (resolver, row);
  frame->resolved = TRUE;
  frame->category = category;
  frame->id = plateau_builder_frame (
      resolver->meta->builder, frame->function, firefox_line (resolver->frames, FIREFOX_LINE, row),
      category, firefox_number (resolver->frames, FIREFOX_INLINE_DEPTH, row) > 0);
  return frame->id;
}

static FirefoxStack
resolve_stack (Resolver *resolver, PlateauColumn *frames, gsize row, FirefoxStack parent)
{
  guint32 frame = firefox_index (resolver->stacks, FIREFOX_FRAME, row);
  guint32 category = firefox_length (resolver->frames, FIREFOX_CATEGORY) > 0
                         ? firefox_index (resolver->frames, FIREFOX_CATEGORY, frame)
                         : firefox_index (resolver->stacks, FIREFOX_CATEGORY, row);
  FirefoxStack stack = parent;

  if (frame >= frames->len)
    {
      plateau_firefox_track_warn (resolver->track, _ ("A stack entry without a frame was skipped"));
      return parent;
    }

  if (category != PLATEAU_NONE && category >= resolver->meta->categories.len
      && !resolver->meta->category_flags)
    plateau_firefox_track_warn (
        resolver->track, _ ("A frame whose category is not in the file was given the default"));
  if (category != PLATEAU_NONE)
    stack.category = plateau_firefox_meta_get_frame_category (resolver->meta, category);
  stack.id =
      plateau_builder_stack (resolver->meta->builder, parent.id,
                             resolve_frame (resolver, &plateau_column_at (frames, Frame, frame),
                                            frame, stack.category.id));
  return stack;
}

/* PLATEAU_NONE for a root; @row or more if the file is wrong. */
static guint32
get_parent (const FirefoxTable *stacks, guint32 row)
{
  guint32 offset;

  if (firefox_length (stacks, FIREFOX_PREFIX_OFFSET) == 0)
    return firefox_index (stacks, FIREFOX_PREFIX, row);

  offset = firefox_index (stacks, FIREFOX_PREFIX_OFFSET, row);
  if (offset == 0)
    return PLATEAU_NONE;
  return offset <= row ? row - offset : row;
}

static gboolean
check_columns (const Resolver *resolver, GError **error)
{
  const FirefoxTrack *track = resolver->track;
  gboolean offsets = firefox_length (resolver->stacks, FIREFOX_PREFIX_OFFSET) > 0;
  gboolean gecko = resolver->frames->has_schema;

  return plateau_firefox_track_require (track, resolver->stacks, FIREFOX_FRAME, "stackTable.frame",
                                        error)
         && plateau_firefox_track_require (
             track, resolver->stacks, offsets ? FIREFOX_PREFIX_OFFSET : FIREFOX_PREFIX,
             offsets ? "stackTable.prefixOffset" : "stackTable.prefix", error)
         && plateau_firefox_track_require (track, resolver->frames,
                                           gecko ? FIREFOX_LOCATION : FIREFOX_FUNC,
                                           gecko ? "frameTable.location" : "frameTable.func", error)
         && plateau_firefox_track_require (track, resolver->funcs, FIREFOX_NAME, "funcTable.name",
                                           error);
}

gboolean
plateau_firefox_resolve_stacks (const FirefoxTrack *track,
                                FirefoxSymbols *symbols,
                                PlateauColumn *stacks,
                                gboolean *unnamed,
                                GError **error)
{
  g_auto (PlateauColumn) frames = PLATEAU_COLUMN (Frame, stacks->budget);
  FirefoxStack root = { PLATEAU_NONE, track->meta->default_category };
  Resolver resolver = {
    .track = track,
    .meta = track->meta,
    .symbols = symbols,
    .stacks = plateau_firefox_track_get_table (track, FIREFOX_STACKS),
    .frames = plateau_firefox_track_get_table (track, FIREFOX_FRAMES),
    .funcs = plateau_firefox_track_get_table (track, FIREFOX_FUNCS),
    .owner = track->thread->libraries.len > 0 ? track->thread : track->shared,
  };

  if (!check_columns (&resolver, error))
    return FALSE;
  if (!plateau_column_resize (&frames, resolver.frames->n_rows)
      || !plateau_column_resize (stacks, resolver.stacks->n_rows))
    return plateau_budget_check (stacks->budget, error);

  for (guint32 row = 0;
       row < stacks->len && !plateau_builder_is_stopped_at (track->meta->builder, row); row++)
    {
      FirefoxStack *rows = stacks->data;
      guint32 parent = get_parent (resolver.stacks, row);

      if (parent != PLATEAU_NONE && parent >= row)
        {
          g_set_error (
              error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
              _ ("Thread %u: the caller of stack %u is not an earlier row of the stack table"),
              track->number, row);
          return FALSE;
        }
      rows[row] =
          resolve_stack (&resolver, &frames, row, parent == PLATEAU_NONE ? root : rows[parent]);
    }

  *unnamed |= resolver.unnamed;
  return plateau_builder_check (track->meta->builder, error);
}
