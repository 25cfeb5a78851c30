/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-folder.h"

const char *
plateau_test_get_folder (void)
{
  static GPtrArray *kept;
  /* GLib abandons these after each test, in case someone still uses them. */
  gconstpointer names[] = {
    g_get_home_dir (),         g_get_user_cache_dir (),     g_get_user_config_dir (),
    g_get_user_data_dir (),    g_get_user_state_dir (),     g_get_user_runtime_dir (),
    g_get_system_data_dirs (), g_get_system_config_dirs (),
  };

  if (kept == NULL)
    kept = g_ptr_array_new ();
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_ptr_array_add (kept, (gpointer)names[i]);
  return g_get_user_data_dir ();
}
