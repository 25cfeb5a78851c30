/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-limits.h"
#include "plateau-test-load.h"

/* The JSON here has ' for ". */
#define SPEEDSCOPE(profile) "{'shared':{'frames':[{'name':'a'}]},'profiles':[{" profile "}]}"
#define SAMPLED(rest) SPEEDSCOPE ("'type':'sampled','unit':'seconds'," rest)
#define EVENTED(rest) SPEEDSCOPE ("'type':'evented','unit':'seconds'," rest)
#define NODE(id, rest) "{'id':" id ",'callFrame':{'functionName':'a'}" rest "}"
#define CPU(rest) "{'nodes':[" NODE ("1", "") "]," rest "}"
#define FIREFOX(thread, rest)                                                                      \
  "{'meta':{'preprocessedProfileVersion':48,'interval':1,'sampleUnits':{'threadCPUDelta':'ns'}},"  \
  "'threads':[{'stringArray':['a']," thread "}]" rest "}"
#define STACKS "'stackTable':{'frame':[0],'prefix':[null]},"
#define FRAMES "'frameTable':{'func':[0]},"
#define FUNCS "'funcTable':{'name':[0]},"
#define ONE "'samples':{'stack':[0],'time':[0]}"
#define SAMPLES(columns) FIREFOX (STACKS FRAMES FUNCS "'samples':{" columns "}", "")

static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { SAMPLED ("'samples':[[-1]],'weights':[1]"), "Profile 1 refers to frame -1" },
    { SAMPLED ("'samples':[[false]],'weights':[1]"), "Expected a number (line 1" },
    { SAMPLED ("'samples':[[0.5]],'weights':[1]"), "whole number (line 1" },
    { SAMPLED ("'samples':[[4294967296]],'weights':[1]"), "too large (line 1" },
    { SAMPLED ("'samples':[[0]],'weights':[NaN]"), "negative or null (line 1" },
    { SAMPLED ("'samples':[[0]],'weights':[1e999]"), "too large (line 1" },
    { SAMPLED ("'samples':[[0],[0]],'weights':[2e9,2e9]"), "time in profile 1 is too large" },
    { SAMPLED ("'samples':[[0]],'weights':[1],'plateau:counts':[1,2]"), "1 and 2" },
    { SAMPLED ("'samples':[[0]],'weights':[1],'weights':[1]"), "“weights” comes twice" },
    { SAMPLED ("'unit':'bytes'"), "“unit” comes twice" },
    { SPEEDSCOPE ("'type':'sampled','samples':[[0],[0]],'weights':[1e308,1e308]"), "add up" },
    { EVENTED ("'events':[{'type':'O','frame':0,'at':1e30}]"), "time in profile 1" },
    { EVENTED ("'endValue':1e30,'events':[{'type':'O','frame':0,'at':0}]"), "time in profile 1" },
    { EVENTED ("'events':[{'type':'O','frame':0,'at':0,'at':1}]"), "“at” comes twice" },
    { "{'profiles':[],'shared':{'frames':[],'frames':[]}}", "“frames” comes twice" },

    { CPU ("'samples':[1,1],'timeDeltas':[2e15,2e15]"), "too large" },
    { CPU ("'startTime':2e15,'samples':[1,1],'timeDeltas':[1,1e15]"), "sample 2 is too large" },
    { CPU ("'samples':[1],'timestamps':[1e300]"), "sample 1 is too large" },
    { CPU ("'samples':[1],'samples':[1]"), "“samples” comes twice" },
    { CPU ("'samples':[true]"), "Expected a number (line 1" },
    { "{'nodes':[" NODE ("1", ",'id':2") "]}", "“id” comes twice" },
    { "{'nodes':[" NODE ("1", ",'children':[2]") "," NODE ("2", ",'children':[1]") "]}",
      "own ancestor" },
    { "{'head':{'selfSize':1,'selfSize':2}}", "“selfSize” comes twice" },
    { "{'head':{'selfSize':1,'children':[{}],'children':[]}}", "“children” comes twice" },
    { "{'head':{'selfSize':'1 kB'}}", "Expected a number (line 1" },

    { "[{'ph':'X','ts':2e15,'dur':2e15}]", "too large to be in microseconds (line 1" },
    { "[{'ph':'X','ts':1,'dur':1,'dur':2}]", "“dur” comes twice" },
    { "[{'ph':'X','ts':1e999}]", "too large" },
    { "[{'ph':'X','ts':1},7]", "Expected an object (line 1" },
    { "{'traceEvents':[],'traceEvents':[]}", "“traceEvents” comes twice" },
    { "{'samples':[{'ts':1,'sf':1}],'stackFrames':{'1':{'parent':1}}}", "own ancestor" },

    { "{'name':'a','children':[],'value':1,'value':2}", "“value” comes twice" },
    { "{'name':'a','value':1,'children':[{}],'c':[{}]}", "“c” comes twice" },
    { "{'name':'a','children':[],'value':1e999}", "too large (line 1" },
    { "{'name':'a','value':1,'children':{}}", "Expected an array (line 1" },

    { SAMPLES ("'stack':[0],'time':[0],'weight':[1e30]"), "Thread 1: the time" },
    { SAMPLES ("'stack':[0,0],'weight':[1,1e30],'weightType':'tracing-ms'"), "Thread 1: the time" },
    { SAMPLES ("'time':[0,1]"), "samples.stack" },
    { SAMPLES ("'stack':['']"), "Expected a number (line 1" },
    { SAMPLES ("'stack':[0],'stack':[0]"), "“stack” comes twice" },
    { SAMPLES ("'schema':{'stack':0,'weight':1,'time':1},'data':[]"), "names a column twice" },
    { SAMPLES ("'schema':{'stack':4000000000},'data':[[]]"), "too many columns" },
    { FIREFOX (ONE "," ONE, ""), "“samples” comes twice" },
    { FIREFOX (ONE, ",'threads':[]"), "“threads” comes twice" },
    { FIREFOX (FRAMES FUNCS "'stackTable':{'frame':[0],'prefix':[-2]}," ONE, ""), "stack 0" },
    { FIREFOX (FRAMES FUNCS "'stackTable':{'frame':[0],'prefixOffset':[1]}," ONE, ""), "stack 0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = quote (cases[i][0]);

      g_test_message ("%s", text);
      plateau_test_assert_refused (text, PLATEAU_ERROR_MALFORMED, cases[i][1]);
    }
}

static void
test_repairs (void)
{
  static const struct
  {
    const char *text;
    const char *warning;
    double total;
  } cases[] = {
    { SPEEDSCOPE ("'type':'sampled','unit':'ticks','samples':[[0]],'weights':[7]"), "unknown unit",
      7 },
    { EVENTED ("'events':[{'type':'O','frame':0,'at':5},{'type':'O','frame':0,'at':7},"
               "{'type':'C','frame':0,'at':6},{'type':'C','frame':0,'at':8}]"),
      "back in time was moved to the one before (event 3", 3e9 },

    { SAMPLED ("'samples':[[0]],'weights':[1,2]"), "the extra ones were left out", 1e9 },
    { SAMPLED ("'samples':[[0],[0]],'weights':[3]"), "2 samples and 1 weights", 3e9 },
    { SAMPLED ("'samples':[['0']],'weights':['2.50000000000000000000000']"), "in quotes", 2.5e9 },

    { CPU ("'samples':[1,1,1],'timeDeltas':[1]"), "and no time (3 samples and 1", 3 },
    { CPU ("'samples':[1],'timestamps':[1,2,3]"), "and no time", 1 },
    { "{'head':{'selfSize':'12'}}", "in quotes", 12 },
    { "{'name':'a\\b\\c','children':[],'value':4}", "Backslashes", 4 },
    { SAMPLES ("'stack':['0'],'time':[0]"), "in quotes", 1e6 },
    { SAMPLES ("'stack':[0],'time':[0,1]"), "too short", 1e6 },
    { CPU ("'samples':[1,9,-1]"), "not in the file was skipped (2 times, first at sample 2", 1 },
    { CPU ("'startTime':9,'endTime':1,'samples':[1,1],'timeDeltas':[1,2]"), "ends before", 2000 },
    { "{'nodes':[" NODE ("1", "") "," NODE ("1", "") "],'samples':[1]}", "same id", 1 },
    { "{'nodes':[" NODE ("1", ",'parent':7") "],'samples':[1]}", "parent is missing", 1 },
    { "{'nodes':[" NODE ("null", ",'children':[1]") "," NODE ("1", "") "],'samples':[1]}",
      "has no id", 1 },
    { "{'nodes':[" NODE ("1", ",'children':[3]") "," NODE ("2", ",'children':[3]") "," NODE (
          "3", "") "],'samples':[3]}",
      "two parents; the first was used as its caller (node 3", 1 },
    { "[{'ph':'X','ts':0,'dur':1},{'ph':'C','ts':0,'args':{'n':1e999}}]",
      "not a number was skipped (event 2", 1000 },

    { SAMPLES ("'stack':[0,-7,0.5],'time':[0,1,2]"), "recorded in it is left out (2 times", 1e6 },
    { SAMPLES ("'stack':[0,0],'time':[0,1e30]"), "without a valid time", 1e6 },
    { SAMPLES ("'stack':[0,0],'time':[-1e30,0]"), "without a valid time", 1e6 },
    { SAMPLES ("'stack':[0,0,0],'time':[0,1]"), "without a valid time", 2e6 },
    { SAMPLES ("'stack':[0,0],'time':[0]"), "times of the last samples", 2 },
    { SAMPLES ("'stack':[0,0],'time':[2,0]"), "back in time", 3e6 },
    { SAMPLES ("'stack':[0,0],'time':[0,1],'weight':[1]"), "without a weight", 2e6 },
    { SAMPLES ("'stack':[0,0],'time':[0,1],'threadCPUDelta':[0]"), "CPU times", 2e6 },
    { SAMPLES ("'stack':[0,0],'time':[0,1],'threadCPUDelta':[0,-1]"), "CPU time that", 2e6 },
    { SAMPLES ("'stack':[0],'time':[0],'length':1e15"), "“length”", 1e6 },
    { FIREFOX (STACKS FUNCS "'frameTable':{'func':[0],'category':[99]}," ONE, ""), "category",
      1e6 },
    { FIREFOX (STACKS FUNCS "'frameTable':{'func':[0],'lib':[0]}," ONE, ""), "library", 1e6 },
    { FIREFOX (STACKS FRAMES "'funcTable':{'name':[5]}," ONE, ""), "string table", 1e6 },
    { FIREFOX (STACKS FRAMES FUNCS ONE ",'markers':{'name':[0],'startTime':[1e30]}", ""),
      "marker without a valid time", 1e6 },
    { FIREFOX (STACKS FRAMES FUNCS ONE ",'jsAllocations':{'stack':[0],'weight':[null]}", ""),
      "without a size", 1e6 },
    { FIREFOX (STACKS FRAMES FUNCS ONE,
               ",'counters':[{'name':'n','samples':{'time':[0,1],'count':[1]}}]"),
      "(counter “n”)", 1e6 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = quote (cases[i].text);
      g_autoptr (PlateauProfile) profile = NULL;

      g_test_message ("%s", text);
      profile = plateau_test_load_text (text);
      g_assert_true (plateau_test_has_warning (profile, cases[i].warning));
      g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, cases[i].total);
      g_assert_false (profile->partial);
    }
}

static void
test_huge_argument_spares_the_others (void)
{
  g_autofree char *text = quote ("[{'ph':'i','ts':0,'args':{'x':-1e999,'y':2}}]");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpuint (profile->n_fields, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->fields[0].text), ==, "-Infinity");
  g_assert_cmpfloat (profile->fields[1].number, ==, 2);
}

static char *
nest (const char *start, const char *open, const char *close, const char *end, gsize depth)
{
  GString *text = g_string_new (start);

  for (gsize i = 0; i < depth; i++)
    g_string_append (text, open);
  for (gsize i = 0; i < depth; i++)
    g_string_append (text, close);
  g_string_append (text, end);
  return g_strdelimit (g_string_free (text, FALSE), "'", '"');
}

static void
test_deep_stacks (void)
{
  static const char *const cases[][4] = {
    { "", "{'n':'a','v':1,'c':[", "]}", "" },
    { "{'head':", "{'functionName':'a','children':[", "],'hitCount':1}", "}" },
    { "[", "{'ph':'B','name':'a','ts':0},", "{'ph':'E','ts':1},", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = nest (cases[i][0], cases[i][1], cases[i][2], cases[i][3], 100000);
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

      g_assert_cmpuint (profile->n_stacks, ==, 100000);
      g_assert_cmpuint (profile->stacks[99999].parent, ==, 99998);
    }
}

static void
test_nesting_is_limited (void)
{
  const char *start = "{'traceEvents':[{'ph':'i','ts':0}],'other':";
  g_autofree char *deepest = nest (start, "[", "]", "}", PLATEAU_MAX_JSON_DEPTH - 1);
  g_autofree char *deeper = nest (start, "[", "]", "}", PLATEAU_MAX_JSON_DEPTH);
  g_autofree char *meta =
      nest ("{'threads':[{'funcTable':{}}],'meta':", "[", "]", "}", PLATEAU_MAX_JSON_DEPTH);
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (deepest);

  g_assert_cmpuint (profile->n_markers, ==, 1);
  plateau_test_assert_refused (deeper, PLATEAU_ERROR_MALFORMED, "levels (line 1");
  plateau_test_assert_refused (meta, PLATEAU_ERROR_MALFORMED, "levels (line 1");
}

static void
test_only_a_cut_advises_waiting (void)
{
  const char *texts[] = { "{\"head\":{\"selfSize\":", "{\"head\":{\"selfSize\":-Infin",
                          "{\"head\":{\"selfSize\":?}}" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plateau_test_try_load (texts[i], -1, &error));
      g_assert_cmpint (strstr (plateau_load_get_advice (error), "wait") != NULL, ==, i < 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/json/damage/refusals", test_refusals);
  g_test_add_func ("/import/json/damage/repairs", test_repairs);
  g_test_add_func ("/import/json/damage/huge-argument-spares-the-others",
                   test_huge_argument_spares_the_others);
  g_test_add_func ("/import/json/damage/deep-stacks", test_deep_stacks);
  g_test_add_func ("/import/json/damage/nesting-is-limited", test_nesting_is_limited);
  g_test_add_func ("/import/json/damage/only-a-cut-advises-waiting",
                   test_only_a_cut_advises_waiting);
  return g_test_run ();
}
