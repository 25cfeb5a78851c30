/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Shared by the rules for paths and for names, and by plateau-module.c, which chooses among them.
 */

#define OWN PLATEAU_MODULE_OWN
#define LOCAL PLATEAU_MODULE_LOCAL
#define DEPENDENCY PLATEAU_MODULE_DEPENDENCY
#define RUNTIME PLATEAU_MODULE_RUNTIME
#define KERNEL PLATEAU_MODULE_KERNEL

/* A module's name is a piece of the input or a constant, so nothing is allocated. */
typedef struct
{
  const char *text;
  gsize length; /* 0: nothing tells */
  PlateauModuleKind kind;
} Module;

static const Module unknown = { "", 0, OWN };

static inline Module
named (const char *name, PlateauModuleKind kind)
{
  return (Module){ name, strlen (name), kind };
}

static inline gboolean
is_one_of (const char *word, gsize length, const char *words)
{
  char spaced[40] = " ";

  if (length == 0 || length > sizeof spaced - 3 || memchr (word, ' ', length) != NULL)
    return FALSE;

  memcpy (spaced + 1, word, length);
  spaced[length + 1] = ' ';
  return strstr (words, spaced) != NULL;
}

/* The length of the first @count parts of the @length bytes at @text. */
static inline gsize
measure_parts (const char *text, gsize length, const char *separators, guint count)
{
  for (gsize i = 0; i < length; i++)
    if (strchr (separators, text[i]) != NULL && --count == 0)
      return i;
  return length;
}

Module plateau_module_from_library (const char *library);
/* A package or a runtime; unknown for any other @file. */
Module plateau_module_from_installed_path (const char *file);
Module plateau_module_from_project_path (const char *path);

Module plateau_module_from_name (const char *name);
Module plateau_module_from_go_name (const char *name, const char *file);
/* Whether @name is an address, or stands for code without a name. */
gboolean plateau_module_is_nameless (const char *name);
