/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-elf.h"

#include <elfutils/libdwelf.h>

#include "plateau-elf-file.h"

static void
read_segments (PlateauElfFile *file, PlateauElfFacts *facts)
{
  size_t count = 0;
  GElf_Phdr header;

  facts->is_damaged |= elf_getphdrnum (file->elf, &count) != 0;
  for (size_t i = 0; i < count && gelf_getphdr (file->elf, (int)i, &header) != NULL; i++)
    if (header.p_type == PT_LOAD)
      {
        PlateauElfSegment segment = { header.p_vaddr, header.p_offset, header.p_memsz,
                                      (header.p_flags & PF_X) != 0 };

        g_array_append_val (facts->segments, segment);
      }
}

static void
read_sections (PlateauElfFile *file, PlateauElfFacts *facts)
{
  for (Elf_Scn *section = NULL; (section = elf_nextscn (file->elf, section)) != NULL;)
    {
      GElf_Shdr header;
      const char *name = plateau_elf_file_describe (file, section, &header);

      if (header.sh_type == SHT_NOBITS)
        continue;
      facts->is_damaged |=
          header.sh_offset > file->size || header.sh_size > file->size - header.sh_offset;
      facts->has_code |= (header.sh_flags & SHF_EXECINSTR) != 0;
      facts->has_symbol_table |= header.sh_type == SHT_SYMTAB;
      facts->has_dwarf |= g_str_equal (name, ".debug_info") || g_str_equal (name, ".zdebug_info");
    }
}

static char *
dup_build_id (Elf *elf)
{
  GString *text = g_string_new (NULL);
  const void *bytes = NULL;
  ssize_t length = dwelf_elf_gnu_build_id (elf, &bytes);

  for (ssize_t i = 0; i < length; i++)
    g_string_append_printf (text, "%02x", ((const guint8 *)bytes)[i]);
  return g_string_free (text, FALSE);
}

gboolean
plateau_elf_read_facts (const char *path, PlateauElfFacts *facts)
{
  g_auto (PlateauElfFile) file = { NULL };
  GElf_Ehdr header;
  GElf_Word crc;

  if (!plateau_elf_file_open (&file, path))
    return FALSE;

  facts->segments = g_array_new (FALSE, FALSE, sizeof (PlateauElfSegment));
  facts->is_damaged = file.elf == NULL || gelf_getehdr (file.elf, &header) == NULL;
  if (facts->is_damaged)
    return TRUE;

  /* libelf takes a file that ends before its table of sections for one without any. */
  facts->is_damaged = header.e_shoff != 0 && elf_nextscn (file.elf, NULL) == NULL;
  facts->is_fixed = header.e_type == ET_EXEC;
  read_segments (&file, facts);
  read_sections (&file, facts);
  facts->build_id = dup_build_id (file.elf);
  if (facts->is_damaged && *facts->build_id == '\0')
    g_clear_pointer (&facts->build_id, g_free);
  facts->debug_link = g_strdup (dwelf_elf_gnu_debuglink (file.elf, &crc));
  return TRUE;
}
