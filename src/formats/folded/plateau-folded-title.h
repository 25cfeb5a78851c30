/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A title or a line of a log above folded stacks may end in a number, as a stack of one frame does.
 * Each set has a bit for each of the first lines. */
typedef struct
{
  guint32 titles;
  guint32 doubtful; /* stacks that could be titles */
} PlateauFoldedTitles;

/* How much of a file's start is looked at. */
#define PLATEAU_FOLDED_TITLES_HEAD 65536

PlateauFoldedTitles plateau_folded_find_titles (const char *head, gsize length);

static inline gboolean
plateau_folded_lines_have (guint32 lines, gsize line_number)
{
  return line_number <= 32 && (lines >> (line_number - 1) & 1) != 0;
}
