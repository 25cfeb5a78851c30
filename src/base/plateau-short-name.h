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
} PlateauNameForm;

/* A Rust symbol without its hash, crate ids and escapes. NULL if @name has none of them. */
char *plateau_tidy_rust_name (const char *name);
/* Empty only if @name is. */
char *plateau_shorten_name (const char *name, PlateauNameForm form);
/* For text tables: the longest form that leaves room for other columns, but never
 * PLATEAU_NAME_LAST. */
char *plateau_shorten_long_name (const char *name);
