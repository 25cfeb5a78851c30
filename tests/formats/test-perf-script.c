/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define MS G_GINT64_CONSTANT (1000000)
#define WORK "\t              10 work+0x4 (/bin/app)\n\n"

static const char with_sources[] = "app 7/8 [001] 1.000000:    1000000 cpu-clock: \n"
                                   "\tffffffff81000a10 ext4_read+0x20 ([ext4])\n"
                                   "  [ext4][a10]\n"
                                   "\t            21f4 mix+0x14\n"
                                   "  mix.h:3 (inlined)\n"
                                   "\t            21f4 blend(int, int)+0x54 (/lib/libpaint.so)\n"
                                   "  paint.c:31 (discriminator 2)\n"
                                   "\n"
                                   "app 7/8 [001] 1.001000:    1000000 cpu-clock: \n"
                                   "\t            2200 blend(int, int)+0x60 (/lib/libpaint.so)\n"
                                   "  ??:0\n"
                                   "\n";

/* The first frame of the function of that name. */
static const PlateauFrame *
find_frame (const PlateauProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_frames; i++)
    if (g_str_equal (plateau_profile_get_function_name (profile, profile->frames[i].function),
                     name))
      return &profile->frames[i];
  g_error ("No frame of %s", name);
}

static PlateauCategoryKind
get_kind (const PlateauProfile *profile, const char *name)
{
  return profile->categories[find_frame (profile, name)->category].kind;
}

static const char *
get_track_name (const PlateauProfile *profile, guint32 track)
{
  return plateau_profile_string (profile, profile->tracks[track].name);
}

static void
assert_durations (const PlateauProfile *profile, guint32 track, const gint64 *expected, gsize size)
{
  const PlateauSamples *table = &profile->tracks[track].tables[0];

  g_assert_cmpmem (table->duration, table->n_rows * sizeof (gint64), expected, size);
}

static void
test_addresses (void)
{
  g_autoptr (PlateauProfile) chains = plateau_test_load_text (with_sources);
  g_autoptr (PlateauProfile) lone = plateau_test_load_text (
      "             app     7     1.500000:          3 cycles:      55d0c0401000 work+0x4 (/a)\n");
  const PlateauFrame *inlined = find_frame (chains, "mix");
  const PlateauFrame *kernel = find_frame (chains, "ext4_read");
  const PlateauFrame *leaf = &chains->frames[chains->stacks[chains->n_stacks - 1].frame];

  g_assert_cmphex (inlined->address, ==, 0x21f4);
  g_assert_cmphex (leaf->address, ==, 0x2200);
  g_assert_cmpuint (inlined->mapping, ==, leaf->mapping);
  g_assert_cmpstr (plateau_profile_string (chains, chains->mappings[leaf->mapping].path), ==,
                   "/lib/libpaint.so");
  g_assert_cmpint (chains->mappings[leaf->mapping].base, ==, PLATEAU_ADDRESS_FILE);

  g_assert_cmphex (kernel->address, ==, 0xffffffff81000a10);
  g_assert_cmpstr (plateau_profile_string (chains, chains->mappings[kernel->mapping].path), ==,
                   "[ext4]");
  g_assert_cmpint (chains->mappings[kernel->mapping].base, ==, PLATEAU_ADDRESS_PROCESS);

  g_assert_cmphex (lone->frames[0].address, ==, 0x55d0c0401000);
  g_assert_cmpint (lone->mappings[lone->frames[0].mapping].base, ==, PLATEAU_ADDRESS_PROCESS);
}

static void
test_threads (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("perf/threads-pid.txt.gz");

  g_assert_cmpstr (profile->format, ==, "perf-script");
  g_assert_null (profile->warnings[0]);
  g_assert_cmpuint (profile->n_tracks, ==, 4);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[2].process), ==,
                   "indexer (25148)");
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 448);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "build_index"), ==, 128);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "hash_word"), ==, 32 * 1001001);
  g_assert_cmpint (profile->metrics[profile->default_metric].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpint (get_kind (profile, "do_syscall_64"), ==, PLATEAU_CATEGORY_KERNEL);
}

static void
test_inlined_frames (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("perf/dwarf-inlined.txt.gz");

  g_assert_cmpfloat (plateau_test_self (profile, "samples", "msort_with_tmp"), ==, 13);
  g_assert_true (find_frame (profile, "mix")->inlined);
  g_assert_false (find_frame (profile, "do_syscall_64")->inlined);
}

static void
test_no_call_graph (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("perf/no-callchain.txt.gz");

  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 173);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "hash_word"), ==, 11);
  g_assert_cmpstr (get_track_name (profile, 2), ==, "index worker 1");
}

static void
test_columns (void)
{
  static const struct
  {
    const char *text;
    const char *track;
    double weight;
  } cases[] = {
    { "pool 3   410/415 [002] 8120.250113:        250 cycles:u: \n" WORK, "pool 3", 250 },
    { "pool 3   415 K     8120.250113123:        250 cycles:u: \n" WORK, "pool 3", 250 },
    { "pool 3\t415 [002] 8120.250113:\t\t250 cycles:\r\n        10\twork (/a)\r\n", "pool 3", 250 },
    { "pool 3   415 cycles: \n" WORK, "pool 3", 1 },
    { "pool 3   415        250 cycles: \n" WORK, "pool 3", 250 },
    { "pool 3   415 \n\t              10 work\n", "pool 3", 1 },
    { "pool \n" WORK, "pool", 1 },
    { "\n" WORK, "", 1 },
    { "  415 1.5: \n" WORK, "415", 1 },
    { "#1 415 1.5: 2 cycles: \n" WORK, "#1", 2 },
    { ":-1 -1 1.5: 2 cycles: \n" WORK, ":-1", 2 },
    { "a 1 1.5: sched:sched_switch: prev_comm=a ==> next_comm=b\n" WORK, "a", 1 },
    { "a 1 1.5: 3 faults:     7f0000001000 table (/bin/app)\n" WORK, "a", 3 },
    { "a 1 1.5: 3 faults:     7f0000001000 table (/a)           401000 work (/a)\n", "a", 3 },
    { "a 1 1.5: 3 cycles:            401000 work (/a) 0x10/0x20/P/-/-/0\n", "a", 3 },
    { "          pool 3   415            401000 work\n", "pool 3", 1 },
    { "a 0 0.0: PERF_RECORD_COMM: a:1/1\na 1 1.5: 3 cycles:\n" WORK, "a", 3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (
          *cases[i].text == '#' ? "# ========\n# captured on\n" : "", cases[i].text, NULL);
      g_autoptr (PlateauProfile) profile = NULL;

      g_test_message ("Case %zu", i);
      profile = plateau_test_load_text (text);
      g_assert_cmpstr (profile->format, ==, "perf-script");
      g_assert_null (profile->warnings[0]);
      g_assert_cmpuint (profile->n_functions, ==, 1);
      g_assert_cmpstr (get_track_name (profile, 0), ==, cases[i].track);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, cases[i].weight);
    }
}

static void
test_source_lines (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (with_sources);
  const PlateauFrame *blend = find_frame (profile, "blend(int, int)");
  const PlateauFrame *mix = find_frame (profile, "mix");
  const PlateauFunction *functions = profile->functions;

  g_assert_null (profile->warnings[0]);
  g_assert_cmpuint (profile->n_functions, ==, 3);
  g_assert_cmpstr (plateau_profile_string (profile, functions[blend->function].file), ==,
                   "paint.c");
  g_assert_cmpuint (blend->line, ==, 31);
  g_assert_cmpuint (mix->line, ==, 3);
  g_assert_true (mix->inlined);
  g_assert_cmpuint (functions[mix->function].module, ==, functions[blend->function].module);
  g_assert_cmpint (get_kind (profile, "ext4_read"), ==, PLATEAU_CATEGORY_KERNEL);
}

#define SAMPLE "\napp 1 1.0: cycles:\n"

static guint
count_frames (const PlateauProfile *profile, guint32 row)
{
  guint n = 0;

  for (guint32 stack = profile->tracks[0].tables[0].stack[row]; stack != PLATEAU_NONE;
       stack = profile->stacks[stack].parent)
    n++;
  return n;
}

static const char *
get_file (const PlateauProfile *profile, const char *name)
{
  return plateau_profile_string (profile,
                                 profile->functions[find_frame (profile, name)->function].file);
}

static void
test_repeats_are_no_recursion (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      SAMPLE "\t67f6 rank+0x96 (/a)\n"
             "\t67f6 score+0x96 (inlined)\n"
             "\t67f6 rank+0x96 (/a)\n" SAMPLE "\tffffffff81000a10 fault+0x10 ([kernel.kallsyms])\n"
             "\t6813 rank+0xb3 (/a)\n"
             "\t6813 rank+0xb3 (/a)\n" SAMPLE "\t9000 leaf+0x0 (/a)\n"
             "\t7010 walk+0x10 (/a)\n"
             "\t7010 walk+0x10 (/a)\n" SAMPLE "\t9000 leaf+0x0 (/a)\n"
             "\t7020 step+0x20 (inlined)\n"
             "\t7020 walk+0x20 (/a)\n"
             "\t7020 step+0x20 (inlined)\n"
             "\t7020 walk+0x20 (/a)\n" SAMPLE "\t9000 leaf+0x0 (/a)\n"
             "\t7030 walk+0x30 (/a)\n"
             "  w.c:2\n"
             "\t7030 walk+0x30 (/a)\n"
             "  w.c:8\n" SAMPLE "\t9000 leaf+0x0 (/a)\n"
             "\t8ac9 __GI_free+0x9 (inlined)\n"
             "\t6813 rank+0xb3 (/a)\n");
  static const guint depths[] = { 2, 2, 3, 5, 2, 3 };

  for (guint32 row = 0; row < G_N_ELEMENTS (depths); row++)
    g_assert_cmpuint (count_frames (profile, row), ==, depths[row]);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "score"), ==, 1);
  g_assert_true (find_frame (profile, "step")->inlined);
  g_assert_false (find_frame (profile, "__GI_free")->inlined);
  for (guint32 i = 0; i < profile->n_frames; i++)
    g_assert_cmpuint (profile->frames[i].line, ==, profile->frames[i].address == 0x7030 ? 8 : 0);
}

static void
test_functions_keep_their_files (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      SAMPLE "\t1010 ix::build+0x10 (/a)\n  stl_tree.h:788\n" SAMPLE
             "\t1020 ix::build+0x20 (/a)\n  util.h:5\n" SAMPLE
             "\t1030 ix::build+0x30 (/a)\n  util.h:6\n" SAMPLE
             "\t1040 ix::build+0x40 (/a)\n  index.cpp:33\n" SAMPLE
             "\t2010 ix::filter+0x10 (/a)\n  /usr/include/c++/12/bits/stl_vector.h:367\n" SAMPLE
             "\t3010 std::sort<Less>+0x10 (/a)\n  index.cpp:48\n" SAMPLE
             "\t3020 std::sort<Less>+0x20 (/a)\n  stl_algo.h:1847\n" SAMPLE
             "\t4010 words::order+0x10 (/a)\n  cmp.rs:1\n" SAMPLE
             "\t4020 words::order+0x20 (/a)\n  words.rs:9\n" SAMPLE
             "\t5010 hash+0x10 (/a)\n  util.h:20\n");
  const PlateauFunction *filter = &profile->functions[find_frame (profile, "ix::filter")->function];

  g_assert_cmpstr (get_file (profile, "ix::build"), ==, "index.cpp");
  g_assert_cmpuint (find_frame (profile, "ix::build")->line, ==, 0);
  g_assert_cmpstr (get_file (profile, "ix::filter"), ==, "");
  g_assert_cmpint (profile->modules[filter->module].kind, ==, PLATEAU_MODULE_OWN);
  g_assert_cmpstr (get_file (profile, "std::sort<Less>"), ==, "stl_algo.h");
  g_assert_cmpstr (get_file (profile, "words::order"), ==, "words.rs");
  g_assert_cmpstr (get_file (profile, "hash"), ==, "util.h");
}

static void
test_overloads (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      SAMPLE "\t68d0 work+0x10 (/a)\n  a.cpp:42\n" SAMPLE
             "\t6890 work+0x10 (/a)\n  a.cpp:41\n" SAMPLE "\t68ab work+0x2b (/a)\n  a.cpp:41\n");
  /* Neither another process nor another compilation makes another function. */
  g_autoptr (PlateauProfile) moved = plateau_test_load_text (
      "             app     7     1.5:  3 cycles:      55d0c0401004 work+0x4 (/a)\n"
      "             app     8     1.6:  3 cycles:      5611aa001008 work+0x8 (/a)\n"
      "             app     8     1.7:  3 cycles:      7f0000000104 jit+0x4 (/tmp/perf-8.map)\n"
      "             app     8     1.8:  3 cycles:      7f0000000204 jit+0x4 (/tmp/perf-8.map)\n");

  g_assert_cmpuint (profile->n_functions, ==, 2);
  g_assert_cmpuint (profile->functions[0].line, ==, 42);
  g_assert_cmpuint (profile->functions[1].line, ==, 41);
  /* The heavier is what a run that misses the other has. */
  g_assert_cmpuint (profile->functions[1].column, ==, 0);
  g_assert_cmpuint (moved->n_functions, ==, 2);
}

static void
test_special_frames (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text ("java 1 1.0: cycles:\n"
                              "\tffffffff81000a10 [unknown] ([unknown])\n"
                              "\t10 clock_gettime ([vdso])\n"
                              "\t20 [unknown] (/lib/libz.so (deleted))\n"
                              "\t30 LCart;::sum->LItem;::price (/tmp/perf-1.map)\n"
                              "\t40 Ptr::operator->() const+0x1 (/bin/app)\n");

  g_assert_cmpuint (profile->n_functions, ==, 6);
  g_assert_cmpint (get_kind (profile, "[kernel.kallsyms]"), ==, PLATEAU_CATEGORY_KERNEL);
  g_assert_cmpint (get_kind (profile, "clock_gettime"), ==, PLATEAU_CATEGORY_OTHER);
  g_assert_cmpint (get_kind (profile, "LCart;::sum"), ==, PLATEAU_CATEGORY_JIT);
  g_assert_true (find_frame (profile, "LItem;::price")->inlined);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "[libz.so]"), ==, 1);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "Ptr::operator->() const"), ==, 1);
}

static void
test_several_events (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text ("a 1 1.000: 7 page-faults:\n" WORK
                                                               "a 1 1.001: 500 task-clock:u:\n" WORK
                                                               "a 1 1.002: 2 page-faults:\n" WORK);
  guint32 faults = plateau_profile_find_metric (profile, "page-faults");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 500);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 3);
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 0, faults), ==, 9);
  g_assert_cmpfloat (
      plateau_profile_get_track_total (profile, 0, profile->metrics[faults].counted_by), ==, 2);
}

static void
test_clock_samples_leave_sleep_empty (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 1.0012: 1000000 cpu-clock:\n" WORK "a 1 1.0000: 1000000 cpu-clock:\n" WORK
      "a 1 3.0000: 1000000 cpu-clock:\n" WORK);
  const gint64 expected[] = { 1200000, MS, MS };

  assert_durations (profile, 0, expected, sizeof expected);
}

static void
test_other_samples_last_the_usual_interval (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 1.000: 9 cycles:\n" WORK "a 1 1.002: 9 cycles:\n" WORK "a 1 1.004: 9 cycles:\n" WORK
      "a 1 2.000: 9 cycles:\n" WORK "a 2 1.000: 9 cycles:\n" WORK "a 2 5.000: 9 cycles:\n" WORK);
  const gint64 expected[] = { 2 * MS, 2 * MS, 2 * MS, 2 * MS };

  assert_durations (profile, 0, expected, sizeof expected);
  assert_durations (profile, 1, expected, 2 * sizeof *expected);
  g_assert_cmpstr (get_track_name (profile, 1), ==, "a (2)");
}

static void
test_tracepoints_have_no_extent (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 1.0: sched:sched_switch: x\n" WORK "a 1 2.0: sched:sched_switch: x\n" WORK);
  const gint64 expected[] = { 0, 0 };

  assert_durations (profile, 0, expected, sizeof expected);
}

static void
test_idle_task_per_cpu (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "swapper 0 [000] 1.0: cycles:\n" WORK "swapper 0 [001] 1.0: cycles:\n" WORK);

  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpstr (get_track_name (profile, 1), ==, "swapper/1");
}

static void
test_damage_is_reported (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text ("a 1 1.0: 5 cycles:\n\t10 first (/a)\n"
                              "a 1 1.#: 5 cyc\n" WORK "a 1 1.2: 5 cycles:\n\n"
                              "a 1 1.3: PERF_RECORD_LOST lost 4\n"
                              "a 1 1.4: 5 cycles:\n\t10 leaf (/a)\n\t20 ma");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 5);
  g_assert_cmpuint (profile->n_functions, ==, 1);
  g_assert_true (plateau_test_has_warning (profile, "line 3"));
  g_assert_true (plateau_test_has_warning (profile, "without a stack"));
  g_assert_true (plateau_test_has_warning (profile, "lost samples"));
  g_assert_true (profile->partial);
}

static void
test_refusals (void)
{
  plateau_test_assert_refused ("a 1 1.0: 5 cycles:\n", PLATEAU_ERROR_UNSUPPORTED, "perf record -g");
  plateau_test_assert_refused ("# ========\n# captured on: today\n", PLATEAU_ERROR_EMPTY,
                               "no samples");
  plateau_test_assert_refused ("# ========\nTo do:\n\tadd tests (soon)\n",
                               PLATEAU_ERROR_UNKNOWN_FORMAT, "not a profile");
}

static void
test_every_prefix (void)
{
  for (gssize length = 1; length < (gssize)sizeof with_sources; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (with_sources, length, &error);

      g_assert_true ((profile == NULL) != (error == NULL));
      if (profile != NULL && g_str_equal (profile->format, "perf-script")
          && strchr ("\n)", with_sources[length - 1]) == NULL)
        g_assert_true (profile->partial);
    }
}

static void
test_every_damaged_byte (void)
{
  for (gsize i = 0; i < sizeof with_sources - 1; i++)
    for (gsize k = 0; k < sizeof "\n (:9"; k++)
      {
        g_autofree char *text = g_strdup (with_sources);
        g_autoptr (PlateauProfile) profile = NULL;
        g_autoptr (GError) error = NULL;

        text[i] = "\n (:9"[k];
        profile = plateau_test_try_load (text, sizeof with_sources - 1, &error);
        g_assert_true ((profile == NULL) != (error == NULL));
      }
}

static void
test_code_is_passed_over (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "app 7 1.000: 1 cycles:\n\t              10 work+0x4 (/bin/app)\n insn: 3c 02\n"
      "app 7 1.001: 1 cycles:\n" WORK "|12       return 1;\n"
      "app 7 1.002: 1 cycles:\n" WORK);

  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "work"), ==, 3);
}

static void
test_deltas_are_no_times (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlateauProfile) profile = NULL;

  for (int i = 0; i < 12; i++)
    g_string_append_printf (text, "app 7 0.000%d: 250000 cpu-clock:\n" WORK, 249 + i % 2);
  profile = plateau_test_load_text (text->str);

  g_assert_false (profile->has_times);
  g_assert_true (plateau_test_has_warning (profile, "--deltatime"));
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, 3 * MS);
}

/* The lines hold more distinct text than the reader remembers. */
static void
test_many_lone_frames (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *folder = g_strnfill (4000, 'x');
  g_autoptr (PlateauProfile) profile = NULL;

  for (guint i = 0; i < 2500; i++)
    g_string_append_printf (text,
                            "%16s 7 %u.000000: 1 cycles: %16x cold (/%s/app)\n"
                            "%16s 7 %u.500000: 2 cycles: %16x hot (/bin/app)\n",
                            "app", i, i, folder, "app", i, 16U);
  profile = plateau_test_load_text (text->str);
  g_assert_cmpfloat (plateau_test_self (profile, "cycles", "cold"), ==, 2500);
  g_assert_cmpfloat (plateau_test_self (profile, "cycles", "hot"), ==, 5000);
}

static void
test_text_above_the_samples (void)
{
  static const char *const starts[] = {
    "Profile of build 42\n",
    "[ perf record: Woken up 1 times to write data ]\n\nWarning:\nProcessed 7 events\n",
    "a 1 99999999999.0: 5 cycles:\n" WORK,
    "a 1 1.0: 99999999999999999999999 cycles:\n" WORK,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *text =
          g_strconcat (starts[i], "a 1 1.1: 20 cycles:\n" WORK "a 1 1,2: 300 cycles:\n" WORK, NULL);
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

      g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 320);
      g_assert_cmpuint (profile->n_tracks, ==, 1);
      g_assert_true (plateau_test_has_warning (profile, "line 1"));
    }
}

static void
test_double_spacing (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 1.1: 20 cycles:\n\n" WORK "\t20 main (/a)\n\n\n\na 1 1.2: 300 cycles:\n\n" WORK);

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, 320);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 20);
  g_assert_true (plateau_test_has_warning (profile, "first at line 2"));
}

static void
test_hybrid_cores (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 1.000: 7 cpu_atom/cycles/P:\n" WORK "a 1 1.001: 20 cpu_core/cycles/P:\n" WORK
      "a 1 1.002: 300 cpu_core/instructions:u/:\n" WORK "a 2 1.003: 40 cpu_core/cycles/P:\n" WORK);
  guint32 part = plateau_profile_find_metric (profile, "cpu_core/instructions:u/");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 67);
  g_assert_cmpfloat (plateau_test_total (profile, "cycles:P", NULL), ==, 67);
  g_assert_cmpfloat (plateau_test_total (profile, "samples:cycles:P", NULL), ==, 3);
  g_assert_cmpfloat (plateau_test_total (profile, "cpu_atom/cycles/P", NULL), ==, 7);
  g_assert_cmpfloat (plateau_test_total (profile, "cpu_core/cycles/P", NULL), ==, 60);
  g_assert_cmpfloat (plateau_test_total (profile, "instructions:u", NULL), ==, 300);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 4);
  g_assert_cmpint (profile->metrics[part].clock, ==, PLATEAU_CLOCK_CPU);
}

static void
test_off_cpu (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "a 1 [000] 1.000: 9 cycles:\n" WORK "a 1 [000] 1.001: 9 cycles:\n" WORK
      "a 1 [000] 18446744069.414584: 2000000000 offcpu-time:\n" WORK);
  guint32 waits = plateau_profile_find_metric (profile, "offcpu-time");

  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 18);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 3);
  g_assert_cmpfloat (plateau_test_self (profile, "offcpu-time", "work"), ==, 2e9);
  g_assert_cmpint (profile->metrics[waits].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpint (profile->duration, ==, 2 * MS);
}

static void
test_depth_limit (void)
{
  for (int depth = 126; depth <= 128; depth++)
    {
      g_autoptr (GString) text = g_string_new ("a 1 1.0: 9 cycles:\n");
      g_autoptr (PlateauProfile) profile = NULL;

      for (int i = 0; i < depth; i++)
        g_string_append (text, "\t10 work (/bin/app)\n");
      profile = plateau_test_load_text (g_string_append_c (text, '\n')->str);
      g_assert_cmpint (plateau_test_has_warning (profile, "127 frames"), ==, depth == 127);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/perf-script/threads", test_threads);
  g_test_add_func ("/import/perf-script/addresses", test_addresses);
  g_test_add_func ("/import/perf-script/repeats-are-no-recursion", test_repeats_are_no_recursion);
  g_test_add_func ("/import/perf-script/functions-keep-their-files",
                   test_functions_keep_their_files);
  g_test_add_func ("/import/perf-script/overloads", test_overloads);
  g_test_add_func ("/import/perf-script/inlined-frames", test_inlined_frames);
  g_test_add_func ("/import/perf-script/no-call-graph", test_no_call_graph);
  g_test_add_func ("/import/perf-script/columns", test_columns);
  g_test_add_func ("/import/perf-script/source-lines", test_source_lines);
  g_test_add_func ("/import/perf-script/special-frames", test_special_frames);
  g_test_add_func ("/import/perf-script/several-events", test_several_events);
  g_test_add_func ("/import/perf-script/clock-samples-leave-sleep-empty",
                   test_clock_samples_leave_sleep_empty);
  g_test_add_func ("/import/perf-script/other-samples-last-the-usual-interval",
                   test_other_samples_last_the_usual_interval);
  g_test_add_func ("/import/perf-script/tracepoints-have-no-extent",
                   test_tracepoints_have_no_extent);
  g_test_add_func ("/import/perf-script/idle-task-per-cpu", test_idle_task_per_cpu);
  g_test_add_func ("/import/perf-script/damage-is-reported", test_damage_is_reported);
  g_test_add_func ("/import/perf-script/refusals", test_refusals);
  g_test_add_func ("/import/perf-script/every-prefix", test_every_prefix);
  g_test_add_func ("/import/perf-script/every-damaged-byte", test_every_damaged_byte);
  g_test_add_func ("/import/perf-script/code-is-passed-over", test_code_is_passed_over);
  g_test_add_func ("/import/perf-script/deltas-are-no-times", test_deltas_are_no_times);
  g_test_add_func ("/import/perf-script/many-lone-frames", test_many_lone_frames);
  g_test_add_func ("/import/perf-script/text-above-the-samples", test_text_above_the_samples);
  g_test_add_func ("/import/perf-script/double-spacing", test_double_spacing);
  g_test_add_func ("/import/perf-script/hybrid-cores", test_hybrid_cores);
  g_test_add_func ("/import/perf-script/off-cpu", test_off_cpu);
  g_test_add_func ("/import/perf-script/depth-limit", test_depth_limit);
  return g_test_run ();
}
