/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-palette.h"

#define OWN PLATEAU_MODULE_OWN
#define LOCAL PLATEAU_MODULE_LOCAL
#define DEPENDENCY PLATEAU_MODULE_DEPENDENCY
#define RUNTIME PLATEAU_MODULE_RUNTIME

/* A sample for each line of @text, whose frames are "name|file|binary" between semicolons. */
static PlateauProfile *
make_profile (const char *text)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint32 metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  PlateauSampleWriter *writer = plateau_builder_add_table (
      builder, plateau_builder_add_track (builder, NULL, NULL), PLATEAU_ORDER_NONE, &metric, 1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) frames = g_strsplit (*line, ";", -1);
      guint32 stack = PLATEAU_NONE;

      for (char **frame = frames; *frame != NULL; frame++)
        {
          g_auto (GStrv) parts = g_strsplit (*frame, "|", 3);
          guint32 strings[3] = { 0 };
          guint32 function;

          for (guint i = 0; parts[i] != NULL; i++)
            strings[i] = plateau_builder_string (builder, parts[i], -1);
          function = plateau_builder_function (builder, strings[0], strings[1], strings[2], 0);
          stack = plateau_builder_stack (builder, stack,
                                         plateau_builder_frame (builder, function, 0, 0, FALSE));
        }
      plateau_sample_writer_add (writer, stack, 0, 0, (double[]){ 1 });
    }
  return plateau_builder_finish (builder, NULL);
}

/* Returns the module's index. */
static guint32
expect (const PlateauProfile *profile, const char *name, const char *module, PlateauModuleKind kind)
{
  const PlateauFunction *function = profile->functions;

  while (!g_str_equal (plateau_profile_string (profile, function->name), name))
    g_assert_true (++function < profile->functions + profile->n_functions);
  g_assert_cmpstr (plateau_profile_string (profile, profile->modules[function->module].name), ==,
                   module);
  g_assert_cmpint (profile->modules[function->module].kind, ==, kind);
  return function->module;
}

static void
test_folded_symbols (void)
{
  g_autoptr (PlateauProfile) profile =
      make_profile ("_start;__libc_start_main;main;malloc;tcache_init;__x_lock\n"
                    "_start;__libc_start_main;main;qsort_r;compare\n"
                    "start_thread;work;entry_SYSCALL_64;ksys_write;__fget\n"
                    "python3;[unknown];list_sort\n"
                    "ruby;vm_exec_core;Shop::Cart#total");

  expect (profile, "main", "", OWN);
  expect (profile, "compare", "", OWN);
  expect (profile, "work", "", OWN);
  expect (profile, "tcache_init", "libc", RUNTIME);
  expect (profile, "ksys_write", "kernel", PLATEAU_MODULE_KERNEL);
  expect (profile, "__fget", "kernel", PLATEAU_MODULE_KERNEL);
  expect (profile, "list_sort", "python", RUNTIME);
  expect (profile, "Shop::Cart#total", "Shop", OWN);
}

static void
test_one_binary_is_one_module (void)
{
  g_autoptr (PlateauProfile) profile =
      make_profile ("main||/opt/index;search::rank||/opt/index;std::sort||/opt/index;text::less\n"
                    "main||/opt/index;_int_malloc||/lib/libc.so.6;split_chunk\n"
                    "start_thread||/lib/libc.so.6;operator()");

  expect (profile, "search::rank", "index", OWN);
  expect (profile, "text::less", "index", OWN);
  expect (profile, "operator()", "index", OWN);
  expect (profile, "split_chunk", "libc", RUNTIME);
  g_assert_cmpuint (profile->n_modules, ==, 3);
}

static void
test_builtins (void)
{
  g_autoptr (PlateauProfile) scripts = make_profile ("main|a.js;read|node:fs;readFileUtf8");
  g_autoptr (PlateauProfile) names = make_profile ("main;parse;read|node:fs");

  expect (scripts, "readFileUtf8", "runtime", RUNTIME);
  expect (names, "parse", "", OWN);
}

static void
test_framework_in_lib (void)
{
  g_autoptr (PlateauProfile) framework = make_profile (
      "run|lib/web/a.rb;each|<cfunc>;show|app/a.rb;fmt|lib/money.rb;find|lib/web/b.rb");
  g_autoptr (PlateauProfile) rails = make_profile (
      "sudo|lib/shop/a.rb;call|gem:rails-7.0.1:a.rb;show|app/a.rb;draw|lib/shop/b.rb");
  g_autoptr (PlateauProfile) task = make_profile ("import|lib/tasks/a.rb;save|app/a.rb");

  expect (framework, "run", "lib/web", LOCAL);
  expect (framework, "fmt", "lib/money", OWN);
  expect (rails, "draw", "lib/shop", OWN);
  expect (task, "import", "lib/tasks", OWN);
}

static void
test_driver (void)
{
  g_autoptr (PlateauProfile) relative =
      make_profile ("hit|/srv/load.rb;seed|db/seeds.rb;show|app/models/a.rb;patch|/srv/load.rb");
  g_autoptr (PlateauProfile) absolute =
      make_profile ("hit|/srv/load.rb;seed|/srv/shop/db/seeds.rb;show|/srv/shop/app/models/a.rb");
  g_autoptr (PlateauProfile) alone = make_profile ("hit|/srv/load.rb");

  expect (relative, "hit", "load.rb", LOCAL);
  expect (relative, "patch", "load.rb", OWN);
  expect (relative, "seed", "db", OWN);
  expect (absolute, "hit", "load.rb", LOCAL);
  expect (absolute, "seed", "db", OWN);
  expect (alone, "hit", "srv", OWN);
}

#define TSC "cli|node_modules/cli/a.js;check|node_modules/tsc/a.js;read|node:fs"
#define LINT "cli|node_modules/cli/a.js;lint|node_modules/lint/a.js"

static void
test_installed_program (void)
{
  g_autoptr (PlateauProfile) compiler = make_profile (TSC "\n" TSC "\n" TSC "\n" LINT);
  g_autoptr (PlateauProfile) linter = make_profile (LINT);
  g_autoptr (PlateauProfile) script = make_profile ("main|a.js;" TSC);
  g_autoptr (PlateauProfile) python =
      make_profile ("run||python3;deflate||libz.so.1\nrun||python3");
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauProfile) joined = NULL;

  expect (compiler, "check", "tsc", OWN);
  expect (compiler, "cli", "cli", DEPENDENCY);
  expect (linter, "lint", "lint", OWN);
  expect (script, "check", "tsc", DEPENDENCY);
  expect (python, "deflate", "libz", DEPENDENCY);

  plateau_builder_add_runs (builder, compiler, PLATEAU_BEFORE);
  plateau_builder_add_runs (builder, linter, PLATEAU_AFTER);
  joined = plateau_builder_finish (builder, NULL);
  expect (joined, "check", "tsc", OWN);
  expect (joined, "lint", "lint", DEPENDENCY);
}

static void
test_titles_differ (void)
{
  g_autoptr (PlateauProfile) profile = make_profile ("main|ruby/a.rb;each|<cfunc>;f|app/a.rb");
  g_autofree char *own =
      plateau_legend_dup_module_title (profile, expect (profile, "main", "ruby", OWN));
  g_autofree char *runtime =
      plateau_legend_dup_module_title (profile, expect (profile, "each", "ruby", RUNTIME));
  g_autofree char *app =
      plateau_legend_dup_module_title (profile, expect (profile, "f", "app", OWN));

  g_assert_cmpstr (own, ==, "ruby (program)");
  g_assert_cmpstr (runtime, ==, "ruby (runtime)");
  g_assert_cmpstr (app, ==, "app");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/own-code/folded-symbols", test_folded_symbols);
  g_test_add_func ("/model/own-code/one-binary-is-one-module", test_one_binary_is_one_module);
  g_test_add_func ("/model/own-code/builtins", test_builtins);
  g_test_add_func ("/model/own-code/framework-in-lib", test_framework_in_lib);
  g_test_add_func ("/model/own-code/driver", test_driver);
  g_test_add_func ("/model/own-code/installed-program", test_installed_program);
  g_test_add_func ("/model/own-code/titles-differ", test_titles_differ);
  return g_test_run ();
}
