/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-profile.h"

#include "plateau-builder.h"

static guint32
add_path (PlateauBuilder *builder, const char *path, const char *end, const char *own_file)
{
  guint32 stack = PLATEAU_NONE;

  while (path < end)
    {
      const char *separator = memchr (path, ';', end - path);
      const char *stop = separator != NULL ? separator : end;
      guint32 name = plateau_builder_string (builder, path, stop - path);
      guint32 file = plateau_builder_string (
          builder, *path == '_' ? "/gems/rack-3.0.0/lib/rack.rb" : own_file, -1);
      guint32 function = plateau_builder_function (builder, name, file, 0, 0);

      stack = plateau_builder_stack (builder, stack,
                                     plateau_builder_frame (builder, function, 0, 0, FALSE));
      path = stop + 1;
    }
  return stack;
}

PlateauProfile *
plateau_test_profile_new (const char *lines, gboolean timed)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) split = g_strsplit_set (lines, "\n", -1);
  g_autoptr (GError) error = NULL;
  PlateauSampleWriter *writer;
  PlateauProfile *profile;
  guint32 metric;
  const char *own_file = strstr (lines, ";_") != NULL ? "app/main.rb" : "";
  gint64 now = 0;

  plateau_builder_begin_run (builder, "test");
  plateau_builder_set_format (builder, "folded");
  metric = timed ? plateau_builder_metric (builder, "time", "Time", PLATEAU_UNIT_NANOSECONDS,
                                           PLATEAU_CLOCK_WALL)
                 : plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  writer = plateau_builder_add_table (builder, plateau_builder_add_track (builder, "main", NULL),
                                      timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE, &metric, 1);

  for (char **line = split; *line != NULL; line++)
    {
      const char *space = strrchr (*line, ' ');
      double value;
      gint64 duration;

      if (space == NULL)
        continue;
      value = g_ascii_strtod (space + 1, NULL) * (timed ? 1e6 : 1);
      duration = timed ? plateau_round_time (value) : 0;
      plateau_sample_writer_add (writer, add_path (builder, *line, space, own_file), now, duration,
                                 &value);
      now += duration;
    }

  profile = plateau_builder_finish (builder, &error);
  g_assert_no_error (error);
  return profile;
}

guint32
plateau_test_find_function (const PlateauProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_functions; i++)
    if (g_str_equal (plateau_profile_get_function_name (profile, i), name))
      return i;
  g_assert_not_reached ();
}

PlateauProfile *
plateau_test_threads_new (const char *threads, gboolean timed)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) entries = g_strsplit (threads, ",", -1);
  gint64 end = 100 * G_GINT64_CONSTANT (1000000);
  guint32 wall;
  guint32 function;
  guint32 stack;

  plateau_builder_begin_run (builder, "threads");
  wall =
      plateau_builder_metric (builder, "wall", NULL, PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_SPLIT);
  function = plateau_builder_function (builder, plateau_builder_string (builder, "f", -1), 0, 0, 0);
  stack = plateau_builder_stack (builder, PLATEAU_NONE,
                                 plateau_builder_frame (builder, function, 0, 0, FALSE));
  for (char **entry = entries; *entry != NULL; entry++)
    {
      char *space = strrchr (*entry, ' ');
      char *slash = strchr (*entry, '/');
      gint64 running = g_ascii_strtoll (space, NULL, 10) * end / 100;
      PlateauSampleWriter *writer;
      guint32 track;

      *space = '\0';
      if (slash != NULL)
        *slash = '\0';
      track = plateau_builder_add_track (builder, slash != NULL ? slash + 1 : *entry,
                                         slash != NULL ? *entry : NULL);
      writer = plateau_builder_add_table (
          builder, track, timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_NONE, &wall, 1);
      plateau_sample_writer_add (writer, stack, 0, running, (double[]){ (double)running });
      plateau_sample_writer_set_running (writer, 1);
      plateau_sample_writer_add (writer, stack, running, end - running,
                                 (double[]){ (double)(end - running) });
      plateau_sample_writer_set_running (writer, 0);
    }
  return plateau_builder_finish (builder, NULL);
}
