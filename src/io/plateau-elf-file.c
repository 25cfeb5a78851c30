/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-elf-file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static gpointer
start_libelf (gpointer unused)
{
  elf_version (EV_CURRENT);
  return NULL;
}

gboolean
plateau_elf_file_open (PlateauElfFile *self, const char *path)
{
  static GOnce once = G_ONCE_INIT;
  char magic[SELFMAG];
  struct stat status;
  gboolean is_elf;

  g_once (&once, start_libelf, NULL);
  /* The path comes from a profile, and merely opening a device can have an effect. */
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size < SELFMAG)
    return FALSE;
  self->fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (self->fd < 0)
    return FALSE;

  self->size = status.st_size;
  is_elf = pread (self->fd, magic, SELFMAG, 0) == SELFMAG && memcmp (magic, ELFMAG, SELFMAG) == 0;
  self->elf = is_elf ? elf_begin (self->fd, ELF_C_READ, NULL) : NULL;
  if (self->elf == NULL)
    close (self->fd);
  return is_elf;
}

void
plateau_elf_file_clear (PlateauElfFile *self)
{
  if (self->elf == NULL)
    return;
  g_clear_pointer (&self->elf, elf_end);
  close (self->fd);
}

const char *
plateau_elf_file_describe (PlateauElfFile *self, Elf_Scn *section, GElf_Shdr *header)
{
  const char *name = NULL;
  size_t names;

  if (gelf_getshdr (section, header) == NULL)
    *header = (GElf_Shdr){ 0 };
  else if (elf_getshdrstrndx (self->elf, &names) == 0)
    name = elf_strptr (self->elf, names, header->sh_name);
  return name != NULL ? name : "";
}
