/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <json-glib/json-glib.h>

#include "plateau-error.h"
#include "plateau-json.h"
#include "plateau-test-load.h"

/* The JSON here has ' for ". */
typedef struct
{
  const char *name;
  const char *text;
  /* What ever longer beginnings of the text show, a line for each change. */
  const char *stages;
} Sample;

#define FRAMES "'shared':{'frames':[{'name':'a'},{'name':'b','file':'b.c','line':3}]}"
#define SCHEMA "'$schema':'speedscope',"
#define SAMPLED                                                                                    \
  "{'type':'sampled','unit':'nanoseconds','samples':[[0],[0,1],[1]],'weights':[12,345,6]}"
#define NODES                                                                                      \
  "'nodes':[{'id':1,'callFrame':{'functionName':'a'},'hitCount':9,'children':[12]},"               \
  "{'id':12,'callFrame':{'functionName':'b'}}]"
#define META "'meta':{'preprocessedProfileVersion':48,'interval':1}"
#define TABLES                                                                                     \
  "'stackTable':{'frame':[0,1],'prefix':[null,0]},'frameTable':{'func':[0,1]},"                    \
  "'funcTable':{'name':[0,1]},'stringArray':['a','b']"
#define ROWS(stack) "'samples':{'stack':[" stack "],'time':[10],'weight':[12],'length':1}"
#define GECKO_THREAD(name, rows)                                                                   \
  "{'samples':{'schema':{'stack':0,'time':1},'data':[" rows "]},"                                  \
  "'stackTable':{'schema':{'prefix':0,'frame':1},'data':[[null,0]]},"                              \
  "'frameTable':{'schema':{'location':0},'data':[[0]]},'stringTable':['" name "']}"

static const Sample samples[] = {
  { "speedscope-sampled", "{" SCHEMA FRAMES ",'profiles':[" SAMPLED "]}",
    "time a=12\ntime a=12 a;b=345\ntime a=12 a;b=345 b=6\n" },
  { "speedscope-frames-last", "{" SCHEMA "'profiles':[" SAMPLED "]," FRAMES "}",
    "time a=12 a;b=345 b=6\n" },
  { "speedscope-evented",
    "{" SCHEMA FRAMES ",'profiles':[{'type':'evented','unit':'nanoseconds','startValue':10,"
    "'endValue':99,'events':[{'type':'O','frame':0,'at':10},{'type':'O','frame':1,'at':22},"
    "{'type':'C','frame':1,'at':55},{'type':'C','frame':0,'at':99}]}]}",
    "time a=12\ntime a=12 a;b=33\ntime a=56 a;b=33\n" },
  { "speedscope-own",
    "{" SCHEMA "'exporter':'plateau@1'," FRAMES ",'profiles':[{'type':'sampled','name':'After: x',"
    "'unit':'bytes','plateau:name':'x','plateau:metric':'net','samples':[[0],[1]],"
    "'weights':[12,3],'plateau:counts':[4,5],'plateau:negative':true}]}",
    "net a=-12 b=-3\n" },
  { "cpuprofile",
    "{" NODES ",'startTime':100,'endTime':200,'samples':[1,12,1],'timeDeltas':[10,25,31]}",
    "samples a=1\nsamples a=1 a;b=1\nsamples a=2 a;b=1\ntime a=25000\ntime a=25000 a;b=31000\n" },
  { "heapprofile",
    "{'head':{'callFrame':{'functionName':'(root)'},'selfSize':0,'children':[{'callFrame':{"
    "'functionName':'a'},'selfSize':128,'children':[]},{'selfSize':16,'children':[{'callFrame':{"
    "'functionName':'c'},'selfSize':32}],'callFrame':{'functionName':'b'}}]},'samples':[]}",
    "bytes a=128\nbytes a=128 b=16 b;c=32\n" },
  { "trace",
    "{'traceEvents':[{'ph':'B','name':'a','ts':10},{'ph':'X','name':'b','ts':12,'dur':34},"
    "{'ph':'E','ts':50}],'displayTimeUnit':'ms'}",
    "time\ntime a=2000 a;b=34000\ntime a=6000 a;b=34000\n" },
  { "trace-chunks",
    "{'traceEvents':[{'ph':'P','name':'Profile','id':1,'ts':1,'args':{'data':{'startTime':1}}},"
    "{'ph':'P','name':'ProfileChunk','id':1,'ts':99,'args':{'data':{'endTime':90}}},"
    "{'ph':'P','name':'ProfileChunk','id':1,'ts':40,'args':{'data':{'cpuProfile':{" NODES ","
    "'samples':[1,12]},'timeDeltas':[10,25]}}},{'ph':'P','name':'ProfileChunk','id':1,'ts':70,"
    "'args':{'data':{'cpuProfile':{'samples':[1]},'timeDeltas':[31]}}}]}",
    "time a=25000\ntime a=25000 a;b=31000\n" },
  { "trace-stack-frames",
    "{'traceEvents':[],'samples':[{'ts':10,'sf':2},{'ts':14,'sf':1}],"
    "'stackFrames':{'2':{'name':'b','parent':1},'1':{'name':'a'}}}",
    "time a;b=4000\n" },
  { "firefox", "{" META ",'threads':[{" ROWS ("0") "," TABLES "},{" ROWS ("1") "," TABLES "}]}",
    "time a=12000000\ntime a=12000000 a;b=12000000\n" },
  { "firefox-shared",
    "{" META ",'shared':{" TABLES "},'threads':[{" ROWS ("0") ",'name':'x'},{" ROWS ("1") "}]}",
    "time a=12000000\ntime a=12000000 a;b=12000000\n" },
  { "firefox-shared-last", "{" META ",'threads':[{" ROWS ("1") "}],'shared':{" TABLES "}}",
    "time a;b=12000000\n" },
  /* Until the pauses are known, a gap is nobody's time. */
  { "gecko",
    "{'meta':{'version':27,'interval':1,'startTime':0},'threads':[" GECKO_THREAD (
        "a", "[0,0],[0,50]") "],'pausedRanges':[{'startTime':2}],'processes':[{'threads':"
                             "[" GECKO_THREAD ("b", "[0,0]") "],'pausedRanges':[],"
                                                             "'meta':{'startTime':5}}]}",
    "time a=2000000\ntime a=3000000\ntime a=3000000 b=1000000\n" },
  { "d3", "{'name':'a','value':12,'children':[{'name':'b','value':5},{'name':'c','value':4}]}",
    "" },
};

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

static void
append_weights (GString *text, const PlateauProfile *profile, guint32 metric)
{
  g_autoptr (GHashTable) sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GList) paths = NULL;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      const double *values = NULL;
      const PlateauSamples *table = plateau_profile_get_samples (profile, track, metric, &values);

      for (guint32 i = 0; table != NULL && i < table->n_rows; i++)
        {
          g_autoptr (GString) path = g_string_new (NULL);
          double sum = values != NULL ? values[i] : 1;
          const double *before;

          for (guint32 at = table->stack[i]; at != PLATEAU_NONE; at = profile->stacks[at].parent)
            g_string_prepend (g_string_prepend (path, path->len > 0 ? ";" : ""),
                              plateau_profile_get_function_name (
                                  profile, profile->frames[profile->stacks[at].frame].function));
          if (table->stack[i] == PLATEAU_NONE || sum == 0)
            continue;

          before = g_hash_table_lookup (sums, path->str);
          sum += before != NULL ? *before : 0;
          g_hash_table_replace (sums, g_strdup (path->str), g_memdup2 (&sum, sizeof sum));
        }
    }

  g_string_append (text, plateau_profile_string (profile, profile->metrics[metric].name));
  paths = g_list_sort (g_hash_table_get_keys (sums), compare_texts);
  for (const GList *path = paths; path != NULL; path = path->next)
    g_string_append_printf (text, " %s=%.15g", (char *)path->data,
                            *(double *)g_hash_table_lookup (sums, path->data));
  g_string_append_c (text, '\n');
}

static char *
quote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

/* NULL if it is refused. */
static PlateauProfile *
load_cut (const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (text, (gssize)length, &error);

  if (profile != NULL)
    {
      g_assert_true (profile->partial);
      g_assert_true (plateau_test_has_warning (profile, "ends early"));
    }
  else if (error->code != PLATEAU_ERROR_TRUNCATED || strstr (error->message, "line ") == NULL)
    g_error ("%.*s: %s", (int)length, text, error->message);
  return profile;
}

static void
test_cut_at_every_byte (gconstpointer data)
{
  const Sample *sample = data;
  g_autofree char *text = quote (sample->text);
  g_autoptr (PlateauProfile) whole = plateau_test_load_text (text);
  g_autoptr (GString) stages = g_string_new (NULL);

  g_assert_false (whole->partial);
  g_assert_null (whole->warnings[0]);
  for (gsize length = 2; text[length] != '\0'; length++)
    {
      g_autoptr (PlateauProfile) profile = load_cut (text, length);
      g_autoptr (GString) stage = g_string_new (NULL);

      if (profile != NULL)
        append_weights (stage, profile, profile->default_metric);
      if (!g_str_has_suffix (stages->str, stage->str))
        g_string_append (stages, stage->str);
    }
  g_assert_cmpstr (stages->str, ==, sample->stages);
}

static void
test_open_array_is_whole (void)
{
  g_autofree char *text = quote ("[{'ph':'X','name':'a','ts':0,'dur':12} ,\n{'ph':'X','dur':34");
  gsize first_end = strchr (text, '}') + 1 - text;

  for (gsize length = first_end; length <= strlen (text); length++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, (gssize)length, NULL);

      g_assert_cmpfloat (plateau_test_total (profile, "time", NULL), ==, 12000);
      g_assert_cmpint (profile->partial, ==, length > first_end + strlen (" ,\n"));
      g_assert_cmpint (plateau_test_has_warning (profile, "(line 2, column"), ==, profile->partial);
    }
}

typedef enum
{
  LAYOUT_PRETTY,
  LAYOUT_SORTED,
  LAYOUT_REVERSED,
  N_LAYOUTS,
} Layout;

static void
reorder_keys (JsonObject *object, Layout layout, GQueue *pending)
{
  g_autoptr (GList) keys = json_object_get_members (object);

  if (layout == LAYOUT_SORTED)
    keys = g_list_sort (keys, compare_texts);
  else if (layout == LAYOUT_REVERSED)
    keys = g_list_reverse (keys);

  for (const GList *item = keys; item != NULL; item = item->next)
    {
      g_autofree char *key = g_strdup (item->data);
      JsonNode *value = json_node_ref (json_object_get_member (object, key));

      json_object_remove_member (object, key);
      json_object_set_member (object, key, value);
      g_queue_push_tail (pending, value);
    }
}

static char *
rewrite (const char *text, Layout layout)
{
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  GQueue pending = G_QUEUE_INIT;

  for (JsonNode *node = root; node != NULL; node = g_queue_pop_head (&pending))
    if (JSON_NODE_HOLDS_OBJECT (node))
      reorder_keys (json_node_get_object (node), layout, &pending);
    else if (JSON_NODE_HOLDS_ARRAY (node))
      for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
        g_queue_push_tail (&pending, json_array_get_element (json_node_get_array (node), i));
  return json_to_string (root, layout == LAYOUT_PRETTY);
}

static char *
describe (const char *json)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (json);
  GString *text = g_string_new (profile->format);
  guint64 lines = 0;

  for (guint32 i = 0; i < profile->n_frames; i++)
    lines += profile->frames[i].line;
  g_string_append_printf (text, " %s %" G_GINT64_FORMAT " %u %u %u %" G_GUINT64_FORMAT " %u\n",
                          profile->producer, profile->duration, profile->n_functions,
                          profile->n_markers, profile->n_counters, lines,
                          g_strv_length (profile->warnings));
  for (guint32 i = 0; i < profile->n_tracks; i++)
    g_string_append_printf (text, "%s\n",
                            plateau_profile_string (profile, profile->tracks[i].name));
  for (guint32 metric = 0; metric < profile->n_metrics; metric++)
    append_weights (text, profile, metric);
  return g_string_free (text, FALSE);
}

static void
assert_any_layout_is_alike (const char *text)
{
  g_autofree char *expected = describe (text);

  for (Layout layout = 0; layout < N_LAYOUTS; layout++)
    {
      g_autofree char *variant = rewrite (text, layout);
      g_autofree char *found = describe (variant);

      g_assert_cmpstr (found, ==, expected);
    }
}

/* In another order a cut leaves other parts, but never more than there was. */
static void
assert_cuts_add_nothing (const char *text)
{
  static const char *const functions[] = { "a", "b", "c", NULL };
  g_autoptr (PlateauProfile) whole = plateau_test_load_text (text);

  for (gsize length = 2; text[length] != '\0'; length++)
    {
      g_autoptr (PlateauProfile) part = load_cut (text, length);

      for (guint32 m = 0; part != NULL && m < part->n_metrics; m++)
        for (gsize f = 0; f < G_N_ELEMENTS (functions); f++)
          {
            const char *metric = plateau_profile_string (part, part->metrics[m].name);

            g_assert_cmpfloat (fabs (plateau_test_self (part, metric, functions[f])), <=,
                               fabs (plateau_test_self (whole, metric, functions[f])));
          }
    }
}

static void
test_layouts (gconstpointer data)
{
  g_autofree char *text = quote (((const Sample *)data)->text);

  assert_any_layout_is_alike (text);
  for (Layout layout = LAYOUT_SORTED; layout < N_LAYOUTS; layout++)
    {
      g_autofree char *variant = rewrite (text, layout);

      assert_cuts_add_nothing (variant);
    }
}

static void
test_layouts_of_recordings (void)
{
  static const char *const names[] = {
    "node/build.cpuprofile.gz", "node/build.heapprofile.gz",  "samply/threads.json.gz",
    "stackprof/cpu.json.gz",    "trace-event/py-spy.json.gz", "speedscope/py-spy.speedscope.json",
    "vernier/retained.json.gz", "vernier/wall.cpuprofile.gz",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", names[i], NULL);
      g_autoptr (GFile) file = g_file_new_for_path (path);
      g_autoptr (PlateauInput) input = plateau_input_new_for_file (file, NULL, NULL);
      gsize length;
      const char *bytes = plateau_input_peek (input, (gsize)8 << 20, &length);
      g_autofree char *text = g_strndup (bytes, length);

      assert_any_layout_is_alike (text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *cuts = g_strconcat ("/import/json/cuts/", samples[i].name, NULL);
      g_autofree char *layouts = g_strconcat ("/import/json/layouts/", samples[i].name, NULL);

      g_test_add_data_func (cuts, &samples[i], test_cut_at_every_byte);
      g_test_add_data_func (layouts, &samples[i], test_layouts);
    }
  g_test_add_func ("/import/json/cuts/open-array-is-whole", test_open_array_is_whole);
  g_test_add_func ("/import/json/layouts/recordings", test_layouts_of_recordings);
  return g_test_run ();
}
