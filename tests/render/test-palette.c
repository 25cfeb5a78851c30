/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-builder.h"
#include "plateau-change.h"
#include "plateau-palette.h"

#define N_MODULES 60
#define N_FUNCTIONS 3000

typedef struct
{
  double v[3];
} Triple;

/* Normal sight, then protanopia and deuteranopia after Viénot, Brettel and Mollon. */
static const Triple sights[][3] = {
  { { { 1, 0, 0 } }, { { 0, 1, 0 } }, { { 0, 0, 1 } } },
  { { { 0.112, 0.888, 0 } }, { { 0.112, 0.888, 0 } }, { { 0.004, -0.004, 1 } } },
  { { { 0.293, 0.707, 0 } }, { { 0.293, 0.707, 0 } }, { { -0.022, 0.022, 1 } } },
};

/* One channel of linear light: @weights of the colour's own three. */
static double
weigh (PlateauColor color, Triple weights)
{
  double sum = 0;

  for (int i = 0; i < 3; i++)
    {
      double value = (color >> (16 - 8 * i) & 0xff) / 255.0;

      sum += weights.v[i] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
    }
  return fmax (sum, 0);
}

static void
assert_legible (PlateauColor fill, gboolean dark)
{
  Triple luminance = { { 0.2126, 0.7152, 0.0722 } };
  double a = weigh (fill, luminance) + 0.05;
  double b = weigh (plateau_palette_get_theme (dark)->text, luminance) + 0.05;

  g_assert_cmpfloat (fmax (a / b, b / a), >=, 4.5);
}

/* The distance in steps of sRGB, for the sight that tells the two apart worst. */
static double
get_distance (PlateauColor a, PlateauColor b)
{
  double least = INFINITY;

  for (guint s = 0; s < G_N_ELEMENTS (sights); s++)
    {
      double sum = 0;

      for (int i = 0; i < 3; i++)
        sum += pow (pow (weigh (a, sights[s][i]), 1 / 2.2) - pow (weigh (b, sights[s][i]), 1 / 2.2),
                    2);
      least = fmin (least, 255 * sqrt (sum));
    }
  return least;
}

static gboolean
is_warm (PlateauColor color)
{
  return color >> 16 > (color & 0xff) + 60;
}

static gboolean
is_cool (PlateauColor color)
{
  return (color & 0xff) > (color >> 16) + 20;
}

/* Functions of the program, of gems and of Ruby's library, and markers of many names. */
static PlateauProfile *
create_profile (void)
{
  static const char *const folders[] = { "/srv/app/m", "/gems/g", "/usr/lib/ruby/3.1.0/r" };
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauSampleWriter *writer;
  guint32 metric;

  plateau_builder_begin_run (builder, "test");
  metric =
      plateau_builder_metric (builder, "wall", NULL, PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_WALL);
  plateau_builder_category (builder, "Kernel", PLATEAU_CATEGORY_KERNEL);
  plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC);
  plateau_builder_add_track (builder, "thread", NULL);
  writer = plateau_builder_add_table (builder, 0, PLATEAU_ORDER_TIME, &metric, 1);
  for (guint i = 0; i < N_FUNCTIONS; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);
      g_autofree char *file = g_strdup_printf ("%s%u-1.0/lib/a.rb", folders[i % 3], i % N_MODULES);
      PlateauMarker marker = { .name = plateau_builder_string (builder, name, -1),
                               .cause = PLATEAU_NONE,
                               .flags = i == 0   ? PLATEAU_MARKER_GC_PAUSE
                                        : i == 1 ? PLATEAU_MARKER_STATE
                                                 : 0 };
      guint32 function = plateau_builder_function (
          builder, marker.name, plateau_builder_string (builder, file, -1), 0, 0);
      guint32 frame = plateau_builder_frame (builder, function, 0, 0, FALSE);

      plateau_sample_writer_add (writer, plateau_builder_stack (builder, PLATEAU_NONE, frame), i, 1,
                                 (double[]){ 1 });
      plateau_builder_add_marker (builder, &marker, NULL, 0);
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_text_is_legible (void)
{
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  for (int dark = 0; dark < 2; dark++)
    {
      for (guint32 i = 0; i < profile->n_functions; i++)
        for (guint32 category = 0; category < profile->n_categories; category++)
          assert_legible (plateau_palette_get_function_color (result, i, (guint16)category, dark),
                          dark);
      for (guint32 i = 0; i < profile->n_markers; i++)
        assert_legible (plateau_palette_get_marker_color (profile, i, dark), dark);
      assert_legible (plateau_palette_get_match_color (dark), dark);
    }
}

static void
test_own_code_is_warm (void)
{
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  PlateauPalette *palette = plateau_palette_new (profile);
  guint n_warm[2] = { 0 };

  /* The second round claims the gems, and finds the first round's colours in the palette. */
  for (int round = 0; round < 2; round++)
    {
      g_autoptr (PlateauResult) result = NULL;

      query->mine = round == 1 ? g_strdup ("^g") : NULL;
      result = plateau_result_new (profile, query, NULL, NULL);
      for (guint32 i = 0; i < profile->n_functions; i++)
        {
          PlateauColor light = plateau_palette_look_up (palette, result, i, 0, FALSE);
          PlateauColor dark = plateau_palette_get_function_color (result, i, 0, TRUE);

          if (result->own_modules[profile->functions[i].module])
            g_assert_true (is_warm (light) && is_warm (dark));
          else
            g_assert_true (is_cool (light) && is_cool (dark));
          n_warm[round] += i % 3 == 1 && is_warm (light);
          g_assert_true (is_cool (plateau_palette_get_function_color (result, i, 1, FALSE)));
        }
    }
  g_assert_cmpuint (n_warm[0], ==, 0);
  g_assert_cmpuint (n_warm[1], ==, N_FUNCTIONS / 3);
  g_atomic_rc_box_release (palette);
}

static void
test_signals_stay_apart (void)
{
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  for (int dark = 0; dark < 2; dark++)
    {
      PlateauColor match = plateau_palette_get_match_color (dark);
      PlateauColor background = plateau_palette_get_theme (dark)->background;
      PlateauColor grown = plateau_shade_get_color ((PlateauShade){ PLATEAU_TREND_GROWN, 1 }, dark);
      PlateauColor shrunk =
          plateau_shade_get_color ((PlateauShade){ PLATEAU_TREND_SHRUNK, 1 }, dark);
      PlateauColor runnable = plateau_palette_get_state_color (PLATEAU_STATE_RUNNABLE, dark);

      /* A search dims all that does not match. */
      for (guint32 i = 0; i < profile->n_functions; i++)
        {
          PlateauColor fill = plateau_palette_get_function_color (result, i, 0, dark);

          g_assert_cmpfloat (
              get_distance (match, plateau_color_mix (fill, background, PLATEAU_DIMMING)), >, 50);
          g_assert_cmpfloat (get_distance (plateau_palette_get_gc_color (dark), fill), >, 50);
        }
      g_assert_cmpfloat (
          get_distance (match, plateau_color_mix (grown, background, PLATEAU_DIMMING)), >, 50);
      g_assert_cmpfloat (
          get_distance (match, plateau_color_mix (shrunk, background, PLATEAU_DIMMING)), >, 50);
      g_assert_cmpfloat (get_distance (grown, shrunk), >, 50);
      g_assert_cmpfloat (
          get_distance (runnable, plateau_palette_get_state_color (PLATEAU_STATE_RUNNING, dark)), >,
          50);
      g_assert_cmpfloat (
          get_distance (runnable, plateau_palette_get_state_color (PLATEAU_STATE_BLOCKED, dark)), >,
          30);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/palette/text-is-legible", test_text_is_legible);
  g_test_add_func ("/palette/own-code-is-warm", test_own_code_is_warm);
  g_test_add_func ("/palette/signals-stay-apart", test_signals_stay_apart);
  return g_test_run ();
}
