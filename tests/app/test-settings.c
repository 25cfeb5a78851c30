/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-settings.h"

#define GROUP "app/plateau/Plateau"

/* The file was written by version 0.1, and gives every key of that version a new value. */
static void
test_release_settings_are_read (gconstpointer path)
{
  g_autoptr (GKeyFile) stored = g_key_file_new ();
  g_autoptr (GPtrArray) recent = plateau_settings_dup_recent_files ();
  g_auto (GStrv) keys = NULL;

  g_assert_true (g_key_file_load_from_file (stored, path, G_KEY_FILE_NONE, NULL));
  keys = g_key_file_get_keys (stored, GROUP, NULL, NULL);
  g_assert_cmpuint (g_strv_length (keys), ==, 17);
  for (guint i = 0; keys[i] != NULL; i++)
    {
      g_autofree char *expected = g_key_file_get_value (stored, GROUP, keys[i], NULL);
      g_autoptr (GVariant) value = g_settings_get_value (plateau_settings_get (), keys[i]);
      g_autofree char *text = g_variant_print (value, FALSE);

      g_assert_cmpstr (text, ==, expected);
    }

  g_assert_cmpuint (recent->len, ==, 2);
  g_assert_cmpstr (g_file_peek_path (recent->pdata[1]), ==, "/tmp/profiles/my run.pb.gz");
}

int
main (int argc, char **argv)
{
  g_autofree char *config = NULL;
  g_autofree char *path = NULL;

  g_test_init (&argc, &argv, NULL);
  config = g_test_build_filename (G_TEST_DIST, "data", "release-0.1", "config", NULL);
  path = g_build_filename (config, "glib-2.0", "settings", "keyfile", NULL);
  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  g_setenv ("GSETTINGS_BACKEND", "keyfile", TRUE);
  g_test_add_data_func ("/settings/release-settings-are-read", path,
                        test_release_settings_are_read);
  return g_test_run ();
}
