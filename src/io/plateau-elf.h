/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What is read from one ELF file, with elfutils. In a build without that, no file is one. */

typedef struct
{
  guint64 address;
  guint64 offset;
  guint64 size; /* in memory */
  gboolean is_code;
} PlateauElfSegment;

typedef struct
{
  char *build_id;   /* in hexadecimal; empty if it has none, and NULL if damage hides it */
  char *debug_link; /* the name of its debug file, or NULL */
  GArray *segments; /* those that are loaded */
  gboolean is_damaged;
  gboolean is_fixed;
  gboolean has_code;
  gboolean has_dwarf;
  gboolean has_symbol_table; /* beyond the dynamic one */
} PlateauElfFacts;

/* FALSE unless @path is a regular file that starts like an ELF file. Reads only the headers. */
gboolean plateau_elf_read_facts (const char *path, PlateauElfFacts *facts);

static inline void
plateau_elf_facts_clear (PlateauElfFacts *facts)
{
  g_free (facts->build_id);
  g_free (facts->debug_link);
  g_clear_pointer (&facts->segments, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauElfFacts, plateau_elf_facts_clear)
