/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <locale.h>

#include "plateau-fuzz.h"

/* Runs each file of @kind in @n_variations, and returns how many of them were profiles. */
static guint
replay (const PlateauFuzzTarget *target, const char *kind, guint n_variations)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", kind, target->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;
  guint n_profiles = 0;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *data = NULL;
      gsize size = 0;
      guint done = 0;

      g_test_message ("%s", path);
      g_assert_true (g_file_get_contents (path, &data, &size, NULL));
      while (done < n_variations
             && plateau_fuzz_run (target, data, size,
                                  (g_str_hash (name) + done) % PLATEAU_FUZZ_N_VARIATIONS))
        done++;
      n_profiles += done > 0;
    }
  return n_profiles;
}

static void
test_target (gconstpointer target)
{
  /* From seeds that do not load, the fuzzer would never get past the parser. */
  g_assert_cmpuint (replay (target, "seeds", 4), >, 0);
  replay (target, "findings", PLATEAU_FUZZ_N_VARIATIONS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  setlocale (LC_ALL, "");
  g_setenv ("PLATEAU_MEMORY_LIMIT", "64", TRUE);

  for (const PlateauFuzzTarget *target = plateau_fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", target->name, NULL);

      g_test_add_data_func (path, target, test_target);
    }
  return g_test_run ();
}
