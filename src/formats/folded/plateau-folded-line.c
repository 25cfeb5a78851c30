/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-line.h"

#include <math.h>

/* So many digits always fit a double exactly. */
#define EXACT_DIGITS 15
/* Enough for any double without an exponent. */
#define MAX_NUMBER_LENGTH 400
#define GROUP_DIGITS 3
/* With this many lines of two counts, doubtful lines of one count are ignored. */
#define CONVINCING_LINES 3

PlateauFoldedText
plateau_folded_strip (const char *start, gsize length)
{
  PlateauFoldedText text = { start, start + length };

  while (text.start < text.end && g_ascii_isspace (*text.start))
    text.start++;
  while (text.start < text.end && g_ascii_isspace (text.end[-1]))
    text.end--;
  return text;
}

PlateauFoldedText
plateau_folded_trim (const char *line, gsize length)
{
  PlateauFoldedText text = plateau_folded_strip (line, length);

  /* A comment has a space after its #, unlike a name such as Ruby's #<Class:Cart>. */
  if (text.start < text.end && text.start[0] == '#'
      && (text.end - text.start == 1 || text.start[1] == ' '))
    text.end = text.start;
  return text;
}

PlateauFoldedText
plateau_folded_take_line (PlateauFoldedText *text)
{
  const char *start = text->start;
  const char *at = start;

  while (at < text->end && *at != '\n' && *at != '\r')
    at++;
  text->start = at + (at < text->end) + (text->end - at > 1 && at[0] == '\r' && at[1] == '\n');
  return plateau_folded_trim (start, at - start);
}

PlateauFoldedText
plateau_folded_take_last_word (PlateauFoldedText *text)
{
  PlateauFoldedText word = { text->end, text->end };

  while (word.start > text->start && !g_ascii_isspace (word.start[-1]) && word.start[-1] != ';')
    word.start--;
  /* What follows a semicolon directly is a frame. */
  if (word.start > text->start && word.start[-1] == ';')
    word.start = word.end;
  for (text->end = word.start; text->end > text->start && g_ascii_isspace (text->end[-1]);)
    text->end--;
  return word;
}

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && g_ascii_isdigit (*at))
    at++;
  return at;
}

/* Whether @separator and three digits are at @at. */
static gboolean
is_group (const char *at, const char *end, gunichar separator)
{
  return g_utf8_get_char_validated (at, end - at) == separator
         && skip_digits (g_utf8_next_char (at), end) == g_utf8_next_char (at) + GROUP_DIGITS;
}

/* The slow path, for a number that is more than digits. Its leading digits are @digits to @at. */
G_GNUC_NO_INLINE static double
read_marked_number (PlateauFoldedText word, const char *digits, const char *at, char point)
{
  gunichar mark = at < word.end ? g_utf8_get_char_validated (at, word.end - at) : 0;
  gboolean may_group =
      at > digits && at - digits <= GROUP_DIGITS && *digits != '0' && mark != (gunichar)point
      && (mark == '.' || mark == ',' || mark == '\'' || mark == 0x2019 || g_unichar_isspace (mark));
  char plain[MAX_NUMBER_LENGTH + 1];
  gsize length = at - word.start;
  double value;
  char *end;

  if (word.end - word.start > MAX_NUMBER_LENGTH || (at == digits && mark != '.'))
    return NAN;

  memcpy (plain, word.start, length);
  for (; may_group && at < word.end && is_group (at, word.end, mark); length += GROUP_DIGITS)
    {
      at = g_utf8_next_char (at) + GROUP_DIGITS;
      memcpy (plain + length, at - GROUP_DIGITS, GROUP_DIGITS);
    }
  for (; at < word.end; at++)
    if (*at == point && (point == '.' || at + 1 < word.end))
      plain[length++] = '.';
    else if (g_ascii_isdigit (*at) || strchr ("eE+-", *at) != NULL)
      plain[length++] = *at;
    else
      return NAN;

  plain[length] = '\0';
  value = g_ascii_strtod (plain, &end);
  return end == plain + length ? value : (double)NAN;
}

double
plateau_folded_read_number (PlateauFoldedText word, char point)
{
  const char *digits = word.start + (word.start < word.end && *word.start == '-');
  const char *at = digits;
  double value = 0;

  for (; at < word.end && g_ascii_isdigit (*at); at++)
    value = value * 10 + (*at - '0');
  if (at < word.end || at == digits || at - digits > EXACT_DIGITS)
    return read_marked_number (word, digits, at, point);
  return digits > word.start ? -value : value;
}

gboolean
plateau_folded_take_count (PlateauFoldedText *text, double *count)
{
  PlateauFoldedText rest = *text;
  PlateauFoldedText word = plateau_folded_take_last_word (&rest);
  double value = plateau_folded_read_number (word, '.');

  if (isnan (value) && isnan (value = plateau_folded_read_number (word, ',')))
    return FALSE;
  if (count != NULL)
    *count = value;
  *text = rest;
  return TRUE;
}

gboolean
plateau_folded_take_first_count (PlateauFoldedText *text, double *count)
{
  const char *end = skip_digits (text->start, text->end);

  if (end == text->start || end == text->end || !g_ascii_isspace (*end))
    return FALSE;
  if (count != NULL)
    *count = plateau_folded_read_number ((PlateauFoldedText){ text->start, end }, '.');
  *text = plateau_folded_strip (end, text->end - end);
  return TRUE;
}

gboolean
plateau_folded_is_heading (PlateauFoldedText text)
{
  const char *at = skip_digits (text.start, text.end);

  at = at > text.start && at < text.end ? skip_digits (at + 1, text.end) : text.end;
  return at < text.end && *at == '%';
}

gboolean
plateau_folded_joins_frames (PlateauFoldedText text, gboolean allows_space)
{
  for (const char *at = text.start; at < text.end;)
    if (*at++ == ';')
      {
        while (at < text.end
               && (g_ascii_isdigit (*at) || *at == '.' || *at == ',' || *at == '-'
                   || (allows_space && *at == ' ')))
          at++;
        if (at < text.end && *at != ';' && !g_ascii_isspace (*at))
          return TRUE;
      }
  return FALSE;
}

gboolean
plateau_folded_is_erlang (PlateauFoldedText text)
{
  const char *at = text.start;
  guint points = 0;

  if (at == text.end || *at++ != '<')
    return FALSE;

  for (; at < text.end && (g_ascii_isdigit (*at) || *at == '.'); at++)
    points += *at == '.';
  return points == 2 && at < text.end && *at == '>';
}

static void
add_pair (PlateauFoldedTally *tally, PlateauFoldedText stack, double number)
{
  g_autoptr (GBytes) bytes = NULL;
  gsize n = tally->pair++;
  gboolean repeats = FALSE;

  if (n >= PLATEAU_FOLDED_TALLY_LINES)
    return;

  bytes = g_bytes_new_static (stack.start, stack.end - stack.start);
  tally->stacks[n] = g_bytes_hash (bytes);
  tally->numbers[n] = number;
  for (gsize i = 0; i < n; i++)
    repeats |= tally->stacks[i] == tally->stacks[n] && tally->numbers[i] != number;
  tally->repeats += repeats;
}

static gboolean
tally_count (PlateauFoldedTally *tally, PlateauFoldedText *text, double *count)
{
  PlateauFoldedText word = plateau_folded_take_last_word (text);
  double with_comma = plateau_folded_read_number (word, ',');

  *count = plateau_folded_read_number (word, '.');
  if (*count == with_comma)
    tally->largest = MAX (tally->largest, *count);
  else if (tally->point == 0 && !isnan (*count) != !isnan (with_comma))
    tally->point = isnan (*count) ? ',' : '.';
  return !isnan (*count) || !isnan (with_comma);
}

void
plateau_folded_tally_add (PlateauFoldedTally *tally, PlateauFoldedText text, gboolean doubtful)
{
  PlateauFoldedText stack = text;
  double number;
  gboolean is_counted = tally_count (tally, &stack, &number);
  gboolean is_group_of_digits = text.end - stack.end == 1 + GROUP_DIGITS && *stack.end == ' ';

  if (text.start == text.end || (is_counted && stack.start == stack.end))
    return;

  tally->lines++;
  tally->last += is_counted;
  tally->headings += plateau_folded_is_heading (text);
  tally->first += plateau_folded_take_first_count (&text, NULL);
  if (is_counted && plateau_folded_take_count (&stack, &number))
    {
      add_pair (tally, stack, number);
      tally->spaced += is_group_of_digits && number < 1000;
    }
  else
    tally->doubtful += is_counted && doubtful;
}

/* A comparison has two counts on every line, and lists each stack once. "main;worker 1 40" and
 * "main;worker 2 60" are two workers. */
static gboolean
is_comparison (const PlateauFoldedTally *tally)
{
  return tally->pair + (tally->pair >= CONVINCING_LINES ? tally->doubtful : 0) == tally->last
         && tally->repeats * 4 < MIN (tally->pair, PLATEAU_FOLDED_TALLY_LINES);
}

PlateauFoldedLayout
plateau_folded_tally_get_layout (const PlateauFoldedTally *tally)
{
  if (tally->first > tally->last && tally->first * 2 > tally->lines - tally->headings)
    return PLATEAU_FOLDED_COUNT_FIRST;
  if (tally->last * 2 < tally->lines)
    return PLATEAU_FOLDED_UNCOUNTED;
  return is_comparison (tally) ? PLATEAU_FOLDED_COUNT_PAIR : PLATEAU_FOLDED_COUNT_LAST;
}
