/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-marshal.h"
#include "plateau-test-load.h"

#define FRAMES                                                                                     \
  "\"frames\": {\"71\": {\"name\": \"main\", \"file\": \"a.rb\"}, \"85\": {\"name\": \"work\", "   \
  "\"file\": \"a.rb\", \"line\": null}}"
#define RAW "\"raw\": [2, 71, 85, 3, 1, 71, 1]"

/* Its only frame is named by a link to a string that follows one object of each kind. The numbers
 * are in the comments. */
static const char linked_dump[] =
    "\004\010{\010:\015metadata[\020"                     /* 0, 1 */
    "f\0101.5"                                            /* 2 */
    "l+\012\001\001\001\001\001\001\001\001\001\001"      /* 3 */
    "Iu:\011Time\007..\006:\011zoneI\"\010UTC\006:\006ET" /* 4 is the zone, 5 the time */
    "o:\006A\006:\007@xi\006"                             /* 6 */
    "S;\011\006;\012i\376\001\001"                        /* 7 */
    "U;\011[\006T"                                        /* 8, 9 */
    "c\006A"                                              /* 10 */
    "I/\006x\001\006;\010F"                               /* 11 */
    "C;\011}\006i\006i\006\"\006d"                        /* 12, 13 */
    "e;\011\"\012wrong"                                   /* 14 */
    "\"\012right"                                         /* 15 */
    ":\013frames{\006l+\007\001\001\001\177{\007:\011name@\024:\011file@\011" /* 16, 17, 18 */
    ":\010raw[\010i\006@\026i\002\054\001";

static const PlateauSamples *
get_table (const PlateauProfile *profile)
{
  return &profile->tracks[0].tables[0];
}

static const PlateauFrame *
get_leaf (const PlateauProfile *profile, guint32 row)
{
  return &profile->frames[profile->stacks[get_table (profile)->stack[row]].frame];
}

static void
test_marshal_equals_json (void)
{
  g_autoptr (PlateauProfile) dump = plateau_test_load ("stackprof/cpu.dump.gz");
  g_autoptr (PlateauProfile) json = plateau_test_load ("stackprof/cpu.json.gz");

  g_assert_cmpstr (dump->format, ==, "stackprof");
  g_assert_cmpfloat (plateau_test_total (dump, "samples", NULL), ==, 280);
  g_assert_cmpfloat (plateau_test_total (dump, "samples", "Integer#times"), ==, 258);
  g_assert_cmpint (dump->duration, ==, json->duration);
  g_assert_cmpuint (dump->n_functions, ==, json->n_functions);
  g_assert_cmpmem (dump->stacks, dump->n_stacks * sizeof (PlateauStack), json->stacks,
                   json->n_stacks * sizeof (PlateauStack));
  for (guint32 i = 0; i < dump->n_functions; i++)
    {
      g_autofree char *place = plateau_profile_dup_function_place (dump, i);
      g_autofree char *expected = plateau_profile_dup_function_place (json, i);

      g_assert_cmpstr (place, ==, expected);
      g_assert_cmpstr (plateau_profile_get_function_name (dump, i), ==,
                       plateau_profile_get_function_name (json, i));
    }
}

static void
test_collector_has_its_category (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("stackprof/cpu.dump.gz");
  guint n_collecting = 0;

  for (guint32 i = 0; i < get_table (profile)->n_rows; i++)
    n_collecting +=
        profile->categories[get_leaf (profile, i)->category].kind == PLATEAU_CATEGORY_GC;
  g_assert_cmpuint (n_collecting, ==, 22);
}

/* Four samples: three of "work", then one of "main". */
static PlateauProfile *
load_timed (
    const char *mode, int interval, int n_missed, const char *timestamps, const char *deltas)
{
  g_autofree char *text = g_strdup_printf (
      "{\"mode\": \"%s\", \"interval\": %d, \"missed_samples\": %d, " FRAMES ", " RAW
      ", \"raw_sample_timestamps\": [%s], \"raw_timestamp_deltas\": [%s]}",
      mode, interval, n_missed, timestamps, deltas);

  return plateau_test_load_text (text);
}

static void
test_cpu_worth_ignores_the_load (void)
{
  static const char *const deltas[] = { "1000, 1000, 1000, 1000", "4000, 4000, 4000, 4000",
                                        "8000, 6000, 12000, 8000", "48000, 16000, 92000, 32000" };
  g_autoptr (PlateauProfile) recorded = plateau_test_load ("stackprof/cpu.dump.gz");

  g_assert_cmpfloat (plateau_test_total (recorded, NULL, NULL), ==, 280);
  for (gsize i = 0; i < G_N_ELEMENTS (deltas); i++)
    {
      g_autoptr (PlateauProfile) fast = load_timed ("cpu", 1000, 0, "", deltas[i]);
      g_autoptr (PlateauProfile) slow = load_timed ("cpu", 10000, 0, "", deltas[i]);

      g_assert_cmpint (fast->metrics[fast->default_metric].unit, ==, PLATEAU_UNIT_COUNT);
      g_assert_cmpuint (fast->metrics[fast->default_metric].counted_by, ==,
                        plateau_profile_find_metric (fast, "samples"));
      g_assert_cmpfloat (plateau_test_total (fast, "cpu", NULL), ==, 4);
      g_assert_cmpint (slow->metrics[slow->default_metric].unit, ==, PLATEAU_UNIT_NANOSECONDS);
      g_assert_cmpfloat (plateau_test_total (slow, "cpu", NULL), ==, 40e6);
    }
}

static void
test_cpu_time_leaves_out_waiting (void)
{
  g_autoptr (PlateauProfile) profile =
      load_timed ("cpu", 10000, 0, "", "10000, 10000, 10000, 500000");

  g_assert_cmpfloat (plateau_test_self (profile, "cpu", "main"), ==, 10e6);
  g_assert_cmpint (get_table (profile)->start[3], ==, 520000000);
  g_assert_cmpint (get_table (profile)->duration[3], ==, 10000000);
}

static void
test_long_calls (void)
{
  static const char even[] = "1000, 1000, 1000, 1000";
  static const char gap[] = "1000, 2000, 3000, 104000";
  static const struct
  {
    const char *mode;
    int n_missed;
    const char *timestamps;
    const char *deltas;
    double work;
    double main;
    gboolean warns;
  } cases[] = {
    { "wall", 100, gap, even, 103e6, 1e6 },
    /* A busy machine merged half of the signals. */
    { "wall", 50, gap, even, 103e6, 1e6 },
    /* The call is the last sample. */
    { "wall", 100, "1000, 2000, 3000, 4000", even, 3e6, 101e6, TRUE },
    /* Ruby 2 takes the sample after the call. */
    { "wall", 100, gap, "1000, 1000, 1000, 101000", 3e6, 101e6 },
    /* The profiler was stopped for all of the gap, or for most of it. */
    { "wall", 0, gap, even, 3e6, 1e6 },
    { "wall", 10, gap, even, 13e6, 1e6, TRUE },
    /* A batch of the collector's samples, and one that overtakes the waiting sample. */
    { "wall", 0, "1000, 3000, 3000, 4000", even, 3e6, 1e6 },
    { "wall", 100, "1000, 104000, 104000, 2000", "1000, 102000, 1000, 1000", 3e6, 101e6 },
    { "cpu", 25, gap, even, 28, 1 },
    { "cpu", 25, "", even, 3, 1, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) profile =
          load_timed (cases[i].mode, 1000, cases[i].n_missed, cases[i].timestamps, cases[i].deltas);

      g_test_message ("case %zu", i);
      g_assert_cmpfloat_with_epsilon (plateau_test_self (profile, NULL, "work"), cases[i].work,
                                      0.1);
      g_assert_cmpfloat_with_epsilon (plateau_test_self (profile, NULL, "main"), cases[i].main,
                                      0.1);
      g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 4);
      g_assert_cmpint (plateau_test_has_warning (profile, "missed many"), ==, cases[i].warns);
    }
}

static void
test_overwritten_call_is_not_the_collector (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"mode\": \"wall\", \"interval\": 1000, \"missed_samples\": 100, \"frames\": {\"1\": "
      "{\"name\": \"main\"}, \"2\": {\"name\": \"(garbage collection)\"}}, "
      "\"raw\": [1, 2, 1, 2, 1, 2, 1], \"raw_sample_timestamps\": [102000, 1000], "
      "\"raw_timestamp_deltas\": [102000, 1000]}");

  g_assert_cmpfloat (plateau_test_self (profile, "wall", "(unknown)"), ==, 100e6);
  g_assert_cmpfloat (plateau_test_total (profile, "wall", "main"), ==, 101e6);
  g_assert_cmpfloat (plateau_test_self (profile, "wall", "(garbage collection)"), ==, 2e6);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "(garbage collection)"), ==, 2);
  g_assert_true (plateau_test_has_warning (profile, "lost during garbage collection"));
}

static void
test_wrong_count_warns (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("stackprof/wall.dump.gz");
  g_autoptr (PlateauProfile) few = plateau_test_load_text (
      "{\"mode\": \"cpu\", \"samples\": 100, " FRAMES ", \"raw\": [1, 71, 98]}");
  g_autoptr (PlateauProfile) many = plateau_test_load_text (
      "{\"mode\": \"cpu\", \"samples\": 100, " FRAMES ", \"raw\": [1, 71, 90]}");

  g_assert_cmpint (few->warning_rows[0].scope.subject, ==, PLATEAU_ABOUT_NOTHING);
  g_assert_cmpint (many->warning_rows[0].scope.subject, ==, PLATEAU_ABOUT_ANYTHING);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 389);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "Kernel#sleep"), ==, 43);
  g_assert_true (plateau_test_has_warning (profile, "396"));
}

static void
test_wall_times_and_lines (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"raw_lines\": [2, 10, 44, 3, 1, 12, 1], \"raw_timestamp_deltas\": [990, 1010, 1005, "
      "998], " RAW ", " FRAMES ", \"samples\": 4, \"mode\": \"wall\"}");

  g_assert_null (profile->warnings[0]);
  g_assert_cmpint (profile->metrics[profile->default_metric].clock, ==, PLATEAU_CLOCK_WALL);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, 3005e3);
  g_assert_cmpint (get_table (profile)->start[3], ==, 3005000);
  g_assert_cmpuint (get_leaf (profile, 0)->line, ==, 44);
  g_assert_cmpuint (get_leaf (profile, 3)->line, ==, 12);
}

static void
test_objects (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text ("{\"mode\": \"object\", \"interval\": 50, " FRAMES ", " RAW "}");

  g_assert_cmpfloat (plateau_test_self (profile, "allocations", "work"), ==, 150);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "work"), ==, 3);
  g_assert_cmpint (get_table (profile)->order, ==, PLATEAU_ORDER_FILE);
}

static void
test_without_raw (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("stackprof/cpu-no-raw.dump.gz");

  g_assert_true (profile->estimated);
  g_assert_false (profile->has_times);
  g_assert_true (plateau_test_has_warning (profile, "raw: true"));
  g_assert_cmpfloat_with_epsilon (plateau_test_total (profile, NULL, NULL), 237, 1e-6);
  g_assert_cmpfloat_with_epsilon (plateau_test_self (profile, NULL, "Class#new"), 7, 1e-6);
}

static void
test_digests_as_ids (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"mode\": \"cpu\", \"frames\": {\"9f\": {\"name\": \"main\", \"samples\": 1, \"edges\": "
      "{\"c3\": 4}}, \"c3\": {\"name\": \"work\", \"samples\": 4}}}");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 5);
}

static void
test_mismatches_warn (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "{\"mode\": \"wall\", " FRAMES
      ", \"raw\": [2, 71, 99, 3], \"raw_lines\": [1, 5, 3], \"raw_timestamp_deltas\": [1]}");

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "(unknown)"), ==, 3);
  g_assert_true (plateau_test_has_warning (profile, "does not describe"));
  g_assert_true (plateau_test_has_warning (profile, "line numbers"));
  g_assert_true (plateau_test_has_warning (profile, "times do not match"));
}

static void
test_bad_input_is_refused (void)
{
  plateau_test_assert_refused ("{\"mode\": \"cpu\", " FRAMES ", \"raw\": [9, 71, 1]}",
                               PLATEAU_ERROR_MALFORMED, "middle of a stack");
  plateau_test_assert_refused ("{\"mode\": \"cpu\", " FRAMES ", \"raw\": [1, 71, -1]}",
                               PLATEAU_ERROR_MALFORMED, "negative");
  plateau_test_assert_refused ("\004\010{\006:\006x@\177", PLATEAU_ERROR_MALFORMED, "not defined");
  plateau_test_assert_refused ("\004\010{\006:\006x?", PLATEAU_ERROR_MALFORMED, "byte 8");
  plateau_test_assert_refused ("\004\010{\006:\006xT", PLATEAU_ERROR_UNKNOWN_FORMAT, "StackProf");
}

static void
test_object_numbers (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (linked_dump);
  const PlateauFunction *function = &profile->functions[get_leaf (profile, 0)->function];

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "right"), ==, 300);
  g_assert_cmpstr (plateau_profile_string (profile, function->file), ==, "UTC");
}

static void
test_deep_metadata (void)
{
  g_autoptr (GString) dump = g_string_new ("\004\010{\010:\006x");
  g_autoptr (PlateauProfile) profile = NULL;

  for (int i = 0; i < 500000; i++)
    g_string_append (dump, "[\007T");
  g_string_append (dump, "0:\013frames{\006i\006{\006:\011name\"\006f:\010raw[\010i\006i\006i\007");
  profile = plateau_test_load_text (dump->str);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "f"), ==, 2);
}

static void
test_damage (void)
{
  const gssize length = sizeof linked_dump - 1;

  for (gssize i = 0; i < length; i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plateau_test_try_load (linked_dump, i, &error));
      g_assert_true (error->domain == PLATEAU_ERROR);
    }

  for (gssize i = 0; i < length * 8; i++)
    {
      g_autofree char *flipped = g_strdup (linked_dump);
      g_autoptr (PlateauProfile) profile = NULL;
      g_autoptr (GError) error = NULL;

      flipped[i / 8] = (char)(flipped[i / 8] ^ 1 << i % 8);
      profile = plateau_test_try_load (flipped, length, &error);
      g_assert_true ((profile == NULL) == (error != NULL));
    }
}

static void
test_lines_without_raw (void)
{
  static const char *const texts[] = {
    "{\"mode\": \"wall\", \"frames\": {\"1\": {\"name\": \"run\", \"lines\": {\"5\": [29, 12], "
    "\"7\": 46, \"8\": [42, 0]}, \"samples\": 60}}}",
    "\004\010{\006:\013frames{\006i\006{\010:\011name\"\010run:\012lines{\007"
    "i\012[\007i\042i\021i\014i\063:\014samplesi\101",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (texts[i]);
      double by_line[9] = { 0 };
      const double *values;

      plateau_profile_get_samples (profile, 0, 0, &values);
      for (guint32 row = 0; row < get_table (profile)->n_rows; row++)
        by_line[get_leaf (profile, row)->line] += values != NULL ? values[row] : 1;
      g_assert_cmpfloat (by_line[5], ==, 12);
      g_assert_cmpfloat (by_line[7], ==, 46);
      g_assert_cmpfloat (by_line[8], ==, 0);
      g_assert_cmpfloat (by_line[0], ==, 2);
    }
}

static void
read_integers (const GString *dump, gsize most_at_once, PlateauColumn *column)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (dump->str, dump->len);
  g_autoptr (PlateauInput) input = plateau_input_new_for_bytes (bytes);
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  PlateauMarshal *marshal;

  plateau_input_set_chunk_size (input, 97);
  marshal = plateau_marshal_new (pool, input);
  plateau_marshal_enter (marshal, PLATEAU_MARSHAL_ARRAY);
  while (plateau_marshal_next (marshal))
    {
      plateau_column_push (column, gint64, plateau_marshal_read (marshal).integer);
      plateau_marshal_take_integers (marshal, most_at_once, column);
    }
  g_assert_true (plateau_marshal_check (marshal, NULL));
}

static void
test_integers_in_bulk (void)
{
  /* Thirteen of them, with four objects. The last links to object 3. */
  static const char integers[] =
      "i\000i\006i\177i\001\377i\002\001\002i\004\001\002\003\004"
      "l+\010\001\002\003\004\005\006l+\011\001\002\003\004\005\006\007\010"
      "l+\007\001\002\003\177i\372i\376\001\001l-\010\001\002\003\004\005\006@\010";
  PlateauBudget budget = { .limit = 1000000 };
  g_auto (PlateauColumn) plain = PLATEAU_COLUMN (gint64, &budget);
  g_auto (PlateauColumn) bulk = PLATEAU_COLUMN (gint64, &budget);
  g_autoptr (GString) dump = g_string_new ("\004\010[\001\202");

  for (int i = 0; i < 11; i++)
    g_string_append_len (dump, integers, sizeof integers - 1);
  read_integers (dump, 0, &plain);
  read_integers (dump, G_MAXSIZE, &bulk);

  g_assert_cmpuint (plain.len, ==, 130);
  g_assert_cmpint (plateau_column_at (&plain, gint64, 12), ==, 0x7f030201);
  g_assert_cmpmem (bulk.data, bulk.len * sizeof (gint64), plain.data, plain.len * sizeof (gint64));
}

static void
test_impossible_content (void)
{
  g_autofree char *twice = g_strconcat (linked_dump, linked_dump, NULL);
  g_autoptr (PlateauProfile) doubled = plateau_test_load_text (twice);
  g_autoptr (PlateauProfile) endless =
      plateau_test_load_text ("{\"mode\": \"wall\", " FRAMES ", " RAW
                              ", \"raw_timestamp_deltas\": [1, -5, 9000000000000000, 1]}");

  g_assert_true (plateau_test_has_warning (doubled, "follows the first Ruby dump"));
  g_assert_true (plateau_test_has_warning (endless, "goes back in time"));
  g_assert_true (plateau_test_has_warning (endless, "shortened"));
  plateau_test_assert_refused ("{\"mode\": \"cpu\", \"frames\": {\"1\": {}, \"1\": {}}}",
                               PLATEAU_ERROR_MALFORMED, "twice");
  plateau_test_assert_refused ("\004\010{\006:\014samplesl-\011\377\377\377\377\377\377\377\377",
                               PLATEAU_ERROR_MALFORMED, "integer");
  plateau_test_assert_refused ("\004\010{\006:\010raw[\004\001\001\001\177i\006",
                               PLATEAU_ERROR_TRUNCATED, "cut short");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/stackprof/marshal-equals-json", test_marshal_equals_json);
  g_test_add_func ("/import/stackprof/collector-has-its-category", test_collector_has_its_category);
  g_test_add_func ("/import/stackprof/cpu-worth-ignores-the-load", test_cpu_worth_ignores_the_load);
  g_test_add_func ("/import/stackprof/long-calls", test_long_calls);
  g_test_add_func ("/import/stackprof/overwritten-call-is-not-the-collector",
                   test_overwritten_call_is_not_the_collector);
  g_test_add_func ("/import/stackprof/cpu-time-leaves-out-waiting",
                   test_cpu_time_leaves_out_waiting);
  g_test_add_func ("/import/stackprof/wrong-count-warns", test_wrong_count_warns);
  g_test_add_func ("/import/stackprof/wall-times-and-lines", test_wall_times_and_lines);
  g_test_add_func ("/import/stackprof/objects", test_objects);
  g_test_add_func ("/import/stackprof/without-raw", test_without_raw);
  g_test_add_func ("/import/stackprof/digests-as-ids", test_digests_as_ids);
  g_test_add_func ("/import/stackprof/mismatches-warn", test_mismatches_warn);
  g_test_add_func ("/import/stackprof/bad-input-is-refused", test_bad_input_is_refused);
  g_test_add_func ("/import/stackprof/object-numbers", test_object_numbers);
  g_test_add_func ("/import/stackprof/deep-metadata", test_deep_metadata);
  g_test_add_func ("/import/stackprof/damage", test_damage);
  g_test_add_func ("/import/stackprof/lines-without-raw", test_lines_without_raw);
  g_test_add_func ("/import/stackprof/integers-in-bulk", test_integers_in_bulk);
  g_test_add_func ("/import/stackprof/impossible-content", test_impossible_content);
  return g_test_run ();
}
