/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-format.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

static char *
read_seed (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", "stack-dump", name, NULL), &text, NULL,
      NULL));
  return text;
}

typedef struct
{
  const char *name; /* of a recording, or else of a seed of the fuzzer */
  const char *metric;
  double total;
  const char *leaf;
  double self;
  const char *track;
} Case;

static const Case cases[] = {
  { "bcc-profile.txt.gz", "samples", 152, "hash_word", 85, "ranker/0 (24436)" },
  { "bpftrace-maps.txt.gz", "@letters", 90000000, "hash_word", 90000000, "ranker/0" },
  { "bpftrace-profile.txt.gz", "@", 214, "hash_word", 108, "index worker" },
  { "gdb-cart-full.txt.gz", "samples", 2, "__GI___libc_malloc", 1, "cart" },
  { "gdb-indexer.txt.gz", "samples", 24, "hash_word", 2, "index worker" },
  { "goroutines-debug1-1.26.txt.gz", "samples", 16, "main.(*Queue[...]).Take", 6,
    "{\"till\":\"north\"}" },
  { "goroutines-debug2-1.26.txt.gz", "samples", 16, "main.(*Queue[...]).Take", 6, "chan receive" },
  { "jstack-deadlock-25.txt.gz", "samples", 9, "bank.Bank.transfer", 2, "teller \"A\" (BLOCKED)" },
  { "bpftrace", "@", 3, "vfs_read", 3, "app" },
  { "bcc", "off-cpu", 34000, "schedule", 30000, "app (7)" },
  { "dtrace", "samples", 17, "trap", 12, "shell" },
  { "jstack", "samples", 2, "a.B$$Lambda/0x01.run", 1, "virtual thread #2" },
  { "gdb", "samples", 2, "work", 1, "io" },
  { "go", "samples", 4, "main.(*T).work", 1, "select" },
  { "sample", "samples", 13, "work(int)", 6, "Thread_2" },
};

static void
check (const PlateauProfile *profile, const Case *row, double n_copies)
{
  gboolean has_track = FALSE;

  g_assert_cmpstr (profile->format, ==, "stack-dump");
  g_assert_false (profile->partial);
  g_assert_cmpfloat (plateau_test_self (profile, row->metric, NULL), ==, row->total * n_copies);
  g_assert_cmpfloat (plateau_test_self (profile, row->metric, row->leaf), ==, row->self * n_copies);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    has_track |=
        g_str_equal (plateau_profile_string (profile, profile->tracks[i].name), row->track);
  g_assert_true (has_track);
}

static void
test_recording (gconstpointer data)
{
  const Case *row = data;
  g_autofree char *path = g_build_filename ("stack-dump", row->name, NULL);
  g_autoptr (PlateauProfile) profile = plateau_test_load (path);

  check (profile, row, 1);
}

/* Alone, then twice among a terminal's other text, then cut at every byte. */
static void
test_text (gconstpointer data)
{
  const Case *row = data;
  g_autofree char *text = read_seed (row->name);
  g_autoptr (PlateauProfile) alone = plateau_test_load_text (text);
  g_autoptr (GString) pasted = g_string_new (NULL);
  g_autoptr (PlateauProfile) twice = NULL;

  check (alone, row, 1);
  g_string_printf (pasted, "{\"level\":\"info\"}\n12:00:01 a;b 3\n$ dump 7\n%s\n$ dump 7\n%s\n$ \n",
                   text, text);
  g_string_replace (pasted, "\n", "\r\n", 0);
  twice = plateau_test_load_text (pasted->str);
  check (twice, row, 2);

  for (gsize length = 1; text[length] != '\0'; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) cut = plateau_test_try_load (text, (gssize)length, &error);

      g_assert_true ((cut == NULL) == (error != NULL));
      if (cut != NULL && plateau_profile_find_metric (cut, row->metric) != PLATEAU_NONE
          && g_str_equal (cut->format, "stack-dump"))
        g_assert_cmpfloat (plateau_test_self (cut, row->metric, NULL), <=, row->total);
    }
}

static void
test_cuts (void)
{
  static const char *const texts[] = {
    "@[\n    a+1\n]: 2\n@[\n    b+1\n",
    "    a\n    -                app (7)\n        2\n\n    b\n    -                app (7)\n",
    "   app`a+0x1\n    2\n\n   app`b+0x1\n",
    ("Full thread dump VM:\n\n\"a\" nid=1\n\tat a(A.java:1)\n\n\"a\" nid=1\n\tat "
     "a(A.java:1)\n\n\"b\" nid=2\n\tat b(B.java:1)\n"),
    "Thread 1 (a):\n#0  a () at a.c:1\nThread 2 (a):\n#0  a () at a.c:1\nThread 3 (a):\n#0  b () "
    "at a.c:1\n#1  0x01 in c",
    "goroutine profile: total 4\n2 @ 0x1\n#\t0x1\ta+0x1\ta.go:1\n\n1 @ "
    "0x1\n#\t0x1\tb+0x1\ta.go:1\n",
    "goroutine 1 [a]:\na()\n\ta.go:1\n\ngoroutine 2 [a]:\na()\n\ta.go:1\n\ngoroutine 3 "
    "[a]:\nb()\n\ta.go:1\nc()\n",
    "Call graph:\n    2 Thread_1\n      2 a  (in app)\n        1 b  (i",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (texts[i]);

      g_assert_true (profile->partial);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, NULL), ==, 2);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "a"), ==, 2);
    }
}

static PlateauModuleKind
get_kind (const PlateauProfile *profile, const char *name)
{
  return profile->modules[profile->functions[plateau_test_find_function (profile, name)].module]
      .kind;
}

static void
test_own_code (void)
{
  g_autoptr (PlateauProfile) traced = plateau_test_load ("stack-dump/bpftrace-profile.txt.gz");
  g_autoptr (PlateauProfile) stopped = plateau_test_load ("stack-dump/gdb-indexer.txt.gz");
  g_autoptr (PlateauProfile) stripped = plateau_test_load_text (
      "    work\n    pthread_condattr_setpshared\n    -                app (7)\n        3\n");

  g_assert_cmpint (get_kind (stripped, "work"), ==, PLATEAU_MODULE_OWN);
  g_assert_true (plateau_test_has_warning (stripped, "does not say what it counts"));
  g_assert_cmpint (get_kind (traced, "read_zero"), ==, PLATEAU_MODULE_KERNEL);
  g_assert_cmpint (get_kind (traced, "hash_word"), ==, PLATEAU_MODULE_OWN);
  g_assert_cmpint (get_kind (stopped, "__GI___lll_lock_wait"), ==, PLATEAU_MODULE_RUNTIME);
  g_assert_cmpint (get_kind (stopped, "flush_segment"), ==, PLATEAU_MODULE_OWN);
}

static void
test_gdb_frames (void)
{
  g_autofree char *text = read_seed ("gdb");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);
  guint32 run = plateau_test_find_function (profile, "run");

  g_assert_cmpstr (plateau_profile_string (profile, profile->functions[run].file), ==, "a.c");
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "[libz.so.1]"), ==, 1);
  for (guint32 i = 0; i < profile->n_frames; i++)
    g_assert_cmpint (profile->frames[i].inlined, ==, profile->frames[i].function == run);
}

static void
test_other_text (void)
{
  static const char *const texts[] = {
    "id list = @[\n    @\"a\",\n];\nx[1]: 2\n",
    "Steps:\n  -  run `make`\n  2\n",
    "#0  is the first (of many) notes\n",
    "The goroutine 1 [running]: line starts a Full thread dump in Go:\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpstr (plateau_format_identify (texts[i], strlen (texts[i])), !=, "stack-dump");
  g_assert_cmpstr (plateau_format_identify ("app`main;app`work 3\n", 20), ==, "folded");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Case *row = cases; row < cases + G_N_ELEMENTS (cases); row++)
    {
      g_autofree char *path = g_strconcat ("/stack-dump/", row->name, NULL);

      g_test_add_data_func (path, row, g_str_has_suffix (path, ".gz") ? test_recording : test_text);
    }
  g_test_add_func ("/stack-dump/cuts", test_cuts);
  g_test_add_func ("/stack-dump/own-code", test_own_code);
  g_test_add_func ("/stack-dump/gdb-frames", test_gdb_frames);
  g_test_add_func ("/stack-dump/other-text", test_other_text);
  return g_test_run ();
}
