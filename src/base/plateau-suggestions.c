/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-suggestions.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"

#define MAX_NAMES 3
/* One typo turns a shorter text into almost any other, or into a part of it. */
#define MIN_TYPO_LENGTH 3
#define MIN_PART_LENGTH 5

typedef enum
{
  SAME,
  TYPO,
  HAS_WORDS,
  HAS_TYPO,
  FAR,
} Distance;

static char *
fold_case (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

/* Whether @test passes once a byte is added, dropped, replaced or swapped with the next. */
static gboolean
is_typo (const char *name, const char *typed, gboolean (*test) (const char *, const char *))
{
  for (; *name != '\0' && *name == *typed; name++)
    typed++;
  if (*name == '\0' || *typed == '\0')
    return test (name + (*name != '\0'), typed + (*typed != '\0'));
  return test (name + 1, typed) || test (name, typed + 1) || test (name + 1, typed + 1)
         || (name[0] == typed[1] && name[1] == typed[0] && test (name + 2, typed + 2));
}

static gboolean
is_equal (const char *a, const char *b)
{
  return strcmp (a, b) == 0;
}

static Distance
measure (const char *name, const char *typed, char *const *words, Distance best)
{
  gsize length = strlen (typed);
  gboolean has_words = *words != NULL && strlen (*words) > 1;

  if (is_equal (name, typed))
    return SAME;
  if (length >= MIN_TYPO_LENGTH && is_typo (name, typed, is_equal))
    return TYPO;
  for (; *words != NULL && has_words; words++)
    has_words = strstr (name, *words) != NULL;
  if (has_words)
    return HAS_WORDS;
  for (const char *p = name; best >= HAS_TYPO && length >= MIN_PART_LENGTH && *p != '\0'; p++)
    if ((p == name || !g_ascii_isalnum (p[-1])) && is_typo (p, typed, g_str_has_prefix))
      return HAS_TYPO;
  return FAR;
}

void
plateau_suggest (char **message, const char *typed, const char *const *names)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *wanted = fold_case (valid);
  g_auto (GStrv) words = g_str_tokenize_and_fold (valid, NULL, NULL);
  g_autoptr (GPtrArray) near = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *problem = g_steal_pointer (message);
  Distance best = FAR;
  char **found;

  for (; *names != NULL; names++)
    {
      g_autofree char *folded = fold_case (*names);
      Distance distance = *folded != '\0' ? measure (folded, wanted, words, best) : FAR;
      g_autofree char *line = NULL;

      if (distance < best)
        g_ptr_array_set_size (near, 0);
      best = MIN (best, distance);
      if (distance == FAR || distance > best || near->len == MAX_NAMES)
        continue;
      line = plateau_escape_line (*names);
      if (!g_ptr_array_find_with_equal_func (near, line, g_str_equal, NULL))
        g_ptr_array_add (near, g_steal_pointer (&line));
    }

  found = (char **)near->pdata;
  if (near->len == 0)
    *message = g_steal_pointer (&problem);
  else if (near->len == 1)
    /* Translators: in these three, the first %s is a sentence that says what is wrong. */
    *message = g_strdup_printf (_ ("%s. Did you mean “%s”?"), problem, found[0]);
  else if (near->len == 2)
    *message = g_strdup_printf (_ ("%s. Did you mean “%s” or “%s”?"), problem, found[0], found[1]);
  else
    *message = g_strdup_printf (_ ("%s. Did you mean “%s”, “%s” or “%s”?"), problem, found[0],
                                found[1], found[2]);
}
