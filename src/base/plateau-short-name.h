/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Ever shorter forms of a function's name, each keeping what identifies it best. */
typedef enum
{
  PLATEAU_NAME_WHOLE,
  PLATEAU_NAME_PLAIN, /* without arguments and template parameters */
  PLATEAU_NAME_CLASS, /* and without outer namespaces: Connection#select_all */
  PLATEAU_NAME_LAST,  /* select_all */
  /* The last words of that. A file's extension and a closure's suffix go first. */
  PLATEAU_NAME_THREE_WORDS,
  PLATEAU_NAME_TWO_WORDS, /* …custom_fields */
  PLATEAU_NAME_WORD,      /* …fields */
  PLATEAU_N_NAME_FORMS,
} PlateauNameForm;

/* Where no form fits, the start of PLATEAU_NAME_LAST is shown if this many characters do. */
#define PLATEAU_NAME_MIN_CHARS 5

/* A Rust symbol without its hash, crate ids and escapes. NULL if @name has none of them. */
char *plateau_tidy_rust_name (const char *name);
/* Empty only if @name is. */
char *plateau_shorten_name (const char *name, PlateauNameForm form);
/* For text tables: the longest form that leaves room for other columns, but never
 * PLATEAU_NAME_LAST. */
char *plateau_shorten_long_name (const char *name);
