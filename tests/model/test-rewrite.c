/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-rewrite.h"

typedef struct
{
  PlateauBuilder *builder;
  guint n_calls;
} Rewriter;

/* "b" gains an inlined call. A caller gets line 1, and an interrupted frame line 2. */
static void
rewrite (const PlateauCode *code,
         const PlateauFrame *frame,
         gboolean is_caller,
         GArray *frames,
         gpointer data)
{
  Rewriter *self = data;
  PlateauNewFrame *first = &g_array_index (frames, PlateauNewFrame, 0);
  PlateauNewFrame inlined = { .line = 9, .inlined = 2 };

  self->n_calls++;
  first->line = is_caller ? 1 : 2;
  if (!g_str_equal (plateau_strings_get (code->strings, first->function.name), "b"))
    return;
  first->function.name = plateau_builder_string (self->builder, "B", -1);
  inlined.function.name = plateau_builder_string (self->builder, "inner", -1);
  inlined.function.file = plateau_builder_string (self->builder, "/x/node_modules/m/i.js", -1);
  g_array_append_val (frames, inlined);
}

static guint32
push (PlateauBuilder *builder, guint32 parent, const char *name, const char *binary)
{
  PlateauMapping mapping = { plateau_builder_string (builder, binary, -1) };
  PlateauFrame frame = { .address = (guchar)*name };

  frame.function = plateau_builder_function (builder, plateau_builder_string (builder, name, -1), 0,
                                             mapping.path, 0);
  return plateau_builder_stack (builder, parent,
                                plateau_builder_native_frame (builder, frame, &mapping));
}

static void
assert_stack (const PlateauProfile *profile, guint32 stack, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; stack != PLATEAU_NONE; stack = profile->stacks[stack].parent)
    {
      const PlateauFrame *frame = &profile->frames[profile->stacks[stack].frame];

      g_string_append_printf (text, "%s:%u@%c ",
                              plateau_profile_get_function_name (profile, frame->function),
                              frame->line, (char)frame->address);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_rewrite (void)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauProfile) profile = NULL;
  Rewriter rewriter = { builder };
  guint32 metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_CPU);
  guint32 track = plateau_builder_add_track (builder, "t", NULL);
  PlateauSampleWriter *writer =
      plateau_builder_add_table (builder, track, PLATEAU_ORDER_FILE, &metric, 1);
  guint32 b = push (builder, push (builder, PLATEAU_NONE, "a", "/app"), "b", "/app");
  guint32 c = push (builder, b, "c", "/app");
  guint32 stacks[] = { b, c, push (builder, b, "k", "[kernel.kallsyms]"), PLATEAU_NONE };
  const guint32 *rows;

  for (gsize i = 0; i < G_N_ELEMENTS (stacks); i++)
    plateau_sample_writer_add (writer, stacks[i], 0, 0, NULL);
  plateau_builder_add_marker (builder, &(PlateauMarker){ .track = track, .cause = c }, NULL, 0);
  plateau_builder_set_slices (builder, track, &(PlateauSlice){ .stack = c, .parent = PLATEAU_NONE },
                              1);
  plateau_builder_correct_total (builder, &(PlateauCorrection){ track, metric, 2, 5 });
  plateau_builder_warn (builder, "Kept", NULL);

  plateau_builder_rewrite_frames (builder, rewrite, &rewriter);
  profile = plateau_builder_finish (builder, NULL);

  g_assert_cmpuint (rewriter.n_calls, ==, 5);
  rows = profile->tracks[0].tables[0].stack;
  assert_stack (profile, rows[0], "inner:9@b B:2@b a:1@a");
  assert_stack (profile, rows[1], "c:2@c inner:9@b B:1@b a:1@a");
  assert_stack (profile, rows[2], "k:2@k inner:9@b B:2@b a:1@a");
  g_assert_cmpuint (rows[3], ==, PLATEAU_NONE);
  g_assert_cmpuint (profile->markers[0].cause, ==, rows[1]);
  g_assert_cmpuint (profile->slices[0].stack, ==, rows[1]);
  g_assert_cmpstr (plateau_profile_get_function_name (profile, profile->corrections[0].function),
                   ==, "c");
  g_assert_cmpstr (profile->warnings[0], ==, "Kept");
  g_assert_cmpuint (profile->n_functions, ==, 5);
  g_assert_cmpint (profile->modules[profile->functions[2].module].kind, ==,
                   PLATEAU_MODULE_DEPENDENCY);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rewrite/frames", test_rewrite);
  return g_test_run ();
}
