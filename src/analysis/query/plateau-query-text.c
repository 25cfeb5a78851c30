/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-intervals.h"
#include "plateau-query-text.h"

/* Text from the command line may be in any encoding. */
static char *
dup_printable (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  return plateau_escape_line (valid);
}

static char *
dup_subject (const PlateauTransform *transform)
{
  g_autofree char *text = dup_printable (transform->text);

  if (transform->regex)
    return g_strdup_printf ("/%s/", text);
  if (*text != '\0')
    return g_steal_pointer (&text);
  return g_strdup (_ ("(unnamed)"));
}

char *
plateau_transform_describe (const PlateauTransform *transform)
{
  g_autofree char *subject = dup_subject (transform);

  switch (transform->kind)
    {
    case PLATEAU_TRANSFORM_FOCUS:
      return g_strdup_printf (_ ("Focus: %s"), subject);
    case PLATEAU_TRANSFORM_HIDE:
      return g_strdup_printf (_ ("Hide: %s"), subject);
    case PLATEAU_TRANSFORM_HIDE_MODULE:
      return g_strdup_printf (_ ("Hide Module: %s"), subject);
    case PLATEAU_TRANSFORM_HIDE_CATEGORY:
      return g_strdup_printf (_ ("Hide Category: %s"), subject);
    case PLATEAU_TRANSFORM_FOLD_MODULE:
      return g_strdup_printf (_ ("Fold Module: %s"), subject);
    case PLATEAU_TRANSFORM_ONLY_MINE:
      return g_strdup (_ ("Only My Code"));
    case PLATEAU_TRANSFORM_DROP:
      return g_strdup_printf (_ ("Drop: %s"), subject);
    case PLATEAU_TRANSFORM_FOLD_RECURSION:
      return g_strdup (_ ("Fold Recursion"));
    }
  g_return_val_if_reached (g_steal_pointer (&subject));
}

/* Both ends share a unit, and have enough decimals for two digits of the distance between them. */
char *
plateau_query_describe_range (const PlateauQuery *query)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  double start = (double)query->range_start;
  double end = (double)query->range_end;
  double scale = 1;
  guint unit = 0;
  int decimals = 0;

  if (!query->has_range)
    return NULL;

  for (; unit + 1 < G_N_ELEMENTS (units) && end >= scale * 1000; unit++)
    scale *= 1000;
  for (gint64 step = (gint64)scale; step > 1 && (decimals < 2 || end - start < 10 * (double)step);
       step /= 10)
    decimals++;
  return g_strdup_printf ("%.*f %s – %.*f %s", decimals, start / scale, units[unit], decimals,
                          end / scale, units[unit]);
}

const PlateauField *
plateau_marker_find_text (const PlateauProfile *profile,
                          const PlateauMarker *marker,
                          const char *key)
{
  for (guint32 i = 0; i < marker->n_fields; i++)
    {
      const PlateauField *field = &profile->fields[marker->first_field + i];

      if (field->type == PLATEAU_FIELD_STRING && field->text != 0
          && g_ascii_strcasecmp (plateau_profile_string (profile, field->key), key) == 0)
        return field;
    }
  return NULL;
}

const char *
plateau_marker_get_path (const PlateauProfile *profile, const PlateauMarker *marker)
{
  static const char *const keys[] = { "path", "url", "uri" };
  const PlateauField *field = NULL;
  const char *path;

  for (gsize i = 0; i < G_N_ELEMENTS (keys) && field == NULL; i++)
    field = plateau_marker_find_text (profile, marker, keys[i]);
  path = field != NULL ? plateau_profile_string (profile, field->text) : "";
  return strstr (
             plateau_profile_string (profile, marker->label != 0 ? marker->label : marker->name),
             path)
                 == NULL
             ? path
             : "";
}

static char *
dup_marker_title (const PlateauProfile *profile, guint32 name, guint32 detail)
{
  g_autofree char *title = NULL;

  if (detail == 0 || detail == name)
    return dup_printable (plateau_profile_string (profile, name));
  title = g_strdup_printf ("%s (%s)", plateau_profile_string (profile, name),
                           plateau_profile_string (profile, detail));
  return dup_printable (title);
}

char *
plateau_query_describe_during (const PlateauQuery *query, const PlateauProfile *profile)
{
  const PlateauMarker *marker;
  g_autofree char *title = NULL;

  if (query->during == PLATEAU_DURING_TEXT)
    {
      title = dup_printable (query->during_text);
      return g_strdup_printf (_ ("During: “%s”"), title);
    }
  if (query->during == PLATEAU_DURING_ALWAYS || query->during_marker >= profile->n_markers)
    return NULL;

  marker = &profile->markers[query->during_marker];
  if (query->during == PLATEAU_DURING_MARKER)
    {
      title = dup_marker_title (profile, marker->name, marker->label);
      return g_strdup_printf (_ ("During: %s"), title);
    }
  title = dup_marker_title (profile, marker->name, marker->group);
  return g_strdup_printf (_ ("During Every: %s"), title);
}

char *
plateau_query_describe_min_share (const PlateauQuery *query)
{
  if (query->min_share <= 0)
    return NULL;
  /* xgettext:c-format */
  return g_strdup_printf (_ ("At Least %g%%"), query->min_share * 100);
}

const char *
plateau_query_advise_on_waiting (const PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 metric = plateau_query_find_metric (query, profile);

  if (metric == PLATEAU_NONE || profile->metrics[metric].clock != PLATEAU_CLOCK_CPU
      || profile->metrics[profile->opening_metric].opens
      || !g_str_has_prefix (profile->format, "perf-"))
    return NULL;
  return _ ("To see waiting, record with “perf record -g --switch-events -e cpu-clock -e "
            "sched:sched_switch”");
}

const char *
plateau_query_describe_clock (const PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 metric = plateau_query_find_metric (query, profile);

  if (metric == PLATEAU_NONE || profile->metrics[metric].clock == PLATEAU_CLOCK_NONE)
    return NULL;
  if (profile->metrics[metric].clock == PLATEAU_CLOCK_CPU)
    return profile->metrics[profile->opening_metric].opens ? _ ("on CPU only")
                                                           : _ ("waiting was not recorded");
  if (query->state == PLATEAU_STATE_RUNNING)
    return _ ("on CPU only");
  if (query->state == PLATEAU_STATE_WAITING)
    return _ ("waiting only");
  if (query->state == PLATEAU_STATE_RUNNABLE)
    return profile->metrics[metric].contended != 0 ? _ ("waiting for the global lock only")
                                                   : _ ("waiting for a CPU only");
  if (query->state == PLATEAU_STATE_BLOCKED)
    return _ ("blocked only");
  return _ ("running and waiting");
}

/* "1 marker of 16.2 s" or "100 markers, 40 ms in all". NULL without `during`, and in
 * a comparison, where it would add up the sides. */
static char *
describe_intervals (const PlateauQuery *query, const PlateauProfile *profile)
{
  g_autoptr (PlateauIntervals) intervals = NULL;
  g_autofree char *length = NULL;
  g_autofree char *count = NULL;
  guint32 n_markers;

  if (query->during == PLATEAU_DURING_ALWAYS || plateau_profile_is_comparison (profile)
      || (query->during != PLATEAU_DURING_TEXT && query->during_marker >= profile->n_markers))
    return NULL;

  intervals = plateau_intervals_new (profile, query);
  n_markers = plateau_intervals_count_markers (intervals);
  count = plateau_format_value (n_markers, PLATEAU_UNIT_COUNT);
  length =
      plateau_format_value (plateau_intervals_get_length (intervals), PLATEAU_UNIT_NANOSECONDS);
  /* Translators: a count, and a duration. */
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s marker of %s", "%s markers, %s in all", n_markers), count,
      length);
}

/* Tells one marker from the others like it: "/issues.json at 50.1 s". NULL for any other `during`.
 */
static char *
describe_occasion (const PlateauQuery *query, const PlateauProfile *profile)
{
  const PlateauMarker *marker;
  g_autofree char *path = NULL;
  g_autofree char *start = NULL;
  g_autofree char *text = NULL;

  if (query->during != PLATEAU_DURING_MARKER || query->during_marker >= profile->n_markers)
    return NULL;

  marker = &profile->markers[query->during_marker];
  path = plateau_clip_text (plateau_marker_get_path (profile, marker), PLATEAU_LINE_CHARS);
  start = plateau_format_time ((double)marker->start,
                               (double)MAX (marker->end - marker->start, 100) / 100);
  /* Translators: the path of a request, which may be empty, and a time. */
  text = g_strdup_printf (_ ("%s at %s"), path, start);
  return plateau_escape_line (g_strchug (text));
}

/* Takes @part, which may be NULL. */
static void
append_part (GString *text, char *part)
{
  if (part != NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", part);
  g_free (part);
}

char *
plateau_query_describe (const PlateauQuery *query, const PlateauProfile *profile)
{
  GString *text = g_string_new (NULL);

  append_part (text, g_strdup (plateau_query_describe_clock (query, profile)));
  append_part (text, plateau_query_describe_range (query));
  append_part (text, plateau_query_describe_during (query, profile));
  append_part (text, describe_occasion (query, profile));
  append_part (text, describe_intervals (query, profile));
  if (query->inlining != PLATEAU_INLINING_RECORDED)
    append_part (text, g_strdup (query->inlining == PLATEAU_INLINING_FOLD
                                     ? _ ("Inlined calls folded")
                                     : _ ("Inlined calls expanded")));
  for (guint i = 0; i < query->transforms->len; i++)
    append_part (
        text, plateau_transform_describe (&g_array_index (query->transforms, PlateauTransform, i)));
  append_part (text, plateau_query_describe_min_share (query));
  if (query->invert)
    append_part (text, g_strdup (_ ("Inverted")));
  return g_string_free (text, FALSE);
}
