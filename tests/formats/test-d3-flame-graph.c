/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

/* In these texts an apostrophe stands for a double quote. */
#define TREE                                                                                       \
  "{'name':'root','value':10,'children':[{'children':[{'name':'lex','value':2}],"                  \
  "'name':'parse','value':7}]}"

static const char benchee_report[] =
    "<!DOCTYPE html><html><script>a.datum(b); a.datum({x: 1}); var data_x = 3 < 4;</script>\n"
    "<h3 id='a'>\n sort &amp; sum\n <small>1 ms</small></h3><script>\n"
    "var data_a = {'children':[{'children':[{'children':[],'name':'sleep','value':1}],"
    "'name':'Elixir.Enum:sort/1','value':4}],'name':'root','value':4};\n</script>"
    "<h3>encode</h3><script>\n"
    "var data_b = {'children':[{'name':'Elixir.Enum:map/2','value':5}],'name':'root','value':5};"
    "</script></html>";

static const char stackprof_rows[] =
    "flamegraph([\n"
    "{'x':0,'y':1,'width':3,'frame_id':1,'frame':'Cart\\#{a}','file':'a.rb'}\n"
    ",{'x':3,'y':1,'width':4,'frame_id':2,'frame':'caf\\xC3\\xA9\\u{1F600}','file':'a.rb'}\n"
    ",{'x':2,'y':2,'width':3,'frame_id':3,'frame':'each','file':'b.rb'}\n"
    ",{'x':9,'y':1,'width':1,'frame_id':3,'frame':'each','file':'b.rb'}\n"
    "])\n";

static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static PlateauProfile *
load (const char *text)
{
  g_autofree char *quoted = quote (text);
  PlateauProfile *profile = plateau_test_load_text (quoted);

  g_assert_cmpstr (profile->format, ==, "d3-flame-graph");
  g_assert_false (profile->estimated);
  return profile;
}

static void
test_inclusive_values (void)
{
  const char *texts[] = {
    TREE,
    "{'c':[{'v':7,'c':[{'n':'lex','v':2}],'n':'parse'}],'n':'root','v':10}",
    "<html><script>\n// chart.selfValue(true)\nconst stacks = [\n" TREE "];</script></html>",
    "var data_x = " TREE ";",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = load (texts[i]);

      g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 10);
      g_assert_cmpfloat (plateau_test_total (profile, NULL, "root"), ==, 3);
      g_assert_cmpfloat (plateau_test_total (profile, NULL, "parse"), ==, 7);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "parse"), ==, 5);
      g_assert_null (profile->warnings[0]);
    }
}

static void
test_self_values (void)
{
  g_autoptr (PlateauProfile) guessed =
      load ("{'name':'main','value':1,'children':[{'name':'a','value':4,'delta':2}]}");
  g_autoptr (PlateauProfile) told =
      load ("<html><script>s.datum(" TREE "); chart.selfValue(true)</script></html>");

  g_assert_cmpfloat (plateau_test_total (guessed, NULL, "main"), ==, 5);
  g_assert_true (plateau_test_has_warning (guessed, "own weight"));
  g_assert_true (plateau_test_has_warning (guessed, "compares two profiles"));
  g_assert_cmpfloat (plateau_test_total (told, NULL, "parse"), ==, 9);
}

static void
test_fractions_stay_inclusive (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("{'n':'main','v':0.3,'c':[{'n':'a','v':0.1},{'n':'b','v':0.2}]}");

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "main"), ==, 0);
  g_assert_null (profile->warnings[0]);
}

static void
test_deep_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("d3-flame-graph/deep-recursion.json.gz");

  g_assert_cmpuint (profile->n_stacks, >, 3000);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "visit"), ==, 7);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "emit"), ==, 5);
}

static void
test_stackprof_page (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("<html><title>stackprof (mode: wall)</title><script>s.datum({'name':'<root>',"
            "'value':5,'children':[{'name':'a : b : app.rb : 12','value':3},"
            "{'name':'(garbage collection) :  : ','value':2}]})</script></html>");

  g_assert_cmpstr (profile->producer, ==, "StackProf");
  g_assert_cmpint (profile->metrics[0].clock, ==, PLATEAU_CLOCK_WALL);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "a : b"), ==, 3);
  g_assert_cmpstr (plateau_profile_string (profile, profile->functions[0].file), ==, "app.rb");
  g_assert_cmpuint (profile->functions[0].line, ==, 12);
  g_assert_cmpint (profile->categories[profile->frames[1].category].kind, ==, PLATEAU_CATEGORY_GC);
}

static void
test_a_track_per_scenario (void)
{
  g_autoptr (PlateauProfile) profile = load (benchee_report);

  g_assert_cmpstr (profile->producer, ==, "Incendium");
  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[0].name), ==, "sort & sum");
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[1].name), ==, "encode");
  g_assert_cmpfloat (profile->tracks[0].average, ==, 1e6);
  g_assert_cmpfloat (profile->tracks[1].average, ==, 0);
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 0, 0), ==, 4);
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 1, 0), ==, 5);
  g_assert_cmpfloat (profile->tracks[0].tables[0].running[0], ==, 1);
  g_assert_cmpfloat (profile->tracks[0].tables[0].running[1], ==, 0);
}

static void
test_a_row_may_span_two_callers (void)
{
  g_autoptr (PlateauProfile) profile = load (stackprof_rows);

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 10);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "Cart#{a}"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "café😀"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "each"), ==, 4);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "(not drawn)"), ==, 2);
  g_assert_true (plateau_test_has_warning (profile, "left out"));
}

static void
test_bad_input_names_the_place (void)
{
  const char *cases[][2] = {
    { "{'n':'a','v':-1,'c':[]}", "negative" },
    { "<html>\n\n<script>s.datum({'value':1,'children':[}", "line 3" },
    { "flamegraph([\n{'x':0}\n])", "Line 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = quote (cases[i][0]);

      plateau_test_assert_refused (text, PLATEAU_ERROR_MALFORMED, cases[i][1]);
    }
  plateau_test_assert_refused ("flamegraph([\n", PLATEAU_ERROR_TRUNCATED, "cut short");
  plateau_test_assert_refused ("{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}",
                               PLATEAU_ERROR_UNKNOWN_FORMAT, "not a profile");
}

static void
test_every_prefix (void)
{
  const char *texts[] = { TREE, benchee_report, stackprof_rows };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = g_strchomp (quote (texts[i]));

      for (gssize length = 0; text[length] != '\0'; length++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, length, &error);

          g_assert_true (profile != NULL ? profile->warnings[0] != NULL : error != NULL);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/d3/inclusive-values", test_inclusive_values);
  g_test_add_func ("/import/d3/self-values", test_self_values);
  g_test_add_func ("/import/d3/fractions-stay-inclusive", test_fractions_stay_inclusive);
  g_test_add_func ("/import/d3/deep-recording", test_deep_recording);
  g_test_add_func ("/import/d3/stackprof-page", test_stackprof_page);
  g_test_add_func ("/import/d3/a-track-per-scenario", test_a_track_per_scenario);
  g_test_add_func ("/import/d3/a-row-may-span-two-callers", test_a_row_may_span_two_callers);
  g_test_add_func ("/import/d3/bad-input-names-the-place", test_bad_input_names_the_place);
  g_test_add_func ("/import/d3/every-prefix", test_every_prefix);
  return g_test_run ();
}
