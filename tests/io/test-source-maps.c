/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <unistd.h>

#include "plateau-map-search.h"
#include "plateau-source-text.h"
#include "plateau-test-folder.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

/* "function hot(n) {" on line 2 of a.js, as "function f(a){". */
#define SCRIPT "function f(a){return a}\n"
#define MAPPINGS "\"mappings\":\"AACA,SAASA,CAAG\",\"names\":[\"hot\"]"
#define MAP "{\"version\":3,\"sources\":[\"a.js\"]," MAPPINGS "}"
#define FRAME                                                                                      \
  "\"callFrame\":{\"functionName\":\"f\",\"url\":\"https://example.org/js/out.js?v=2\","           \
  "\"lineNumber\":0,\"columnNumber\":10}"
#define CPU "{\"nodes\":[{\"id\":1,\"hitCount\":3," FRAME "}]}"

static char *
write_file (const char *name, const char *text)
{
  char *path = g_build_filename (plateau_test_get_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

/* @script and @map, if any, go under --symbols. */
static PlateauProfile *
load (const char *text, const char *script, const char *map)
{
  g_autofree char *path = write_file ("profiles/p", text);
  g_autofree char *symbols = g_build_filename (plateau_test_get_folder (), "dist", NULL);
  PlateauOrigin origin = { g_file_new_for_path (path) };
  PlateauProfile *profile;

  if (script != NULL)
    g_free (write_file ("dist/out.js", script));
  if (map != NULL)
    g_free (write_file ("dist/out.js.map", map));
  plateau_origin_add_symbols (&origin, symbols);
  profile = plateau_load (&origin, 1, NULL, NULL, NULL, NULL);
  plateau_origin_clear (&origin);
  g_assert_nonnull (profile);
  return profile;
}

static const PlateauFunction *
assert_function (const PlateauProfile *profile, const char *label, const char *file, guint32 line)
{
  const PlateauFunction *found = NULL;

  for (guint32 i = 0; i < profile->n_functions; i++)
    if (g_str_equal (plateau_profile_string (profile, profile->functions[i].label), label))
      {
        g_assert_null (found);
        found = &profile->functions[i];
      }
  g_assert_nonnull (found);
  g_assert_true (g_str_has_suffix (plateau_profile_string (profile, found->file), file));
  g_assert_cmpuint (found->line, ==, line);
  return found;
}

static guint
count_samples (const PlateauProfile *profile, const char *name, guint32 line)
{
  const PlateauSamples *table = &profile->tracks[0].tables[0];
  guint32 function = plateau_test_find_function (profile, name);
  guint count = 0;

  for (guint32 i = 0; i < table->n_rows; i++)
    {
      const PlateauFrame *frame = &profile->frames[profile->stacks[table->stack[i]].frame];

      count += frame->function == function && frame->line == line;
    }
  return count;
}

static void
test_position_ticks (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("{\"nodes\":[{\"id\":1,\"hitCount\":6," FRAME ",\"positionTicks\":[{\"line\":4,"
            "\"ticks\":3},{\"ticks\":2,\"line\":7}]}],\"startTime\":0,\"endTime\":70,"
            "\"samples\":[1,1,1,1,1,1],\"timeDeltas\":[10,10,10,10,10,10]}",
            NULL, NULL);
  g_autoptr (PlateauProfile) counts =
      load ("{\"nodes\":[{\"id\":1,\"hitCount\":4," FRAME ",\"positionTicks\":[{\"line\":4,"
            "\"ticks\":3},{\"line\":7,\"ticks\":9}]}]}",
            NULL, NULL);

  g_assert_cmpuint (count_samples (profile, "f", 4), ==, 3);
  g_assert_cmpuint (count_samples (profile, "f", 7), ==, 2);
  g_assert_cmpuint (count_samples (profile, "f", 0), ==, 1);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "f"), ==, 60000);
  g_assert_cmpfloat (plateau_test_self (counts, NULL, "f"), ==, 4);
}

static void
test_recordings (void)
{
  static const char *const names[] = { "esbuild", "terser", "plain" };

  plateau_test_get_folder ();
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strdup_printf ("source-map/%s.cpuprofile.gz", names[i]);
      g_autoptr (PlateauProfile) profile = plateau_test_load (path);
      const PlateauFunction *hot = assert_function (profile, "countPrimes", "/src/primes.js", 3);
      const PlateauFunction *hash = assert_function (profile, "hashText", "/index.js", 1);
      g_autoptr (PlateauSourceText) source = plateau_source_text_find_for (
          profile, plateau_profile_string (profile, hot->file), (const char *[]){ NULL }, NULL);
      g_autofree char *line = plateau_source_text_dup_line (source, hot->line);
      gboolean minified = !g_str_equal (names[i], "plain");

      assert_function (profile, "sumRoots", "/src/primes.js", 15);
      assert_function (profile, "Grid", "/src/main.js", 5);
      assert_function (profile, "get total", "/src/main.js", 11);
      assert_function (profile, "smooth", "/src/main.js", 18);
      g_assert_cmpstr (plateau_profile_string (profile, profile->modules[hash->module].name), ==,
                       "tiny-hash");
      g_assert_cmpstr (line, ==, "export function countPrimes(limit) {");
      g_assert_cmpint (plateau_test_has_warning (profile, "is minified"), ==, minified);
      g_assert_cmpint (count_samples (profile, "countPrimes", 7) == 0, ==, minified);
      g_assert_cmpuint (count_samples (profile, "countPrimes", 1), ==, 0);
    }
}

static void
test_formats (void)
{
  static const char *const texts[] = {
    CPU,
    "{\"head\":{\"selfSize\":8," FRAME ",\"children\":[]}}",
    "[{\"ph\":\"P\",\"name\":\"Profile\",\"id\":\"1\",\"pid\":1,\"tid\":1,\"ts\":0,\"args\":{"
    "\"data\":{\"startTime\":0}}},{\"ph\":\"P\",\"name\":\"ProfileChunk\",\"id\":\"1\",\"pid\":1,"
    "\"tid\":1,\"ts\":9,\"args\":{\"data\":{\"cpuProfile\":{\"nodes\":[{\"id\":1," FRAME "}],"
    "\"samples\":[1,1]},\"timeDeltas\":[1,1]}}}]",
    "node 7 1.000000: 1 cycles:\n\t7f00 JS:*f /srv/out.js:1:11+0x10 (/tmp/perf-7.map)\n\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = load (texts[i], SCRIPT, MAP);

      assert_function (profile, "hot", "/dist/a.js", 2);
    }
}

static void
test_places_of_maps (void)
{
  g_autofree char *base64 = g_base64_encode ((const guchar *)MAP, strlen (MAP));
  g_autofree char *inlined =
      g_strconcat (SCRIPT "//# sourceMappingURL=data:application/json;base64,", base64, NULL);
  g_autoptr (PlateauProfile) within = load (CPU, inlined, NULL);
  g_autoptr (PlateauProfile) missing = load (CPU, SCRIPT "//# sourceMappingURL=m/o%20.map", NULL);
  g_autofree char *path = write_file ("dist/m/o .map", MAP);
  g_autoptr (PlateauProfile) named = load (CPU, NULL, NULL);

  assert_function (within, "hot", "/dist/a.js", 2);
  g_assert_true (plateau_test_has_warning (missing, "was not found"));
  assert_function (named, "hot", "/dist/m/a.js", 2);
}

static void
test_map_alone (void)
{
  g_autoptr (PlateauProfile) profile = load (CPU, NULL, MAP);

  assert_function (profile, "hot", "/dist/a.js", 2);
  g_assert_true (plateau_test_has_warning (profile, "without its script"));
}

static void
test_index_map (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("main;JS:*f /srv/out.js:2:13 1\n", "\n;;" SCRIPT,
            ")]}'\n{\"version\":3,\"sections\":[{\"offset\":{\"line\":0,\"column\":0},\"map\":{"
            "\"sources\":[\"b.js\"],\"names\":[\"b\"],\"mappings\":\"AAAAA\"}},{\"map\":{" MAPPINGS
            ",\"sources\":[\"a.js\"],\"sourceRoot\":\"webpack://app/./shims\",\"ignoreList\":[0]},"
            "\"offset\":{\"line\":1,\"column\":2}}]}");
  const PlateauFunction *hot = assert_function (profile, "hot", "a.js", 2);

  g_assert_cmpstr (plateau_profile_string (profile, hot->file), ==, "shims/a.js");
  g_assert_cmpint (profile->modules[hot->module].kind, ==, PLATEAU_MODULE_DEPENDENCY);
}

static void
test_unusable_maps (void)
{
  static const char *const cases[][3] = {
    { "let ab=1,c=2;" SCRIPT, MAP, "Another build" },
    { "function g(a){return a}", MAP, "Another build" },
    { SCRIPT, "{\"sources\":[\"a.js\"],\"mappings\":\"AAAA,GAAG\"}", "does not fit" },
    { SCRIPT, "{\"sources\":[\"a.js\"],\"mappings\":\"AA\"}", "are damaged" },
    { SCRIPT, "{\"sources\":[\"a.js\"],\"mappings\":\"AADA\"}", "are damaged" },
    { SCRIPT, "{\"sources\":[],\"mappings\":\"AAAA\"}", "not listed" },
    { SCRIPT, "{\"version\":2}", "version" },
    { SCRIPT, "{\"sources\":[", "out.js.map" },
    { SCRIPT, NULL, "too large" },
  };
  g_autofree char *path = write_file ("dist/out.js.map", "");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) profile = NULL;

      g_test_message ("%s", cases[i][2]);
      if (cases[i][1] == NULL)
        g_assert_cmpint (truncate (path, PLATEAU_MAX_MAP_SIZE + 1), ==, 0);
      profile = load (CPU, cases[i][0], cases[i][1]);
      assert_function (profile, "f", "out.js?v=2", 1);
      g_assert_true (plateau_test_has_warning (profile, cases[i][2]));
    }
}

/* "@" marks where a map points. */
static void
test_heads (void)
{
  static const char *const cases[][2] = {
    { "@export default async function* load<T>(a: T): R {", "load" },
    { "const run: Handler<A> = async @(a) => 1", "run" },
    { "a.b.c = function @(x) {}", "a.b.c" },
    { "x = { one: 1,\n two: @y => 2 }", "two" },
    { "class A { static @#get(a) {} }", "#get" },
    { "class A { get@(a) {} }", "get" },
    { "let B = @class extends A {}", "B" },
    { "list.map(@x => x)", NULL },
    { "f = a ? b : @(x) => x", NULL },
    { "return @(x) => x", NULL },
    { "y = @call(x);", NULL },
  };

  plateau_test_get_folder ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int offset = (int)strcspn (cases[i][0], "@");
      g_autoptr (GString) text = g_string_erase (g_string_new (cases[i][0]), offset, 1);
      g_autoptr (PlateauScript) script = plateau_script_new (text->str, text->len);
      g_autofree char *name = NULL;
      PlateauScriptHead head;

      if (plateau_script_read_head (script, offset, &head) && head.name >= 0)
        name = plateau_script_dup_text (script, head.owner, head.name_end);
      g_assert_cmpstr (name, ==, cases[i][1]);
    }
}

/* esbuild wraps a module in a function, which it maps to the module's first character. */
static void
test_wrapper (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("main;JS:~ /srv/out.js:1:3 1\n", "w(()=>{})",
            "{\"sources\":[\"a.js\"],\"sourcesContent\":[\"function first() {}\"],"
            "\"mappings\":\"EAAA\"}");

  assert_function (profile, "", "/dist/a.js", 1);
}

static void
test_inferred_name (void)
{
  g_autoptr (PlateauProfile) profile =
      load ("main;JS:~f /srv/out.js:1:5 1\n", "f=c?()=>1:0",
            "{\"sources\":[\"a.js\"],\"names\":[\"pick\"],\"mappings\":\"AAAAA,IACA\"}");

  assert_function (profile, "pick", "/dist/a.js", 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/source-maps/position-ticks", test_position_ticks);
  g_test_add_func ("/source-maps/recordings", test_recordings);
  g_test_add_func ("/source-maps/formats", test_formats);
  g_test_add_func ("/source-maps/places-of-maps", test_places_of_maps);
  g_test_add_func ("/source-maps/map-alone", test_map_alone);
  g_test_add_func ("/source-maps/index-map", test_index_map);
  g_test_add_func ("/source-maps/unusable-maps", test_unusable_maps);
  g_test_add_func ("/source-maps/heads", test_heads);
  g_test_add_func ("/source-maps/wrapper", test_wrapper);
  g_test_add_func ("/source-maps/inferred-name", test_inferred_name);
  return g_test_run ();
}
