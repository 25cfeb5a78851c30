/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What a file may ask of Plateau. All are far above real use, and docs/limits.md states them. */

/* Frames in one stack. */
#define PLATEAU_MAX_STACK_DEPTH 1000000
/* Open JSON arrays and objects. A call tree written as JSON takes two for each frame. */
#define PLATEAU_MAX_JSON_DEPTH (2 * PLATEAU_MAX_STACK_DEPTH + 16)
/* Bytes in a line of text, which may hold a whole stack. */
#define PLATEAU_MAX_LINE_LENGTH ((gsize)128 << 20)
/* Bytes in a JSON number, or in a JSON string that is read. */
#define PLATEAU_MAX_TOKEN_LENGTH ((gsize)128 << 20)
/* Bytes in the name of a function, a file, a thread or the like. */
#define PLATEAU_MAX_NAME_LENGTH ((gsize)16 << 20)
/* Rows in any one table: strings, functions, frames, stacks, a track's samples. */
#define PLATEAU_MAX_TABLE_ROWS 2000000000
/* Compressed data may grow to the larger of a size and a multiple of the bytes read so far. */
#define PLATEAU_FREE_EXPANSION ((guint64)256 << 20)
#define PLATEAU_MAX_EXPANSION 10000
/* Compression within compression. */
#define PLATEAU_MAX_COMPRESSION_LAYERS 3
