/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <json-glib/json-glib.h>
#include <math.h>

#include "plateau-builder.h"
#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-join.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

#define EACH_FORMAT(format)                                                                        \
  for (PlateauExportFormat format = PLATEAU_EXPORT_FOLDED; (format) <= PLATEAU_EXPORT_PPROF;       \
       (format)++)

/* A NULL @query is the default one. */
static PlateauResult *
ask (PlateauProfile *profile, const PlateauQuery *query)
{
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  g_autoptr (GError) error = NULL;
  PlateauResult *result = plateau_result_new (profile, query != NULL ? query : plain, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static void
assert_speedscope_profile (JsonObject *profile, guint n_frames)
{
  static const char *const units[] = { "none", "nanoseconds", "bytes", NULL };
  JsonArray *samples = json_object_get_array_member (profile, "samples");
  JsonArray *weights = json_object_get_array_member (profile, "weights");
  double end = json_object_get_double_member (profile, "startValue");

  g_assert_cmpstr (json_object_get_string_member (profile, "type"), ==, "sampled");
  g_assert_nonnull (json_object_get_string_member (profile, "name"));
  g_assert_true (g_strv_contains (units, json_object_get_string_member (profile, "unit")));
  g_assert_cmpuint (json_array_get_length (samples), ==, json_array_get_length (weights));
  for (guint i = 0; i < json_array_get_length (samples); i++)
    {
      JsonArray *stack = json_array_get_array_element (samples, i);

      g_assert_cmpfloat (json_array_get_double_element (weights, i), >, 0);
      end += json_array_get_double_element (weights, i);
      for (guint j = 0; j < json_array_get_length (stack); j++)
        g_assert_cmpuint (json_array_get_int_element (stack, j), <, n_frames);
    }
  g_assert_cmpfloat (json_object_get_double_member (profile, "endValue"), ==, end);
}

static void
assert_valid_speedscope (GBytes *bytes)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  JsonObject *root;
  JsonArray *frames;
  JsonArray *profiles;

  g_assert_true (json_parser_load_from_data (parser, g_bytes_get_data (bytes, NULL),
                                             (gssize)g_bytes_get_size (bytes), NULL));
  root = json_node_get_object (json_parser_get_root (parser));
  g_assert_cmpstr (json_object_get_string_member (root, "$schema"), ==,
                   "https://www.speedscope.app/file-format-schema.json");
  frames = json_object_get_array_member (json_object_get_object_member (root, "shared"), "frames");
  for (guint i = 0; i < json_array_get_length (frames); i++)
    g_assert_nonnull (
        json_object_get_string_member (json_array_get_object_element (frames, i), "name"));
  profiles = json_object_get_array_member (root, "profiles");
  g_assert_cmpuint (json_array_get_length (profiles), >, 0);
  for (guint i = 0; i < json_array_get_length (profiles); i++)
    assert_speedscope_profile (json_array_get_object_element (profiles, i),
                               json_array_get_length (frames));
}

/* Asserts that a note has @part, unless that is NULL. */
static GBytes *export(const PlateauResult *result, PlateauExportFormat format, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = NULL;
  GBytes *bytes = plateau_export_data (result, format, &notes, NULL, &error);
  g_autoptr (GBytes) again = plateau_export_data (result, format, NULL, NULL, NULL);
  g_autofree char *all = NULL;

  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (bytes, again));
  all = g_strjoinv ("\n", notes);
  g_assert_true (part == NULL || strstr (all, part) != NULL);
  if (format == PLATEAU_EXPORT_SPEEDSCOPE)
    assert_valid_speedscope (bytes);
  return bytes;
}

static PlateauProfile *
read_back (const PlateauResult *result, PlateauExportFormat format, const char *part)
{
  g_autoptr (GBytes) bytes = export(result, format, part);
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (g_bytes_get_data (bytes, NULL),
                                                   (gssize)g_bytes_get_size (bytes), &error);

  g_assert_no_error (error);
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, result->comparison != NULL);
  g_assert_cmpint (profile->estimated, ==, result->profile->estimated);
  return profile;
}

static gboolean
is_close (double a, double b)
{
  return fabs (a - b) < 1e-7;
}

static gboolean
has_row (const PlateauResult *in, const PlateauResult *of, guint32 wanted, double scale)
{
  const PlateauFunction *a = &of->profile->functions[wanted];

  for (guint32 i = 0; i < in->profile->n_functions; i++)
    {
      const PlateauFunction *b = &in->profile->functions[i];

      if (g_str_equal (plateau_profile_string (of->profile, a->label),
                       plateau_profile_string (in->profile, b->label))
          && g_str_equal (plateau_profile_string (of->profile, a->file),
                          plateau_profile_string (in->profile, b->file))
          && a->line == b->line && is_close (of->rows[wanted].self * scale, in->rows[i].self)
          && is_close (of->rows[wanted].total * scale, in->rows[i].total))
        return TRUE;
    }
  return FALSE;
}

static void
assert_figures (const PlateauResult *expected, PlateauProfile *profile, double scale)
{
  g_autoptr (PlateauResult) result = ask (profile, NULL);

  g_assert_true (is_close (result->total, expected->total * scale));
  g_assert_true (is_close (result->whole, expected->whole * scale));
  for (guint32 i = 0; i < expected->profile->n_functions; i++)
    if (!is_close (expected->rows[i].self, 0) || !is_close (expected->rows[i].total, 0))
      g_assert_true (has_row (result, expected, i, scale));
}

static void
assert_round_trips (const PlateauResult *result)
{
  const PlateauComparison *comparison = result->comparison;

  EACH_FORMAT (format)
  {
    g_autoptr (PlateauProfile) profile = read_back (result, format, NULL);

    assert_figures (comparison != NULL ? comparison->sides[PLATEAU_AFTER] : result, profile, 1);
    g_assert_cmpint (profile->baseline != NULL, ==, comparison != NULL);
    if (comparison != NULL)
      assert_figures (comparison->sides[PLATEAU_BEFORE], profile->baseline, comparison->scale);
    if (format != PLATEAU_EXPORT_FOLDED)
      g_assert_cmpint (profile->metrics[profile->default_metric].unit, ==, result->unit);
  }
}

static void
vary_query (PlateauQuery *query, GRand *rand)
{
  static const char *const names[] = { "main", "parse", "Draw" };
  static const PlateauTransformKind kinds[] = { PLATEAU_TRANSFORM_FOCUS, PLATEAU_TRANSFORM_HIDE,
                                                PLATEAU_TRANSFORM_DROP };

  query->has_range = g_rand_boolean (rand);
  query->range_start = g_rand_int_range (rand, 0, 300);
  query->range_end = query->range_start + g_rand_int_range (rand, 50, 300);
  query->state = (PlateauRunState)g_rand_int_range (rand, 0, PLATEAU_N_STATES);
  if (g_rand_int_range (rand, 0, 3) == 0)
    {
      query->during = PLATEAU_DURING_TEXT;
      query->during_text = g_strdup ("sql");
    }
  if (g_rand_int_range (rand, 0, 3) == 0)
    {
      query->metric = g_strdup ("samples");
      query->count_unit = g_rand_boolean (rand) ? PLATEAU_UNIT_BYTES : PLATEAU_UNIT_COUNT;
      query->count_factor = 2.5;
    }
  if (g_rand_boolean (rand))
    plateau_query_add_transform (query, kinds[g_rand_int_range (rand, 0, 3)],
                                 names[g_rand_int_range (rand, 0, 3)], FALSE, PLATEAU_NONE);
  if (g_rand_int_range (rand, 0, 3) == 0)
    plateau_query_add_transform (query,
                                 g_rand_boolean (rand) ? PLATEAU_TRANSFORM_FOLD_RECURSION
                                                       : PLATEAU_TRANSFORM_ONLY_MINE,
                                 NULL, FALSE, PLATEAU_NONE);
}

static void
test_random (void)
{
  guint n_checked = 0;

  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlateauProfile) after = plateau_test_random_timed_profile_new (seed);
      g_autoptr (PlateauProfile) before = plateau_test_random_timed_profile_new (seed + 1000);
      gboolean compare = seed % 3 == 0;
      g_autoptr (PlateauProfile) profile =
          compare ? plateau_profile_join (before, after, NULL, NULL) : g_object_ref (after);
      g_autoptr (PlateauQuery) query = plateau_test_random_query_new (compare ? 0 : seed);
      g_autoptr (PlateauResult) result = NULL;

      vary_query (query, rand);
      query->normalize = compare && g_rand_boolean (rand);
      query->swap = compare && g_rand_boolean (rand);
      result = plateau_result_new (profile, query, NULL, NULL);
      if (result == NULL || result->whole == 0
          || (compare && result->comparison->sides[PLATEAU_BEFORE]->whole == 0))
        continue;
      assert_round_trips (result);
      n_checked++;
    }
  g_assert_cmpuint (n_checked, >, 150);
}

typedef struct
{
  const char *name;
  const char *file;
  guint32 line;
  double weight;
} Call;

/* Each of @calls calls the next. */
static PlateauProfile *
make_chain (const Call *calls, gsize n_calls, gboolean estimated)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauSampleWriter *writer;
  guint32 stack = PLATEAU_NONE;
  guint32 metric;

  plateau_builder_begin_run (builder, "</script>\"\n");
  plateau_builder_set_format (builder, "firefox");
  if (estimated)
    plateau_builder_set_estimated (builder);
  metric = plateau_builder_metric (builder, "cost", NULL, PLATEAU_UNIT_COUNT, PLATEAU_CLOCK_NONE);
  writer = plateau_builder_add_table (builder, plateau_builder_add_track (builder, NULL, NULL),
                                      PLATEAU_ORDER_NONE, &metric, 1);
  for (gsize i = 0; i < n_calls; i++)
    {
      guint32 function = plateau_builder_function_at (
          builder, plateau_builder_string (builder, calls[i].name, -1),
          plateau_builder_string (builder, calls[i].file, -1), calls[i].line, 0);

      stack = plateau_builder_stack (builder, stack,
                                     plateau_builder_frame (builder, function, 0, 0, FALSE));
      plateau_sample_writer_add (writer, stack, 0, 0, &calls[i].weight);
    }
  return plateau_builder_finish (builder, NULL);
}

static void
assert_chain_round_trips (const Call *calls, gsize n_calls)
{
  g_autoptr (PlateauProfile) profile = make_chain (calls, n_calls, FALSE);
  g_autoptr (PlateauResult) result = ask (profile, NULL);

  assert_round_trips (result);
}

static void
test_names (void)
{
  static const char *const texts[] = {
    "a;b",  "a\nb\r",  "worker 2", "7",      " a ",       "# a",     "#",        "\x01\x1b\x7f",
    "\xff", "%3B%",    "f_[k]",    "f_[#2]", "f (a.c:3)", "f (a.c)", "a)",       "(a",
    "\"\\", "{\"a\":", "[",        "<svg>",  "Makefile",  "a.c:12",  "<0.84.0>", "\xef\xbb\xbfz",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const char *text = texts[i];
      const Call calls[] = {
        { text, "", 0, 1 },    { "f", text, 0, 2 },    { text, text, 3, 4 },
        { text, "b.c", 5, 8 }, { text, "b.c", 9, 16 },
      };

      for (gsize j = 0; j < G_N_ELEMENTS (calls); j++)
        assert_chain_round_trips (&calls[j], 1);
      assert_chain_round_trips (calls, G_N_ELEMENTS (calls));
    }
}

static void
test_values (void)
{
  static const double values[] = { 0x1p53, 0x1p53 - 1, -0x1p53, 0.1, 1 / 3.0, 1e-200, 1e30, -2.5 };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autoptr (PlateauProfile) profile = make_chain (&(Call){ "f", "", 0, values[i] }, 1, FALSE);
      g_autoptr (PlateauResult) result = ask (profile, NULL);

      EACH_FORMAT (format)
      {
        g_autoptr (PlateauProfile) back = read_back (result, format, NULL);

        g_assert_cmpfloat (plateau_test_total (back, NULL, "f"), ==, values[i]);
      }
    }
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauResult) result = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append (line, "a;b;");
  g_string_append (line, "c 3");
  profile = plateau_test_load_text (line->str);
  result = ask (profile, NULL);
  assert_round_trips (result);
}

static void
test_notes (void)
{
  g_autoptr (PlateauProfile) profile = make_chain (&(Call){ "a;b", "", 0, -0.5 }, 1, TRUE);
  g_autoptr (PlateauResult) result = ask (profile, NULL);

  g_bytes_unref (export(result, PLATEAU_EXPORT_FOLDED, "the counts are “cost”"));
  g_bytes_unref (export(result, PLATEAU_EXPORT_FOLDED, "%3B"));
  g_bytes_unref (export(result, PLATEAU_EXPORT_SPEEDSCOPE, "negative"));
  g_bytes_unref (export(result, PLATEAU_EXPORT_PPROF, "rounded"));
  EACH_FORMAT (format) { g_object_unref (read_back (result, format, "estimated")); }
}

static void
test_inverted (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a;b 3\na;c 2\na;b 1", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (GBytes) bytes = NULL;
  const char *expected = "b;a 4\nc;a 2\n";

  query->invert = TRUE;
  result = ask (profile, query);
  bytes = export(result, PLATEAU_EXPORT_FOLDED, NULL);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected,
                   strlen (expected));
  EACH_FORMAT (format)
  {
    g_autoptr (PlateauProfile) back = read_back (result, format, "inverted");

    g_assert_cmpfloat (plateau_test_self (back, NULL, "a"), ==, 6);
    g_assert_cmpfloat (plateau_test_total (back, NULL, "b"), ==, 4);
  }
}

static void
test_time_and_tracks (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"b\",\"ts\":0,\"dur\":2},"
      "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"a\",\"ts\":10,\"dur\":3},"
      "{\"ph\":\"X\",\"pid\":1,\"tid\":2,\"name\":\"c\",\"ts\":5,\"dur\":1}]");
  g_autoptr (PlateauResult) result = ask (profile, NULL);
  g_autoptr (PlateauProfile) back = read_back (result, PLATEAU_EXPORT_SPEEDSCOPE, NULL);
  g_autoptr (PlateauProfile) pprof = read_back (result, PLATEAU_EXPORT_PPROF, NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) part = NULL;

  g_assert_cmpuint (back->n_tracks, ==, 2);
  g_assert_cmpuint (pprof->n_tracks, ==, 2);
  /* Spans must not come back as samples. */
  g_assert_cmpuint (back->metrics[back->default_metric].counted_by, ==, PLATEAU_NONE);
  query->has_range = TRUE;
  query->range_start = 5000;
  query->range_end = 11000;
  part = ask (back, query);
  g_assert_cmpfloat (part->total, ==, 2000);
}

static void
test_sample_counts (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"shared\":{\"frames\":[{\"name\":\"a\"}]},\"profiles\":[{\"type\":\"sampled\","
      "\"unit\":\"seconds\",\"samples\":[[0],[0],[0]],\"weights\":[1,1,1]}]}");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;

  query->has_range = TRUE;
  query->range_end = 2250000000;
  result = ask (profile, query);
  for (PlateauExportFormat format = PLATEAU_EXPORT_SPEEDSCOPE; format <= PLATEAU_EXPORT_PPROF;
       format++)
    {
      g_autoptr (PlateauProfile) back = read_back (result, format, NULL);

      g_assert_true (is_close (plateau_test_total (back, "samples", NULL), 2.25));
    }
}

static void
test_refused (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a;b 3", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PlateauResult) whole = ask (profile, NULL);
  g_autoptr (PlateauResult) empty = NULL;

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_DROP, "a", FALSE, PLATEAU_NONE);
  empty = ask (profile, query);
  g_cancellable_cancel (cancellable);
  EACH_FORMAT (format)
  {
    g_autoptr (GError) nothing = NULL;
    g_autoptr (GError) cancelled = NULL;

    g_assert_null (plateau_export_data (empty, format, NULL, NULL, &nothing));
    g_assert_error (nothing, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY);
    g_assert_null (plateau_export_data (whole, format, NULL, cancellable, &cancelled));
    g_assert_error (cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
}

static void
test_compact_changes_no_byte (void)
{
  g_autoptr (PlateauProfile) one =
      plateau_test_profile_new ("main;_a;_b;work 4\nmain;_c;work;_d;_e 2\nmain;_a;_g 3", FALSE);
  g_autoptr (PlateauProfile) other = plateau_test_profile_new ("main;_c;work;_d;_f 5", FALSE);
  g_autoptr (PlateauProfile) both = plateau_profile_join (one, other, NULL, NULL);

  for (int kind = 0; kind < 4; kind++)
    {
      g_autoptr (PlateauQuery) query = plateau_query_new ();
      g_autoptr (PlateauResult) plain = NULL;
      g_autoptr (PlateauResult) compact = NULL;

      query->invert = kind % 2;
      plain = ask (kind < 2 ? one : both, query);
      query->compact = TRUE;
      compact = ask (plain->profile, query);
      g_assert_cmpuint (compact->tree.n_nodes, <, plain->tree.n_nodes);
      EACH_FORMAT (format)
      {
        g_autoptr (GBytes) expected = export(plain, format, NULL);
        g_autoptr (GBytes) bytes = export(compact, format, NULL);

        g_assert_true (g_bytes_equal (bytes, expected));
      }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export-data/random", test_random);
  g_test_add_func ("/export-data/names", test_names);
  g_test_add_func ("/export-data/values", test_values);
  g_test_add_func ("/export-data/deep-stack", test_deep_stack);
  g_test_add_func ("/export-data/notes", test_notes);
  g_test_add_func ("/export-data/inverted", test_inverted);
  g_test_add_func ("/export-data/time-and-tracks", test_time_and_tracks);
  g_test_add_func ("/export-data/sample-counts", test_sample_counts);
  g_test_add_func ("/export-data/compact-changes-no-byte", test_compact_changes_no_byte);
  g_test_add_func ("/export-data/refused", test_refused);
  return g_test_run ();
}
