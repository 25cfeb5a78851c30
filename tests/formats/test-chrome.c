/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

static const char linked[] =
    "{'samples':[2,3,2,4],'timeDeltas':[10,20,-10,30],'startTime':100,'endTime':157,'nodes':["
    "{'id':2,'parent':1,'callFrame':{'url':'file:///my%20app/a.js','lineNumber':4}},"
    "{'children':[3,4],'id':1,'callFrame':{'functionName':'(root)'}},"
    "{'id':3,'callFrame':{'url':'file:///my%20app/a.js','lineNumber':8}},"
    "{'id':4,'callFrame':{'functionName':'(idle)'}}]}";

static const char nested[] =
    "{'head':{'functionName':'(root)','id':1,'children':[{'children':[{'functionName':'b','id':3}],"
    "'functionName':'a','id':2}]},'samples':[2,3],'timestamps':[2000100,2000200],"
    "'startTime':2,'endTime':2.00025}";

static const char heap[] =
    "{'head':{'callFrame':{'functionName':'(root)'},'selfSize':0,'children':[{'selfSize':8,"
    "'callFrame':{'functionName':'a'},'children':[{'callFrame':{'functionName':'b'},"
    "'selfSize':32}]}]}}";

static const char chunked[] =
    "{'traceEvents':["
    "{'args':{'data':{'cpuProfile':{'samples':[2]},'timeDeltas':[30],'lines':[7],'endTime':145}},"
    "'id':'0x1','name':'ProfileChunk','ph':'P','pid':1,'tid':9,'ts':300},"
    "{'args':{'data':{'cpuProfile':{'nodes':[{'id':1,'callFrame':{'functionName':'a'}},"
    "{'id':2,'parent':1,'callFrame':{'functionName':'b'}}],'samples':[1]},'timeDeltas':[10]}},"
    "'id':'0x1','name':'ProfileChunk','ph':'P','pid':1,'tid':9,'ts':200},"
    "{'args':{'data':{'startTime':100}},'id':'0x1','name':'Profile','ph':'P','pid':1,'tid':2,"
    "'ts':101},"
    "{'ph':'M','name':'thread_name','pid':1,'tid':2,'args':{'name':'Main'}},"
    "{'ph':'B','name':'MinorGC','pid':1,'tid':2,'ts':120,'args':{'before':9}},"
    "{'ph':'X','name':'V8.GCScavenger','pid':1,'tid':2,'ts':121,'dur':2},"
    "{'ph':'E','pid':1,'tid':2,'ts':125,'args':{'after':4}}]}";

static const char mixed[] =
    "[{'ph':'e','name':'fetch','cat':'net','id':'0xffffffffffffffff','pid':1,'tid':'io','ts':9},"
    "{'ph':'b','name':'fetch','cat':'net','id':'0xffffffffffffffff','pid':1,'tid':'ui','ts':2,"
    "'args':{'data':{'url': '/a'}}},"
    "{'ph':'b','name':'fetch','cat':'net','id2':{'local':1},'pid':1,'tid':'ui','ts':3},"
    "{'ph':'i','name':'tick','pid':1,'tid':'ui','ts':4},"
    "{'ph':'C','name':'queue','pid':1,'ts':5,'args':{'jobs':'3'}},"
    "{'ph':'X','name':'f (a.py:3)','pid':1,'tid':'ui','ts':0,'dur':1e1},";

static const char hermes[] =
    "{'traceEvents':[],'samples':[{'ts':'10','tid':'1','sf':2},{'ts':'14','tid':'1','sf':'1'}],"
    "'stackFrames':{'2':{'name':'b','parent':1},'1':{'name':'a'}}}";

#define CPU_PROFILE(id, start, source)                                                             \
  "{'ph':'P','name':'Profile','id':" id ",'tid':1,'ts':" start                                     \
  ",'args':{'data':{'source':'" source "'}}},"                                                     \
  "{'ph':'P','name':'ProfileChunk','id':" id                                                       \
  ",'tid':9,'ts':99,'args':{'data':{'timeDeltas':[0,10],"                                          \
  "'cpuProfile':{'nodes':[{'id':1,'callFrame':{'functionName':'" source                            \
  "'}}],'samples':[1,1]}}}},"

static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static PlateauProfile *
load (const char *text)
{
  g_autofree char *json = quote (text);

  return plateau_test_load_text (json);
}

static guint
count_functions (const PlateauProfile *profile, const char *name)
{
  guint count = 0;

  for (guint32 i = 0; i < profile->n_functions; i++)
    count += g_str_equal (plateau_profile_get_function_name (profile, i), name);
  return count;
}

static void
test_recordings (void)
{
  g_autoptr (PlateauProfile) cpu = plateau_test_load ("node/build.cpuprofile.gz");
  g_autoptr (PlateauProfile) sizes = plateau_test_load ("node/build.heapprofile.gz");
  g_autoptr (PlateauProfile) trace = plateau_test_load ("trace-event/py-spy.json.gz");

  g_assert_cmpfloat (plateau_test_total (cpu, "samples", NULL), ==, 510);
  g_assert_cmpfloat (plateau_test_total (cpu, "samples", "tokens"), ==, 137);
  g_assert_cmpfloat (plateau_test_total (cpu, "samples", "(root)"), ==, 0);
  g_assert_cmpstr (sizes->format, ==, "heapprofile");
  g_assert_cmpfloat (plateau_test_total (sizes, "bytes", NULL), ==, 11342392);
  g_assert_cmpfloat (plateau_test_self (sizes, "bytes", "parseBlock"), ==, 1858720);
  g_assert_cmpfloat (plateau_test_self (trace, "time", "find_longest_match"), ==, 787467000);
}

static void
test_vernier_lines_merge (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("vernier/wall.cpuprofile.gz");

  g_assert_cmpstr (profile->producer, ==, "Vernier");
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "IO#wait_readable"), ==, 206099000);
  g_assert_cmpuint (count_functions (profile, "Search::Levenshtein.distance"), ==, 1);
}

static void
test_links_deltas_and_anonymous_functions (void)
{
  g_autoptr (PlateauProfile) profile = load (linked);
  const PlateauSamples *table = &profile->tracks[0].tables[0];
  const PlateauFunction *first =
      &profile->functions[profile->frames[profile->stacks[table->stack[0]].frame].function];

  g_assert_cmpuint (count_functions (profile, ""), ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, first->file), ==, "/my app/a.js");
  g_assert_cmpuint (first->line, ==, 5);
  g_assert_cmpuint (table->stack[1], ==, table->stack[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "time", ""), ==, 40000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "(idle)"), ==, 7000);
  g_assert_cmpfloat (table->running[2], ==, 1);
  g_assert_cmpfloat (table->running[3], ==, 0);
}

static void
test_old_layout (void)
{
  g_autoptr (PlateauProfile) profile = load (nested);

  g_assert_cmpfloat (plateau_test_total (profile, "time", "a"), ==, 150000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "b"), ==, 50000);
}

static void
test_scripts_part_anonymous_functions (void)
{
  g_autoptr (PlateauProfile) profile = load (
      "{'head':{'selfSize':1,'callFrame':{'scriptId':'0'},'children':["
      "{'selfSize':1,'callFrame':{'scriptId':'81'}},{'selfSize':1,'callFrame':{'scriptId':81}}]}}");

  g_assert_cmpuint (count_functions (profile, ""), ==, 2);
}

static void
test_deep_heap (void)
{
  g_autoptr (GString) text = g_string_new ("{'head':");
  g_autoptr (PlateauProfile) profile = NULL;

  for (int i = 0; i < 100000; i++)
    g_string_append (text, "{'selfSize':2,'children':[");
  for (int i = 0; i < 100000; i++)
    g_string_append (text, "]}");
  profile = load (g_string_append_c (text, '}')->str);
  g_assert_cmpfloat (plateau_test_total (profile, "bytes", NULL), ==, 200000);
}

static void
test_exact_times_and_separate_calls (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'X','name':'a','ts':1790000000000000.131,'dur':0.002},"
            "{'ph':'X','name':'a','ts':1790000000000000.133,'dur':4.6e-3}");
  const PlateauSamples *table = &profile->tracks[0].tables[0];

  g_assert_cmpint (profile->duration, ==, 7);
  g_assert_cmpuint (table->n_rows, ==, 3);
  g_assert_cmpint (table->start[1], ==, 2);
  g_assert_cmpuint (table->stack[1], ==, PLATEAU_NONE);
  g_assert_null (profile->warnings[0]);
}

static void
test_ties_come_in_any_order (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'B','name':'b','ts':5},{'ph':'E','name':'b','ts':7},"
            "{'ph':'B','name':'a','ts':0},{'ph':'E','name':'a','ts':5}]");

  g_assert_cmpfloat (plateau_test_total (profile, "time", "a"), ==, 5000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "b"), ==, 2000);
  g_assert_null (profile->warnings[0]);
}

static void
test_equal_slices_nest_as_the_others_do (void)
{
  g_autoptr (PlateauProfile) callees_first =
      load ("[{'ph':'X','name':'c','ts':1,'dur':5},{'ph':'X','name':'b','ts':1,'dur':5},"
            "{'ph':'X','name':'a','ts':1,'dur':5},{'ph':'X','name':'main','ts':0,'dur':9}]");
  g_autoptr (PlateauProfile) callers_first =
      load ("[{'ph':'X','name':'main','ts':0,'dur':9},{'ph':'X','name':'a','ts':1,'dur':5},"
            "{'ph':'X','name':'b','ts':1,'dur':5},{'ph':'X','name':'c','ts':1,'dur':5}]");

  g_assert_cmpfloat (plateau_test_self (callees_first, "time", "c"), ==, 5000);
  g_assert_cmpfloat (plateau_test_self (callers_first, "time", "c"), ==, 5000);
}

static void
test_slices_are_repaired (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'X','name':'a','ts':0,'dur':10},{'ph':'X','name':'b','ts':5,'dur':6},"
            "{'ph':'E','name':'c','ts':12},{'ph':'B','name':'d','ts':20},"
            "{'ph':'X','name':'e','ts':21,'dur':4},{'ph':'X','name':'f','ts':24,'dur':3}]");

  g_assert_cmpfloat (plateau_test_total (profile, "time", "b"), ==, 5000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "d"), ==, 7000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "f"), ==, 2000);
  g_assert_true (plateau_test_has_warning (profile, "cut to fit (event 2)"));
  g_assert_true (plateau_test_has_warning (profile, "never began was skipped (event 3)"));
  g_assert_true (plateau_test_has_warning (profile, "never ended"));
  g_assert_true (plateau_test_has_warning (profile, "put after it (event 6)"));
}

static void
test_markers_and_counters (void)
{
  g_autoptr (PlateauProfile) profile = load (mixed);
  const PlateauMarker *markers = profile->markers;

  g_assert_cmpfloat (plateau_test_self (profile, "time", "f"), ==, 10000);
  g_assert_cmpuint (profile->n_markers, ==, 3);
  g_assert_cmpint (markers[0].end - markers[0].start, ==, 7000);
  g_assert_cmpstr (plateau_profile_string (profile, markers[0].label), ==, "/a");
  g_assert_cmpstr (plateau_profile_string (profile, profile->fields[markers[0].first_field].text),
                   ==, "{\"url\":\"/a\"}");
  g_assert_cmpuint (markers[1].flags, ==, PLATEAU_MARKER_INCOMPLETE);
  g_assert_cmpuint (markers[2].flags, ==, PLATEAU_MARKER_INSTANT);
  g_assert_cmpstr (plateau_profile_string (profile, profile->counters[0].name), ==, "queue: jobs");
  g_assert_cmpfloat (profile->counters[0].value[0], ==, 3);
}

static void
test_chunks_make_slices_markers (void)
{
  g_autoptr (PlateauProfile) profile = load (chunked);
  const PlateauStack *last = &profile->stacks[profile->tracks[0].tables[0].stack[1]];

  g_assert_cmpuint (profile->n_tracks, ==, 1);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[0].name), ==, "Main");
  g_assert_cmpfloat (plateau_test_self (profile, "time", "a"), ==, 30000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", NULL), ==, 35000);
  g_assert_cmpuint (profile->frames[last->frame].line, ==, 7);
  g_assert_cmpuint (profile->n_markers, ==, 2);
  g_assert_cmpint (profile->markers[0].start, ==, 10000);
  g_assert_cmpuint (profile->markers[0].n_fields, ==, 2);
  g_assert_cmpuint (profile->markers[0].flags, ==, PLATEAU_MARKER_GC_PAUSE);
  g_assert_cmpuint (profile->markers[1].flags, ==, 0);
}

static void
test_stack_frames (void)
{
  g_autoptr (PlateauProfile) profile = load (hermes);

  g_assert_cmpfloat (plateau_test_total (profile, "samples", "a"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "b"), ==, 4000);
}

static void
test_bad_input_is_refused (void)
{
  const char *cases[][2] = {
    { "{'nodes':[{'id':1,'parent':1,'callFrame':{}}],'samples':[1]}", "own ancestor" },
    { "{'nodes':[{'id':1,'callFrame':{}}],'samples':[1],'timeDeltas':[null]}", "sample 1" },
    { "{'head':{'selfSize':-1}}", "negative" },
    { "[{'ph':'X','ts':'soon'}]", "not a number" },
    { "[{'ph':'X','ts':1e30}]", "too large" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = quote (cases[i][0]);

      plateau_test_assert_refused (text, PLATEAU_ERROR_MALFORMED, cases[i][1]);
    }
}

static void
test_every_prefix (void)
{
  const char *files[] = { linked, nested, heap, chunked, mixed, hermes };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *text = quote (files[i]);

      for (gssize length = 1; text[length] != '\0'; length++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, length, &error);

          /* Only the array form is whole when it stops early, and only between events. */
          g_assert_true (error != NULL || profile->partial
                         || (files[i] == mixed && strchr ("},", text[length - 1]) != NULL));
        }
    }
}

static void
test_compiler_sums_are_left_out (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "[{\"pid\": 1, \"tid\": 1, \"ph\": \"X\", \"ts\": 5, \"dur\": 9, \"name\": \"Source\"},"
      "{\"pid\": 1, \"tid\": 2, \"ph\": \"X\", \"ts\": 0, \"dur\": 9, \"name\": \"Total Source\", "
      "\"args\": {\"count\": 1, \"avg ms\": 0}}]");
  g_autoptr (PlateauProfile) own =
      load ("[{'ph':'X','name':'Total run','ts':0,'dur':9,'args':{'count':1}},"
            "{'ph':'X','name':'a','ts':1,'dur':2}]");

  g_assert_cmpfloat (plateau_test_total (profile, "time", NULL), ==, 9000);
  g_assert_cmpuint (profile->n_tracks, ==, 1);
  g_assert_cmpfloat (plateau_test_total (own, "time", "Total run"), ==, 9000);
}

/* A number takes the short way, and a string the general one. */
static void
test_times_as_numbers_and_as_text (void)
{
  static const char *const times[] = {
    "7",
    "0.0004999",
    "0.0005",
    "1.9995",
    "3.761923035265426",
    "0.19980772835008329",
    "25e-1",
    "1e3",
    "0.99999999999999999",
    "81995849590.118",
    "1790000000000000.1315",
    "2305843009213693",
    "1.00049999999999999999999",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_autofree char *as_number = g_strdup_printf ("[{'ph':'X','ts':0,'dur':%s}]", times[i]);
      g_autofree char *as_text = g_strdup_printf ("[{'ph':'X','ts':0,'dur':'%s'}]", times[i]);
      g_autoptr (PlateauProfile) fast = load (as_number);
      g_autoptr (PlateauProfile) plain = load (as_text);

      g_assert_cmpint (fast->duration, ==, plain->duration);
    }
  plateau_test_assert_refused ("[{\"ph\":\"X\",\"ts\":2305843009213694}]", PLATEAU_ERROR_MALFORMED,
                               "too large");
}

static void
test_ids_as_numbers_and_as_text (void)
{
  g_autoptr (PlateauProfile) profile = load ("[{'ph':'X','name':'a','tid':15,'ts':0,'dur':1},"
                                             "{'ph':'X','name':'a','tid':'15','ts':2,'dur':1},"
                                             "{'ph':'X','name':'a','tid':-15,'ts':0,'dur':1},"
                                             "{'ph':'X','name':'a','tid':1.5,'ts':0,'dur':1},"
                                             "{'ph':'X','name':'a','tid':15,'ts':4,'dur':1}]");

  g_assert_cmpuint (profile->n_tracks, ==, 3);
}

static void
test_sparse_node_ids (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("{'nodes':[{'id':4000000000,'callFrame':{'functionName':'a'},'children':[5]},"
            "{'id':5,'callFrame':{'functionName':'b'},'children':[6]},"
            "{'id':6,'callFrame':{'functionName':'c'}}],'samples':[4000000000,5,6,6]}");

  g_assert_cmpfloat (plateau_test_total (profile, "samples", "a"), ==, 4);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "b"), ==, 3);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "c"), ==, 2);
}

static void
test_overlapping_slices_keep_their_time (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'X','name':'a','tid':1,'ts':0,'dur':100},{'ph':'X','name':'b','tid':1,'ts':98,'"
            "dur':400},"
            "{'ph':'X','name':'in "
            "b','tid':1,'ts':200,'dur':30},{'ph':'X','name':'c','tid':1,'ts':450,'dur':90}]");

  g_assert_cmpfloat (plateau_test_total (profile, "time", "a"), ==, 100000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "b"), ==, 400000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "b"), ==, 370000);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "c"), ==, 90000);
  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[1].name), ==,
                   "Thread 1 (overlap 1)");
  g_assert_true (plateau_test_has_warning (profile, "count in full (event 2)"));
}

static void
test_a_thread_is_counted_once (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[" CPU_PROFILE ("1", "0", "SelfProfiling") CPU_PROFILE ("2", "1", "Internal")
                CPU_PROFILE ("3", "20", "Inspector"));

  g_assert_cmpfloat (plateau_test_total (profile, "time", NULL), ==, 20000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "Internal"), ==, 10000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "Inspector"), ==, 10000);
  g_assert_true (plateau_test_has_warning (profile, "one was left out"));
}

static void
test_slips_in_names_and_args (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'X','name':'torch\\nn\\utils\\module.py','ts':0,'dur':9},"
            "{'ph':'X','name':'a\002b','ts':1,'dur':2},"
            "{'ph':'i','ts':0,'args':{'a':NaN,'b':[-Infinity,inf,-nan,'C:\\temp\\x\t'],'c':2}}]");

  g_assert_cmpfloat (plateau_test_self (profile, "time", "torch\\nn\\utils\\module.py"), ==, 7000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "a\002b"), ==, 2000);
  g_assert_cmpuint (profile->n_fields, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->fields[0].text), ==,
                   "[null,null,null,\"C:\\\\temp\\\\x\\u0009\"]");
  g_assert_true (plateau_test_has_warning (profile, "(2 times, first at line 1, column 25)"));
  g_assert_true (plateau_test_has_warning (profile, "control character"));
  g_assert_true (plateau_test_has_warning (profile, "missing value (4 times"));
}

static void
test_dotnet_leaves_are_states (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("[{'ph':'X','name':'Main','ts':0,'dur':9},{'ph':'X','name':'CPU_TIME','ts':0,'dur':2},"
            "{'ph':'X','name':'UNMANAGED_CODE_TIME','ts':2,'dur':7}]");

  g_assert_cmpfloat (plateau_test_self (profile, "time", "Main"), ==, 9000);
  g_assert_cmpint (profile->metrics[0].clock, ==, PLATEAU_CLOCK_SPLIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/chrome/recordings", test_recordings);
  g_test_add_func ("/import/chrome/vernier-lines-merge", test_vernier_lines_merge);
  g_test_add_func ("/import/chrome/links-deltas-and-anonymous-functions",
                   test_links_deltas_and_anonymous_functions);
  g_test_add_func ("/import/chrome/old-layout", test_old_layout);
  g_test_add_func ("/import/chrome/scripts-part-anonymous-functions",
                   test_scripts_part_anonymous_functions);
  g_test_add_func ("/import/chrome/deep-heap", test_deep_heap);
  g_test_add_func ("/import/chrome/exact-times-and-separate-calls",
                   test_exact_times_and_separate_calls);
  g_test_add_func ("/import/chrome/ties-come-in-any-order", test_ties_come_in_any_order);
  g_test_add_func ("/import/chrome/equal-slices-nest-as-the-others-do",
                   test_equal_slices_nest_as_the_others_do);
  g_test_add_func ("/import/chrome/slices-are-repaired", test_slices_are_repaired);
  g_test_add_func ("/import/chrome/markers-and-counters", test_markers_and_counters);
  g_test_add_func ("/import/chrome/chunks-make-slices-markers", test_chunks_make_slices_markers);
  g_test_add_func ("/import/chrome/stack-frames", test_stack_frames);
  g_test_add_func ("/import/chrome/bad-input-is-refused", test_bad_input_is_refused);
  g_test_add_func ("/import/chrome/every-prefix", test_every_prefix);
  g_test_add_func ("/import/chrome/compiler-sums-are-left-out", test_compiler_sums_are_left_out);
  g_test_add_func ("/import/chrome/times-as-numbers-and-as-text",
                   test_times_as_numbers_and_as_text);
  g_test_add_func ("/import/chrome/ids-as-numbers-and-as-text", test_ids_as_numbers_and_as_text);
  g_test_add_func ("/import/chrome/sparse-node-ids", test_sparse_node_ids);
  g_test_add_func ("/import/chrome/overlapping-slices-keep-their-time",
                   test_overlapping_slices_keep_their_time);
  g_test_add_func ("/import/chrome/a-thread-is-counted-once", test_a_thread_is_counted_once);
  g_test_add_func ("/import/chrome/slips-in-names-and-args", test_slips_in_names_and_args);
  g_test_add_func ("/import/chrome/dotnet-leaves-are-states", test_dotnet_leaves_are_states);
  return g_test_run ();
}
