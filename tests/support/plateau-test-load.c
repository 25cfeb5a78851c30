/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-load.h"

#include "plateau-error.h"

PlateauProfile *
plateau_test_load (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", name, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_load_file (file, NULL, &error);

  g_assert_no_error (error);
  return profile;
}

PlateauProfile *
plateau_test_try_load (const char *data, gssize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, length < 0 ? strlen (data) : (gsize)length);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);

  return plateau_load (&(PlateauOrigin){ .stream = stream }, 1, NULL, NULL, NULL, error);
}

PlateauProfile *
plateau_test_load_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (text, -1, &error);

  g_assert_no_error (error);
  return profile;
}

void
plateau_test_assert_refused (const char *text, int code, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, -1, &error);

  g_assert_null (profile);
  g_assert_error (error, PLATEAU_ERROR, code);
  if (strstr (error->message, part) == NULL)
    g_error ("“%s” does not contain “%s”", error->message, part);
}

static gboolean
stack_has (const PlateauProfile *profile, guint32 stack, const char *name, gboolean as_leaf)
{
  while (stack != PLATEAU_NONE)
    {
      guint32 function = profile->frames[profile->stacks[stack].frame].function;

      if (name == NULL || g_str_equal (plateau_profile_get_function_name (profile, function), name))
        return TRUE;
      stack = as_leaf ? PLATEAU_NONE : profile->stacks[stack].parent;
    }
  return FALSE;
}

static double
sum (const PlateauProfile *profile, const char *metric_name, const char *name, gboolean as_leaf)
{
  guint32 metric = metric_name != NULL ? plateau_profile_find_metric (profile, metric_name)
                                       : profile->default_metric;
  double total = 0;

  g_assert_cmpuint (metric, !=, PLATEAU_NONE);
  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      const double *values = NULL;
      const PlateauSamples *samples = plateau_profile_get_samples (profile, track, metric, &values);

      for (guint32 i = 0; samples != NULL && i < samples->n_rows; i++)
        if (stack_has (profile, samples->stack[i], name, as_leaf))
          total += values != NULL ? values[i] : 1;
    }
  return total;
}

double
plateau_test_self (const PlateauProfile *profile, const char *metric, const char *function)
{
  return sum (profile, metric, function, TRUE);
}

double
plateau_test_total (const PlateauProfile *profile, const char *metric, const char *function)
{
  return sum (profile, metric, function, FALSE);
}

gboolean
plateau_test_has_warning (const PlateauProfile *profile, const char *part)
{
  for (char **warning = profile->warnings; *warning != NULL; warning++)
    if (strstr (*warning, part) != NULL)
      return TRUE;
  return FALSE;
}
