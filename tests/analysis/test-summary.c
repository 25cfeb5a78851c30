/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-costs.h"
#include "plateau-join.h"
#include "plateau-summary.h"
#include "plateau-test-random.h"

#define MS G_GINT64_CONSTANT (1000000)
#define LIBRARY "/usr/lib/gems/rack-3.0.0/lib/rack.rb"

typedef struct
{
  PlateauBuilder *builder;
  PlateauSampleWriter *writer;
  gint64 now;
} Recording;

static Recording
record (PlateauUnit unit)
{
  Recording recording = { plateau_builder_new () };
  guint32 metric;

  plateau_builder_begin_run (recording.builder, "run");
  plateau_builder_set_format (recording.builder, "firefox");
  metric = plateau_builder_metric (recording.builder, "m", NULL, unit, PLATEAU_CLOCK_NONE);
  recording.writer = plateau_builder_add_table (
      recording.builder, plateau_builder_add_track (recording.builder, "main", NULL),
      PLATEAU_ORDER_TIME, &metric, 1);
  return recording;
}

/* @frames is like "main:3;Each;load:7". A name in upper case is the library's. */
static void
add_sample (Recording *recording, const char *frames, double weight)
{
  PlateauBuilder *builder = recording->builder;
  g_auto (GStrv) names = g_strsplit (frames, ";", -1);
  guint32 stack = PLATEAU_NONE;

  for (char **name = names; *name != NULL; name++)
    {
      gsize length = strcspn (*name, ":");
      guint32 line = (*name)[length] != '\0' ? g_ascii_strtoull (*name + length + 1, NULL, 10) : 0;
      guint32 function = plateau_builder_function (
          builder, plateau_builder_string (builder, *name, (gssize)length),
          plateau_builder_string (builder, g_ascii_isupper (**name) ? LIBRARY : "app/a.rb", -1), 0,
          0);

      stack = plateau_builder_stack (builder, stack,
                                     plateau_builder_frame (builder, function, line, 0, FALSE));
    }
  plateau_sample_writer_add (recording->writer, stack, recording->now, 100 * MS, &weight);
  recording->now += 100 * MS;
}

/* Times are in milliseconds. Each of the @count markers starts where the one before ends. */
static void
add_markers (Recording *recording,
             const char *name,
             const char *label,
             gint64 start,
             gint64 duration,
             int count,
             guint16 flags)
{
  for (int i = 0; i < count; i++)
    {
      PlateauMarker marker = {
        .start = (start + i * duration) * MS,
        .end = (start + (i + 1) * duration) * MS,
        .name = plateau_builder_string (recording->builder, name, -1),
        .label = plateau_builder_string (recording->builder, label, -1),
        .cause = PLATEAU_NONE,
        .flags = flags,
      };

      plateau_builder_add_marker (recording->builder, &marker, NULL, 0);
    }
}

static PlateauProfile *
finish (Recording *recording)
{
  g_autoptr (PlateauBuilder) builder = recording->builder;

  return plateau_builder_finish (builder, NULL);
}

/* Takes @profile. @query may be NULL. */
static PlateauSummary *
summarize (PlateauProfile *profile, const PlateauQuery *query)
{
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  g_autoptr (PlateauResult) result =
      plateau_result_new (profile, query != NULL ? query : plain, NULL, NULL);

  g_object_unref (profile);
  return plateau_summary_new (result, NULL, NULL);
}

/* @expected has "title|detail|value|percent" and a line break for each row. */
static void
assert_rows (const PlateauSummary *summary, PlateauSummaryKind kind, const char *expected)
{
  const PlateauSummarySection *section = &summary->sections[kind];
  g_autoptr (GString) text = g_string_new (NULL);

  for (const PlateauSummaryRow *row = section->rows; row < section->rows + section->n_rows; row++)
    g_string_append_printf (text, "%s|%s|%s|%s\n", row->title, row->detail, row->value,
                            row->percent);
  g_assert_cmpstr (text->str, ==, expected);
  g_assert_cmpint (section->title == NULL, ==, *expected == '\0');
}

static void
test_a_function_has_one_row (void)
{
  Recording recording = record (PLATEAU_UNIT_COUNT);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauSummary) summary = NULL;
  const PlateauSummarySection *section;

  add_sample (&recording, "main:1;load:7;Find;Read", 20);
  add_sample (&recording, "main:2;Each;load:7;Find;Parse", 15);
  add_sample (&recording, "main:2;Each;load:8", 25);
  /* The line with the larger total is not the one that costs more. */
  add_sample (&recording, "main:3", 12);
  add_sample (&recording, "main:2;Each", 8);
  add_sample (&recording, "Boot", 20);
  query->invert = TRUE;
  summary = summarize (finish (&recording), query);

  assert_rows (summary, PLATEAU_SUMMARY_FUNCTIONS,
               "load|mostly in Find (rack.rb) · a.rb:7|60|60.0%\nmain|40.0% in Each (rack.rb) · "
               "a.rb:3|20|20.0%\n");
  section = &summary->sections[PLATEAU_SUMMARY_FUNCTIONS];
  g_assert_cmpfloat (summary->result->upright->tree.nodes[section->rows[0].node].total, ==, 40);
  g_assert_cmpstr (section->note, ==, "20.0% of the total has none of your code on its stack.");
  assert_rows (summary, PLATEAU_SUMMARY_SHARES, "Your code||37|37.0%\nrack||63|63.0%\n");
  g_assert_cmpstr (summary->sections[PLATEAU_SUMMARY_SHARES].headline, ==,
                   "63.0% of the total comes from rack");
  assert_rows (summary, PLATEAU_SUMMARY_REPEATED, "");
  assert_rows (summary, PLATEAU_SUMMARY_SLOWEST, "");
  assert_rows (summary, PLATEAU_SUMMARY_GC, "");
}

static void
test_negative_weights_go_by_size (void)
{
  Recording recording = record (PLATEAU_UNIT_BYTES);
  g_autoptr (PlateauSummary) summary = NULL;

  add_sample (&recording, "new:1", 20);
  add_sample (&recording, "old:2;Alloc", -70);
  add_sample (&recording, "old:3", 10);
  summary = summarize (finish (&recording), NULL);
  assert_rows (summary, PLATEAU_SUMMARY_FUNCTIONS,
               "old|mostly in Alloc (rack.rb) · a.rb:2|-60 B|-60.0%\nnew|a.rb:1|20 B|20.0%\n");
  g_assert_null (summary->sections[PLATEAU_SUMMARY_SHARES].headline);
}

/* The cost of @function in the samples themselves, and of its lines 1 and 2. */
static double
count_cost (const PlateauResult *result, guint32 function, gboolean hides_jit, double *lines)
{
  const PlateauProfile *profile = result->profile;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      const double *values = NULL;
      const PlateauSamples *table =
          plateau_profile_get_samples (profile, track, result->metric, &values);

      for (guint32 row = 0; row < table->n_rows; row++)
        for (guint32 i = table->stack[row]; i != PLATEAU_NONE; i = profile->stacks[i].parent)
          {
            const PlateauFrame *frame = &profile->frames[profile->stacks[i].frame];
            guint32 category = profile->categories[frame->category].name;

            if (!result->own_modules[profile->functions[frame->function].module]
                || (hides_jit && g_str_equal (plateau_profile_string (profile, category), "JIT")))
              continue;
            lines[frame->line] += frame->function == function ? values[row] : 0;
            break;
          }
    }
  return lines[1] + lines[2];
}

static void
test_costs_match_a_plain_count (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_random_timed_profile_new (seed);
      g_autoptr (PlateauQuery) query = plateau_query_new ();
      g_autoptr (PlateauResult) result = NULL;
      PlateauBudget budget = { 0 };
      PlateauCost costs[6];
      double sum;
      guint n_costs;

      query->invert = seed % 3 == 0;
      if (seed % 2)
        plateau_query_add_transform (query, PLATEAU_TRANSFORM_HIDE_CATEGORY, "JIT", FALSE,
                                     PLATEAU_NONE);
      if (seed % 5 == 0)
        plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOLD_RECURSION, NULL, FALSE,
                                     PLATEAU_NONE);
      result = plateau_result_new (profile, query, NULL, NULL);
      n_costs = plateau_find_costs (result, costs, G_N_ELEMENTS (costs), &sum, &budget);
      g_assert_cmpuint (n_costs, >, 0);
      for (guint i = 0; i < n_costs; i++)
        {
          double lines[3] = { 0 };

          g_assert_cmpfloat (costs[i].cost, ==,
                             count_cost (result, costs[i].function, seed % 2 == 1, lines));
          g_assert_cmpfloat (lines[costs[i].line] / costs[i].cost, >=, 0.5);
          g_assert_cmpuint (result->upright->tree.nodes[costs[i].node].function, ==,
                            costs[i].function);
          g_assert_true (i == 0 || fabs (costs[i - 1].cost) >= fabs (costs[i].cost));
          sum += costs[i].cost;
        }
      g_assert_cmpfloat (sum, ==, result->total);
    }
}

static void
test_markers_have_roles (void)
{
  Recording recording = record (PLATEAU_UNIT_NANOSECONDS);
  g_autoptr (PlateauSummary) summary = NULL;

  add_sample (&recording, "main", 100 * MS);
  add_markers (&recording, "request.action_dispatch", "", 0, 10, 10, 0);
  add_markers (&recording, "start_processing.action_controller", "GET A#index", 0, 1, 1, 0);
  add_markers (&recording, "process_action.action_controller", "GET A#index", 1, 8, 1, 0);
  add_markers (&recording, "process_action.action_controller", "GET A#index", 11, 3, 1, 0);
  add_markers (&recording, "sql.active_record", "SELECT \"a\".* FROM \"a\" WHERE \"a\".\"id\" = 1",
               2, 1, 6, 0);
  /* Once in each request is no repetition. */
  for (int i = 0; i < 10; i++)
    add_markers (&recording, "sql.active_record", "SELECT 1 FROM users", i * 10 + 1, 1, 1, 0);
  add_markers (&recording, "RunTask", "tick", 0, 1, 50, 0);
  add_markers (&recording, "Thread Stalled", "", 0, 1, 50, PLATEAU_MARKER_STATE);
  add_markers (&recording, "GC pause", "marking", 50, 1, 20, PLATEAU_MARKER_GC_PAUSE);
  summary = summarize (finish (&recording), NULL);

  assert_rows (summary, PLATEAU_SUMMARY_REPEATED,
               "SELECT … FROM \"a\" WHERE \"id\" = ?|6.0 ms in all · up to 6 in one request|6×|\n");
  assert_rows (summary, PLATEAU_SUMMARY_SLOWEST, "GET A#index|longest of 2|8.0 ms|\n");
  assert_rows (summary, PLATEAU_SUMMARY_GC,
               "Paused for the collector|20 pauses, the longest 1.0 ms|20.0 ms|20.0%\n");
  /* All of the code is the user's own. */
  assert_rows (summary, PLATEAU_SUMMARY_SHARES, "");
}

static void
test_one_marker_is_taken_apart (void)
{
  Recording recording = record (PLATEAU_UNIT_NANOSECONDS);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauSummary) summary = NULL;
  PlateauProfile *profile;

  add_sample (&recording, "before", 100 * MS);
  add_sample (&recording, "load", 100 * MS);
  add_sample (&recording, "draw", 100 * MS);
  add_markers (&recording, "job", "around", 0, 300, 1, 0);
  add_markers (&recording, "request", "GET /a", 100, 150, 1, 0);
  /* Six of these are inside, and one and a half of the pauses. */
  add_markers (&recording, "sql", "SELECT a FROM b", 96, 1, 10, 0);
  add_markers (&recording, "GC pause", "", 247, 2, 3, PLATEAU_MARKER_GC_PAUSE);
  add_markers (&recording, "render", "row", 200, 10, 3, 0);
  profile = finish (&recording);
  query->during = PLATEAU_DURING_MARKER;
  while (profile->markers[query->during_marker].end != 250 * MS)
    query->during_marker++;
  summary = summarize (profile, query);

  assert_rows (summary, PLATEAU_SUMMARY_SUBJECT, "GET /a|main|150 ms|\n");
  assert_rows (summary, PLATEAU_SUMMARY_FUNCTIONS,
               "load|a.rb|100 ms|66.7%\ndraw|a.rb|50.0 ms|33.3%\n");
  assert_rows (summary, PLATEAU_SUMMARY_REPEATED, "SELECT a FROM b|6.0 ms in all|6×|\n");
  assert_rows (summary, PLATEAU_SUMMARY_INSIDE, "row|30.0 ms in all · render|3×|\n");
  assert_rows (summary, PLATEAU_SUMMARY_SLOWEST, "");
  g_assert_cmpfloat (summary->sections[PLATEAU_SUMMARY_GC].rows[0].amount, ==, 3 * MS);
  g_assert_cmpstr (summary->sections[PLATEAU_SUMMARY_GC].rows[0].percent, ==, "2.0%");
  g_assert_nonnull (strstr (summary->subtitle, "1 marker of 150 ms"));
}

static void
test_go_collects_in_its_runtime (void)
{
  Recording recording = record (PLATEAU_UNIT_NANOSECONDS);
  g_autoptr (PlateauSummary) summary = NULL;

  add_sample (&recording, "runtime.gcBgMarkWorker;runtime.gcDrain;runtime.scanobject", 20 * MS);
  add_sample (&recording, "main;runtime.mallocgc;runtime.gcAssistAlloc", 10 * MS);
  add_sample (&recording, "main;runtime.mallocgc", 30 * MS);
  add_sample (&recording, "runtime.gcBgMarkWorker;runtime.gopark", 40 * MS);
  summary = summarize (finish (&recording), NULL);
  g_assert_cmpfloat (summary->sections[PLATEAU_SUMMARY_GC].rows[0].amount, ==, 30 * MS);
}

static PlateauProfile *
record_side (gboolean after)
{
  Recording recording = record (PLATEAU_UNIT_COUNT);

  add_sample (&recording, "same:1", 500);
  add_sample (&recording, "load:2;Read", 100);
  if (after)
    add_sample (&recording, "load:5;Find", 300);
  else
    add_sample (&recording, "old:9", 50);
  add_markers (&recording, "sql", "SELECT a FROM b", 0, 1, after ? 12 : 2, 0);
  add_markers (&recording, "sql", "SELECT c FROM d", 0, 1, 30, 0);
  return finish (&recording);
}

static void
test_a_comparison_gives_changes (void)
{
  g_autoptr (PlateauProfile) before = record_side (FALSE);
  g_autoptr (PlateauProfile) after = record_side (TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauSummary) summary =
      summarize (plateau_profile_join (before, after, NULL, NULL), query);

  assert_rows (summary, PLATEAU_SUMMARY_FUNCTIONS,
               "load|mostly in Find (rack.rb) · a.rb:5|+300|+300%\nold|a.rb:9|−50|gone\n");
  assert_rows (summary, PLATEAU_SUMMARY_COUNTS, "SELECT a FROM b|2× → 12×|+10|+500%\n");

  query->swap = TRUE;
  plateau_summary_unref (summary);
  summary = summarize (plateau_profile_join (before, after, NULL, NULL), query);
  assert_rows (summary, PLATEAU_SUMMARY_FUNCTIONS,
               "load|mostly in Find (rack.rb) · a.rb:5|−300|−75.0%\nold|a.rb:9|+50|new\n");
  assert_rows (summary, PLATEAU_SUMMARY_COUNTS, "SELECT a FROM b|12× → 2×|−10|−83.3%\n");
}

static void
test_markdown_is_short_and_stays_text (void)
{
  Recording recording = record (PLATEAU_UNIT_NANOSECONDS);
  g_autofree char *long_text = g_strnfill (3000, '@');
  g_autoptr (PlateauSummary) summary = NULL;
  g_autofree char *markdown = NULL;

  for (int i = 0; i < 9; i++)
    {
      g_autofree char *stack =
          g_strdup_printf ("%c<b>\n# [x](y)%s;Call%s", 'a' + i, long_text, long_text);
      g_autofree char *sql = g_strdup_printf ("SELECT `%c`%s", 'a' + i, long_text);
      g_autofree char *url = g_strdup_printf ("GET *%c*%s", 'a' + i, long_text);

      add_sample (&recording, stack, 100 * MS);
      add_markers (&recording, "sql", sql, 0, 1, 9, 0);
      add_markers (&recording, "request", url, 50, 1, 2, 0);
    }
  summary = summarize (finish (&recording), NULL);
  markdown = plateau_summary_to_markdown (summary);

  g_assert_cmpuint (strlen (markdown), <, 4000);
  g_assert_true (g_utf8_validate (markdown, -1, NULL));
  g_assert_true (g_str_has_prefix (markdown, "## Profile summary: run\n"));
  g_assert_null (strstr (markdown, "<b>"));
  g_assert_null (strstr (markdown, "\n# "));
  g_assert_null (strstr (markdown, "[x]"));
  g_assert_nonnull (strstr (markdown, "SELECT \\`a\\`"));
  g_assert_nonnull (strstr (markdown, "### Slowest requests\n\n- **1.0 ms** GET \\*"));
  g_assert_null (strstr (markdown, "@@"));
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (PlateauProfile) profile = record_side (TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (plateau_summary_new (result, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/summary/a-function-has-one-row", test_a_function_has_one_row);
  g_test_add_func ("/summary/negative-weights-go-by-size", test_negative_weights_go_by_size);
  g_test_add_func ("/summary/costs-match-a-plain-count", test_costs_match_a_plain_count);
  g_test_add_func ("/summary/markers-have-roles", test_markers_have_roles);
  g_test_add_func ("/summary/one-marker-is-taken-apart", test_one_marker_is_taken_apart);
  g_test_add_func ("/summary/go-collects-in-its-runtime", test_go_collects_in_its_runtime);
  g_test_add_func ("/summary/a-comparison-gives-changes", test_a_comparison_gives_changes);
  g_test_add_func ("/summary/markdown-is-short-and-stays-text",
                   test_markdown_is_short_and_stays_text);
  g_test_add_func ("/summary/can-be-cancelled", test_can_be_cancelled);
  return g_test_run ();
}
