/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-query.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-input.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query-options.h"
#include "plateau-cli-values.h"
#include "plateau-join.h"
#include "plateau-side-names.h"

void
plateau_cli_query_add_options (PlateauCliQuery *self, GOptionContext *context)
{
  /* Text is taken as bytes, since GLib refuses all but ASCII in the C locale. */
  const GOptionEntry entries[] = {
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &self->metric,
      N_ ("What to measure; “info” lists the metrics"), N_ ("NAME") },
    { "track", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->tracks,
      N_ ("Only this track; may be repeated"), N_ ("ID|NAME") },
    { NULL },
  };

  self->query = plateau_query_new ();
  g_option_context_set_main_group (context, plateau_cli_query_options_new (self->query));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plateau_cli_query_add_normalize (PlateauCliQuery *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "normalize", 0, 0, G_OPTION_ARG_NONE, &self->query->normalize,
      N_ ("Scale the profile from before to the total of the one after") },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
plateau_cli_query_add_search (PlateauCliQuery *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->search,
      N_ ("Find this text in names, files and labels, in any case"), N_ ("TEXT") },
    { "regex", 0, 0, G_OPTION_ARG_NONE, &self->regex,
      N_ ("Take the search text as a regular expression") },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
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

      if (g_str_equal (wanted, title) || is_run (profile->runs[profile->tracks[i].run], wanted))
        found = chosen[i] = TRUE;
    }
  return found;
}

/* Ids and names are those that `info` shows for each file. @before may be NULL. */
static gboolean
choose_tracks (PlateauQuery *query,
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
        return plateau_cli_usage_error (
            error, _ ("There is no track “%s”; “plateau-cli info” lists the tracks"), wanted);
    }

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < n_before + after->n_tracks; i++)
    if (chosen[i])
      g_array_append_val (query->tracks, i);
  return TRUE;
}

static PlateauProfile *
join (PlateauCliQuery *self,
      const PlateauProfile *before,
      const PlateauProfile *after,
      GError **error)
{
  PlateauQuery *query = self->query;
  PlateauUnit unit = query->count_unit;

  if (unit == PLATEAU_UNIT_COUNT || self->metric != NULL
      || !plateau_join_takes_unit (before, after))
    return plateau_profile_join (before, after, NULL, error);

  /* The unit is that of one side, and not of the query. */
  query->count_unit = PLATEAU_UNIT_COUNT;
  return plateau_profile_join_with_unit (before, after, unit, query->count_factor, NULL, error);
}

/* Also chooses the tracks. */
static PlateauProfile *
load (PlateauCliQuery *self, char *const *paths, GError **error)
{
  g_autoptr (PlateauProfile) before = NULL;
  g_autoptr (PlateauProfile) after = NULL;
  PlateauProfile *joined;

  if (self->baseline != NULL)
    {
      before = plateau_cli_load_quietly ((char *[]){ self->baseline, NULL }, error);
      if (before == NULL)
        return NULL;
    }
  after = plateau_cli_load_quietly (paths, error);
  if (after == NULL)
    return NULL;

  if (before == NULL && self->compare)
    {
      if (after->baseline == NULL)
        {
          plateau_cli_usage_error (
              error, _ ("A comparison needs two profiles, or one file that holds both, "
                        "such as folded stacks with two counts on each line"));
          return NULL;
        }
      before = g_object_ref (after->baseline);
    }
  if (self->tracks != NULL && !choose_tracks (self->query, before, after, self->tracks, error))
    return NULL;
  if (before == NULL)
    return g_steal_pointer (&after);

  joined = join (self, before, after, error);
  if (joined != NULL && self->baseline != NULL)
    {
      g_autoptr (GFile) before_file = plateau_cli_file_new (self->baseline);
      g_autoptr (GFile) after_file = plateau_cli_file_new (paths[0]);

      plateau_name_sides_apart (joined, before_file, after_file, FALSE);
    }
  return joined;
}

static void
fit_range (PlateauQuery *query, const PlateauProfile *profile)
{
  if (profile->has_times && query->range_start > profile->duration)
    {
      g_autofree char *duration =
          plateau_format_value ((double)profile->duration, PLATEAU_UNIT_NANOSECONDS);

      plateau_cli_tell (_ ("plateau-cli: warning: The range starts after the profile’s end, at %s"),
                        duration);
    }
  /* An open range includes what happens at the very end. */
  if (query->range_end == G_MAXINT64)
    query->range_end = MAX (profile->duration, query->range_start) + 1;
}

static gboolean
has_category (const PlateauProfile *profile, const char *name)
{
  g_autofree char *wanted = g_utf8_casefold (name, -1);

  for (guint32 i = 0; i < profile->n_categories; i++)
    {
      g_autofree char *folded =
          g_utf8_casefold (plateau_profile_string (profile, profile->categories[i].name), -1);

      if (g_str_equal (folded, wanted))
        return TRUE;
    }
  return FALSE;
}

void
plateau_cli_warn_of_idle_options (const PlateauResult *result)
{
  const PlateauQuery *query = result->query;

  for (guint i = 0; i < query->transforms->len; i++)
    {
      const PlateauTransform *transform = &g_array_index (query->transforms, PlateauTransform, i);

      if (transform->kind == PLATEAU_TRANSFORM_HIDE_CATEGORY
          && !has_category (result->profile, transform->text))
        plateau_cli_tell (_ ("plateau-cli: warning: There is no category “%s”"), transform->text);
    }

  if (query->during == PLATEAU_DURING_TEXT && result->whole == 0 && result->hidden == 0)
    plateau_cli_tell (_ ("plateau-cli: warning: No sample falls in a marker with “%s”"),
                      query->during_text);
}

static void
fit_query (const PlateauCliQuery *self, PlateauQuery *query, const PlateauProfile *profile)
{
  if (query->has_range)
    fit_range (query, profile);
  if (self->metric != NULL)
    query->metric = plateau_cli_decode (self->metric);
}

PlateauQuery *
plateau_cli_query_dup_for (const PlateauCliQuery *self,
                           const PlateauProfile *profile,
                           GError **error)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (self->query);

  if (self->tracks != NULL && !choose_tracks (query, NULL, profile, self->tracks, error))
    return NULL;
  fit_query (self, query, profile);
  return g_steal_pointer (&query);
}

gboolean
plateau_cli_query_run (PlateauCliQuery *self, char *const *paths, GError **error)
{
  PlateauQuery *query = self->query;
  g_autoptr (PlateauProfile) profile = NULL;
  g_autofree char *search = NULL;

  if (self->regex && self->search == NULL)
    return plateau_cli_usage_error (error, _ ("--regex needs --search"));

  if (g_strcmp0 (self->baseline, "-") == 0 && g_strv_contains ((const char *const *)paths, "-"))
    return plateau_cli_usage_error (error, _ ("Standard input can be read only once"));

  profile = load (self, paths, error);
  if (profile == NULL)
    return FALSE;
  plateau_cli_tell_warnings (profile);

  fit_query (self, query, profile);
  self->result = self->tables_only && self->search == NULL
                     ? plateau_result_new_tables (profile, query, NULL, error)
                     : plateau_result_new (profile, query, NULL, error);
  if (self->result == NULL)
    return FALSE;
  plateau_cli_warn_of_idle_options (self->result);
  if (self->search == NULL || *self->search == '\0')
    return TRUE;

  search = plateau_cli_decode (self->search);
  self->matches = plateau_matches_new (self->result, search, self->regex, NULL, error);
  return self->matches != NULL;
}

void
plateau_cli_query_clear (PlateauCliQuery *self)
{
  g_clear_pointer (&self->metric, g_free);
  g_clear_pointer (&self->tracks, g_strfreev);
  g_clear_pointer (&self->search, g_free);
  g_clear_pointer (&self->baseline, g_free);
  g_clear_pointer (&self->query, plateau_query_free);
  g_clear_pointer (&self->matches, plateau_matches_unref);
  g_clear_pointer (&self->result, plateau_result_unref);
}

void
plateau_cli_list_add_options (PlateauCliList *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_STRING, &self->limit_text,
      N_ ("At most N rows; 0 is all (default: 30, or all in JSON)"), N_ ("N") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print JSON") },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

gboolean
plateau_cli_list_check (PlateauCliList *self, GError **error)
{
  guint64 limit = self->json ? 0 : PLATEAU_CLI_DEFAULT_LIMIT;

  if (self->limit_text != NULL
      && !g_ascii_string_to_unsigned (self->limit_text, 10, 0, G_MAXUINT64, &limit, NULL))
    return plateau_cli_usage_error (error, _ ("--limit takes a whole number from 0 up, not “%s”"),
                                    self->limit_text);

  self->limit = limit == 0 ? G_MAXUINT : (guint)MIN (limit, G_MAXUINT);
  return TRUE;
}

void
plateau_cli_list_clear (PlateauCliList *self)
{
  g_clear_pointer (&self->limit_text, g_free);
}

gboolean
plateau_cli_choose (const char *option,
                    const char *value,
                    const char *const *choices,
                    guint *choice,
                    GError **error)
{
  g_autofree char *list = NULL;

  for (*choice = 0; choices[*choice] != NULL; ++*choice)
    if (value == NULL || g_str_equal (value, choices[*choice]))
      return TRUE;

  list = g_strjoinv (", ", (char **)choices);
  return plateau_cli_usage_error (error, _ ("%s does not take “%s”; the choices are: %s"), option,
                                  value, list);
}
