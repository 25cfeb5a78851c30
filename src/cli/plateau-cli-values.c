/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-cli-output.h"

#define MAX_SUGGESTIONS 5
#define MAX_TYPOS 2

char *
plateau_cli_decode (const char *bytes)
{
  char *text = g_locale_to_utf8 (bytes, -1, NULL, NULL, NULL);

  return text != NULL ? text : g_utf8_make_valid (bytes, -1);
}

/* Returns what follows the number, or NULL if there is none. It has no sign. */
static const char *
read_number (const char *text, double *number)
{
  char *rest;

  if (!g_ascii_isdigit (*text) && *text != '.')
    return NULL;
  *number = g_ascii_strtod (text, &rest);
  return rest != text && isfinite (*number) ? rest : NULL;
}

/* Empty @text leaves @time alone. Only zero needs no unit. */
static gboolean
read_time (const char *text, gint64 *time)
{
  PlateauUnit unit = PLATEAU_UNIT_NANOSECONDS;
  double factor = 1;
  double number = 0;
  const char *rest = read_number (text, &number);

  if (rest == NULL)
    return *text == '\0';
  if ((number != 0 || *rest != '\0') && !plateau_unit_parse (rest, &unit, &factor))
    return FALSE;
  *time = plateau_round_time (number * factor);
  return unit == PLATEAU_UNIT_NANOSECONDS;
}

gboolean
plateau_cli_parse_range (const char *text, gint64 *start, gint64 *end, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, ":", -1);

  *start = 0;
  *end = G_MAXINT64;
  if (g_strv_length (ends) != 2 || !read_time (ends[0], start) || !read_time (ends[1], end))
    return plateau_cli_usage_error (
        error, _ ("--range takes times in ns, us, ms or s, such as 1.5s:2s or 1s:, not “%s”"),
        text);
  if (*end <= *start)
    return plateau_cli_usage_error (error, _ ("--range “%s” must end after it starts"), text);
  return TRUE;
}

gboolean
plateau_cli_parse_share (const char *option, const char *text, double *share, GError **error)
{
  double percent = 0;
  const char *rest = read_number (text, &percent);

  if (rest == NULL || percent > 100 || !(g_str_equal (rest, "%") || g_str_equal (text, "0")))
    return plateau_cli_usage_error (error, _ ("%s takes a share from 0%% to 100%%, not “%s”"),
                                    option, text);
  *share = percent / 100;
  return TRUE;
}

/* Whether a few bytes inserted, removed or replaced turn @a into @b. */
static gboolean
is_typo (const char *a, const char *b)
{
  gsize length_a = strlen (a);
  gsize length_b = strlen (b);
  g_autofree gsize *edits = NULL;

  if (length_a > length_b + MAX_TYPOS || length_b > length_a + MAX_TYPOS)
    return FALSE;

  edits = g_new0 (gsize, length_b + 1);
  for (gsize k = 0; k <= length_b; k++)
    edits[k] = k;
  for (gsize i = 0; i < length_a; i++)
    {
      gsize diagonal = edits[0]++;

      for (gsize k = 0; k < length_b; k++)
        {
          gsize replaced = diagonal + (a[i] != b[k]);

          diagonal = edits[k + 1];
          edits[k + 1] = MIN (replaced, MIN (edits[k], diagonal) + 1);
        }
    }
  return edits[length_b] <= MIN (MAX_TYPOS, length_a / 2);
}

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlateauFunctionRow *rows = data;
  double left = fabs (rows[*(const guint32 *)a].total);
  double right = fabs (rows[*(const guint32 *)b].total);

  return (left < right) - (left > right);
}

static gboolean
is_near (const PlateauProfile *profile, guint32 function, const char *folded_wanted)
{
  g_autofree char *folded =
      g_utf8_casefold (plateau_profile_get_function_label (profile, function), -1);

  return strstr (folded, folded_wanted) != NULL || is_typo (folded, folded_wanted);
}

static GArray *
filter_functions (const PlateauResult *result,
                  gboolean (*test) (const PlateauProfile *profile,
                                    guint32 function,
                                    const char *wanted),
                  const char *wanted)
{
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < result->profile->n_functions; i++)
    if (test (result->profile, i, wanted))
      g_array_append_val (functions, i);
  g_array_sort_with_data (functions, compare_totals, result->rows);
  return functions;
}

static gboolean
is_same (const PlateauProfile *profile, guint32 function, const char *wanted)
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

static void
refuse_name (const PlateauResult *result, const char *name, GError **error)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);
  g_autoptr (GArray) near = filter_functions (result, is_near, folded);
  const char *names[MAX_SUGGESTIONS + 1] = { NULL };
  g_autofree char *list = NULL;
  guint n_names = 0;

  for (guint i = 0; i < near->len && n_names < MAX_SUGGESTIONS; i++)
    {
      const char *other =
          plateau_profile_get_function_label (result->profile, g_array_index (near, guint32, i));

      if (!g_strv_contains (names, other))
        names[n_names++] = other;
    }

  list = g_strjoinv (", ", (char **)names);
  if (n_names > 0)
    plateau_cli_usage_error (error, _ ("There is no function “%s”. Similar names: %s"), name, list);
  else
    plateau_cli_usage_error (
        error, _ ("There is no function “%s”; “plateau-cli top” lists the functions"), name);
}

GArray *
plateau_cli_find_functions (const PlateauResult *result, const char *name, GError **error)
{
  g_autoptr (GArray) functions = filter_functions (result, is_same, name);

  if (functions->len == 0)
    {
      g_array_unref (functions);
      functions = filter_functions (result, is_listed_as, name);
    }
  if (functions->len > 0)
    return g_steal_pointer (&functions);
  refuse_name (result, name, error);
  return NULL;
}
