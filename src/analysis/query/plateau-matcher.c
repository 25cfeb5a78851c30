/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-function-label.h"
#include "plateau-matcher.h"

typedef enum
{
  UNTRIED,
  FOUND,
  ABSENT,
} Answer;

struct _PlateauMatcher
{
  const PlateauProfile *profile;
  PlateauMatchFlags flags;
  GCancellable *cancellable;
  GRegex *regex;
  GError *regex_error;
  char *text; /* case-folded, unless case matters */
  GString *scratch;
  guint8 *answers; /* per string */
};

PlateauMatcher *
plateau_matcher_new (const PlateauProfile *profile,
                     const char *text,
                     PlateauMatchFlags flags,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (PlateauMatcher) matcher = g_new0 (PlateauMatcher, 1);
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autoptr (GError) cause = NULL;
  PlateauV8Name v8;

  /* A function keeps no JIT tier in its name, and is found by that of any. */
  if (!(flags & PLATEAU_MATCH_REGEX) && plateau_v8_name_parse (valid, &v8))
    {
      g_autofree char *typed = valid;

      valid = g_strconcat (v8.kind, v8.function, NULL);
    }
  matcher->profile = profile;
  matcher->flags = flags;
  matcher->cancellable = cancellable;
  matcher->text = flags & PLATEAU_MATCH_CASE ? g_strdup (valid) : g_utf8_casefold (valid, -1);
  matcher->scratch = g_string_new (NULL);
  matcher->answers = g_new0 (guint8, plateau_strings_get_count (profile->strings));
  /* G_REGEX_OPTIMIZE turns on the JIT, which is a hundred times faster on long C++ names. */
  if (flags & PLATEAU_MATCH_REGEX)
    matcher->regex = g_regex_new (
        valid, G_REGEX_OPTIMIZE | (flags & PLATEAU_MATCH_CASE ? 0 : G_REGEX_CASELESS), 0, &cause);
  if (cause != NULL)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE, cause->message);
      return NULL;
    }
  return g_steal_pointer (&matcher);
}

void
plateau_matcher_free (PlateauMatcher *matcher)
{
  g_clear_pointer (&matcher->regex, g_regex_unref);
  g_clear_error (&matcher->regex_error);
  g_free (matcher->text);
  g_string_free (matcher->scratch, TRUE);
  g_free (matcher->answers);
  g_free (matcher);
}

static gboolean
compare_text (const PlateauMatcher *matcher, const char *text)
{
  return matcher->flags & PLATEAU_MATCH_WHOLE ? g_str_equal (text, matcher->text)
                                              : strstr (text, matcher->text) != NULL;
}

static gboolean
compare_folded (PlateauMatcher *matcher, const char *text)
{
  g_autofree char *folded = NULL;
  gsize length = strlen (text);
  guint8 all_bits = 0;
  char *lower = g_string_set_size (matcher->scratch, length)->str;

  /* Nearly all names are ASCII, which folds without tables or allocation. */
  for (gsize i = 0; i < length; i++)
    {
      guint8 byte = (guint8)text[i];

      all_bits |= byte;
      lower[i] = (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
  if (all_bits >= 0x80)
    lower = folded = g_utf8_casefold (text, (gssize)length);
  return compare_text (matcher, lower);
}

static gboolean
test_text (PlateauMatcher *matcher, const char *text)
{
  if (g_cancellable_is_cancelled (matcher->cancellable))
    return FALSE;
  if (matcher->regex == NULL)
    return matcher->flags & PLATEAU_MATCH_CASE ? compare_text (matcher, text)
                                               : compare_folded (matcher, text);
  return matcher->regex_error == NULL
         && g_regex_match_full (matcher->regex, text, -1, 0, 0, NULL, &matcher->regex_error);
}

gboolean
plateau_matcher_test_string (PlateauMatcher *matcher, guint32 string)
{
  if (matcher->answers[string] == UNTRIED)
    matcher->answers[string] =
        test_text (matcher, plateau_profile_string (matcher->profile, string)) ? FOUND : ABSENT;
  return matcher->answers[string] == FOUND;
}

/* A missing file or label is not an empty one, which “^[^x]*$” would match. */
static gboolean
test_pair (PlateauMatcher *matcher, guint32 name, guint32 optional)
{
  return plateau_matcher_test_string (matcher, name)
         || (optional != 0 && plateau_matcher_test_string (matcher, optional));
}

gboolean
plateau_matcher_test_name (PlateauMatcher *matcher, guint32 function)
{
  const PlateauFunction *entry = &matcher->profile->functions[function];

  return plateau_matcher_test_string (matcher, entry->name)
         || plateau_matcher_test_string (matcher, entry->label);
}

gboolean
plateau_matcher_test_function (PlateauMatcher *matcher, guint32 function)
{
  const PlateauFunction *entry = &matcher->profile->functions[function];

  return test_pair (matcher, entry->name, entry->file)
         || plateau_matcher_test_string (matcher, entry->label);
}

gboolean
plateau_matcher_test_marker_title (PlateauMatcher *matcher, guint32 marker)
{
  const PlateauMarker *entry = &matcher->profile->markers[marker];

  return test_pair (matcher, entry->name, entry->label);
}

gboolean
plateau_matcher_test_fields (PlateauMatcher *matcher, guint32 first_field, guint32 n_fields)
{
  for (guint32 i = first_field; i < first_field + n_fields; i++)
    {
      const PlateauField *field = &matcher->profile->fields[i];

      if (field->text != 0 && plateau_matcher_test_string (matcher, field->text))
        return TRUE;
    }
  return FALSE;
}

gboolean
plateau_matcher_test_marker (PlateauMatcher *matcher, guint32 marker)
{
  const PlateauMarker *entry = &matcher->profile->markers[marker];

  return plateau_matcher_test_marker_title (matcher, marker)
         || plateau_matcher_test_fields (matcher, entry->first_field, entry->n_fields);
}

gboolean
plateau_matcher_check (const PlateauMatcher *matcher, GError **error)
{
  if (matcher->regex_error == NULL)
    return !g_cancellable_set_error_if_cancelled (matcher->cancellable, error);
  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
               _ ("The regular expression is too complex for this profile: %s"),
               matcher->regex_error->message);
  return FALSE;
}
