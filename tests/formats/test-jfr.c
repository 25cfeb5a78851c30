/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-input.h"
#include "plateau-test-load.h"

/* made-up.jfr has the same events in two chunks, a second apart, whose types have other ids. A tick
 * is a millisecond, and the constants and the metadata follow the events. */
#define MADE_UP "jfr/made-up.jfr"
#define STATE_OFFSET 64

#define assert_self(profile, metric, function, expected)                                           \
  g_assert_cmpfloat (plateau_test_self (profile, metric, function), ==, expected)
#define assert_string(profile, id, expected)                                                       \
  g_assert_cmpstr (plateau_profile_string (profile, id), ==, expected)

/* Decompressed. */
static GString *
read_data (const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", name, NULL));
  g_autoptr (PlateauInput) input = plateau_input_new_for_file (file, NULL, NULL);
  gsize length;
  const char *bytes = plateau_input_peek (input, 1 << 20, &length);

  return g_string_new_len (bytes, (gssize)length);
}

static PlateauProfile *
try_load (const GString *data, gsize length, GError **error)
{
  return plateau_test_try_load (data->str, (gssize)length, error);
}

static gsize
get_first_chunk_size (const GString *data)
{
  return (gsize)(guchar)data->str[14] << 8 | (guchar)data->str[15];
}

static double
sum_running (const PlateauProfile *profile, const char *name)
{
  double sum = 0;

  for (guint32 metric = 0; metric < profile->n_metrics; metric++)
    for (guint32 track = 0; track < profile->n_tracks; track++)
      {
        const double *values;
        const PlateauSamples *table = plateau_profile_get_samples (profile, track, metric, &values);

        if (!g_str_equal (plateau_profile_string (profile, profile->metrics[metric].name), name))
          continue;
        for (guint32 row = 0; table != NULL && row < table->n_rows; row++)
          sum += (values != NULL ? values[row] : 1)
                 * (table->running != NULL ? (double)table->running[row] : 1);
      }
  return sum;
}

/* The figures are those of the JDK's "jfr print". */
static void
test_recordings (void)
{
  g_autoptr (PlateauProfile) chunks = plateau_test_load ("jfr/shop-17-chunks.jfr.gz");
  g_autoptr (PlateauProfile) recent = plateau_test_load ("jfr/shop-25-cputime.jfr.gz");

  g_assert_cmpstr (chunks->format, ==, "jfr");
  assert_self (chunks, NULL, NULL, 118);
  assert_self (chunks, NULL, "shop.Shop$Pricing.größe", 14);
  g_assert_cmpfloat (plateau_test_total (chunks, NULL, "shop.Shop.checkout"), ==, 108);
  assert_self (chunks, "native-samples", NULL, 145);
  assert_self (chunks, "allocated", NULL, 164902208);
  assert_self (chunks, "monitor-enter", "shop.Shop.book", 160111722);
  assert_self (chunks, "monitor-wait", NULL, 3318047433);
  assert_self (chunks, "park", NULL, 1686843965);
  assert_self (chunks, "sleep", NULL, 4741460221);
  g_assert_cmpuint (chunks->n_markers, ==, 51);

  assert_self (recent, NULL, NULL, 150);
  assert_self (recent, "cpu-time", "shop.Shop$Pricing.tax", 430e6);
  g_assert_cmpuint (recent->n_markers, ==, 48);
}

static void
test_samples (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load (MADE_UP);
  const PlateauSamples *table =
      plateau_profile_get_samples (profile, 0, profile->default_metric, &(const double *){ NULL });

  g_assert_cmpuint (profile->n_tracks, ==, 2);
  assert_string (profile, profile->tracks[0].name, "main");
  assert_string (profile, profile->tracks[1].name, "Virtual thread 30");
  g_assert_cmpuint (table->n_rows, ==, 4);
  g_assert_cmpint (table->start[3], ==, 1020000000);
  g_assert_cmpint (table->duration[3], ==, 10000000);
  g_assert_cmpuint (profile->frames[profile->stacks[table->stack[0]].frame].line, ==, 21);

  assert_self (profile, NULL, "shop.Cart.add", 6);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "(truncated)"), ==, 2);
  g_assert_true (plateau_test_has_warning (profile, "stackdepth"));
  assert_self (profile, "allocated", NULL, 8192);
  g_assert_true (plateau_test_has_warning (profile, "without a stack"));
}

static void
test_states (void)
{
  g_autoptr (PlateauProfile) jdk = plateau_test_load (MADE_UP);
  g_autoptr (PlateauProfile) wall = plateau_test_load ("jfr/made-up-wall.jfr");

  assert_self (jdk, "time", NULL, 160e6);
  g_assert_cmpfloat (sum_running (jdk, "time"), ==, 60e6);
  g_assert_cmpfloat (sum_running (jdk, "park"), ==, 0);
  g_assert_true (plateau_test_has_warning (jdk, "estimate"));

  g_assert_cmpstr (wall->producer, ==, "async-profiler");
  assert_self (wall, "wall-samples", "read", 5);
  g_assert_cmpfloat (sum_running (wall, "wall-samples"), ==, 2);
  assert_self (wall, "samples", "read", 1);
  g_assert_cmpfloat (sum_running (wall, "samples"), ==, 0);
}

static void
test_markers_and_counters (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load (MADE_UP);
  const PlateauMarker *markers = profile->markers;
  const PlateauField *fields = &profile->fields[markers[2].first_field];

  g_assert_cmpuint (profile->n_markers, ==, 6);
  assert_string (profile, markers[0].label, "shop.Cart");
  g_assert_cmpuint (markers[0].flags, ==, PLATEAU_MARKER_STATE);
  g_assert_cmpuint (markers[0].n_fields, ==, 1);
  assert_string (profile, markers[1].label, "Allocation Failure");
  g_assert_cmpuint (markers[1].flags, ==, PLATEAU_MARKER_GC_PAUSE);
  g_assert_cmpint (markers[1].end - markers[1].start, ==, 3000000);

  assert_string (profile, markers[2].name, "shop.Order");
  g_assert_cmpuint (markers[2].n_fields, ==, 7);
  assert_string (profile, fields[0].text, "Kettle");
  assert_string (profile, fields[1].text, "tea 🍵");
  assert_string (profile, fields[2].text, "Köln");
  g_assert_cmpfloat (fields[3].number, ==, 2.5);
  g_assert_cmpfloat (fields[4].number, ==, -3);
  g_assert_cmpfloat (fields[5].number, ==, 2e6);
  g_assert_cmpint (fields[6].type, ==, PLATEAU_FIELD_BYTES);

  g_assert_cmpuint (profile->n_counters, ==, 2);
  g_assert_cmpfloat (profile->counters[0].value[1], ==, 1 << 20);
  g_assert_cmpfloat (profile->counters[1].value[1], ==, 25);
}

static gboolean
holds (const GString *data, const char *text)
{
  for (gsize i = 0; i < data->len; i++)
    if (strncmp (data->str + i, text, strlen (text)) == 0)
      return TRUE;
  return FALSE;
}

/* Whatever is shown or exported comes from the profile's strings or its warnings. */
static void
test_secrets (void)
{
  g_autoptr (GString) data = read_data ("jfr/javac.jfr.gz");
  g_autoptr (PlateauProfile) profile = try_load (data, data->len, NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  const char *secrets[] = { "API_TOKEN", "hunter2-env", "db.password", "hunter2-property" };

  for (guint32 i = 0; i < plateau_strings_get_count (profile->strings); i++)
    g_string_append (shown, plateau_profile_string (profile, i));
  for (char **warning = profile->warnings; *warning != NULL; warning++)
    g_string_append (shown, *warning);

  g_assert_true (holds (shown, "com.sun.tools.javac.Main.main"));
  for (gsize i = 0; i < G_N_ELEMENTS (secrets); i++)
    {
      g_assert_true (holds (data, secrets[i]));
      g_assert_false (holds (shown, secrets[i]));
    }
}

static void
test_cuts (void)
{
  g_autoptr (GString) data = read_data (MADE_UP);
  gsize first = get_first_chunk_size (data);

  for (gsize length = 4; length < data->len; length += length / 100 == first / 100 ? 1 : 13)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = try_load (data, length, &error);

      if (length < first)
        g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED);
      else
        {
          assert_self (profile, NULL, NULL, 3);
          g_assert_cmpint (profile->partial, ==, length > first);
        }
    }
}

static void
test_unfinished (void)
{
  g_autoptr (GString) data = read_data (MADE_UP);
  g_autoptr (PlateauProfile) profile = NULL;

  data->str[get_first_chunk_size (data) + STATE_OFFSET] = 3;
  g_string_append (data, "events that no header covers");
  profile = try_load (data, data->len, NULL);
  assert_self (profile, NULL, NULL, 6);
  g_assert_true (profile->partial);
}

static void
test_refusals (void)
{
  static const struct
  {
    gsize offset;
    char byte;
    int code;
    const char *message;
  } cases[] = {
    { 5, 0, PLATEAU_ERROR_UNSUPPORTED, "version 0.1" },
    { 8, 1, PLATEAU_ERROR_TOO_LARGE, "2 GiB" },
    { 24, 1, PLATEAU_ERROR_MALFORMED, "description" },
    { 56, -1, PLATEAU_ERROR_MALFORMED, "header" },
    { 68, 0, PLATEAU_ERROR_MALFORMED, "Byte 68" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) data = read_data (MADE_UP);
      g_autoptr (GError) error = NULL;

      data->str[cases[i].offset] = cases[i].byte;
      g_assert_null (try_load (data, data->len, &error));
      g_assert_error (error, PLATEAU_ERROR, cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].message));
    }
}

static void
test_damage (void)
{
  g_autoptr (GString) data = read_data (MADE_UP);
  gsize length = get_first_chunk_size (data);

  for (gsize i = 4; i < length; i++)
    {
      char byte = data->str[i];
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = NULL;

      data->str[i] = (char)(i % 2 == 0 ? byte + 1 : ~byte);
      profile = try_load (data, length, &error);
      g_assert_true (profile != NULL ? isfinite (plateau_test_self (profile, NULL, NULL))
                                     : error->domain == PLATEAU_ERROR);
      data->str[i] = byte;
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/jfr/recordings", test_recordings);
  g_test_add_func ("/formats/jfr/samples", test_samples);
  g_test_add_func ("/formats/jfr/states", test_states);
  g_test_add_func ("/formats/jfr/markers-and-counters", test_markers_and_counters);
  g_test_add_func ("/formats/jfr/secrets", test_secrets);
  g_test_add_func ("/formats/jfr/cuts", test_cuts);
  g_test_add_func ("/formats/jfr/unfinished", test_unfinished);
  g_test_add_func ("/formats/jfr/refusals", test_refusals);
  g_test_add_func ("/formats/jfr/damage", test_damage);
  return g_test_run ();
}
