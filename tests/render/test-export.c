/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-palette.h"
#include "plateau-test-profile.h"
#include "plateau-tree-compact.h"

static PlateauPicture *
picture_new (const char *lines, const char *search)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (lines, TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  picture->result = plateau_result_new (profile, query, NULL, NULL);
  picture->unfolded = TRUE;
  if (search != NULL)
    picture->matches = plateau_matches_new (picture->result, search, FALSE, NULL, NULL);
  return picture;
}

static PlateauPicture *
tower_new (int depth)
{
  g_autoptr (GString) lines = g_string_new ("base");

  for (int i = 1; i < depth; i++)
    g_string_append_printf (lines, ";f%d", i);
  g_string_append (lines, " 1");
  return picture_new (lines->str, NULL);
}

/* Asserts that it is well-formed and small enough. */
static char *
write_svg (const PlateauPicture *picture, int width)
{
  static const GMarkupParser parser = { NULL };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);
  PlateauViewport viewport = plateau_export_whole_viewport (picture, width, 1);
  g_autoptr (GBytes) bytes =
      plateau_export_to_bytes (picture, &viewport, PLATEAU_EXPORT_SVG, NULL, NULL, NULL);
  char *svg = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpuint (g_bytes_get_size (bytes), <, 2000000);
  g_assert_true (g_utf8_validate (svg, -1, NULL));
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  return svg;
}

static void
test_deep_svg_keeps_its_base (void)
{
  g_autoptr (PlateauPicture) picture = tower_new (100000);
  g_autofree char *svg = write_svg (picture, 1200);

  g_assert_nonnull (strstr (svg, ">base</text>"));
  g_assert_nonnull (strstr (svg, "cut to 1.7% of the height"));
}

static void
test_crowded_svg_keeps_matches (void)
{
  g_autoptr (GString) lines = g_string_new ("m;needle 1");
  g_autofree char *match = g_strdup_printf ("#%06x", plateau_palette_get_match_color (FALSE));
  g_autoptr (PlateauPicture) picture = NULL;
  g_autofree char *svg = NULL;

  for (int i = 0; i < 6000; i++)
    g_string_append_printf (lines, "\nm;%c%d;a;b;c;d;e;f;g;h 1", 'a' + i % 26, i);
  picture = picture_new (lines->str, "needle");
  svg = write_svg (picture, 32000);
  g_assert_nonnull (strstr (svg, "are joined with their neighbors"));
  g_assert_null (strstr (svg, "of the height"));
  /* One is the legend's. */
  g_assert_true (strstr (svg, match) != g_strrstr (svg, match));
}

static void
test_svg_has_odd_names_as_text (void)
{
  g_autofree char *huge = g_strnfill (3000000, '&');
  g_autofree char *lines = g_strconcat ("</script>;]]>;a\001b;c\377d;", huge, " 1", NULL);
  g_autoptr (PlateauPicture) picture = picture_new (lines, NULL);
  g_autofree char *svg = write_svg (picture, 1200);

  g_assert_nonnull (strstr (svg, ">&lt;/script&gt;</text>"));
  g_assert_nonnull (strstr (svg, ">]]&gt;</text>"));
  g_assert_null (strchr (svg, '\001'));
  g_assert_null (strstr (svg, "keep the file small"));
  g_assert_null (strstr (svg, "of the height"));
}

static void
test_either_theme_is_light_without_styles (void)
{
  g_autoptr (PlateauPicture) picture = picture_new ("a;b 2\na;M::c 1", "b");
  g_autoptr (GRegex) styles =
      g_regex_new (" class=\"\\w+\"|<style>.*</style>\n", G_REGEX_DOTALL, 0, NULL);
  g_autofree char *light = write_svg (picture, 600);
  g_autofree char *rule =
      g_strdup_printf ("{fill:#%06x}", plateau_palette_get_theme (TRUE)->background);
  g_autofree char *both = NULL;
  g_autofree char *again = NULL;
  g_autofree char *plain = NULL;

  picture->either_theme = picture->dark = TRUE;
  both = write_svg (picture, 600);
  again = write_svg (picture, 600);
  plain = g_regex_replace_literal (styles, both, -1, 0, "", 0, NULL);
  g_assert_cmpstr (plain, ==, light);
  g_assert_cmpstr (both, ==, again);
  g_assert_nonnull (strstr (both, rule));
}

static gboolean
makes_png (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  g_autoptr (GBytes) bytes =
      plateau_export_to_bytes (picture, viewport, PLATEAU_EXPORT_PNG, NULL, NULL, NULL);

  return bytes != NULL;
}

/* The number after @words in the refusal. */
static int
get_advice (const PlateauPicture *picture, const PlateauViewport *viewport, const char *words)
{
  g_autoptr (GError) error = NULL;
  const char *found;

  g_assert_null (
      plateau_export_to_bytes (picture, viewport, PLATEAU_EXPORT_PNG, NULL, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_OUTPUT_TOO_LARGE);
  found = strstr (error->message, words);
  g_assert_nonnull (found);
  return (int)g_ascii_strtoll (found + strlen (words), NULL, 10);
}

static void
test_largest_png_works (void)
{
  g_autoptr (PlateauPicture) tall = tower_new (700);
  g_autoptr (PlateauPicture) taller = tower_new (3000);
  PlateauViewport viewport = plateau_export_whole_viewport (tall, 100, 8);

  viewport.scale = get_advice (tall, &viewport, "a scale of ");
  g_assert_cmpfloat (viewport.scale, ==, 2);
  g_assert_true (makes_png (tall, &viewport));

  viewport = plateau_export_whole_viewport (taller, 100, 1);
  viewport.height = get_advice (taller, &viewport, "a height of ");
  g_assert_true (makes_png (taller, &viewport));
  viewport.height++;
  g_assert_false (makes_png (taller, &viewport));
}

static void
test_cancelled_export_gives_nothing (void)
{
  static const PlateauExportFormat formats[] = { PLATEAU_EXPORT_PNG, PLATEAU_EXPORT_SVG,
                                                 PLATEAU_EXPORT_HTML };
  g_autoptr (PlateauPicture) picture = tower_new (10);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  PlateauViewport viewport = plateau_export_whole_viewport (picture, 100, 1);

  g_cancellable_cancel (cancelled);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          plateau_export_to_bytes (picture, &viewport, formats[i], NULL, cancelled, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

static void
test_hollow_boxes_have_a_key (void)
{
  g_autoptr (PlateauPicture) plain = picture_new ("m;a 5\nm;b 2", NULL);
  g_autoptr (PlateauPicture) delta = picture_new ("m;a 5\nm;b -2", NULL);
  g_autofree char *without = write_svg (plain, 800);
  g_autofree char *with = write_svg (delta, 800);

  g_assert_null (strstr (without, "negative"));
  g_assert_nonnull (strstr (with, ">negative (decrease)<"));
}

static void
test_compact_picture_explains_its_folds (void)
{
  static const char *const parts[] = { "library frames are folded", ">folded frames<",
                                       "<title>Library frames\n", "2 frames</text>" };
  g_autoptr (PlateauPicture) picture =
      picture_new ("main;_a;_b;work;_c;_d 9\nmain;work;_c;_e -1\nmain;work;_c 2", NULL);
  g_autoptr (PlateauResult) full = picture->result;
  g_autoptr (PlateauQuery) query = plateau_query_copy (full->query);
  g_autofree char *plain = write_svg (picture, 800);
  g_autofree char *compact = NULL;

  query->compact = TRUE;
  picture->result = plateau_result_new_compact (full, query, NULL, NULL);
  compact = write_svg (picture, 800);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_assert_null (strstr (plain, parts[i]));
      g_assert_nonnull (strstr (compact, parts[i]));
    }
  g_assert_true (plateau_result_has_negative_weight (picture->result));
}

static void
test_page_keeps_the_opened_runs (void)
{
  g_autoptr (PlateauPicture) picture = picture_new ("main;_a;work 1\nmain 5", NULL);
  g_autoptr (PlateauResult) full = picture->result;
  g_autoptr (PlateauQuery) query = plateau_query_copy (full->query);
  g_autoptr (PlateauResult) closed = NULL;
  g_autoptr (GBytes) page = NULL;
  PlateauViewport viewport;

  query->compact = TRUE;
  closed = plateau_result_new_compact (full, query, NULL, NULL);
  plateau_query_open_run (query, &closed->tree, 2);
  picture->result = plateau_result_new_compact (full, query, NULL, NULL);
  viewport = plateau_export_whole_viewport (picture, 800, 1);
  page = plateau_export_to_bytes (picture, &viewport, PLATEAU_EXPORT_HTML, NULL, NULL, NULL);
  g_assert_nonnull (g_strstr_len (g_bytes_get_data (page, NULL), (gssize)g_bytes_get_size (page),
                                  "\"opened\":[[0,-1]]"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/deep-svg-keeps-its-base", test_deep_svg_keeps_its_base);
  g_test_add_func ("/export/crowded-svg-keeps-matches", test_crowded_svg_keeps_matches);
  g_test_add_func ("/export/svg-has-odd-names-as-text", test_svg_has_odd_names_as_text);
  g_test_add_func ("/export/either-theme-is-light-without-styles",
                   test_either_theme_is_light_without_styles);
  g_test_add_func ("/export/largest-png-works", test_largest_png_works);
  g_test_add_func ("/export/cancelled-export-gives-nothing", test_cancelled_export_gives_nothing);
  g_test_add_func ("/export/hollow-boxes-have-a-key", test_hollow_boxes_have_a_key);
  g_test_add_func ("/export/compact-picture-explains-its-folds",
                   test_compact_picture_explains_its_folds);
  g_test_add_func ("/export/page-keeps-the-opened-runs", test_page_keeps_the_opened_runs);
  return g_test_run ();
}
