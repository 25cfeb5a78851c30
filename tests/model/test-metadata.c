/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-metadata.h"
#include "plateau-test-load.h"

static void
expect_list (const PlateauProfile *profile, const char *expected)
{
  g_auto (GStrv) list = plateau_profile_list_metadata (profile, FALSE);
  g_autofree char *joined = g_strjoinv ("|", list);

  g_assert_cmpstr (joined, ==, expected);
}

static void
expect_byline (const PlateauProfile *profile, const char *expected)
{
  g_autofree char *byline = plateau_profile_dup_byline (profile, FALSE);

  g_assert_cmpstr (byline, ==, expected);
}

static PlateauProfile *
load_stackprof (const char *members)
{
  g_autofree char *text = g_strdup_printf (
      "{\"version\":1.2,\"mode\":\"wall\",\"interval\":1000,\"samples\":1,\"metadata\":{%s},"
      "\"frames\":{\"1\":{\"name\":\"f\",\"samples\":1,\"total_samples\":1}},\"raw\":[1,1,1]}",
      members);

  return plateau_test_load_text (text);
}

static void
test_private_values_are_left_out (void)
{
  g_autoptr (PlateauProfile) profile = load_stackprof (
      "\"sha\":\"0123456789abcdef0123456789abcdef01234567\",\"pid\":1234,\"env\":\"a\\u001bb\","
      "\"API_KEY\":\"x\",\"db\":\"postgres://u:p@h/d\",\"ENV\":{\"HOME\":\"/\"},\"argv\":\"a\","
      "\"run\":\"app --user x\",\"vars\":\"HOME=/\",\"url\":\"/a?token=1\",\"none\":null");

  expect_list (profile, "sha|0123456789abcdef0123456789abcdef01234567|pid|1234|env|a␛b");
  expect_byline (profile, "StackProf · 0123456 · a␛b");
}

static void
test_metadata_is_bounded (void)
{
  g_autofree char *value = g_strnfill (1000, 'x');
  g_autoptr (GString) members = g_string_new (NULL);
  g_autoptr (PlateauProfile) profile = NULL;
  g_auto (GStrv) list = NULL;

  for (int i = 0; i < 100; i++)
    g_string_append_printf (members, "%s\"k%d\":\"%s\"", i > 0 ? "," : "", i, value);
  profile = load_stackprof (members->str);
  list = plateau_profile_list_metadata (profile, FALSE);
  g_assert_cmpuint (profile->runs[0].n_metadata, ==, PLATEAU_MAX_METADATA);
  g_assert_cmpint (g_utf8_strlen (list[1], -1), ==, PLATEAU_MAX_METADATA_CHARS + 1);
  expect_byline (profile, "StackProf");
}

static void
test_runs_keep_their_own (void)
{
  g_autoptr (PlateauProfile) one = load_stackprof ("\"sha\":\"abc\",\"env\":\"ci\"");
  g_autoptr (PlateauProfile) other = load_stackprof ("\"env\":\"ci\",\"sha\":\"def\"");

  for (PlateauSide side = PLATEAU_BEFORE; side <= PLATEAU_AFTER; side++)
    {
      g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
      g_autoptr (PlateauProfile) both = NULL;
      g_autofree char *tags = NULL;

      plateau_builder_add_runs (builder, one, side);
      plateau_builder_add_runs (builder, other, PLATEAU_AFTER);
      both = plateau_builder_finish (builder, NULL);
      tags = plateau_profile_dup_tags (both, TRUE);
      expect_list (both, side == PLATEAU_BEFORE ? "sha|abc → def|env|ci" : "sha|abc, def|env|ci");
      g_assert_cmpstr (tags, ==, side == PLATEAU_BEFORE ? "def → abc · ci" : "ci");
    }
}

static void
test_vernier (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"meta\":{\"interval\":1,\"product\":\"Ruby/Vernier\",\"preprocessedProfileVersion\":48,"
      "\"vernierUserMetadata\":{\"git_sha\":\"abc123\"},\"oscpu\":\"Linux\",\"extra\":[{"
      "\"entries\":[{\"label\":\"git_sha\",\"value\":\"abc123\"},{\"label\":\"n\",\"value\":4}]}]},"
      "\"threads\":[{\"stringArray\":[\"m\"],\"markers\":{\"length\":1,\"name\":[0],\"phase\":[1],"
      "\"startTime\":[0],\"endTime\":[84000]}}]}");

  expect_list (profile, "git_sha|abc123|n|4|oscpu|Linux");
  expect_byline (profile, "Vernier · abc123 · recorded over 84 s");
}

static void
test_marshal (void)
{
  /* { version: 1, mode: :wall, metadata: { a: :b, c: [1], n: 2 }, frames: { 1 => … } } */
  static const char dump[] = "\4\b{\x09:\x0cversioni\6:\x09mode:\x09wall:\x0dmetadata{\x08"
                             ":\6a:\6b:\6c[\6i\6:\6ni\7:\x0b"
                             "frames{\6i\6{\x08:\x09name\"\6f:\x0csamplesi\6:\x12total_samplesi\6";
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (dump, sizeof dump - 1, &error);

  g_assert_no_error (error);
  expect_list (profile, "a|b|n|2");
}

static void
test_pprof_comments (void)
{
  /* A sample type, a sample, five strings and two comments. */
  static const char message[] = "\x0a\4\x08\1\x10\2\x12\2\x10\5\x32\0\x32\7samples\x32\5count"
                                "\x32\x07sha=abc\x32\x09warmed up\x6a\2\3\4";
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (message, sizeof message - 1, &error);

  g_assert_no_error (error);
  expect_list (profile, "sha|abc|comment|warmed up");
}

static void
test_perf_header (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "# ========\n# captured on    : Mon Jan  5 12:00:31 2026\n# os release : 6.1.0\n"
      "# cmdline : /usr/bin/perf record app hunter2\n# ========\n#\n"
      "app 1 1.000000: 1 cycles:\n\t1000 main (/bin/app)\n\n");

  expect_list (profile, "captured on|Mon Jan  5 12:00:31 2026|os release|6.1.0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/metadata/private-values-are-left-out", test_private_values_are_left_out);
  g_test_add_func ("/model/metadata/is-bounded", test_metadata_is_bounded);
  g_test_add_func ("/model/metadata/runs-keep-their-own", test_runs_keep_their_own);
  g_test_add_func ("/model/metadata/vernier", test_vernier);
  g_test_add_func ("/model/metadata/marshal", test_marshal);
  g_test_add_func ("/model/metadata/pprof-comments", test_pprof_comments);
  g_test_add_func ("/model/metadata/perf-header", test_perf_header);
  return g_test_run ();
}
