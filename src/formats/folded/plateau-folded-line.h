/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What a line of folded stacks is made of, and which layout a set of lines has. */

#define PLATEAU_FOLDED_TALLY_LINES 100

typedef struct
{
  const char *start;
  const char *end;
} PlateauFoldedText;

typedef enum
{
  PLATEAU_FOLDED_UNCOUNTED,   /* a;b */
  PLATEAU_FOLDED_COUNT_LAST,  /* a;b 5 */
  PLATEAU_FOLDED_COUNT_PAIR,  /* a;b 4 5, before and after */
  PLATEAU_FOLDED_COUNT_FIRST, /* 5 a;b, from `perf report -g folded` or `uniq -c` */
} PlateauFoldedLayout;

/* Counts how many lines fit each layout. */
typedef struct
{
  gsize lines;
  gsize last, pair, first; /* how many of them fit each layout */
  gsize headings;          /* start with a percentage */
  gsize doubtful;          /* have one count, but may be a title or truncated */
  gsize repeats;  /* of the first pairs, those that repeat a stack with another first number */
  gsize spaced;   /* pairs such as "1 234" */
  double largest; /* of the counts that read the same with either decimal mark */
  char point;     /* the decimal mark, once a count reads with only one */
  guint stacks[PLATEAU_FOLDED_TALLY_LINES]; /* hashes, of the first pairs */
  double numbers[PLATEAU_FOLDED_TALLY_LINES];
} PlateauFoldedTally;

PlateauFoldedText plateau_folded_strip (const char *start, gsize length);
/* Stripped; empty for a comment. */
PlateauFoldedText plateau_folded_trim (const char *line, gsize length);
/* Takes the first line off @text, and trims it. */
PlateauFoldedText plateau_folded_take_line (PlateauFoldedText *text);
PlateauFoldedText plateau_folded_take_last_word (PlateauFoldedText *text);

/* The value of @word if @point is the decimal mark, as in -1234.5, 1,234.5, 1'234 or 1.2e+06 for
 * '.'. NAN if it is no such number. */
double plateau_folded_read_number (PlateauFoldedText word, char point);
/* Takes a number with either decimal mark off the end of @text. @count may be NULL. */
gboolean plateau_folded_take_count (PlateauFoldedText *text, double *count);
/* The same for a whole number at the start. */
gboolean plateau_folded_take_first_count (PlateauFoldedText *text, double *count);

/* Whether it starts with a percentage, as `perf report` does above each group of stacks. */
gboolean plateau_folded_is_heading (PlateauFoldedText text);
/* Whether a semicolon joins two names. A table has numbers between its semicolons, and prose has a
 * space after them, which only @allows_space lets pass. */
gboolean plateau_folded_joins_frames (PlateauFoldedText text, gboolean allows_space);
/* Whether the first frame is an Erlang process, such as <0.84.0>. */
gboolean plateau_folded_is_erlang (PlateauFoldedText text);

void
plateau_folded_tally_add (PlateauFoldedTally *tally, PlateauFoldedText text, gboolean doubtful);
PlateauFoldedLayout plateau_folded_tally_get_layout (const PlateauFoldedTally *tally);

static inline gboolean
plateau_folded_has_root (PlateauFoldedText text, PlateauFoldedText root)
{
  gssize length = root.end - root.start;

  return text.end - text.start > length && text.start[length] == ';'
         && memcmp (text.start, root.start, length) == 0;
}
