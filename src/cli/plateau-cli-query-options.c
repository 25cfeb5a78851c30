/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-query-options.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-output.h"
#include "plateau-states.h"

/* Callbacks keep the order of the transforms, which GOption's own storage would lose. */
static gboolean
add_transform (const char *option, const char *value, gpointer data, GError **error)
{
  static const struct
  {
    const char *option;
    PlateauTransformKind kind;
    gboolean regex;
  } transforms[] = {
    { "--focus", PLATEAU_TRANSFORM_FOCUS, FALSE },
    { "--hide", PLATEAU_TRANSFORM_HIDE, TRUE },
    { "--hide-module", PLATEAU_TRANSFORM_HIDE_MODULE, TRUE },
    { "--hide-category", PLATEAU_TRANSFORM_HIDE_CATEGORY, FALSE },
    { "--fold-module", PLATEAU_TRANSFORM_FOLD_MODULE, TRUE },
    { "--only-mine", PLATEAU_TRANSFORM_ONLY_MINE, FALSE },
    { "--drop", PLATEAU_TRANSFORM_DROP, TRUE },
    { "--fold-recursion", PLATEAU_TRANSFORM_FOLD_RECURSION, FALSE },
  };
  g_autofree char *text = value != NULL ? plateau_cli_decode (value) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (transforms); i++)
    if (g_str_equal (option, transforms[i].option))
      {
        plateau_query_add_transform (data, transforms[i].kind, text, transforms[i].regex,
                                     PLATEAU_NONE);
        return TRUE;
      }
  g_return_val_if_reached (FALSE);
}

/* A repeated option looks as if both values applied, so the last must not silently win. */
static gboolean
refuse_repeat (const char *option, GError **error)
{
  return plateau_cli_usage_error (error, _ ("%s can be given only once"), option);
}

static gboolean
set_range (const char *option, const char *value, gpointer data, GError **error)
{
  PlateauQuery *query = data;

  if (query->has_range)
    return refuse_repeat (option, error);
  query->has_range = TRUE;
  return plateau_cli_parse_range (value, &query->range_start, &query->range_end, error);
}

static gboolean
set_text (const char *option, const char *value, gpointer data, GError **error)
{
  PlateauQuery *query = data;
  char **text = g_str_equal (option, "--mine") ? &query->mine : &query->during_text;

  if (*text != NULL)
    return refuse_repeat (option, error);
  *text = plateau_cli_decode (value);
  if (query->during_text != NULL)
    query->during = PLATEAU_DURING_TEXT;
  return TRUE;
}

static gboolean
set_state (const char *option, const char *value, gpointer data, GError **error)
{
  PlateauQuery *query = data;
  guint choice;

  if (!plateau_cli_choose (option, value, plateau_run_state_ids + PLATEAU_STATE_RUNNING, &choice,
                           error))
    return FALSE;
  query->state = PLATEAU_STATE_RUNNING + choice;
  return TRUE;
}

static gboolean
set_inlining (const char *option, const char *value, gpointer data, GError **error)
{
  PlateauQuery *query = data;
  PlateauInlining inlining =
      g_str_equal (option, "--fold-inlined") ? PLATEAU_INLINING_FOLD : PLATEAU_INLINING_EXPAND;

  if (query->inlining != PLATEAU_INLINING_RECORDED && query->inlining != inlining)
    return plateau_cli_usage_error (error, _ ("Choose either --expand-inlined or --fold-inlined"));
  query->inlining = inlining;
  return TRUE;
}

static gboolean
set_unit (const char *option, const char *value, gpointer data, GError **error)
{
  static const char *const units[] = { "ns", "us", "ms", "s", "bytes", NULL };
  PlateauQuery *query = data;
  guint choice;

  return plateau_cli_choose (option, value, units, &choice, error)
         && plateau_unit_parse (value, &query->count_unit, &query->count_factor);
}

/* Text is taken as bytes, since GLib refuses all but ASCII in the C locale. */
#define WITH_TEXT(func) 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (gpointer)(func)
#define ALONE(func) 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, (gpointer)(func)

void
plateau_cli_query_options_add (GOptionGroup *group, PlateauQuery *query)
{
  const GOptionEntry entries[] = {
    { "unit", WITH_TEXT (set_unit), N_ ("What a bare count means"), "ns|us|ms|s|bytes" },
    { "range", WITH_TEXT (set_range), N_ ("Only this time, such as 1.5s:2s or 1s:"),
      N_ ("FROM:TO") },
    { "during", WITH_TEXT (set_text), N_ ("Only samples inside markers with this text"),
      N_ ("TEXT") },
    { "state", WITH_TEXT (set_state), N_ ("Only time in this state"),
      "running|waiting|runnable|blocked" },
    { "focus", WITH_TEXT (add_transform), N_ ("Only stacks with this function, starting at it"),
      N_ ("NAME") },
    { "hide", WITH_TEXT (add_transform), N_ ("Hide functions; their weight goes to the caller"),
      N_ ("REGEX") },
    { "hide-module", WITH_TEXT (add_transform), N_ ("Hide the frames of these modules"),
      N_ ("REGEX") },
    { "hide-category", WITH_TEXT (add_transform), N_ ("Hide the frames of this category"),
      N_ ("NAME") },
    { "fold-module", WITH_TEXT (add_transform), N_ ("Fold each run of a module’s frames into one"),
      N_ ("REGEX") },
    { "only-mine", ALONE (add_transform), N_ ("Hide what is not your code") },
    { "mine", WITH_TEXT (set_text), N_ ("The modules that are your code"), N_ ("REGEX") },
    { "drop", WITH_TEXT (add_transform), N_ ("Remove the samples that contain these functions"),
      N_ ("REGEX") },
    { "fold-recursion", ALONE (add_transform), N_ ("Show a function that calls itself once") },
    { "expand-inlined", ALONE (set_inlining),
      N_ ("Also show the inlined calls that were looked up") },
    { "fold-inlined", ALONE (set_inlining), N_ ("Count every inlined call as part of its caller") },
    { "invert", 0, 0, G_OPTION_ARG_NONE, &query->invert,
      N_ ("Start the flame graph at the innermost frames") },
    { NULL },
  };

  g_option_group_add_entries (group, entries);
}
