/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#define PLATEAU_KERNEL_BINARY "[kernel.kallsyms]"

/* What holds machine code, judged by the path that a profiler gives for it. */
typedef enum
{
  PLATEAU_BINARY_UNKNOWN, /* no path, or a placeholder */
  PLATEAU_BINARY_FILE,    /* a program or a shared library */
  PLATEAU_BINARY_KERNEL,  /* the kernel or one of its modules */
  PLATEAU_BINARY_JIT,     /* a compiler's map or dump, of which each process has its own */
  PLATEAU_BINARY_MEMORY,  /* user memory without a file, such as "[vdso]" or "//anon" */
} PlateauBinaryKind;

PlateauBinaryKind plateau_binary_classify (const char *path);
/* The last part of @path, which may be from Windows. */
const char *plateau_binary_get_name (const char *path);
/* Whether @address is in a 64-bit kernel. For code whose binary is unknown. */
gboolean plateau_is_kernel_address (guint64 address);
/* Whether @name is a bare "0x…" address. @address may be NULL. */
gboolean plateau_parse_address (const char *name, guint64 *address);
