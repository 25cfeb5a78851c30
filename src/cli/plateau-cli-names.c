/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-names.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-output.h"
#include "plateau-matcher.h"
#include "plateau-short-name.h"
#include "plateau-suggestions.h"

typedef gboolean FunctionTest (const PlateauProfile *profile, guint32 function, const char *wanted);

static gboolean
is_called (const PlateauProfile *profile, guint32 function, const char *wanted)
{
  return g_str_equal (plateau_profile_get_function_name (profile, function), wanted)
         || g_str_equal (plateau_profile_get_function_label (profile, function), wanted);
}

static gboolean
is_listed_as (const PlateauProfile *profile, guint32 function, const char *wanted)
{
  g_autofree char *cell = plateau_profile_dup_function_cell (profile, function);

  return g_str_equal (cell, wanted);
}

static GArray *
filter_functions (const PlateauProfile *profile, FunctionTest *test, const char *wanted)
{
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < profile->n_functions; i++)
    if (test (profile, i, wanted))
      g_array_append_val (functions, i);
  return functions;
}

/* @rows, if not NULL, puts the heavy ones first. */
static PlateauSuggestions *
suggest_functions (const PlateauProfile *profile, const PlateauFunctionRow *rows, const char *typed)
{
  PlateauSuggestions *suggestions = plateau_suggestions_new (typed);

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      const char *label = plateau_profile_get_function_label (profile, i);
      double weight = rows != NULL ? fabs (rows[i].total) : 0;

      plateau_suggestions_consider (suggestions, label, weight);
      /* People leave out arguments and template parameters, as tables do. */
      if (strpbrk (label, "(<[") != NULL)
        {
          g_autofree char *plain = plateau_shorten_name (label, PLATEAU_NAME_PLAIN);

          plateau_suggestions_consider_alias (suggestions, plain, label, weight);
        }
    }
  return suggestions;
}

static void
refuse_function (const PlateauProfile *profile,
                 const PlateauFunctionRow *rows,
                 const char *name,
                 GError **error)
{
  g_autoptr (PlateauSuggestions) suggestions = suggest_functions (profile, rows, name);

  plateau_cli_usage_error (
      error, _ ("There is no function “%s”; “plateau-cli top” lists the functions"), name);
  plateau_suggestions_add_to_error (suggestions, error);
}

static int
compare_sizes (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlateauFunctionRow *rows = data;
  double left = fabs (rows[*(const guint32 *)a].total);
  double right = fabs (rows[*(const guint32 *)b].total);

  return (left < right) - (left > right);
}

GArray *
plateau_cli_find_functions (const PlateauResult *result, const char *name, GError **error)
{
  g_autoptr (GArray) functions = filter_functions (result->profile, is_called, name);

  if (functions->len == 0)
    {
      g_array_unref (functions);
      functions = filter_functions (result->profile, is_listed_as, name);
    }
  if (functions->len == 0)
    {
      refuse_function (result->profile, result->rows, name, error);
      return NULL;
    }
  g_array_sort_with_data (functions, compare_sizes, result->rows);
  return g_steal_pointer (&functions);
}

/* A track that stands for a set of labels is named "key=value, key=value". */
static gboolean
has_label (const char *name, const char *wanted)
{
  g_auto (GStrv) labels = g_strsplit (name, ", ", -1);

  return strchr (wanted, '=') != NULL && g_strv_contains ((const char *const *)labels, wanted);
}

/* A run is named by the end of its path, so either of @wanted and @run may be the longer. */
static gboolean
is_run (const char *run, const char *wanted)
{
  gsize run_length = strlen (run);
  gsize length = strlen (wanted);
  const char *longer = run_length > length ? run : wanted;
  gsize extra = MAX (run_length, length) - MIN (run_length, length);

  return g_str_equal (longer + extra, longer == run ? wanted : run)
         && (extra == 0 || longer[extra - 1] == '/');
}

/* An id means one track, a name all the tracks that have it, a file's name all of its tracks. */
static gboolean
mark_tracks (const PlateauProfile *profile, const char *wanted, gboolean *chosen)
{
  gboolean found = FALSE;
  guint64 id;

  if (g_ascii_string_to_unsigned (wanted, 10, 0, G_MAXUINT32, &id, NULL) && id < profile->n_tracks)
    {
      chosen[id] = TRUE;
      return TRUE;
    }

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const char *name = plateau_profile_string (profile, profile->tracks[i].name);

      if (g_str_equal (wanted, name) || has_label (name, wanted))
        found = chosen[i] = TRUE;
    }

  if (found)
    return TRUE;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      g_autofree char *title = plateau_profile_dup_track_title (profile, i);

      if (g_str_equal (wanted, title)
          || is_run (profile->runs[profile->tracks[i].run].name, wanted))
        found = chosen[i] = TRUE;
    }
  return found;
}

static void
suggest_tracks (PlateauSuggestions *suggestions, const PlateauProfile *profile)
{
  for (guint32 i = 0; profile != NULL && i < profile->n_tracks; i++)
    {
      const PlateauTrack *track = &profile->tracks[i];
      const char *name = plateau_profile_string (profile, track->name);
      g_auto (GStrv) labels = g_strsplit (name, ", ", -1);

      for (char **label = labels; *label != NULL; label++)
        if (strchr (*label, '=') != NULL)
          plateau_suggestions_consider (suggestions, *label, 0);
      plateau_suggestions_consider (suggestions, name, 0);
      plateau_suggestions_consider (suggestions, profile->runs[track->run].name, 0);
    }
}

static gboolean
refuse_track (const PlateauProfile *before,
              const PlateauProfile *after,
              const char *wanted,
              GError **error)
{
  g_autoptr (PlateauSuggestions) suggestions = plateau_suggestions_new (wanted);

  suggest_tracks (suggestions, before);
  suggest_tracks (suggestions, after);
  plateau_cli_usage_error (error, _ ("There is no track “%s”; “plateau-cli info” lists the tracks"),
                           wanted);
  plateau_suggestions_add_to_error (suggestions, error);
  return FALSE;
}

gboolean
plateau_cli_choose_tracks (PlateauQuery *query,
                           const PlateauProfile *before,
                           const PlateauProfile *after,
                           char **tracks,
                           GError **error)
{
  guint32 n_before = before != NULL ? before->n_tracks : 0;
  g_autofree gboolean *chosen = g_new0 (gboolean, n_before + after->n_tracks);

  for (; *tracks != NULL; tracks++)
    {
      g_autofree char *wanted = plateau_cli_decode (*tracks);
      gboolean found = before != NULL && mark_tracks (before, wanted, chosen);

      if (!mark_tracks (after, wanted, chosen + n_before) && !found)
        return refuse_track (before, after, wanted, error);
    }

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < n_before + after->n_tracks; i++)
    if (chosen[i])
      g_array_append_val (query->tracks, i);
  return TRUE;
}

static gboolean
check_focus (const PlateauProfile *profile, const char *name, GError **error)
{
  g_autoptr (GArray) functions = filter_functions (profile, is_called, name);

  if (functions->len == 0)
    refuse_function (profile, NULL, name, error);
  return functions->len > 0;
}

/* Takes @message. */
static void
warn_and_suggest (const PlateauSuggestions *suggestions, char *message)
{
  g_autofree char *whole = plateau_suggestions_dup_message (suggestions, message);

  plateau_cli_warn ("%s", whole);
  g_free (message);
}

static void
check_category (const PlateauProfile *profile, const char *name)
{
  g_autoptr (PlateauSuggestions) suggestions = plateau_suggestions_new (name);
  g_autofree char *wanted = g_utf8_casefold (name, -1);

  for (guint32 i = 0; i < profile->n_categories; i++)
    {
      const char *category = plateau_profile_string (profile, profile->categories[i].name);
      g_autofree char *folded = g_utf8_casefold (category, -1);

      if (g_str_equal (folded, wanted))
        return;
      plateau_suggestions_consider (suggestions, category, 0);
    }
  warn_and_suggest (suggestions, g_strdup_printf (_ ("There is no category “%s”"), name));
}

/* NULL if @pattern is malformed, which is the query's to refuse. */
static PlateauMatcher *
compile (const PlateauProfile *profile, const char *pattern)
{
  return plateau_matcher_new (profile, pattern, PLATEAU_MATCH_REGEX | PLATEAU_MATCH_CASE, NULL,
                              NULL);
}

/* "parse" of "^parse$". */
static char *
dup_unanchored (const char *pattern)
{
  pattern += *pattern == '^';
  return g_strndup (pattern, strlen (pattern) - g_str_has_suffix (pattern, "$"));
}

static void
check_function_pattern (const PlateauProfile *profile, const char *pattern)
{
  g_autoptr (PlateauMatcher) matcher = compile (profile, pattern);
  g_autoptr (PlateauSuggestions) suggestions = NULL;
  g_autofree char *typed = dup_unanchored (pattern);

  for (guint32 i = 0; i < profile->n_functions; i++)
    if (matcher == NULL || plateau_matcher_test_name (matcher, i)
        || !plateau_matcher_check (matcher, NULL))
      return;
  suggestions = suggest_functions (profile, NULL, typed);
  warn_and_suggest (suggestions, g_strdup_printf (_ ("No function matches “%s”"), pattern));
}

static void
check_module_pattern (const PlateauProfile *profile, const char *pattern)
{
  g_autoptr (PlateauMatcher) matcher = compile (profile, pattern);
  g_autofree char *typed = dup_unanchored (pattern);
  g_autoptr (PlateauSuggestions) suggestions = plateau_suggestions_new (typed);

  for (guint32 i = 0; i < profile->n_modules; i++)
    {
      const char *name = plateau_profile_string (profile, profile->modules[i].name);

      if (matcher == NULL || plateau_matcher_test_string (matcher, profile->modules[i].name)
          || !plateau_matcher_check (matcher, NULL))
        return;
      plateau_suggestions_consider (suggestions, name, 0);
    }
  warn_and_suggest (suggestions, g_strdup_printf (_ ("No module matches “%s”"), pattern));
}

gboolean
plateau_cli_check_names (const PlateauQuery *query, const PlateauProfile *profile, GError **error)
{
  if (query->mine != NULL)
    check_module_pattern (profile, query->mine);

  for (guint i = 0; i < query->transforms->len; i++)
    {
      const PlateauTransform *transform = &g_array_index (query->transforms, PlateauTransform, i);
      PlateauTransformKind kind = transform->kind;

      if (kind == PLATEAU_TRANSFORM_FOCUS && !check_focus (profile, transform->text, error))
        return FALSE;
      if (kind == PLATEAU_TRANSFORM_HIDE || kind == PLATEAU_TRANSFORM_DROP)
        check_function_pattern (profile, transform->text);
      else if (kind == PLATEAU_TRANSFORM_HIDE_MODULE || kind == PLATEAU_TRANSFORM_FOLD_MODULE)
        check_module_pattern (profile, transform->text);
      else if (kind == PLATEAU_TRANSFORM_HIDE_CATEGORY)
        check_category (profile, transform->text);
    }
  return TRUE;
}
