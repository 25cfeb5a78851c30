/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-error.h"
#include "plateau-json.h"
#include "plateau-test-load.h"

enum
{
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  F32,
  F64,
  I64,
  U64,
  JSON,
};

/* The JSON here has ' for ". Slab 0 holds the weights of a sample in main and one in main;work. */
#define SMALL                                                                                      \
  "{'meta':{'preprocessedProfileVersion':65,'interval':1,'product':'\\'{\\'$s\\':9}'},"            \
  "'other':{'$s':9,'more':1},'threads':[{'funcTable':{'name':[0,1]},'frameTable':{'func':[0,1]},"  \
  "'stringArray':['main','work'],'stackTable':{'frame':[0,1],'prefix':[-1,0]},"                    \
  "'samples':{'stack':[0,1],'time':[0,1],'weight':{ '$s' : 0 }}}]}"

static GPtrArray *
slabs_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)g_byte_array_unref);
}

/* A slab is kept with its type in front. */
static guint
add_slab (GPtrArray *slabs, guint8 type, gconstpointer data, gsize length)
{
  GByteArray *slab = g_byte_array_append (g_byte_array_new (), &type, 1);

  g_ptr_array_add (slabs, g_byte_array_append (slab, data, (guint)length));
  return slabs->len - 1;
}

static void
add_json (GPtrArray *slabs, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  add_slab (slabs, JSON, json, strlen (json));
}

static void
append_u32 (GString *file, guint32 value)
{
  for (guint i = 0; i < 4; i++)
    g_string_append_c (file, (char)(value >> (8 * i)));
}

/* The last slab is the root. */
static GString *
pack (const GPtrArray *slabs)
{
  GString *file = g_string_new_len ("\xdc\xdfJSLB\1\0", 8);
  g_autoptr (GString) body = g_string_new (NULL);
  guint start = 20 + 12 * slabs->len;

  append_u32 (file, 1);
  append_u32 (file, slabs->len);
  append_u32 (file, slabs->len - 1);
  for (guint i = 0; i < slabs->len; i++)
    {
      const GByteArray *slab = g_ptr_array_index (slabs, i);

      while ((start + body->len) % 8 != 0)
        g_string_append_c (body, '\0');
      append_u32 (file, slab->data[0]);
      append_u32 (file, start + (guint32)body->len);
      append_u32 (file, slab->len - 1);
      g_string_append_len (body, (const char *)slab->data + 1, slab->len - 1);
    }
  return g_string_append_len (file, body->str, (gssize)body->len);
}

static GString *
pack_small (guint8 type, const char *weights, gsize length)
{
  g_autoptr (GPtrArray) slabs = slabs_new ();

  add_slab (slabs, type, weights, length);
  add_json (slabs, SMALL);
  return pack (slabs);
}

static PlateauProfile *
load (const GString *file)
{
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (file->str, (gssize)file->len, &error);

  g_assert_no_error (error);
  return profile;
}

/* Frees @file. */
static void
assert_refused (GString *file, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_test_try_load (file->str, (gssize)file->len, &error));
  if (strstr (error->message, part) == NULL)
    g_error ("“%s” does not contain “%s”", error->message, part);
  g_string_free (file, TRUE);
}

static guint
add_numbers (GPtrArray *slabs, const PlateauColumn *numbers)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (gsize i = 0; i < numbers->len; i++)
    {
      union
      {
        double value;
        guint64 bits;
      } number = { plateau_column_at (numbers, double, i) };

      append_u32 (bytes, (guint32)number.bits);
      append_u32 (bytes, (guint32)(number.bits >> 32));
    }
  return add_slab (slabs, F64, bytes->str, bytes->len);
}

/* Moves a numeric column of a processed profile into a slab. */
static gboolean
move_column (const GMatchInfo *match, GString *root, gpointer slabs)
{
  g_autofree char *key = g_match_info_fetch (match, 1);
  g_autofree char *array = g_match_info_fetch (match, 2);
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (array, strlen (array));
  g_auto (PlateauColumn) numbers = PLATEAU_COLUMN (double, NULL);

  plateau_json_read_doubles (json, &numbers);
  for (gsize i = 0; i < numbers.len && g_str_has_suffix (key, "Time"); i++)
    if (isnan (plateau_column_at (&numbers, double, i)))
      plateau_column_at (&numbers, double, i) = 0; /* as the Firefox Profiler writes unused times */
  g_string_append_printf (root, "\"%s\":{\"$s\":%u}", key, add_numbers (slabs, &numbers));
  return FALSE;
}

static GString *
convert (const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", name, NULL));
  g_autoptr (PlateauInput) input = plateau_input_new_for_file (file, NULL, NULL);
  g_autoptr (PlateauJson) json = plateau_json_new (input);
  g_autoptr (GRegex) column =
      g_regex_new ("\"(\\w+)\":(\\[[-0-9.,enul]++\\])", G_REGEX_RAW, 0, NULL);
  g_auto (PlateauColumn) text = PLATEAU_COLUMN (char, NULL);
  g_autoptr (GPtrArray) slabs = slabs_new ();
  g_autofree char *profile = NULL;
  g_autofree char *root = NULL;

  plateau_json_read_raw (json, &text);
  profile =
      g_regex_replace_eval (column, text.data, (gssize)text.len, 0, 0, move_column, slabs, NULL);
  g_assert_cmpuint (slabs->len, >, 10);
  root = g_strdup_printf ("{'$s':%u}", add_slab (slabs, JSON, profile, strlen (profile)));
  add_json (slabs, root);
  return pack (slabs);
}

static void
test_same_as_json (gconstpointer name)
{
  g_autoptr (GString) file = convert (name);
  g_autoptr (PlateauProfile) found = load (file);
  g_autoptr (PlateauProfile) wanted = plateau_test_load (name);

  g_assert_cmpuint (found->n_metrics, ==, wanted->n_metrics);
  g_assert_cmpuint (found->n_tracks, ==, wanted->n_tracks);
  g_assert_cmpmem (found->stacks, found->n_stacks * sizeof *found->stacks, wanted->stacks,
                   wanted->n_stacks * sizeof *wanted->stacks);
  for (guint32 t = 0; t < wanted->n_tracks; t++)
    for (guint32 m = 0; m < wanted->n_metrics; m++)
      g_assert_cmpfloat (plateau_profile_get_track_total (found, t, m), ==,
                         plateau_profile_get_track_total (wanted, t, m));

  g_assert_cmpuint (found->n_functions, ==, wanted->n_functions);
  for (guint32 i = 0; i < wanted->n_functions; i++)
    g_assert_cmpstr (plateau_profile_get_function_label (found, i), ==,
                     plateau_profile_get_function_label (wanted, i));

  g_assert_cmpuint (found->n_markers, ==, wanted->n_markers);
  for (guint32 i = 0; i < wanted->n_markers; i++)
    g_assert_true (found->markers[i].start == wanted->markers[i].start
                   && found->markers[i].end == wanted->markers[i].end);
}

static void
test_every_type (void)
{
  static const struct
  {
    const char *bytes;
    gsize length;
    double second;
  } weights[] = {
    [I8] = { "\1\xfe", 2, -2 },
    [U8] = { "\1\xfe", 2, 254 },
    [I16] = { "\1\0\xfe\xff", 4, -2 },
    [U16] = { "\1\0\xfe\xff", 4, 65534 },
    [I32] = { "\1\0\0\0\xfe\xff\xff\xff", 8, -2 },
    [U32] = { "\1\0\0\0\xfe\xff\xff\xff", 8, 4294967294 },
    [F32] = { "\0\0\x80\x3f\0\0\x20\x40", 8, 2.5 },
    [F64] = { "\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\x04\x40", 16, 2.5 },
    [I64] = { "\1\0\0\0\0\0\0\0\xfe\xff\xff\xff\xff\xff\xff\xff", 16, -2 },
    [U64] = { "\1\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0", 16, 4294967296 },
    [JSON] = { "[1,7]", 5, 7 },
  };

  for (guint type = 0; type < G_N_ELEMENTS (weights); type++)
    {
      g_autoptr (GString) file =
          pack_small ((guint8)type, weights[type].bytes, weights[type].length);
      g_autoptr (PlateauProfile) profile = load (file);

      g_assert_cmpfloat (plateau_test_self (profile, "samples", "main"), ==, 1);
      g_assert_cmpfloat (plateau_test_self (profile, "samples", "work"), ==, weights[type].second);
    }
}

static void
test_compressed (void)
{
  g_autoptr (GString) file = pack_small (U8, "\1\5", 2);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (PlateauProfile) profile = NULL;
  char packed[1024];
  gsize n_read = 0;
  gsize length = 0;

  g_converter_convert (G_CONVERTER (gzip), file->str, file->len, packed, sizeof packed,
                       G_CONVERTER_INPUT_AT_END, &n_read, &length, NULL);
  profile = load (&(GString){ .str = packed, .len = length });
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "work"), ==, 5);
}

static GString *
pack_with_byte (gsize position, char byte)
{
  GString *file = pack_small (U8, "\1\5", 2);

  file->str[position] = byte;
  return file;
}

static void
test_bad_slabs (void)
{
  assert_refused (pack_with_byte (8, 2), "only version 1");
  assert_refused (pack_with_byte (15, '\xff'), "ends in the JSLB header");
  assert_refused (pack_with_byte (16, 0), "root");
  assert_refused (pack_with_byte (16, 2), "root");
  assert_refused (pack_with_byte (20, 11), "slab 0 is of the unknown type 11");
  assert_refused (pack_with_byte (27, '\xff'), "ends before JSLB slab 0");
  assert_refused (pack_small (I32, "\1\5", 2), "middle of a number");
  assert_refused (pack_small (JSON, "[1],\"a\":2", 9), "JSLB slab 0: ");
  assert_refused (pack_small (JSON, "", 0), "JSLB slab 0: ");
  assert_refused (pack_small (JSON, "{\"$s\":2}", 8), "does not exist");
  assert_refused (pack_small (JSON, "{\"$s\":-1}", 9), "does not exist");
  assert_refused (pack_small (JSON, "{\"$s\":1}", 8), "slab 1 contains itself");
}

static GString *
pack_chain (guint length, gboolean doubling)
{
  g_autoptr (GPtrArray) slabs = slabs_new ();

  add_json (slabs, "[1,5]");
  add_json (slabs, SMALL);
  while (slabs->len < length)
    {
      guint last = slabs->len - 1;
      g_autofree char *link = doubling ? g_strdup_printf ("[{'$s':%u},{'$s':%u}]", last, last)
                                       : g_strdup_printf ("{'$s':%u}", last);

      add_json (slabs, link);
    }
  return pack (slabs);
}

static void
test_chains (void)
{
  g_autoptr (GString) file = pack_chain (100000, FALSE);
  g_autoptr (PlateauProfile) profile = load (file);

  g_assert_cmpfloat (plateau_test_self (profile, "samples", "work"), ==, 5);
  assert_refused (pack_chain (64, TRUE), "too many times");
}

static void
test_every_prefix (void)
{
  g_autoptr (GString) file = pack_small (U8, "\1\5", 2);

  for (gsize length = 6; length < file->len; length++)
    assert_refused (g_string_new_len (file->str, (gssize)length), "cut short at byte");
}

static void
assert_same_frames (const PlateauProfile *a, const PlateauProfile *b)
{
  g_assert_null (a->warnings[0]);
  g_assert_cmpmem (a->frames, a->n_frames * sizeof *a->frames, b->frames,
                   b->n_frames * sizeof *b->frames);
  g_assert_cmpmem (a->functions, a->n_functions * sizeof *a->functions, b->functions,
                   b->n_functions * sizeof *b->functions);
}

/* The two files hold one profile. The newer has zeros and flags where the older has nulls. */
static void
test_flags_mark_absent_values (void)
{
  g_autoptr (PlateauProfile) old = plateau_test_load ("firefox/v70.json");
  g_autoptr (PlateauProfile) json = plateau_test_load ("firefox/v75.json");
  g_autoptr (GString) file = convert ("firefox/v75.json");
  g_autoptr (PlateauProfile) packed = load (file);

  g_assert_true (old->frames[4].inlined);
  assert_same_frames (json, old);
  assert_same_frames (packed, old);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/import/jslb/same-as-json/samply", "samply/threads.json.gz",
                        test_same_as_json);
  g_test_add_data_func ("/import/jslb/same-as-json/vernier", "vernier/before.json.gz",
                        test_same_as_json);
  g_test_add_func ("/import/jslb/every-type", test_every_type);
  g_test_add_func ("/import/jslb/compressed", test_compressed);
  g_test_add_func ("/import/jslb/bad-slabs", test_bad_slabs);
  g_test_add_func ("/import/jslb/chains", test_chains);
  g_test_add_func ("/import/jslb/every-prefix", test_every_prefix);
  g_test_add_func ("/import/jslb/flags-mark-absent-values", test_flags_mark_absent_values);
  return g_test_run ();
}
