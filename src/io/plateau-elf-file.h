/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gelf.h>
#include <glib.h>

/* An open ELF file. It is read and not mapped, since a linker may be rewriting it. */
typedef struct
{
  Elf *elf; /* NULL if it is not open */
  int fd;
  guint64 size;
} PlateauElfFile;

/* FALSE unless @path is a regular file that starts like an ELF file. If it is too damaged to be
 * opened, the result is TRUE and `elf` is NULL. */
gboolean plateau_elf_file_open (PlateauElfFile *file, const char *path);
void plateau_elf_file_clear (PlateauElfFile *file);
/* The name of @section, which may be empty. Fills in @header. */
const char *plateau_elf_file_describe (PlateauElfFile *file, Elf_Scn *section, GElf_Shdr *header);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauElfFile, plateau_elf_file_clear)
