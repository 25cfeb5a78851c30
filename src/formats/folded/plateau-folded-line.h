/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-numeral.h"

/* What a line of folded stacks is made of, and which dialect a set of lines is in. */

typedef struct
{
  const char *start;
  const char *end;
} PlateauFoldedText;

typedef struct
{
  gsize lines;
  gsize counted;
  gsize counted_twice;
} PlateauFoldedSurvey;

/* Trimmed; empty for a comment. */
PlateauFoldedText plateau_folded_trim (const char *line, gsize length);
/* Takes a count off the end of @text, unless nothing would be left. @count may be NULL. */
gboolean plateau_folded_take_count (PlateauFoldedText *text, double *count);
gboolean plateau_folded_take_numeral (PlateauFoldedText *text, PlateauNumeral *numeral);
/* Whether the first frame is an Erlang process, such as <0.84.0>. */
gboolean plateau_folded_is_erlang (PlateauFoldedText text);

void plateau_folded_survey_add (PlateauFoldedSurvey *survey, PlateauFoldedText text);
/* How many counts a line has: 0, 1 or 2. */
guint plateau_folded_survey_get_n_counts (const PlateauFoldedSurvey *survey);

/* Whether a file that starts with @head holds folded stacks, and not prose, code or a table. */
gboolean plateau_folded_recognize (const char *head, gsize length, gboolean is_whole);
