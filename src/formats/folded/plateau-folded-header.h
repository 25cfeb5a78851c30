/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-folded-line.h"

/* Where plain folded stacks would be misread, Plateau starts its own with a comment such as
 * "# plateau: one count, estimated". Under it, %XX in a name or file is a
 * byte, and a frame that ends in "_[#2]" is another function of the same name and file. */
#define PLATEAU_FOLDED_HEADER "# plateau: "
#define PLATEAU_FOLDED_ONE_COUNT "one count"
#define PLATEAU_FOLDED_TWO_COUNTS "two counts"
#define PLATEAU_FOLDED_ESTIMATED ", estimated"
#define PLATEAU_FOLDED_PARTIAL ", partial"
#define PLATEAU_FOLDED_TWIN "_[#"

/* How much of a file's start is looked at. */
#define PLATEAU_FOLDED_HEAD_SIZE 65536

typedef enum
{
  PLATEAU_FOLDED_PLAIN = 0,
  PLATEAU_FOLDED_OWN = 1 << 0,
  PLATEAU_FOLDED_OWN_PAIRS = 1 << 1,
  PLATEAU_FOLDED_AUSTIN = 1 << 2,
  PLATEAU_FOLDED_WALL = 1 << 3, /* Austin's modes. Counts are microseconds, */
  PLATEAU_FOLDED_CPU = 1 << 4,
  PLATEAU_FOLDED_MEMORY = 1 << 5,   /* bytes, */
  PLATEAU_FOLDED_FULL = 1 << 6,     /* or "microseconds,idle,bytes" */
  PLATEAU_FOLDED_CHILDREN = 1 << 7, /* perf report lists a stack under each of its frames */
} PlateauFoldedComments;

/* What stands above the first stack of several frames. A line there is a title if it has the marks
 * of a log, or words and no count. Any other is a stack, as it would be further down. */
typedef struct
{
  PlateauFoldedComments comments;
  gboolean estimated;
  gboolean partial;
  guint32 titles;   /* a bit for each of the first lines */
  guint32 doubtful; /* stacks that could be titles */
} PlateauFoldedHeader;

PlateauFoldedHeader plateau_folded_header_read (const char *text, gsize length);
/* Takes the number of a twin off the end of @label: 1 for "_[#2]", and 0 if there is none. */
guint32 plateau_folded_take_twin (const char *label, gsize *length);
char *plateau_folded_unescape (const char *text, gsize length);
