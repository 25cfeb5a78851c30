/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-join.h"
#include "plateau-line-table.h"
#include "plateau-test-profile.h"

/* Frames are a letter and a line, as in "f1"; a sample's weight is 2 to the power of its place. */
static PlateauProfile *
create_run (const char *const *samples)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauSampleWriter *writer;
  guint32 metric;

  plateau_builder_begin_run (builder, "test");
  metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  writer = plateau_builder_add_table (builder, plateau_builder_add_track (builder, "main", NULL),
                                      PLATEAU_ORDER_NONE, &metric, 1);
  for (guint i = 0; samples[i] != NULL; i++)
    {
      guint32 stack = PLATEAU_NONE;
      double weight = 1U << i;

      for (const char *at = samples[i]; *at != '\0'; at += 2)
        {
          guint32 function =
              plateau_builder_function (builder, plateau_builder_string (builder, at, 1), 0, 0, 0);

          stack = plateau_builder_stack (
              builder, stack, plateau_builder_frame (builder, function, at[1] - '0', 0, FALSE));
        }
      plateau_sample_writer_add (writer, stack, 0, 0, &weight);
    }
  return plateau_builder_finish (builder, NULL);
}

static PlateauProfile *
create_profile (void)
{
  return create_run (
      (const char *[]){ "m1f1", "m1f2g1", "m1f2f2f3", "m2g1f0", "m1f2g1f2h1", "m1h1", NULL });
}

typedef struct
{
  const char *path;
  const char *lines; /* of f, as line:self/total */
  int transform;     /* -1 for none */
  const char *text;
} Case;

static const Case cases[] = {
  { "/lines/recursion-counts-once", "0:8/8 1:1/1 2:0/22 3:4/4 ", -1, NULL },
  { "/lines/hidden-callee-is-self", "0:8/8 1:1/1 2:2/22 3:4/4 ", PLATEAU_TRANSFORM_HIDE, "g" },
  { "/lines/hidden-function-has-none", "", PLATEAU_TRANSFORM_HIDE, "f" },
  { "/lines/focus-cuts-outer-calls", "0:8/8 2:0/16 ", PLATEAU_TRANSFORM_FOCUS, "g" },
  { "/lines/dropped-samples", "1:1/1 2:0/4 3:4/4 ", PLATEAU_TRANSFORM_DROP, "g" },
  { "/lines/folded-recursion", "0:8/8 1:1/1 2:0/22 3:4/4 ", PLATEAU_TRANSFORM_FOLD_RECURSION,
    NULL },
};

static void
assert_lines (PlateauProfile *profile, const PlateauQuery *query, const char *expected)
{
  guint32 function = plateau_test_find_function (profile, "f");
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GArray) lines = plateau_list_lines (result, function);
  g_autoptr (GString) text = g_string_new (NULL);
  double self = 0;

  for (guint i = 0; i < lines->len; i++)
    {
      const PlateauLine *line = &g_array_index (lines, PlateauLine, i);

      g_string_append_printf (text, "%u:%.0f/%.0f ", line->line, line->self, line->total);
      self += line->self;
    }
  g_assert_cmpstr (text->str, ==, expected);
  g_assert_cmpfloat (self, ==, result->rows[function].self);
}

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  if (test->transform >= 0)
    plateau_query_add_transform (query, test->transform, test->text, FALSE, PLATEAU_NONE);
  assert_lines (profile, query, test->lines);
  query->invert = TRUE;
  assert_lines (profile, query, test->lines);
}

/* @expected has the table's figures and the line's number, row by row. */
static void
assert_sides (PlateauProfile *profile, const PlateauQuery *query, const char *expected)
{
  guint32 function = plateau_test_find_function (profile, "f");
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GArray) lines = plateau_list_lines (result, function);
  g_autoptr (PlateauTable) table = plateau_line_table_new (result, function, lines, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 row = 0; row < table->rows->len; row++)
    for (const PlateauTableColumn *c = table->columns; c->type != PLATEAU_CELL_CODE; c++)
      {
        g_auto (PlateauCell) cell = c->get (table, row);

        if (c->type == PLATEAU_CELL_NUMBER)
          g_string_append_printf (text, "@%d; ", (int)cell.integer);
        else
          g_string_append_printf (text, "%.0f ", cell.value);
      }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_comparison (void)
{
  g_autoptr (PlateauProfile) before = create_run ((const char *[]){ "m1f1", "m1f2g1", NULL });
  g_autoptr (PlateauProfile) after =
      create_run ((const char *[]){ "m1f2", "m1f3", "m1f2g1", "m1h1", NULL });
  g_autoptr (PlateauProfile) profile = plateau_profile_join (before, after, NULL, NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  assert_sides (profile, query, "1 0 1 0 @1; 0 1 2 5 @2; 0 2 0 2 @3; ");
  query->invert = query->normalize = TRUE;
  assert_sides (profile, query, "5 0 5 0 @1; 0 1 10 5 @2; 0 2 0 2 @3; ");
  query->normalize = FALSE;
  query->swap = TRUE;
  assert_sides (profile, query, "0 1 0 1 @1; 1 0 5 2 @2; 2 0 2 0 @3; ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/lines/comparison", test_comparison);
  return g_test_run ();
}
