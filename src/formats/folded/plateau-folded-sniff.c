/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-line.h"

/* Tells folded stacks from other text. */

static gboolean
contains (PlateauFoldedText text, char c)
{
  return memchr (text.start, c, text.end - text.start) != NULL;
}

static gboolean
is_numeric (char c)
{
  return g_ascii_isdigit (c) || c == '.' || c == ',' || c == '-';
}

/* Prose puts a space after a semicolon, and a table puts numbers between them. */
static gboolean
joins_frames (PlateauFoldedText text)
{
  gboolean joined = FALSE;

  for (const char *at = text.start; at + 1 < text.end; at++)
    if (*at == ';')
      {
        const char *after = at + 1;

        while (after < text.end && is_numeric (*after))
          after++;
        joined |= after < text.end && *after != ';' && !g_ascii_isspace (*after);
      }
  return joined;
}

/* Without a count to go by, statements, markup and rows that end in a number are ruled out too. */
static gboolean
is_bare_stack (PlateauFoldedText text)
{
  const char *leaf = text.end;

  if (plateau_folded_is_erlang (text))
    return contains (text, ';');

  while (leaf > text.start && is_numeric (leaf[-1]))
    leaf--;
  return joins_frames (text) && leaf[-1] != ';' && !contains (text, '=') && !contains (text, '{');
}

/* A stack of one frame, such as "main" or "main (app.py:3)". */
static gboolean
is_lone_frame (PlateauFoldedText text)
{
  /* A setting has a sign before its value, and a row has separators. */
  if (text.start == text.end || g_ascii_isdigit (*text.start)
      || strchr (":=,;", text.end[-1]) != NULL)
    return FALSE;
  return text.end[-1] == ')'
         || (!contains (text, ' ') && !contains (text, '\t')
             && (!contains (text, ',') || contains (text, '<')));
}

/* As in "2024-05-01 …", "[12:30:01] …" or "01.05.2024;…". */
static gboolean
starts_with_time (PlateauFoldedText text)
{
  const char *at = text.start + (text.start < text.end && *text.start == '[');
  char separator = '\0';

  for (guint field = 0; field < 3; field++)
    {
      const char *start = at;

      while (at < text.end && g_ascii_isdigit (*at))
        at++;
      if (at == start || at - start > 4 || at == text.end)
        return FALSE;
      if (field == 0)
        separator = *at;
      if (field < 2 && (*at++ != separator || strchr ("-/:.", separator) == NULL))
        return FALSE;
    }
  return TRUE;
}

/* What tells stacks from rows of fields between semicolons: stacks differ in depth, and share their
 * roots. */
typedef struct
{
  GHashTable *roots;
  gsize n_rows;
  gsize n_dated;
  gsize n_fields; /* of the first row */
  gboolean is_ragged;
  gboolean first_is_counted;
  GBytes *first_root;
  gboolean first_root_recurs;
} Shape;

static void
shape_clear (Shape *shape)
{
  g_hash_table_unref (shape->roots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shape, shape_clear)

static void
shape_add (Shape *shape, PlateauFoldedText text)
{
  const char *semicolon = memchr (text.start, ';', text.end - text.start);
  g_autoptr (GBytes) root = NULL;
  gsize n_fields = 1;

  shape->n_dated += starts_with_time (text);
  if (semicolon == NULL)
    {
      shape->is_ragged |= shape->n_rows > 0;
      return;
    }

  root = g_bytes_new_static (text.start, semicolon - text.start);
  for (const char *at = semicolon; at < text.end; at++)
    n_fields += *at == ';';
  if (shape->n_rows++ == 0)
    {
      shape->n_fields = n_fields;
      shape->first_root = root;
      shape->first_is_counted = plateau_folded_take_count (&text, NULL);
    }
  else
    shape->first_root_recurs |= g_bytes_equal (root, shape->first_root);
  shape->is_ragged |= n_fields != shape->n_fields;
  if (!g_hash_table_contains (shape->roots, root))
    g_hash_table_add (shape->roots, g_steal_pointer (&root));
}

static gboolean
shape_has_headings (const Shape *shape)
{
  return shape->n_rows > 1 && !shape->is_ragged && !shape->first_is_counted
         && !shape->first_root_recurs;
}

static gboolean
is_binary (const char *head, gsize length)
{
  gsize controls = 0;

  /* A few are let through: PHP, for one, puts NUL in names. */
  for (gsize i = 0; i < length; i++)
    controls += (guchar)head[i] < ' ' && !g_ascii_isspace (head[i]);
  return controls > 1 + length / 32;
}

gboolean
plateau_folded_recognize (const char *head, gsize length, gboolean is_whole)
{
  PlateauFoldedSurvey survey = { 0 };
  g_auto (Shape) shape = { g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                                  (GDestroyNotify)g_bytes_unref, NULL) };
  const char *end = head + length;
  gsize counted_stacks = 0;
  gsize counted_frames = 0;
  gsize bare_stacks = 0;
  gsize bare_frames = 0;

  if (is_binary (head, length))
    return FALSE;

  while (head < end)
    {
      const char *newline = memchr (head, '\n', end - head);
      PlateauFoldedText text = plateau_folded_trim (head, (newline != NULL ? newline : end) - head);

      head = newline != NULL ? newline + 1 : end;
      if (text.start == text.end || (newline == NULL && !is_whole))
        continue;

      plateau_folded_survey_add (&survey, text);
      shape_add (&shape, text);
      if (plateau_folded_take_count (&text, NULL))
        {
          plateau_folded_take_count (&text, NULL);
          counted_stacks += joins_frames (text);
          counted_frames += is_lone_frame (text);
        }
      else if (is_bare_stack (text))
        bare_stacks++;
      else
        bare_frames += is_lone_frame (text);
    }

  if (shape_has_headings (&shape) || shape.n_dated * 2 > survey.lines)
    return FALSE;
  if (plateau_folded_survey_get_n_counts (&survey) == 0)
    return bare_stacks * 2 > survey.lines && (bare_stacks + bare_frames) * 10 >= survey.lines * 9
           && g_hash_table_size (shape.roots) <= (shape.n_rows + 1) / 2;
  if (counted_stacks > 0)
    return (counted_stacks + counted_frames) * 3 >= survey.counted;
  return survey.counted == survey.lines && counted_frames * 2 > survey.lines;
}
