/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plateau-builder.h"
#include "plateau-error.h"
#include "plateau-input.h"
#include "plateau-test-bytes.h"
#include "plateau-test-load.h"

#define N_CUTS 12

typedef struct
{
  const char *name; /* below tests/data, unless there is a text */
  gboolean is_text;
  const char *text;
} Sample;

typedef struct
{
  const char *name;
  gboolean needs_text;
  void (*apply) (GString *data);
} Variation;

static const Sample samples[] = {
  { "callgrind/indexer.out.gz", TRUE },
  { "d3-flame-graph/deep-recursion.json.gz", TRUE },
  { "folded/eflame.out.gz", TRUE },
  { "folded/py-spy.txt", TRUE },
  { "fprof/totals.analysis.gz", TRUE },
  { "jfr/shop-25-cputime.jfr.gz", FALSE },
  { "heaptrack/indexer.gz", TRUE },
  { "massif/cart.out.gz", TRUE },
  { "node/build.cpuprofile.gz", TRUE },
  { "node/build.heapprofile.gz", TRUE },
  { "perf/dwarf-inlined.txt.gz", TRUE },
  { "perf/no-callchain.txt.gz", TRUE },
  { "pprof/heap.pb.gz", FALSE },
  { "pstats/orders-3.13.prof.gz", FALSE },
  { "samply/threads.json.gz", TRUE },
  { "speedscope/py-spy.speedscope.json", TRUE },
  { "stack-dump/bcc-profile.txt.gz", TRUE },
  { "stack-dump/bpftrace-maps.txt.gz", TRUE },
  { "stack-dump/gdb-cart-full.txt.gz", TRUE },
  { "stack-dump/goroutines-debug1-1.26.txt.gz", TRUE },
  { "stack-dump/jstack-deadlock-25.txt.gz", TRUE },
  { "stackprof/cpu.dump.gz", FALSE },
  { "stackprof/cpu.json.gz", TRUE },
  { "sysprof/indexer.syscap.gz", FALSE },
  { "trace-event/py-spy.json.gz", TRUE },
  { "vernier/retained.json.gz", TRUE },
  { "fractions", TRUE, "main;größe 1.5\nmain;b 2.25\nmain 0.5\n" },
  { "gecko", TRUE,
    "{\"meta\": {\"version\": 27, \"interval\": 0.5, \"startTime\": 0},\n\"threads\": [{\n"
    "\"name\": \"Main\", \"stringTable\": [\"a\", \"b\"],\n"
    "\"frameTable\": {\"schema\": {\"location\": 0}, \"data\": [[0], [1]]},\n"
    "\"stackTable\": {\"schema\": {\"prefix\": 0, \"frame\": 1}, \"data\": [[null, 0], [0, 1]]},\n"
    "\"samples\": {\"schema\": {\"stack\": 0, \"time\": 1}, \"data\": [[1, 0.5], [0, 1.0]]}}]}\n" },
  { "svg", TRUE,
    "<svg>\n<g><title>all (10 samples, 100%)</title>\n"
    "<rect x=\"10.0\" y=\"50\" width=\"100.0\" height=\"15.0\"/></g>\n"
    "<g><title>main (4 samples, 40.00%)</title>\n"
    "<rect x=\"10.0\" y=\"34\" width=\"40.0\" height=\"15.0\"/></g>\n</svg>\n" },
};

static void
add_mark (GString *data)
{
  g_string_prepend (data, "\xef\xbb\xbf");
}

static void
convert (GString *data, const char *encoding)
{
  gsize length = 0;
  g_autofree char *converted =
      g_convert (data->str, (gssize)data->len, encoding, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (converted);
  g_string_append_len (g_string_truncate (data, 0), converted, (gssize)length);
}

static void
use_utf16_le (GString *data)
{
  convert (data, "UTF-16LE");
}

static void
use_utf16_be (GString *data)
{
  convert (data, "UTF-16BE");
}

static void
end_lines (GString *data, const char *ending)
{
  g_autofree char *text = g_strdup (data->str);

  g_string_truncate (data, 0);
  for (const char *at = text; *at != '\0'; at++)
    g_string_append_len (data, *at == '\n' ? ending : at, *at == '\n' ? -1 : 1);
}

static void
use_crlf (GString *data)
{
  end_lines (data, "\r\n");
}

static void
use_crlf_twice (GString *data)
{
  end_lines (data, "\r\r\n");
}

static void
use_cr (GString *data)
{
  end_lines (data, "\r");
}

static void
use_all_of_windows (GString *data)
{
  use_crlf (data);
  add_mark (data);
  use_utf16_le (data);
  plateau_test_gzip (data);
}

static void
use_marked_utf16_be (GString *data)
{
  add_mark (data);
  use_utf16_be (data);
}

static void
drop_final_newline (GString *data)
{
  while (data->str[data->len - 1] == '\n')
    g_string_truncate (data, data->len - 1);
}

static void
add_blank_lines (GString *data)
{
  g_string_append (g_string_prepend (data, "\n\n"), "\n\n\n");
}

static void
use_gzip_members (GString *data)
{
  g_autoptr (GString) whole = g_string_new_len (data->str, (gssize)data->len);
  gsize ends[] = { 1, 1, whole->len / 2, whole->len };

  g_string_truncate (data, 0);
  for (gsize i = 0, start = 0; i < G_N_ELEMENTS (ends); start = ends[i++])
    {
      g_autoptr (GString) member = g_string_new_len (whole->str + start, (gssize)(ends[i] - start));

      plateau_test_gzip (member);
      g_string_append_len (data, member->str, (gssize)member->len);
    }
}

static void
compress_twice (GString *data)
{
  plateau_test_zstd (data);
  plateau_test_gzip (data);
}

static const Variation variations[] = {
  { "byte order mark", TRUE, add_mark },
  { "UTF-16LE without a mark", TRUE, use_utf16_le },
  { "UTF-16BE without a mark", TRUE, use_utf16_be },
  { "UTF-16BE", TRUE, use_marked_utf16_be },
  { "UTF-16LE, CRLF and gzip", TRUE, use_all_of_windows },
  { "CRLF", TRUE, use_crlf },
  { "CRLF converted twice", TRUE, use_crlf_twice },
  { "CR", TRUE, use_cr },
  { "no final newline", TRUE, drop_final_newline },
  { "blank lines", TRUE, add_blank_lines },
  { "gzip members", FALSE, use_gzip_members },
  { "zstd", FALSE, plateau_test_zstd },
  { "zstd in gzip", FALSE, compress_twice },
};

static char *folder;

static GString *
read_sample (const Sample *sample)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (PlateauInput) input = NULL;
  const char *bytes;
  gsize length;

  if (sample->text != NULL)
    return g_string_new (sample->text);

  file = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", sample->name, NULL));
  input = plateau_input_new_for_file (file, NULL, NULL);
  bytes = plateau_input_peek (input, G_MAXSIZE, &length);
  return g_string_new_len (bytes, (gssize)length);
}

/* Takes @profile. Its figures, exactly and whatever the locale. */
static char *
describe (PlateauProfile *profile)
{
  GString *text = g_string_new (profile->format);
  /* A last count without a line break after it is read the same, but may have lost digits. */
  guint n_warnings =
      g_strv_length (profile->warnings) - plateau_test_has_warning (profile, "has no line break");

  g_assert_false (profile->partial);
  g_string_append_printf (text, " %u stacks, %u markers, %u warnings, %" G_GINT64_FORMAT " ns",
                          profile->n_stacks, profile->n_markers, n_warnings, profile->duration);
  for (gsize i = 0; i < (gsize)profile->n_tracks * profile->n_metrics; i++)
    {
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, " %s",
                              g_ascii_dtostr (number, sizeof number, profile->totals[i]));
    }
  for (guint32 i = 0; i < profile->n_functions; i++)
    g_string_append_printf (text, ";%s", plateau_profile_get_function_name (profile, i));
  g_object_unref (profile);
  return g_string_free (text, FALSE);
}

static char *
describe_data (const GString *data)
{
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (data->str, (gssize)data->len, &error);

  g_assert_no_error (error);
  return describe (profile);
}

/* Deletes the file. */
static void
assert_file_gives (const char *path, const char *expected)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_load_file (file, NULL, &error);
  g_autofree char *actual = NULL;

  g_assert_no_error (error);
  actual = describe (profile);
  g_assert_cmpstr (actual, ==, expected);
  g_assert_no_errno (g_unlink (path));
}

static void
test_content (gconstpointer user_data)
{
  const Sample *sample = user_data;
  g_autoptr (GString) original = read_sample (sample);
  g_autofree char *expected = describe_data (original);

  for (const Variation *row = variations; row < variations + G_N_ELEMENTS (variations); row++)
    if (sample->is_text || !row->needs_text)
      {
        g_autoptr (GString) data = g_string_new_len (original->str, (gssize)original->len);
        g_autofree char *actual = NULL;

        g_test_message ("%s", row->name);
        row->apply (data);
        actual = describe_data (data);
        g_assert_cmpstr (actual, ==, expected);
      }
}

static void
test_path (gconstpointer sample)
{
  static const char *const names[] = { "plain", "wrong.pb.gz", "- a#b?%41 'é\"\n\xff*.json" };
  g_autoptr (GString) data = read_sample (sample);
  g_autofree char *expected = describe_data (data);
  g_autofree char *fifo = g_build_filename (folder, "fifo", NULL);
  g_autofree char *source = g_build_filename (folder, "source", NULL);
  g_autoptr (GSubprocess) writer = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      g_assert_true (g_file_set_contents_full (path, data->str, (gssize)data->len,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      assert_file_gives (path, expected);
    }

  g_assert_true (g_file_set_contents (source, data->str, (gssize)data->len, NULL));
  g_assert_no_errno (mkfifo (fifo, 0600));
  writer = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "cp", source, fifo, NULL);
  assert_file_gives (fifo, expected);
  g_assert_true (g_subprocess_wait (writer, NULL, NULL));
  g_assert_no_errno (g_unlink (source));
}

/* Few machines have such a locale installed, so this compiles one. */
static gboolean
make_comma_locale (void)
{
  g_autofree char *path = g_build_filename (folder, "comma", NULL);
  g_autoptr (GSubprocess) child =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "localedef", "-c", path, NULL);

  g_setenv ("LOCPATH", folder, TRUE);
  return child != NULL
         && g_subprocess_communicate_utf8 (child,
                                           "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                           "grouping 3\nEND LC_NUMERIC\n",
                                           NULL, NULL, NULL, NULL)
         && setlocale (LC_NUMERIC, "comma") != NULL;
}

static void
test_decimal_comma (void)
{
  if (!make_comma_locale ())
    {
      g_test_skip ("localedef or its character maps are missing");
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GString) data = read_sample (&samples[i]);
      g_autofree char *expected = NULL;
      g_autofree char *actual = NULL;

      g_assert_nonnull (setlocale (LC_NUMERIC, "comma"));
      g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
      actual = describe_data (data);
      g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
      expected = describe_data (data);
      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
test_cut_never_looks_complete (gconstpointer sample)
{
  for (int use_zstd = 0; use_zstd < 2; use_zstd++)
    {
      g_autoptr (GString) data = read_sample (sample);

      (use_zstd ? plateau_test_zstd : plateau_test_gzip) (data);
      for (gsize i = 0; i < N_CUTS; i++)
        {
          gsize length = data->len - 1 - (data->len - 5) * i / N_CUTS;
          g_autofree char *place = g_strdup_printf ("cut short at byte %zu", length);
          g_autoptr (GError) error = NULL;
          g_autoptr (PlateauProfile) profile =
              plateau_test_try_load (data->str, (gssize)length, &error);

          if (profile != NULL)
            g_assert_true (profile->partial && plateau_test_has_warning (profile, "ends early"));
          else if (!g_str_has_suffix (error->message, place))
            g_error ("“%s” does not end with “%s”", error->message, place);
        }
    }
}

static void
test_cut_line_is_dropped (void)
{
  /* The last count might have been 34. */
  g_autoptr (GString) data = g_string_new ("main;a 2\nmain;b 3");
  g_autoptr (PlateauProfile) profile = NULL;

  plateau_test_gzip (data);
  profile = plateau_test_try_load (data->str, (gssize)data->len - 8, NULL);
  g_assert_true (profile->partial);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 2);
}

static void
test_joined_files (void)
{
  g_autoptr (PlateauProfile) marks = plateau_test_load_text ("\ufeffm;a 2\n\ufeffm;a 3\n");
  g_autoptr (PlateauProfile) endings = plateau_test_load_text ("m;a 1\rm;a 2\rm;a 3\r\nm;a 4\n");

  g_assert_cmpfloat (plateau_test_total (marks, NULL, "m"), ==, 5);
  g_assert_cmpfloat (plateau_test_self (endings, NULL, "a"), ==, 10);
}

static void
test_text_above_json (void)
{
  plateau_test_assert_refused ("Started\n\n{\"traceEvents\": []}\n", PLATEAU_ERROR_UNSUPPORTED,
                               "JSON profile starts at line 3");
  plateau_test_assert_refused ("Started\n{\"a\": []}\n", PLATEAU_ERROR_UNKNOWN_FORMAT,
                               "not a profile");
}

static void
test_cut_belongs_to_its_file (void)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();

  plateau_builder_warn_once (builder, "A warning");
  g_assert_null (plateau_builder_get_cut (builder));
  plateau_builder_set_partial (builder, "line %d", 3);
  plateau_builder_warn_once (builder, "Another warning");
  g_assert_cmpstr (plateau_builder_get_cut (builder), ==, "line 3");
}

static void
assert_path_refused (const char *path, const char *ending)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_load_file (file, NULL, &error));
  g_assert_cmpstr (strstr (error->message, ": ") + 2, ==, ending);
}

static void
test_unreadable_paths (void)
{
  g_autofree char *inner = g_build_filename (folder, "inner", NULL);
  g_autofree char *path = g_build_filename (inner, "file", NULL);
  g_autofree char *below = g_build_filename (path, "below", NULL);
  gboolean is_root = geteuid () == 0;

  g_assert_no_errno (g_mkdir (inner, 0755));
  assert_path_refused (inner, "This folder holds no profiles");
  assert_path_refused (path, "There is no such file");
  g_assert_true (g_file_set_contents_full (path, "a;b 1", -1, G_FILE_SET_CONTENTS_NONE, 0, NULL));
  assert_path_refused (below, "There is no such file");

  g_assert_no_errno (g_chmod (folder, 0711));
  g_assert_no_errno (g_chmod (inner, 0311));
  /* Root may read anything. */
  if (is_root && seteuid (65534) != 0)
    {
      g_test_skip ("There is no other user to be");
      return;
    }
  assert_path_refused (path, "You do not have permission to read this file");
  assert_path_refused (inner, "You do not have permission to read this folder");
  if (is_root)
    g_assert_no_errno (seteuid (0));
  g_assert_no_errno (g_chmod (inner, 0755));
}

static void
add_for_samples (const char *name, GTestDataFunc func)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_strdup_printf ("/variations/%s/%s", name, samples[i].name);

      g_test_add_data_func (path, &samples[i], func);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GSubprocess) remover = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  folder = g_dir_make_tmp ("plateau-variations-XXXXXX", NULL);
  add_for_samples ("content", test_content);
  add_for_samples ("path", test_path);
  add_for_samples ("cut-never-looks-complete", test_cut_never_looks_complete);
  g_test_add_func ("/variations/decimal-comma", test_decimal_comma);
  g_test_add_func ("/variations/cut-line-is-dropped", test_cut_line_is_dropped);
  g_test_add_func ("/variations/text-above-json", test_text_above_json);
  g_test_add_func ("/variations/cut-belongs-to-its-file", test_cut_belongs_to_its_file);
  g_test_add_func ("/variations/joined-files", test_joined_files);
  g_test_add_func ("/variations/unreadable-paths", test_unreadable_paths);
  status = g_test_run ();

  remover = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "rm", "-r", folder, NULL);
  g_assert_true (g_subprocess_wait_check (remover, NULL, NULL));
  g_free (folder);
  return status;
}
