/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"
#include "plateau-symbol-folders.h"

/* Finds the files on this computer that are the very build which a profile recorded. Everything
 * here blocks, and nothing asks the network. */
typedef struct _PlateauBinaries PlateauBinaries;

typedef enum
{
  PLATEAU_FOUND_NOTHING,
  PLATEAU_FOUND_OTHER_BUILD,
  PLATEAU_FOUND_DAMAGED,
  PLATEAU_FOUND_IT,
} PlateauFinding;

typedef struct
{
  PlateauFinding finding;
  gboolean other_has_lines; /* another build was passed over, and has debug information */
  char *code;               /* the file with the machine code, or NULL */
  char *debug;              /* the one with DWARF, which may be the same, or NULL */
  char *symbols;            /* the one with the fullest symbol table, or NULL */
  GArray *segments;
  gboolean is_fixed; /* always loaded at the same address */
} PlateauFoundBinary;

/* @folders and @cancellable are borrowed. */
PlateauBinaries *plateau_binaries_new (const PlateauSymbolFolders *folders,
                                       GCancellable *cancellable);
void plateau_binaries_free (PlateauBinaries *binaries);
/* Never NULL; @binaries owns it. With an empty @build_id nothing can be checked, so only the
 * folders that the user named are looked in. A build without libdw finds nothing. */
const PlateauFoundBinary *
plateau_binaries_find (PlateauBinaries *binaries, const char *path, const char *build_id);
/* Turns a frame's @address into the one that the ELF file's symbols, DWARF and objdump use. FALSE
 * if it is not in the binary's code, or if the profile does not say where that was loaded. */
gboolean plateau_found_binary_locate (const PlateauFoundBinary *binary,
                                      const PlateauMapping *mapping,
                                      guint64 address,
                                      guint64 *elf_address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauBinaries, plateau_binaries_free)
