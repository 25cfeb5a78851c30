/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-function-key.h"
#include "plateau-join.h"
#include "plateau-test-load.h"

/* A profile with a sample in each of the functions "name|file|line", which commas separate. */
static PlateauProfile *
make_profile (const char *functions)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) items = g_strsplit (functions, ",", -1);
  guint32 metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  PlateauSampleWriter *writer = plateau_builder_add_table (
      builder, plateau_builder_add_track (builder, NULL, NULL), PLATEAU_ORDER_NONE, &metric, 1);

  for (char **item = items; *item != NULL; item++)
    {
      g_auto (GStrv) parts = g_strsplit (*item, "|", -1);
      guint32 line = g_strv_length (parts) > 2 ? g_ascii_strtoull (parts[2], NULL, 10) : 0;
      guint32 name = plateau_builder_string (builder, parts[0], -1);
      guint32 file = plateau_builder_string (builder, parts[1], -1);
      guint32 function = plateau_builder_function_at (builder, name, file, line, 0);
      guint32 frame = plateau_builder_frame (builder, function, 0, 0, FALSE);

      plateau_sample_writer_add (writer, plateau_builder_stack (builder, PLATEAU_NONE, frame), 0, 0,
                                 NULL);
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_functions_match (void)
{
  /* Each function of the second list becomes the digit of its match in the first, or a dash. */
  static const char *const cases[][3] = {
    { "f|a.rb|3", "f|a.rb|90", "0" },
    { "f|a.rb", "f|b.rb", "-" },
    { "f|a.rb,g|a.rb", "g,f", "10" },
    { "f", "f|a.rb,f|b.rb", "00" },
    { "sha256,foo/2,Vec3", "sha512,foo/3,Vec4", "---" },
    { "0x7f0012345678,lib.so+0x12345678", "0x7f0087654321,lib.so+0x87654321", "--" },
    { "f|/srv/releases/20240101/a.rb", "f|/srv/releases/20240202/a.rb", "0" },
    { "f|/tmp/build-abc/src/a.c", "f|/home/me/src/a.c", "0" },
    { "f|/x/gems/rack-2.2.1/lib/rack.rb", "f|/x/gems/rack-3.0.9/lib/rack.rb", "0" },
    { "f|http://h:1/main.3f2a1b9c.js?v=1", "f|http://h:2/main.77aa01bc.js?v=2", "0" },
    { "f|/p/a/index.js,f|/p/b/index.js", "f|/q/b/index.js,f|/q/a/index.js", "10" },
    { "f|/p/a/index.js,g|/p/b/index.js", "f|/p/b/index.js", "-" },
    { "f|/p/node_modules/a/index.js", "f|/p/node_modules/b/index.js", "-" },
    { "f|a.js|10,f|a.js|50", "f|a.js|54,f|a.js|14", "10" },
    { "f|a.js|10,f|a.js|50,f|a.js|90", "f|a.js|53", "1" },
    { "_app_views_a_html_erb__123_456", "_app_views_a_html_erb___987_654", "0" },
    { "A$$Lambda$12/0x0000000800c01234.run", "A$$Lambda$15/0x0000000800c0ffff.run", "0" },
    { "a::f::h0123456789abcdef", "a::f::hfedcba9876543210", "0" },
    { "f.llvm.123,g.constprop.0", "g,f.llvm.456", "10" },
    { "f.isra.0,f.isra.1", "f.isra.1,f.isra.0", "10" },
    { "f.llvm.1,f.llvm.2", "f.llvm.3", "-" },
    { "A#x|a.rb|3,block in A#x|a.rb|3", "block in A.x|a.rb|3,A.x|a.rb|3", "10" },
    { "A#x|/p/a.rb|3", "A.x|/q/a.rb|3", "0" },
    { "A#x|a.rb|3,A#y|a.rb,A#z", "A.x|a.rb|9,A.y|a.rb,A.z", "---" },
    { "A#x|a.rb|3,A.x|a.rb|3", "A.x|a.rb|3", "1" },
    { "A#x|a.rb|3", "A#x|a.rb|3,A.x|a.rb|3", "0-" },
    { "A.generated|a.rb|3", "A.another|a.rb|3", "-" },
    { "java-123/456,<0.84.0>", "<0.91.0>,java-789/790", "10" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) to = make_profile (cases[i][0]);
      g_autoptr (PlateauProfile) from = make_profile (cases[i][1]);
      g_auto (GStrv) keys =
          plateau_profile_dup_function_keys (from, (guint32[]){ 0, 1, 2 }, from->n_functions);
      g_autofree guint32 *matches = NULL;
      g_autoptr (GString) found = g_string_new (NULL);

      matches = plateau_profile_find_functions (to, (const char *const *)keys);
      for (guint32 k = 0; k < from->n_functions; k++)
        g_string_append_c (found, matches[k] == PLATEAU_NONE ? '-' : (char)('0' + matches[k]));
      g_test_message ("%s", cases[i][0]);
      g_assert_cmpstr (found->str, ==, cases[i][2]);
    }
}

static void
test_lambdas_are_found_by_their_callees (void)
{
  g_autoptr (PlateauProfile) from =
      plateau_test_load_text ("A$$Lambda$1.run;f 1\nA$$Lambda$2.run;g 1\n");
  g_autoptr (PlateauProfile) to =
      plateau_test_load_text ("A$$Lambda$3.run;g 1\nA$$Lambda$4.run;f 1\n");
  g_auto (GStrv) keys = plateau_profile_dup_function_keys (from, (guint32[]){ 0 }, 1);
  g_autofree guint32 *found =
      plateau_profile_find_functions (to, (const char *const[]){ keys[0], "no key", NULL });

  g_assert_cmpstr (plateau_profile_get_function_name (to, found[0]), ==, "A$$Lambda$4.run");
  g_assert_cmpuint (found[1], ==, PLATEAU_NONE);
}

static void
test_join_keeps_both_sides (void)
{
  g_autoptr (PlateauProfile) one = plateau_test_load ("vernier/before.json.gz");
  g_autoptr (PlateauProfile) joined = plateau_profile_join (one, one, NULL, NULL);

  g_assert_cmpuint (plateau_profile_count_runs (joined, PLATEAU_BEFORE), ==, 1);
  g_assert_cmpuint (joined->n_functions, ==, one->n_functions);
  g_assert_cmpuint (joined->n_metrics, ==, one->n_metrics);
  g_assert_cmpuint (joined->n_tracks, ==, 2UL * one->n_tracks);
  g_assert_cmpuint (joined->n_markers, ==, 2UL * one->n_markers);
  g_assert_cmpfloat (plateau_test_total (joined, "samples", NULL), ==,
                     2 * plateau_test_total (one, "samples", NULL));
  for (guint32 i = 1; i < joined->n_markers; i++)
    g_assert_cmpint (joined->markers[i - 1].start, <=, joined->markers[i].start);
}

static void
test_warnings_name_their_side (void)
{
  g_autoptr (PlateauProfile) before = plateau_test_load_text ("a;b 1\n");
  g_autoptr (PlateauProfile) after = plateau_test_load_text ("a;b 1 2\na;c 3 4\n");
  g_autoptr (PlateauProfile) joined = plateau_profile_join (before, after, NULL, NULL);
  g_autoptr (PlateauProfile) columns = plateau_profile_join (after->baseline, after, NULL, NULL);

  g_assert_true (g_str_has_prefix (joined->warnings[0], after->runs[0].name));
  g_assert_null (columns->warnings[0]);
  g_assert_cmpfloat (plateau_profile_get_track_total (columns, 0, 0), ==, 4);
  g_assert_cmpfloat (plateau_profile_get_track_total (columns, 1, 0), ==, 6);
}

static void
test_one_file_warns_of_both_sides_once (void)
{
  g_autoptr (PlateauBuilder) before = plateau_builder_new ();
  g_autoptr (PlateauBuilder) after = plateau_builder_new ();
  g_autoptr (PlateauProfile) file = NULL;
  g_autoptr (PlateauProfile) joined = NULL;
  const char *const expected[] = { "Shared", "a (before): Old", "a (after): New", NULL };

  plateau_builder_warn_once (before, "Shared");
  plateau_builder_warn_once (before, "Old");
  plateau_builder_begin_run (after, "a");
  plateau_builder_warn_unless_compared (after, "Only the second is shown");
  plateau_builder_warn_once (after, "Shared");
  plateau_builder_warn_once (after, "New");
  plateau_builder_set_baseline (after, plateau_builder_finish (before, NULL));
  file = plateau_builder_finish (after, NULL);
  joined = plateau_profile_join (file->baseline, file, NULL, NULL);
  g_assert_cmpstrv (joined->warnings, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/join/functions-match", test_functions_match);
  g_test_add_func ("/join/keeps-both-sides", test_join_keeps_both_sides);
  g_test_add_func ("/join/warnings-name-their-side", test_warnings_name_their_side);
  g_test_add_func ("/join/one-file-warns-once", test_one_file_warns_of_both_sides_once);
  g_test_add_func ("/join/lambdas-are-found", test_lambdas_are_found_by_their_callees);
  return g_test_run ();
}
