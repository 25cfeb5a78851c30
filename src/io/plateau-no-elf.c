/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-elf.h"
#include "plateau-symbols.h"

/* For a build without libdw, in which frames stay as their files give them. */

gboolean
plateau_elf_read_facts (const char *path, PlateauElfFacts *facts)
{
  return FALSE;
}

gboolean
plateau_symbols_are_wanted (PlateauBuilder *builder, const PlateauSymbolFolders *folders)
{
  return FALSE;
}

void
plateau_symbols_apply (PlateauBuilder *builder, const PlateauSymbolFolders *folders)
{
}
