/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <sys/resource.h>

#include "plateau-builder.h"
#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-limits.h"
#include "plateau-report.h"
#include "plateau-test-bytes.h"
#include "plateau-test-load.h"

#define MEBIBYTE ((gsize)1 << 20)
/* Of processor time, which a busy machine does not stretch. */
#define CAP_SECONDS 60
#define CAP_BYTES (1024 * MEBIBYTE)
#define DEEP 100000

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED 1
#endif
#endif

typedef struct
{
  const char *name;
  void (*run) (void);
} Case;

static GString *
repeat (const char *text, gsize n_times)
{
  GString *data = g_string_new (text);

  plateau_test_repeat (data, n_times);
  return data;
}

/* @start and then so many @mebibytes of @filler, in a few kilobytes. */
static GString *
make_bomb (const char *start, const char *filler, gsize mebibytes)
{
  g_autoptr (GString) head = g_string_new (start);
  GString *data = repeat (filler, MEBIBYTE / strlen (filler));

  plateau_test_zstd (head);
  plateau_test_zstd (data);
  plateau_test_repeat (data, mebibytes);
  return g_string_prepend_len (data, head->str, (gssize)head->len);
}

/* Takes @data. */
static void
assert_refused (GString *data, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_test_try_load (data->str, (gssize)data->len, &error));
  if (!g_pattern_match_simple (pattern, error->message))
    g_error ("“%s” does not match “%s”", error->message, pattern);
  g_string_free (data, TRUE);
}

static void
test_bomb (void)
{
  g_autoptr (GString) comment = repeat ("# comment ", 1000);
  g_autoptr (GString) start = repeat ("main;a 1\n", 200);

  g_string_append_c (comment, '\n');
  for (int n_layers = 1; n_layers <= PLATEAU_MAX_COMPRESSION_LAYERS; n_layers += 2)
    {
      GString *data = n_layers == 1 ? make_bomb ("{\"a\":", " ", 100000)
                                    : make_bomb (start->str, comment->str, 100000);

      for (int i = 1; i < n_layers; i++)
        plateau_test_gzip (data);
      assert_refused (data, "*limit of 10,000 times its size, at byte *");
    }
}

/* The inner layer skips its padding, so nothing ever comes out. */
static void
test_bomb_between_layers (void)
{
  g_autoptr (GString) member = g_string_new ("main;a 1\n");
  GString *data = g_string_new_len ("", 1);

  plateau_test_gzip (member);
  plateau_test_zstd (member);
  plateau_test_repeat (data, MEBIBYTE);
  plateau_test_zstd (data);
  plateau_test_repeat (data, 100000);
  assert_refused (g_string_prepend_len (data, member->str, (gssize)member->len),
                  "*limit of 10,000 times its size, at byte *");
}

static void
test_layers (void)
{
  GString *data = g_string_new ("main;a 1\n");
  g_autoptr (PlateauProfile) profile = NULL;

  for (int i = 0; i < PLATEAU_MAX_COMPRESSION_LAYERS; i++)
    plateau_test_gzip (data);
  profile = plateau_test_try_load (data->str, (gssize)data->len, NULL);
  g_assert_nonnull (profile);
  plateau_test_gzip (data);
  assert_refused (data, "*limit of 3 layers");
}

static void
test_repetitive_profile_loads (void)
{
  g_autoptr (GString) line = repeat ("function;", 113);
  g_autoptr (GString) data = NULL;
  g_autoptr (PlateauProfile) profile = NULL;

  /* 1,024 bytes, which compress some thousandfold. */
  g_string_append (line, "leaf 1\n");
  data = make_bomb ("", line->str, 64);
  g_assert_cmpuint (data->len * 5000, <, 64 * MEBIBYTE);
  profile = plateau_test_try_load (data->str, (gssize)data->len, NULL);
  g_assert_cmpfloat (profile->totals[0], ==, 64 * 1024);
}

static void
test_endless_line (void)
{
  assert_refused (make_bomb ("", "a", 100000), "*Line 1 is longer than the limit of 128*MiB");
  assert_refused (make_bomb ("m;a 1\nm;b 2\n", "a", 100000),
                  "*Line 3 is longer than the limit of 128*MiB");
}

static void
test_endless_zeros (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("/dev/zero");
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_load_file (file, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT);
}

static void
test_endless_nesting (void)
{
  assert_refused (make_bomb ("", "[", 100000), "*limit*");
  assert_refused (make_bomb ("", "{\"a\":", 100000), "*limit*");
}

/* A key, a name, and a part of a value that is kept as text. */
static void
test_endless_string (void)
{
  static const char *const starts[] = {
    "{\"",
    "{\"traceEvents\":[{\"name\":\"",
    "{\"traceEvents\":[{\"args\":{\"a\":\"",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    assert_refused (make_bomb (starts[i], "a", 100000),
                    "*string*longer than the limit of 128 MiB (line 1, column *");
}

static void
test_endless_string_that_is_passed_over (void)
{
  assert_refused (make_bomb ("{\"a\":\"", "a", 100000), "*limit of 10,000 times its size*");
}

static void
test_endless_number (void)
{
  assert_refused (make_bomb ("{\"a\":", "1", 100000),
                  "*number is longer than the limit of 128 MiB (line 1, column 6)");
}

static void
test_long_name (void)
{
  GString *data = repeat ("a", PLATEAU_MAX_NAME_LENGTH + 1);

  g_string_append (g_string_prepend (data, "m;a 1\nm;"), " 1\nm;b 1\n");
  assert_refused (data, "*name is longer than the limit of 16*MiB (line 2)");
}

static void
test_stack_depth (void)
{
  GString *data = repeat ("a;", PLATEAU_MAX_STACK_DEPTH - 1);
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text (g_string_append (data, "b 3\n")->str);

  g_assert_cmpuint (profile->n_stacks, ==, PLATEAU_MAX_STACK_DEPTH);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "b"), ==, 3);
  g_string_append (g_string_prepend (data, "m;n 1\na;"), "m;n 1\n");
  assert_refused (data, "*deeper than the limit of 1,000,000 frames (line 2)");
}

static void
test_stack_that_grows_by_steps (void)
{
  g_autoptr (GString) half = repeat ("a;", PLATEAU_MAX_STACK_DEPTH / 2);
  GString *data = g_string_new (NULL);

  g_string_printf (data, "%sb 1\n%s%sc 1\n", half->str, half->str, half->str);
  assert_refused (data, "*deeper than the limit of 1,000,000 frames*");
}

/* One stack of as many functions as frames. */
static PlateauResult *
deep_result_new (void)
{
  g_autoptr (GString) text = g_string_new ("f0");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauProfile) profile = NULL;

  for (guint i = 1; i < DEEP; i++)
    g_string_append_printf (text, ";f%u", i);
  profile = plateau_test_load_text (g_string_append (text, " 3\n")->str);
  return plateau_result_new (profile, query, NULL, NULL);
}

/* Takes @bytes. */
static void
assert_holds (GBytes *bytes, const char *part, gsize max_size)
{
  g_assert_nonnull (bytes);
  g_assert_cmpuint (g_bytes_get_size (bytes), <, max_size);
  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes), part));
  g_bytes_unref (bytes);
}

static void
test_deep_stack_on_a_page (void)
{
  g_autoptr (PlateauResult) result = deep_result_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  PlateauPicture picture = { .result = result };
  PlateauViewport viewport = plateau_export_whole_viewport (&picture, 1200, 1);
  PlateauScenario scenario = { (char *)"deep", result };

  assert_holds (
      plateau_export_to_bytes (&picture, &viewport, PLATEAU_EXPORT_HTML, NULL, NULL, NULL),
      "\"f99999\"", 5000000);
  assert_holds (plateau_report_write (&scenario, 1, FALSE, warnings), "\"f99999\"", 5000000);
}

static void
test_deep_stack_in_a_picture (void)
{
  g_autoptr (PlateauResult) result = deep_result_new ();
  g_autoptr (GError) error = NULL;
  PlateauPicture picture = { .result = result, .unfolded = TRUE };
  PlateauViewport viewport = plateau_export_whole_viewport (&picture, 1200, 1);

  assert_holds (plateau_export_to_bytes (&picture, &viewport, PLATEAU_EXPORT_SVG, NULL, NULL, NULL),
                "f1000", 2000000);
  g_assert_null (
      plateau_export_to_bytes (&picture, &viewport, PLATEAU_EXPORT_PNG, NULL, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);
  viewport.height = 600;
  assert_holds (plateau_export_to_bytes (&picture, &viewport, PLATEAU_EXPORT_PNG, NULL, NULL, NULL),
                "PNG", 2000000);
}

static void
test_deep_stack_as_data (void)
{
  g_autoptr (PlateauResult) result = deep_result_new ();

  for (PlateauExportFormat format = PLATEAU_EXPORT_FOLDED; format <= PLATEAU_EXPORT_PPROF; format++)
    {
      g_auto (GStrv) notes = NULL;
      g_autoptr (GBytes) bytes = plateau_export_data (result, format, &notes, NULL, NULL);
      g_autoptr (PlateauProfile) copy = plateau_test_try_load (
          g_bytes_get_data (bytes, NULL), (gssize)g_bytes_get_size (bytes), NULL);

      g_assert_cmpuint (copy->n_stacks, ==, DEEP);
      g_assert_cmpfloat (plateau_test_self (copy, NULL, "f99999"), ==, 3);
    }
}

static void
test_table_rows (void)
{
  PlateauBudget budget = { .limit = G_MAXSIZE };
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (guint32, &budget);
  g_autoptr (GError) error = NULL;

  g_assert_false (plateau_column_reserve (&column, (gsize)PLATEAU_MAX_TABLE_ROWS + 1));
  g_assert_false (plateau_budget_check (&budget, &error));
  g_assert_cmpstr (error->message, ==, "A table is longer than the limit of 2,000,000,000 rows");
}

static void
run_under_caps (gconstpointer data)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  g_assert_no_errno (setrlimit (RLIMIT_CPU, &(struct rlimit){ CAP_SECONDS, CAP_SECONDS }));
#ifdef SANITIZED
  /* A sanitizer maps terabytes, so only the load's own budget can be capped. */
  g_setenv ("PLATEAU_MEMORY_LIMIT", "1000", TRUE);
#else
  g_assert_no_errno (setrlimit (RLIMIT_AS, &(struct rlimit){ CAP_BYTES, CAP_BYTES }));
#endif
  ((const Case *)data)->run ();
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "/limits/bomb", test_bomb },
    { "/limits/bomb-between-layers", test_bomb_between_layers },
    { "/limits/layers", test_layers },
    { "/limits/repetitive-profile-loads", test_repetitive_profile_loads },
    { "/limits/endless-line", test_endless_line },
    { "/limits/endless-zeros", test_endless_zeros },
    { "/limits/endless-nesting", test_endless_nesting },
    { "/limits/endless-string", test_endless_string },
    { "/limits/endless-string-that-is-passed-over", test_endless_string_that_is_passed_over },
    { "/limits/endless-number", test_endless_number },
    { "/limits/long-name", test_long_name },
    { "/limits/stack-depth", test_stack_depth },
    { "/limits/stack-that-grows-by-steps", test_stack_that_grows_by_steps },
    { "/limits/deep-stack-on-a-page", test_deep_stack_on_a_page },
    { "/limits/deep-stack-in-a-picture", test_deep_stack_in_a_picture },
    { "/limits/deep-stack-as-data", test_deep_stack_as_data },
    { "/limits/table-rows", test_table_rows },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], run_under_caps);
  return g_test_run ();
}
