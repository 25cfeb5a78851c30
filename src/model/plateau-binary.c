/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-binary.h"

const char *
plateau_binary_get_name (const char *path)
{
  const char *name = path + strlen (path);

  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}

PlateauBinaryKind
plateau_binary_classify (const char *path)
{
  static const char *const user_memory[] = {
    "[vdso",     "[vsyscall]", "[heap]",    "[stack",  "[anon",          "[uprobes]", "[vectors]",
    "[sigpage]", "//anon",     "//toolong", "/memfd:", "/anon_hugepage", "/dev/zero", "/SYSV",
  };
  const char *name = plateau_binary_get_name (path);

  if (*name == '\0' || g_str_equal (name, "[unknown]") || g_str_equal (name, "???"))
    return PLATEAU_BINARY_UNKNOWN;
  if (g_str_has_suffix (name, ".map") || g_str_has_prefix (name, "jitted-")
      || g_str_has_prefix (path, "[JIT"))
    return PLATEAU_BINARY_JIT;
  for (gsize i = 0; i < G_N_ELEMENTS (user_memory); i++)
    if (g_str_has_prefix (path, user_memory[i]))
      return PLATEAU_BINARY_MEMORY;

  /* perf writes a kernel module as "[ext4]". */
  if (*path == '[' || g_str_has_prefix (name, "vmlinu") || g_str_has_suffix (name, ".ko")
      || strstr (name, ".ko.") != NULL || strstr (name, "kernel.kallsyms") != NULL)
    return PLATEAU_BINARY_KERNEL;
  return PLATEAU_BINARY_FILE;
}

gboolean
plateau_is_kernel_address (guint64 address)
{
  /* Above this range are the markers that perf puts in a call chain. */
  return address >= G_GUINT64_CONSTANT (0xffff800000000000)
         && address < G_GUINT64_CONSTANT (0xffffffffff000000);
}

gboolean
plateau_parse_address (const char *name, guint64 *address)
{
  return name[0] == '0' && name[1] == 'x'
         && g_ascii_string_to_unsigned (name + 2, 16, 0, G_MAXUINT64, address, NULL);
}
