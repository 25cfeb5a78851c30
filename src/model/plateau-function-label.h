/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Sets @out to the name for people, without what compilers and frameworks generate. FALSE if @name
 * will do as it is. */
gboolean plateau_function_label_derive (const char *name, const char *file, GString *out);

/* The parts of a name that V8 writes for perf, such as "JS:*parse /app/a.js:12:3". */
typedef struct
{
  const char *kind;     /* "JS:", "Script:" or "Eval:" */
  const char *function; /* the rest of the name, after the mark of the JIT tier */
  gsize function_length;
  const char *file;
  gsize file_length;
  guint32 line;
  guint32 column; /* from 1; 0 if there is none */
} PlateauV8Name;

gboolean plateau_v8_name_parse (const char *name, PlateauV8Name *parts);
