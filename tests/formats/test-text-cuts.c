/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

/* Each sample is cut at every byte. A cut is refused, or gives only whole records. It must then be
 * marked partial or warn of a cut, unless it falls where the format cannot show it. */

/* In the text of a sample, stands where a cut leaves a file that looks whole. */
#define UNSEEN "\177"

typedef struct
{
  const char *name;
  const char *format;
  const char *text;
  double totals[8]; /* those of the first whole records; the last is that of all */
  const char *root; /* of every stack */
} Sample;

#define PERF_HEADER(time, period) "app 7 1." time ": " period " cycles:\n"
#define PERF_WORK "\t              10 work(int)+0x4 (/bin/app)\n"
#define PERF_MAIN "\t              20 main+0x8 (/bin/app)" UNSEEN "\n" UNSEEN "\n" UNSEEN
#define PERF_LINE(time, period)                                                                    \
  "             app 7 1." time ": " period " cycles:            401000 work(int) (/a)" UNSEEN      \
  "\n" UNSEEN
#define BOX(title, y) "<g><title>" title "</title><rect x='0' y='" y "' width='9'/></g>\n"
#define PICTURE(n)                                                                                 \
  "<svg>" BOX ("all (" n " samples, 100%)", "9") BOX ("main (" n " samples, 100.00%)", "1") "</"   \
                                                                                            "svg>"
#define TREE(n) "<script>s.datum({\"name\":\"main\",\"value\":" n ",\"children\":[]})</script>\n"

/* clang-format off */
static const Sample samples[] = {
  { "folded", "folded",
    "main;read 120\n" UNSEEN "main;worker 2;sum 34\n" UNSEEN "main 500\n",
    { 120, 154, 654 }, "main" },
  { "folded-two-counts", "folded",
    "main;a 1 10\n" UNSEEN "main;b 2 20\n" UNSEEN "main;c 3 30\n" UNSEEN "main;d 44 400\n",
    { 10, 30, 60, 460 }, "main" },
  { "perf", "perf-script",
    PERF_HEADER ("0", "10") UNSEEN "\t              10 work(int)+0x4 (/bin/app)" UNSEEN "\n" UNSEEN
    PERF_MAIN PERF_HEADER ("1", "200") PERF_WORK PERF_MAIN
    PERF_HEADER ("2", "3000") PERF_WORK PERF_WORK PERF_MAIN,
    { 10, 210, 3210 }, "main" },
  { "perf-without-chains", "perf-script",
    PERF_LINE ("0", "10") PERF_LINE ("1", "200") PERF_LINE ("2", "3000"),
    { 10, 210, 3210 }, "work(int)" },
  { "callgrind", "callgrind",
    "# callgrind format\ncreator: callgrind-3.19.0\npart: 1\nevents: Ir\nfn=(1) main\n4 30\n"
    "cfn=(2) work\ncalls=5 20\n+1 900\n\nfn=(2)\n20 900\ntotals: 930" UNSEEN "\n" UNSEEN
    "part: 2\nevents: Ir\nfn=(1)\n4 5000\ntotals: 5000" UNSEEN "\n",
    { 30, 930, 5930 }, "main" },
  { "fprof", "fprof",
    "%% Analysis results:\n[{totals, 3, 9.5, 3.5}].\n[{\"<0.7.0>\", 3, undefined, 3.5}].\n"
    "{[{undefined, 1, 9.5, 1.5}], {main, 1, 9.5, 1.5}, [{work, 1, 8.0, 2.0}]}.\n"
    "{[{main, 1, 8.0, 2.0}], {work, 1, 8.0, 2.0}, [{suspend, 1, 6.0, 0.0}]}.\n"
    "{[{work, 1, 6.0, 0.0}], {suspend, 1, 6.0, 0.0}, []}." UNSEEN "\n",
    { 1.5e6, 3.5e6, 9.5e6 }, "main" },
  { "picture", "flamegraph-svg", PICTURE ("120"), { 120 }, "main" },
  { "pictures", "flamegraph-svg", "<html>" PICTURE ("120") PICTURE ("34") "</html>",
    { 120, 154 }, "main" },
  { "trees", "d3-flame-graph", "<html>" TREE ("120") TREE ("34") "</html>", { 120, 154 }, "main" },
  { "rows", "d3-flame-graph",
    "flamegraph([\n{\"x\":0,\"y\":0,\"width\":120,\"frame\":\"main\"}\n"
    ",{\"x\":0,\"y\":1,\"width\":34,\"frame\":\"work\"}\n])",
    { 120 }, "main" },
  { "stackprof-json", "stackprof",
    "{\"mode\":\"custom\",\"samples\":654,\"frames\":{\"1\":{\"name\":\"main\"},"
    "\"2\":{\"name\":\"work\"}},\"raw\":[2,1,2,120,1,1,34,2,1,2,500],\"metadata\":{}}",
    { 120, 154, 654 }, "main" },
  { "stackprof-marshal", "stackprof",
    "\004\010{\011:\011mode:\013custom:\013frames{\007i\006{\006:\011name\"\011main"
    "i\007{\006;\010\"\011work:\010raw[\020i\007i\006i\007i\175i\006i\006i\047"
    "i\007i\006i\007i\002\364\001:\006xT",
    { 120, 154, 654 }, "main" },
  { "pprof", "pprof",
    "\012\004\010\001\020\002" "2@" "2\007samples2\005count2\004main"
    "*\004\010\001\020\003" "\"\006\010\001\"\002\010\001"
    "\022\004\010\001\020\170" UNSEEN "\022\004\010\001\020\042" UNSEEN
    "\022\005\010\001\020\364\003",
    { 120, 154, 654 }, "main" },
};
/* clang-format on */

static gboolean
is_whole_total (const Sample *sample, double total)
{
  for (gsize i = 0; sample->totals[i] != 0; i++)
    if (sample->totals[i] == total)
      return TRUE;
  return FALSE;
}

static double
get_full_total (const Sample *sample)
{
  gsize i = 0;

  while (sample->totals[i + 1] != 0)
    i++;
  return sample->totals[i];
}

/* Returns whether it loads as a partial profile. */
static gboolean
check_cut (const Sample *sample, const GString *bytes, gboolean is_unseen)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauProfile) profile =
      plateau_test_try_load (bytes->str, (gssize)bytes->len, &error);
  double total;

  g_test_message ("%zu bytes", bytes->len);
  if (profile == NULL)
    {
      g_assert_true (error->domain == PLATEAU_ERROR);
      return FALSE;
    }
  if (is_unseen || (!profile->partial && plateau_test_has_warning (profile, "been cut off")))
    return FALSE;

  total = plateau_test_total (profile, NULL, NULL);
  g_assert_true (profile->partial);
  g_assert_cmpstr (profile->format, ==, sample->format);
  g_assert_true (is_whole_total (sample, total));
  g_assert_cmpfloat (plateau_test_total (profile, NULL, sample->root), ==, total);
  return TRUE;
}

static void
test_every_cut (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (PlateauProfile) whole = NULL;
  guint n_partial = 0;

  for (const char *at = sample->text; *at != '\0'; at++)
    {
      if (*at == *UNSEEN)
        continue;

      if (at > sample->text)
        n_partial += check_cut (sample, bytes, at[-1] == *UNSEEN);
      /* A NUL cannot be written in the text. */
      g_string_append_c (bytes, *at == '@' ? '\0' : *at);
    }

  whole = plateau_test_try_load (bytes->str, (gssize)bytes->len, NULL);
  g_assert_nonnull (whole);
  g_assert_false (whole->partial);
  g_assert_cmpfloat (plateau_test_total (whole, NULL, NULL), ==, get_full_total (sample));
  g_assert_cmpint (n_partial > 0, ==, sample->totals[1] != 0);
}

static void
test_refusals_say_where (void)
{
  static const char *const cases[][2] = {
    { PERF_HEADER ("0", "10") PERF_WORK "\t   2", "cut short at line 3" },
    { "# callgrind format\ncreator: callgrind-3.19.0\nevents: Ir\nfn=a\n", "cut short at line 4" },
    { "%% Analysis results:\n[{totals, 3, 9.5, 3.5}].\n", "cut short at line 2" },
    { "<svg>" BOX ("all (3 samples, 100%)", "9") "<g", "cut short at line 2" },
    { "flamegraph([\n{\"x\":0,\"y", "cut short at line 2" },
    { "\012\004\010\001\020\002\022\004\010\001\020\170\022\004", "cut short at byte 14" },
    { "\004\010{\007:\013frames{\007i\006{\006:\011na", "cut short, at byte 22" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    plateau_test_assert_refused (cases[i][0], PLATEAU_ERROR_TRUNCATED, cases[i][1]);
  plateau_test_assert_refused ("<svg>\n<script>var", PLATEAU_ERROR_UNKNOWN_FORMAT,
                               "cut short at line 2");
}

static void
test_callgrind_producers (void)
{
  static const char *const texts[] = {
    "creator: xdebug 3.0.2\nevents: Time\nfn=a\n1 2\n",
    "desc: I1 cache: 32 B\ncmd: ./a\nevents: Ir\nfn=a\n1 2\n",
    "creator: stackprof\nevents: Ir\nfn=a\n1 2\n",
    "events: Ir\nfn=a\n1 2\nfn=b\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *closed = g_strconcat (texts[i], "summary: 2\ntotals: 2\n", NULL);
      g_autoptr (PlateauProfile) cut = plateau_test_load_text (texts[i]);
      g_autoptr (PlateauProfile) whole = plateau_test_load_text (closed);

      g_assert_true (cut->partial);
      g_assert_false (whole->partial);
    }
}

#define XDEBUG_HEAD(version)                                                                       \
  "version: 1\ncreator: xdebug " version                                                           \
  "\ncmd: a.php\npart: 1\npositions: line\n\nevents: Time\n\n"                                     \
  "fl=(1) a.php\nfn=(1) work\n3 5\n\nfl=(1)\nfn=(2) {main}\n"
#define XDEBUG_MAIN "1 2\ncfl=(1)\ncfn=(1)\ncalls=1 0 0\n7 5\n\n"
#define XDEBUG_UNCLOSED XDEBUG_HEAD ("3.2.0 (PHP 8.2.7)") XDEBUG_MAIN
#define XDEBUG_RUN XDEBUG_UNCLOSED "summary: 9\n\n"
#define XDEBUG_APPEND "\n==== NEW PROFILING FILE ====\n"

/* Its summary is the time on the clock, not a sum, and old versions put it within {main}. */
static void
test_xdebug_runs (void)
{
  static const struct
  {
    const char *text;
    double total;
    gboolean partial;
  } cases[] = {
    { XDEBUG_RUN, 7, FALSE },
    { XDEBUG_HEAD ("2.2.3") "\nsummary: 9\n\n" XDEBUG_MAIN, 7, FALSE },
    { XDEBUG_RUN XDEBUG_APPEND XDEBUG_RUN, 14, FALSE },
    { XDEBUG_UNCLOSED, 7, TRUE },
    { XDEBUG_RUN XDEBUG_APPEND XDEBUG_UNCLOSED, 14, TRUE },
    { XDEBUG_UNCLOSED XDEBUG_APPEND XDEBUG_RUN, 14, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (cases[i].text);

      g_assert_cmpint (profile->partial, ==, cases[i].partial);
      g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, cases[i].total);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *path = g_strconcat ("/import/cut/", samples[i].name, NULL);

      g_test_add_data_func (path, &samples[i], test_every_cut);
    }
  g_test_add_func ("/import/cut/refusals-say-where", test_refusals_say_where);
  g_test_add_func ("/import/cut/callgrind-producers", test_callgrind_producers);
  g_test_add_func ("/import/cut/xdebug-runs", test_xdebug_runs);
  return g_test_run ();
}
