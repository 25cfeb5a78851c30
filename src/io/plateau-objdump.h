/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#define PLATEAU_MAX_OBJDUMP_OUTPUT ((gsize)32 << 20)

typedef struct
{
  guint64 address;
  char *text; /* one printable line, with short names */
} PlateauInstruction;

/* Has objdump disassemble the virtual addresses from @start up to @end of the binary at @path.
 * Returns at least one PlateauInstruction, in ascending order. Fails with G_IO_ERROR_TIMED_OUT at
 * @deadline, a monotonic time. Blocks. */
GArray *plateau_objdump_read (const char *path,
                              guint64 start,
                              guint64 end,
                              gint64 deadline,
                              GCancellable *cancellable,
                              GError **error);
