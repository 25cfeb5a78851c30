/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define MS 1e6

/* The JSON here has ' for ". Stack 0 is main, 1 is main;work. */
#define FUNCS "'funcTable':{'name':[0,1]},'frameTable':{'func':[0,1]},'stringArray':['main','work']"
#define STACKS "'stackTable':{'frame':[0,1],'prefix':[null,0]}"
#define TABLES FUNCS "," STACKS
#define SAMPLE "'samples':{'stack':[1],'time':[0]}"
#define PROFILE(meta, thread)                                                                      \
  "{'threads':[{" thread "}],'meta':{'preprocessedProfileVersion':48,'interval':1" meta "}}"
#define SAMPLY ",'version':24,'sampleUnits':{'threadCPUDelta':'µs'},'categories':[{'name':'User'}]"

static PlateauProfile *
load (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return plateau_test_load_text (json);
}

static void
assert_refused (const char *text, const char *part)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  plateau_test_assert_refused (json, PLATEAU_ERROR_MALFORMED, part);
}

static void
test_vernier_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("vernier/before.json.gz");
  guint n_queries = 0;

  g_assert_cmpstr (profile->producer, ==, "Vernier");
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 10988);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "IO.select"), ==, 550);
  g_assert_cmpint (profile->metrics[profile->default_metric].clock, ==, PLATEAU_CLOCK_SPLIT);
  g_assert_cmpuint (profile->n_markers, ==, 14005);
  for (guint32 i = 0; i < profile->n_markers; i++)
    n_queries += g_str_equal (plateau_profile_string (profile, profile->markers[i].name),
                              "sql.active_record")
                 && profile->markers[i].label != 0;
  g_assert_cmpuint (n_queries, ==, 2292);
}

static void
test_vernier_retained (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("vernier/retained.json.gz");

  g_assert_cmpfloat (plateau_test_total (profile, "retained", NULL), ==, 112640);
  g_assert_false (profile->has_times);
}

static void
test_vernier_row_lasts_until_next (void)
{
  g_autoptr (PlateauProfile) profile =
      load (PROFILE (",'product':'Ruby/Vernier'",
                     TABLES ",'samples':{'stack':[0,1],'time':[10,12],'weight':[4,6]}"));

  g_assert_cmpfloat (plateau_test_self (profile, "time", "main"), ==, 2 * MS);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "work"), ==, 3 * MS);
}

static void
test_samply_sleep_ends_at_its_time (void)
{
  g_autoptr (PlateauProfile) profile =
      load (PROFILE (SAMPLY, TABLES ",'samples':{'stack':[0,0,1,0],'timeDeltas':[5,1,10,1],'weight'"
                                    ":[1,1,10,1],'threadCPUDelta':[0,1000,0,500]}"));

  g_assert_cmpfloat (plateau_test_self (profile, "time", "work"), ==, 10 * MS);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "main"), ==, 3 * MS);
  g_assert_cmpfloat (plateau_test_total (profile, "cpu", NULL), ==, 1.5 * MS);
  g_assert_cmpfloat (profile->tracks[0].tables[0].running[2], ==, 0);
}

static void
test_cpu_only_gaps_are_not_time (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("samply/threads.json.gz");

  g_assert_cmpint (profile->metrics[profile->default_metric].clock, ==, PLATEAU_CLOCK_CPU);
  g_assert_cmpfloat_with_epsilon (plateau_test_total (profile, "time", NULL), 448 * 1.001 * MS, MS);
  g_assert_true (plateau_test_has_warning (profile, "samply load"));
}

static void
test_shared_tables_of_a_newer_version (void)
{
  g_autoptr (PlateauProfile) profile = load (
      "{'meta':{'preprocessedProfileVersion':99},'threads':[{" SAMPLE "},{" SAMPLE "}],"
      "'shared':{'stackTable':{'frame':[0,1],'prefixOffset':[0,1]},'frameTable':{'func':[0,1]},"
      "'funcTable':{'name':[0,1],'source':[0,null]},'sources':{'filename':[2]},'stringArray':['"
      "main','work','a.c']}}");

  g_assert_cmpfloat (plateau_test_total (profile, "samples", "main"), ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->functions[0].file), ==, "a.c");
  g_assert_cmpuint (plateau_profile_find_metric (profile, "time"), ==, PLATEAU_NONE);
  g_assert_true (plateau_test_has_warning (profile, "version 99"));
}

static void
test_markers_pair_and_get_labels (void)
{
  g_autoptr (PlateauProfile) profile = load (
      PROFILE (",'markerSchema':[{'name':'Q','data':[{'key':'sql','label':'SQL'}]}]", TABLES
               ",'markers':{'name':[1,1],'startTime':[1,null],'endTime':[null,4],'phase':[2,3],"
               "'data':[{'type':'Q','db':'x','cause':{'stack':1}},{'sql':'SELECT 1'}]}"));

  g_assert_cmpuint (profile->n_markers, ==, 1);
  g_assert_cmpint (profile->markers[0].end - profile->markers[0].start, ==, 3000000);
  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[0].label), ==, "SELECT 1");
  g_assert_cmpuint (profile->markers[0].cause, !=, PLATEAU_NONE);
  g_assert_cmpuint (profile->markers[0].n_fields, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->fields[0].title), ==, "SQL");
}

static void
test_native_allocations (void)
{
  g_autoptr (PlateauProfile) profile =
      load (PROFILE ("", TABLES ",'nativeAllocations':{'time':[0,1,2],'stack':[1,1,0],'weight':[8,"
                                "32,-8],'memoryAddress':[16,64,16]}"));

  g_assert_cmpfloat (plateau_test_self (profile, "allocated", "work"), ==, 40);
  g_assert_cmpfloat (plateau_test_self (profile, "retained", "work"), ==, 32);
  g_assert_cmpfloat (plateau_test_self (profile, "net", "main"), ==, -8);
}

#define GECKO_THREAD                                                                               \
  "{'samples':{'data':[[0,0]],'schema':{'time':0,'stack':1}},"                                     \
  "'stackTable':{'schema':{'prefix':0,'frame':1},'data':[[null,0]]},"                              \
  "'frameTable':{'schema':{'location':0,'line':1},'data':[[0]]},'stringTable':['tick "             \
  "(app.js:40:7)[2]']}"

static void
test_gecko_address_finds_its_library (void)
{
  static const char *const cases[][2] = {
    { "0xf", "unknown" },  { "0x10", "low" },     { "0x1f", "low" },   { "0x20", "next" },
    { "0x30", "unknown" }, { "0x44", "outer" },   { "0x4f", "outer" }, { "0x50", "over" },
    { "0x5f", "over" },    { "0x60", "unknown" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'meta':{'version':27,'interval':1},'libs':[{'name':'over','start':76,'end':96,'offset':"
          "4096},"
          "{'name':'next','start':32,'end':48},{'name':'unmapped'},"
          "{'name':'outer','start':64,'end':80},{'name':'inner','start':66,'end':70},"
          "{'name':'low','start':16,'end':32}],"
          "'threads':[{'samples':{'data':[[0,0]],'schema':{'time':0,'stack':1}},"
          "'stackTable':{'schema':{'prefix':0,'frame':1},'data':[[null,0]]},"
          "'frameTable':{'schema':{'location':0},'data':[[0]]},'stringTable':['%s']}]}",
          cases[i][0]);
      g_autoptr (PlateauProfile) profile = load (text);

      g_assert_cmpstr (
          plateau_profile_string (profile, profile->modules[profile->functions[0].module].name), ==,
          cases[i][1]);
      g_assert_cmpint (profile->frames[0].mapping != 0, ==, !g_str_equal (cases[i][1], "unknown"));
      if (g_str_equal (cases[i][0], "0x50"))
        g_assert_cmpuint (profile->frames[0].address + profile->mappings[1].bias, ==, 4096 + 4);
    }
}

static void
test_gecko_subprocess_has_its_own_clock (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("{'profile':{'processes':[{'meta':{'startTime':105},'threads':[" GECKO_THREAD "]}],"
            "'meta':{'version':27,'startTime':100,'interval':1},'threads':[" GECKO_THREAD "]}}");

  g_assert_cmpstr (profile->format, ==, "gecko");
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "tick"), ==, 2);
  g_assert_cmpuint (profile->functions[0].line, ==, 40);
  g_assert_cmpint (profile->tracks[1].tables[0].start[0], ==, 5000000);
}

static void
test_stack_out_of_range_warns (void)
{
  g_autoptr (PlateauProfile) profile =
      load (PROFILE ("", TABLES ",'samples':{'stack':[1,7],'time':[0,1]}"));

  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 1);
  g_assert_true (plateau_test_has_warning (profile, "missing from the file’s stack table"));
}

static void
test_broken_tables_are_refused (void)
{
  assert_refused (PROFILE ("", FUNCS "," SAMPLE ",'stackTable':{'frame':[0,1],'prefix':[1,0]}"),
                  "stack 0");
  assert_refused (PROFILE ("", FUNCS "," SAMPLE ",'stackTable':{'frame':[0,1]}"),
                  "stackTable.prefix");
  assert_refused (PROFILE ("", TABLES ",'samples':{'time':[0]}"), "samples.stack");
}

static void
test_counters_are_levels_or_rates (void)
{
  g_autoptr (PlateauProfile) profile = load (
      "{'meta':{'preprocessedProfileVersion':48,'interval':1},'threads':[{" TABLES "," SAMPLE
      "}],'counters':["
      "{'name':'malloc','category':'Memory','samples':{'time':[0,1,2],'count':[999,-30,100]}},"
      "{'name':'net','category':'Bandwidth','samples':{'time':[0,2,6],'count':[0,10,4]}},"
      "{'name':'cpu','category':'power','samples':{'time':[0,2],'count':[0,1000]}}]}");
  const PlateauCounter *counters = profile->counters;
  const double levels[] = { 30, 0, 100 };
  const double rates[] = { 5000, 1000 };

  g_assert_cmpuint (profile->n_counters, ==, 3);
  g_assert_cmpint (counters[0].unit, ==, PLATEAU_UNIT_BYTES);
  g_assert_cmpmem (counters[0].value, counters[0].n_points * sizeof (double), levels,
                   sizeof levels);
  g_assert_cmpmem (counters[1].value, counters[1].n_points * sizeof (double), rates, sizeof rates);
  g_assert_cmpint (counters[1].time[1], ==, 2000000);
  /* 1,000 pWh are 3.6 µJ, here spent in 2 ms. */
  g_assert_cmpfloat_with_epsilon (counters[2].value[0], 1.8, 1e-9);
}

static void
test_traced_weights_are_milliseconds (void)
{
  g_autoptr (PlateauProfile) profile = load (PROFILE (
      "", TABLES
      ",'samples':{'weightType':'tracing-ms','stack':[0,1],'time':[0,2],'weight':[0.25,7.5]}"));

  g_assert_cmpfloat (plateau_test_self (profile, "time", "main"), ==, 0.25 * MS);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "work"), ==, 7.5 * MS);
  g_assert_cmpint (profile->tracks[0].tables[0].duration[1], ==, 7500000);
}

static void
assert_marker (const PlateauMarker *marker, double start_ms, double end_ms, guint flags)
{
  g_assert_cmpfloat ((double)marker->start, ==, start_ms * MS);
  g_assert_cmpfloat ((double)marker->end, ==, end_ms * MS);
  g_assert_cmpuint (marker->flags, ==, flags);
}

static void
test_marker_flags (void)
{
  g_autoptr (PlateauProfile) profile = load (PROFILE (
      "",
      TABLES ",'markers':{'name':[0,0,0,1],'startTime':[0,1,3,2],'endTime':[null,2,9,null],"
             "'phase':[0,1,1,2],'data':[null,{'type':'GCMinor'},{'type':'THREAD_STALLED'},null]}"));

  g_assert_cmpuint (profile->n_markers, ==, 4);
  assert_marker (&profile->markers[0], 0, 0, PLATEAU_MARKER_INSTANT);
  assert_marker (&profile->markers[1], 1, 2, PLATEAU_MARKER_GC_PAUSE);
  assert_marker (&profile->markers[2], 2, 9, PLATEAU_MARKER_INCOMPLETE);
  assert_marker (&profile->markers[3], 3, 9, PLATEAU_MARKER_STATE);
}

static void
test_label_template (void)
{
  g_autoptr (PlateauProfile) profile = load (
      PROFILE (",'markerSchema':[{'name':'Q','data':[{'key':'size','format':'bytes'}],'tableLabel':"
               "'{marker.name} - { marker.data.db }: {marker.data.size}{marker.data.no} in "
               "{marker.duration}'}]",
               TABLES ",'markers':{'name':[1],'startTime':[1],'endTime':[3.5],'phase':[1],"
                      "'data':[{'type':'Q','db':'{x}','size':64}]}"));

  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[0].label), ==,
                   "{x}: 64 B in 2.5 ms");
}

static void
test_requests_pair_by_id (void)
{
  g_autoptr (PlateauProfile) profile =
      load (PROFILE ("", TABLES ",'markers':{'name':[0,0,0,0],'startTime':[3,0,2,1],'endTime':[9,1,"
                                "3,5],'phase':[1,1,1,1],'data':["
                                "{'type':'Network','id':2,'status':'STATUS_STOP','URI':'/b'},"
                                "{'type':'Network','id':1,'status':'STATUS_START','URI':'/a'},"
                                "{'type':'Network','id':2,'status':'STATUS_START','URI':'/b'},"
                                "{'type':'Network','id':1,'status':'STATUS_STOP','URI':'/a'}]}"));

  g_assert_cmpuint (profile->n_markers, ==, 2);
  assert_marker (&profile->markers[0], 0, 5, 0);
  assert_marker (&profile->markers[1], 2, 9, 0);
  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[1].name), ==, "Network");
  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[1].label), ==, "/b");
}

static void
test_gecko_subprocess_shifts_markers_and_counters (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("{'meta':{'version':27,'startTime':100,'interval':1},'threads':[" GECKO_THREAD "],"
            "'processes':[{'meta':{'startTime':105},'threads':[{'stringTable':['paint'],'markers':{"
            "'schema':{'name':0,'startTime':1,'endTime':2,'phase':3},'data':[[0,1,3,1]]}}],"
            "'counters':[{'name':'malloc','category':'Memory','samples':{"
            "'schema':{'time':0,'count':1},'data':[[1,0],[2,16]]}}]}]}");

  g_assert_cmpuint (profile->n_markers, ==, 1);
  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[0].name), ==, "paint");
  assert_marker (&profile->markers[0], 6, 8, 0);
  g_assert_cmpuint (profile->n_counters, ==, 1);
  g_assert_cmpint (profile->counters[0].time[1], ==, 7000000);
  g_assert_cmpfloat (profile->counters[0].value[1], ==, 16);
}

static void
test_vernier_state_in_stack_table (void)
{
  static const struct
  {
    const char *categories;
    int frame_category;
    const char *column;
    const char *last_state;
  } cases[] = {
    { "{'name':'Ruby'},{'name':'Idle'},{'name':'Stalled','color':'transparent'}", 0,
      ",'category':[0,0,1,2]", "Stalled" },
    /* In 1.10.0, the number for idle is also the category of a gem's frame. */
    { "{'name':'Kernel'},{'name':'gem'},{'name':'Rails'},{'name':'Idle'},"
      "{'name':'Stalled','color':'transparent'}",
      1, ",'category':[0,1,1,2]", "Stalled" },
    /* Saved again by the Firefox Profiler. */
    { "{'name':'Ruby'},{'name':'Idle'}", 0, "", "Idle" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (
          "{'meta':{'preprocessedProfileVersion':48,'product':'Ruby/Vernier','categories':[%s]},"
          "'threads':[{'funcTable':{'name':[0,1]},'stringArray':['main','work'],"
          "'frameTable':{'func':[0,1],'category':[0,%d]},"
          "'stackTable':{'frame':[0,1,1,1],'prefix':[null,0,0,0]%s},"
          "'samples':{'stack':[1,2,3],'time':[0,1,2]}}]}",
          cases[i].categories, cases[i].frame_category, cases[i].column);
      g_autoptr (PlateauProfile) profile = load (text);
      const PlateauSamples *table = &profile->tracks[0].tables[0];
      guint16 last = profile->frames[profile->stacks[table->stack[2]].frame].category;

      g_assert_cmpfloat (table->running[0], ==, 1);
      g_assert_cmpfloat (table->running[1], ==, 0);
      g_assert_cmpfloat (table->running[2], ==, 0);
      g_assert_cmpstr (plateau_profile_string (profile, profile->categories[last].name), ==,
                       cases[i].last_state);
      g_assert_cmpint (profile->metrics[0].tells_runnable, ==, *cases[i].column != '\0');
      if (profile->metrics[0].tells_runnable)
        g_assert_true (table->blocked[1] == 1 && table->blocked[2] == 0);
    }
}

static void
test_samply_cycles_are_not_time (void)
{
  g_autoptr (PlateauProfile) profile = load (
      PROFILE (SAMPLY, TABLES
               ",'samples':{'stack':[1,1,1,1,1,1,1,1,1,1],'timeDeltas':[2,2,2,2,2,900,2,2,2,2],"
               "'threadCPUDelta':[7000,7000,7000,7000,7000,7000,7000,7000,7000,7000]}"));

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 20 * MS);
  g_assert_cmpuint (plateau_profile_find_metric (profile, "cpu"), ==, PLATEAU_NONE);
  g_assert_true (plateau_test_has_warning (profile, "cycles"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/firefox/vernier-recording", test_vernier_recording);
  g_test_add_func ("/import/firefox/vernier-retained", test_vernier_retained);
  g_test_add_func ("/import/firefox/vernier-row-lasts-until-next",
                   test_vernier_row_lasts_until_next);
  g_test_add_func ("/import/firefox/samply-sleep-ends-at-its-time",
                   test_samply_sleep_ends_at_its_time);
  g_test_add_func ("/import/firefox/cpu-only-gaps-are-not-time", test_cpu_only_gaps_are_not_time);
  g_test_add_func ("/import/firefox/shared-tables-of-a-newer-version",
                   test_shared_tables_of_a_newer_version);
  g_test_add_func ("/import/firefox/markers-pair-and-get-labels", test_markers_pair_and_get_labels);
  g_test_add_func ("/import/firefox/native-allocations", test_native_allocations);
  g_test_add_func ("/import/firefox/gecko-address-finds-its-library",
                   test_gecko_address_finds_its_library);
  g_test_add_func ("/import/firefox/gecko-subprocess-has-its-own-clock",
                   test_gecko_subprocess_has_its_own_clock);
  g_test_add_func ("/import/firefox/stack-out-of-range-warns", test_stack_out_of_range_warns);
  g_test_add_func ("/import/firefox/broken-tables-are-refused", test_broken_tables_are_refused);
  g_test_add_func ("/import/firefox/counters-are-levels-or-rates",
                   test_counters_are_levels_or_rates);
  g_test_add_func ("/import/firefox/traced-weights-are-milliseconds",
                   test_traced_weights_are_milliseconds);
  g_test_add_func ("/import/firefox/marker-flags", test_marker_flags);
  g_test_add_func ("/import/firefox/label-template", test_label_template);
  g_test_add_func ("/import/firefox/requests-pair-by-id", test_requests_pair_by_id);
  g_test_add_func ("/import/firefox/gecko-subprocess-shifts-markers-and-counters",
                   test_gecko_subprocess_shifts_markers_and_counters);
  g_test_add_func ("/import/firefox/vernier-state-in-stack-table",
                   test_vernier_state_in_stack_table);
  g_test_add_func ("/import/firefox/samply-cycles-are-not-time", test_samply_cycles_are_not_time);
  return g_test_run ();
}
