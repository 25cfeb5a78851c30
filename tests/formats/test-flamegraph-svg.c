/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define BOX(title, x, y, width)                                                                    \
  "<g><title>" title "</title><rect x='" #x "' y='" #y "' width='" #width "'/><text/></g>\n"
#define EXACT_BOX(title, x, y, width)                                                              \
  "<g><title>" title "</title><rect x='0%' y='" #y "' width='0%' fg:x='" #x "' fg:w='" #width      \
  "'/></g>\n"
#define ROOT BOX ("all (10 samples, 100%)", 10, 90, 100)

/* clang-format off */
static const char pixels[] =
    "<?xml version='1.0'?><!DOCTYPE svg [<!ENTITY e SYSTEM 'a>b'>]>\n"
    "<svg><script><![CDATA[ if (a <g) b = '</svg>'; ]]></script><!-- <svg> -->\n"
    BOX ("parse&lt;T&gt;(a, b) (3,000 samples, 30.00%)", 10, 58, 30)
    BOX ("all (10,000 samples, 100%)", 10, 90, 100)
    BOX ("all (1,000 samples, 10.00%)", 70, 58, 10)
    BOX ("&e; &#233;&#xE9; (3,000 samples, 30.00%)", 70, 74, 30)
    BOX ("main (app.py:3) (6,000 samples, 60.00%)", 10, 74, 60)
    "</svg>";

static const char erst_page[] =
    "<!DOCTYPE html><html><title>Page (1 samples, 1%)</title><style>g > title {}</style><br>"
    "<svg><title>An icon</title><rect x='0' y='0' width='9'/></svg>"
    "<?xml version='1.0'?><svg><text id='title'>Soroban Resource Consumption</text><svg>"
    EXACT_BOX ("Memory (2 samples, 20.00%)", 8, 84, 2)
    EXACT_BOX ("all (10 samples, 100%)", 0, 52, 10)
    EXACT_BOX ("Total (10 samples, 100.00%)", 0, 68, 10)
    EXACT_BOX ("CPU (8 samples, 80.00%)", 0, 84, 8)
    "</svg></svg></html>";

static const char no_width[] =
    "<svg>" ROOT
    BOX ("a (5 samples, 50.00%)", 10, 74, 50) BOX ("a2 (5 samples, 50.00%)", 10, 58, 50)
    BOX ("b (5 samples, 50.00%)", 60, 74, 50) BOX ("b2 (1 samples, 10.00%)", 60, 58, 0)
    "</svg>";

static const char damaged[] =
    "<svg>" ROOT
    BOX ("a (4 samples, 40.00%; +1.20%)", 10, 74, 40)
    BOX ("large (5 samples, 50.00%)", 10, 58, 40)
    BOX ("custom", 50, 74, 20)
    BOX ("afloat (1 samples, 10.00%)", 90, 58, 10)
    "</svg>";
/* clang-format on */

static void
test_pixels (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (pixels);

  g_assert_cmpstr (profile->format, ==, "flamegraph-svg");
  g_assert_cmpstr (profile->producer, ==, "flamegraph.pl");
  g_assert_true (profile->estimated);
  g_assert_true (plateau_test_has_warning (profile, "cannot be recovered"));
  g_assert_null (profile->warnings[1]);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 10000);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 6000);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "main"), ==, 3000);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "parse<T>(a, b)"), ==, 3000);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "&e; éé"), ==, 2000);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "all"), ==, 1000);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "(not drawn)"), ==, 1000);
}

static void
test_icicle_in_a_page (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (erst_page);

  g_assert_cmpstr (profile->format, ==, "flamegraph-svg");
  g_assert_cmpuint (profile->n_tracks, ==, 1);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "Total"), ==, 10);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "CPU"), ==, 8);
  g_assert_true (plateau_test_has_warning (profile, "unlike units"));
}

static void
test_a_box_of_no_width (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (no_width);

  g_assert_cmpfloat (plateau_test_total (profile, NULL, "a"), ==, 5);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "b"), ==, 4);
}

static void
test_units (void)
{
  g_autoptr (PlateauProfile) time = plateau_test_load_text (
      "<svg>" BOX ("all (3 ms, 100%)", 0, 9, 9) BOX ("a (3 ms, 100.00%)", 0, 1, 9) "</svg>");
  g_autoptr (PlateauProfile) other =
      plateau_test_load_text ("<svg>" BOX ("all (3 page faults, 100%)", 0, 9, 9) "</svg>");

  g_assert_cmpint (time->metrics[0].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpfloat (plateau_test_self (time, "time", "a"), ==, 3e6);
  g_assert_cmpfloat (plateau_test_total (other, "page faults", NULL), ==, 3);
}

static void
test_repairs_are_reported (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (damaged);

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "custom"), ==, 2);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "a"), ==, 5);
  g_assert_true (plateau_test_has_warning (profile, "compares two profiles"));
  g_assert_true (plateau_test_has_warning (profile, "widened"));
  g_assert_true (plateau_test_has_warning (profile, "measured by its width"));
  g_assert_true (plateau_test_has_warning (profile, "line 5"));
}

static void
test_refusals (void)
{
  plateau_test_assert_refused ("<svg><text>ERROR: No valid input provided</text></svg>",
                               PLATEAU_ERROR_UNKNOWN_FORMAT, "no flame graph");
  plateau_test_assert_refused ("<!doctype html><p>Hello", PLATEAU_ERROR_UNKNOWN_FORMAT,
                               "no flame graph");
  plateau_test_assert_refused ("<svg data-generator=\"Plateau\">" ROOT "</svg>",
                               PLATEAU_ERROR_UNSUPPORTED, "Plateau exported");
  plateau_test_assert_refused ("<svg>" ROOT, PLATEAU_ERROR_TRUNCATED, "cut short");
  plateau_test_assert_refused ("<svg>" BOX ("a (1 samples, 9.00%)", 0, 0, 9) "</svg>",
                               PLATEAU_ERROR_MALFORMED, "one root");
}

static void
test_every_prefix (void)
{
  const char *texts[] = { pixels, erst_page };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    for (gssize length = 0; texts[i][length] != '\0'; length++)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (PlateauProfile) profile = plateau_test_try_load (texts[i], length, &error);

        g_assert_true (profile != NULL ? profile->partial : error != NULL);
      }
}

static void
test_counts_are_checked_against_widths (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text ("<svg>" BOX (
      "all (9000 samples, 100%)", 0, 9, 90) BOX ("a (4.500 samples, 50.00%)", 0, 1, 45) "</svg>");

  g_assert_true (plateau_test_has_warning (profile, "does not match its width"));
}

static void
test_damaged_rows (void)
{
  g_autoptr (GString) text = g_string_new ("flamegraph([\n");

  plateau_test_assert_refused ("flamegraph([\n{\"x\":0,\"y\":0,\"width\":5}\n"
                               ",{\"x\":4,\"y\":0,\"width\":5}\n])",
                               PLATEAU_ERROR_MALFORMED, "lines 2 and 3 overlap");
  for (int i = 0; i < 50000; i++)
    g_string_append_printf (text, ",{\"x\":0,\"y\":%d,\"width\":%d}\n", i, 50000 - i);
  g_string_append (text, "])");
  plateau_test_assert_refused (text->str, PLATEAU_ERROR_UNSUPPORTED, "billion");
}

static void
test_hover_without_title (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "<svg><rect x='0' y='0' width='120'/>\n"
      "<rect x='10' y='74' width='70' onmouseover=\"s('f&lt;'a'&gt; (7 samples, 70.00%)')\"/>\n"
      "<text onmouseover=\"s('f&lt;'a'&gt; (7 samples, 70.00%)')\">f</text>\n"
      "<rect x='10' y='90' width='100' onmouseover=\"s('all samples (10 samples, 100.00%)')\"/>\n"
      "<rect x='10' y='58' width='20' onmouseover=\"s('g (2 samples, 20.00%)')\"/></svg>");

  g_assert_null (profile->warnings[1]);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 10);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "f<'a'>"), ==, 5);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "g"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "(not drawn)"), ==, 3);
}

static void
test_other_roots (void)
{
  /* clang-format off */
  static const char *const texts[] = {
    "<svg>" BOX ("main (10 samples), 100%)", 10, 74, 100) BOX ("draw (7 samples), 70%)", 10, 58, 70)
    BOX ("(root) (10 samples), 100%)", 10, 90, 100) "</svg>",
    "<svg>" BOX ("draw (7 samples, 70.00%)", 10, 74, 70)
    BOX ("main (10 samples, 100.00%)", 10, 58, 100) "</svg>",
  };
  /* clang-format on */

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (texts[i]);

      g_assert_null (profile->warnings[1]);
      g_assert_cmpfloat (plateau_test_total (profile, "samples", "main"), ==, 10);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "main"), ==, 3);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "draw"), ==, 7);
      g_assert_cmpfloat (plateau_test_total (profile, NULL, "(root)"), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/svg/pixels", test_pixels);
  g_test_add_func ("/import/svg/icicle-in-a-page", test_icicle_in_a_page);
  g_test_add_func ("/import/svg/a-box-of-no-width", test_a_box_of_no_width);
  g_test_add_func ("/import/svg/units", test_units);
  g_test_add_func ("/import/svg/repairs-are-reported", test_repairs_are_reported);
  g_test_add_func ("/import/svg/refusals", test_refusals);
  g_test_add_func ("/import/svg/every-prefix", test_every_prefix);
  g_test_add_func ("/import/flamegraph-svg/counts-are-checked-against-widths",
                   test_counts_are_checked_against_widths);
  g_test_add_func ("/import/flamegraph-svg/damaged-rows", test_damaged_rows);
  g_test_add_func ("/import/svg/hover-without-title", test_hover_without_title);
  g_test_add_func ("/import/svg/other-roots", test_other_roots);
  return g_test_run ();
}
