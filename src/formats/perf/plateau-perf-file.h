/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A perf.data file that is truncated, or whose recorder was killed before it filled in the header.
 * perf reads neither, though most records are whole. Only this machine's byte order is known. */

/* The size of the file if it is truncated, and otherwise 0. */
guint64 plateau_perf_find_truncation (const char *path);
/* Rewrites the header of @path, which must be a copy, to cover just its whole records. */
gboolean plateau_perf_repair (const char *path);

/* From the header: each binary's path, followed by its build id in hexadecimal. */
GPtrArray *plateau_perf_read_build_ids (const char *path);

/* “perf record --threads” writes a folder: an index of this name, and the samples beside it. */
#define PLATEAU_PERF_INDEX_NAME "data"
/* Goes by the header, whatever the name. */
gboolean plateau_perf_is_index (const char *path);
