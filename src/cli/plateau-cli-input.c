/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-input.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#include "plateau-cli-output.h"

#define PROGRESS_DELAY (300 * G_TIME_SPAN_MILLISECOND)
#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

typedef struct
{
  gint64 due;
  gboolean shown;
} Progress;

gboolean
plateau_cli_parse (GOptionContext *context, char ***args, GError **error)
{
  g_auto (GStrv) files = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files },
    { NULL },
  };
  guint n_standard_inputs = 0;

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, args, error))
    return FALSE;
  if (files == NULL)
    return plateau_cli_usage_error (error, _ ("No file was given"));

  for (char **file = files; *file != NULL; file++)
    n_standard_inputs += g_str_equal (*file, "-");
  if (n_standard_inputs > 1)
    return plateau_cli_usage_error (error, _ ("Standard input can be read only once"));

  g_strfreev (*args);
  *args = g_steal_pointer (&files);
  return TRUE;
}

GFile *
plateau_cli_file_new (const char *path)
{
  return strstr (path, "://") != NULL ? g_file_new_for_commandline_arg (path)
                                      : g_file_new_for_path (path);
}

static void
show_progress (double fraction, gpointer user_data)
{
  Progress *progress = user_data;
  gint64 now = g_get_monotonic_time ();

  if (now < progress->due)
    return;

  progress->due = now + PROGRESS_INTERVAL;
  progress->shown = TRUE;
  fputs (ERASE_LINE, stderr);
  if (fraction < 0)
    g_printerr ("%s", _ ("Reading…"));
  else
    g_printerr (_ ("Reading… %d%%"), (int)(fraction * 100));
}

PlateauProfile *
plateau_cli_load_quietly (char *const *paths, GError **error)
{
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  Progress progress = { .due = g_get_monotonic_time () + PROGRESS_DELAY };
  gboolean on_terminal = isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  PlateauProfile *profile;

  g_array_set_clear_func (origins, plateau_origin_clear);
  for (; *paths != NULL; paths++)
    {
      PlateauOrigin origin = { NULL };

      if (g_str_equal (*paths, "-"))
        origin.stream = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      else
        origin.file = plateau_cli_file_new (*paths);
      g_array_append_val (origins, origin);
    }

  profile = plateau_load (&g_array_index (origins, PlateauOrigin, 0), origins->len,
                          on_terminal ? show_progress : NULL, &progress, NULL, error);
  if (progress.shown)
    fputs (ERASE_LINE, stderr);
  return profile;
}

void
plateau_cli_tell_warnings (const PlateauProfile *profile)
{
  for (gsize i = 0; profile->warnings[i] != NULL; i++)
    plateau_cli_tell (_ ("plateau-cli: warning: %s"), profile->warnings[i]);
}

PlateauProfile *
plateau_cli_load (char *const *paths, GError **error)
{
  PlateauProfile *profile = plateau_cli_load_quietly (paths, error);

  if (profile != NULL)
    plateau_cli_tell_warnings (profile);
  return profile;
}
