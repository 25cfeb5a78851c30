/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-column.h"
#include "plateau-error.h"
#include "plateau-memory.h"
#include "plateau-test-folder.h"

#define MB ((gsize)1000000)
#define MIB ((guint64)1 << 20)

/* Each test has a folder of its own, which stands for the root. */
#define ROOT plateau_test_get_folder ()

static void
put (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (ROOT, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_machine_counts_what_is_available (void)
{
  put ("proc/meminfo", "MemTotal: 16777216 kB\nMemFree: 1 kB\nMemAvailable:  2097152 kB\n"
                       "SwapFree: 1048576 kB\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), ==, (2048 + 512 - 512) * MIB);
  put ("proc/meminfo", "MemTotal: 16777216 kB\nMemAvailable: 1000 kB\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), ==, 0);
}

static void
test_tightest_group_counts (void)
{
  g_assert_cmpuint (plateau_memory_get_room (ROOT), >, G_MAXSIZE / 8);
  put ("proc/self/cgroup", "0::/user/app\n");
  put ("sys/fs/cgroup/user/app/memory.max", "max\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), >, G_MAXSIZE / 8);

  put ("sys/fs/cgroup/user/memory.max", "1073741824\n");
  put ("sys/fs/cgroup/user/memory.current", "536870912\n");
  put ("sys/fs/cgroup/user/memory.stat", "anon 5\ninactive_file 2097152\nactive_file 1048576\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), ==, (512 + 3 - 88) * MIB);
}

static void
test_old_group_in_a_container (void)
{
  put ("proc/self/cgroup", "5:cpu:/other\n4:memory:/not/mounted\n0::/\n");
  put ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), >, G_MAXSIZE / 8);
  put ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824\n");
  g_assert_cmpuint (plateau_memory_get_room (ROOT), ==, (1024 - 88) * MIB);
}

static void
test_jobs_share_the_limit (void)
{
  PlateauBudget first = { 0 };
  PlateauBudget second = { 0 };
  g_autoptr (GError) error = NULL;

  plateau_test_get_folder ();
  g_setenv ("PLATEAU_MEMORY_LIMIT", "50", TRUE);
  g_assert_true (plateau_budget_require (30 * MB, NULL));
  g_assert_true (plateau_budget_charge (&first, 30 * MB));
  g_assert_false (plateau_budget_charge (&first, 30 * MB));
  g_assert_false (plateau_budget_check (&first, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);

  /* A job under way notices that another has taken memory. */
  g_assert_true (plateau_budget_charge (&second, 10 * MB));
  g_setenv ("PLATEAU_MEMORY_LIMIT", "15", TRUE);
  g_assert_false (plateau_budget_charge (&second, 20 * MB));

  g_setenv ("PLATEAU_MEMORY_LIMIT", "7 apples", TRUE);
  g_assert_true (plateau_budget_require (30 * MB, NULL));
  g_unsetenv ("PLATEAU_MEMORY_LIMIT");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/base/memory/machine-counts-what-is-available",
                   test_machine_counts_what_is_available);
  g_test_add_func ("/base/memory/tightest-group-counts", test_tightest_group_counts);
  g_test_add_func ("/base/memory/old-group-in-a-container", test_old_group_in_a_container);
  g_test_add_func ("/base/memory/jobs-share-the-limit", test_jobs_share_the_limit);
  return g_test_run ();
}
