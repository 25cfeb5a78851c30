/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-change.h"
#include "plateau-description.h"
#include "plateau-export.h"
#include "plateau-join.h"
#include "plateau-test-contrast.h"
#include "plateau-test-profile.h"

#define BEFORE "m;gone 2000\nm;less 3000\nm;more 1000\nm;same 2000"
#define AFTER "m;fresh 500\nm;less 500\nm;more 1500\nm;same 1990\nm;tiny 1"
/* Each side has 400 pixels. */
#define WIDTH 848

static PlateauPicture *
picture_new_full (const char *before, const char *after, gboolean swap, gboolean timed)
{
  g_autoptr (PlateauProfile) first = plateau_test_profile_new (before, timed);
  g_autoptr (PlateauProfile) second = plateau_test_profile_new (after, timed);
  g_autoptr (PlateauProfile) profile = plateau_profile_join (first, second, NULL, NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  for (guint i = 0; i < PLATEAU_N_SIDES; i++)
    {
      g_free (profile->runs[i].name);
      profile->runs[i].name = g_strdup (i == 0 ? "old.prof" : "new.prof");
    }
  query->swap = swap;
  picture->result = plateau_result_new (profile, query, NULL, NULL);
  picture->chart = plateau_chart_new (picture->result, NULL, NULL);
  return picture;
}

static PlateauPicture *
picture_new (const char *before, const char *after, gboolean swap)
{
  return picture_new_full (before, after, swap, TRUE);
}

static PlateauItem
find_item (const PlateauPicture *picture, const char *name)
{
  guint32 function = plateau_test_find_function (picture->result->profile, name);
  PlateauItem item;

  g_assert_true (
      plateau_picture_find_node (picture, picture->result->rows[function].widest, &item));
  return item;
}

/* The @nth element with @text, or NULL. */
static const PlateauElement *
find_text (const PlateauScene *scene, const char *text, int nth)
{
  for (guint i = 0; i < scene->elements->len; i++)
    if (g_strcmp0 (g_array_index (scene->elements, PlateauElement, i).text, text) == 0
        && nth-- == 0)
      return &g_array_index (scene->elements, PlateauElement, i);
  return NULL;
}

static PlateauScene *
lay_out (const PlateauPicture *picture)
{
  PlateauViewport viewport = plateau_export_whole_viewport (picture, WIDTH, 1);

  return plateau_picture_layout (picture, &viewport);
}

static int
get_redness (const PlateauScene *scene, const char *name)
{
  PlateauColor fill = find_text (scene, name, 0)->fill;

  return (int)(fill >> 16) - (int)(fill & 0xff);
}

static void
test_colors_follow_the_change (void)
{
  g_autoptr (PlateauPicture) picture = picture_new_full (BEFORE, AFTER, FALSE, FALSE);
  g_autoptr (PlateauPicture) swapped = picture_new (BEFORE, AFTER, TRUE);
  g_autoptr (PlateauScene) scene = lay_out (picture);
  g_autoptr (PlateauScene) reverse = lay_out (swapped);

  g_assert_cmpint (get_redness (scene, "gone"), <, get_redness (scene, "less"));
  g_assert_cmpint (get_redness (scene, "less"), <, -30);
  g_assert_cmpint (abs (get_redness (scene, "same")), <, 5);
  g_assert_cmpint (get_redness (scene, "more"), >, 30);
  g_assert_cmpint (get_redness (scene, "fresh"), >, get_redness (scene, "more"));
  g_assert_true (find_text (scene, "gone", 0)->hatched);
  g_assert_false (find_text (scene, "less", 0)->hatched);
  g_assert_cmpuint (find_text (scene, "more", 0)->indent, >, 0);
  g_assert_cmpuint (find_text (scene, "same", 0)->indent, ==, 0);
  g_assert_true (find_text (reverse, "fresh", 0)->hatched);
  g_assert_cmpint (get_redness (reverse, "less"), >, 30);
}

static void
test_labels_have_contrast (void)
{
  for (int dark = 0; dark < 2; dark++)
    for (PlateauTrend trend = PLATEAU_TREND_NONE; trend <= PLATEAU_TREND_NEW; trend++)
      for (int step = 0; step <= 10; step++)
        {
          const PlateauTheme *theme = plateau_palette_get_theme (dark);
          PlateauColor fill = plateau_shade_get_color ((PlateauShade){ trend, step / 10.0 }, dark);

          g_assert_cmpfloat (plateau_test_get_contrast (fill, theme->text), >=, 4.5);
        }
}

static void
test_tooltip_has_both_sides (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (BEFORE, AFTER, FALSE);
  PlateauItem less = find_item (picture, "less");
  PlateauItem gone = find_item (picture, "gone");
  g_autoptr (PlateauDescription) first = plateau_describe_item (picture, &less);
  g_autoptr (PlateauDescription) second = plateau_describe_item (picture, &gone);

  g_assert_true (g_pattern_match_simple ("This call path: 3*000*ms → 500*ms · −2*500*ms (−83.3%)",
                                         first->lines->pdata[0]));
  g_assert_true (g_pattern_match_simple ("Self: 3*000*ms → 500*ms*", first->lines->pdata[1]));
  g_assert_cmpstr (second->footer, ==, "Gone: this call path is only in old.prof");
}

static void
test_sides_share_a_scale (void)
{
  g_autoptr (PlateauPicture) picture =
      picture_new ("m;a 3000\nm;b 1000", "m;a 500\nm;c 1500", FALSE);
  g_autoptr (PlateauScene) one_scale = NULL;
  g_autoptr (PlateauScene) equal = NULL;

  picture->pairing = PLATEAU_PAIRING_SIDE_BY_SIDE;
  one_scale = lay_out (picture);
  picture->pairing = PLATEAU_PAIRING_EQUAL_WIDTHS;
  equal = lay_out (picture);
  g_assert_cmpfloat (find_text (one_scale, "m", 0)->rect.width, ==, 399);
  g_assert_cmpfloat (find_text (one_scale, "m", 1)->rect.width, ==, 199);
  g_assert_cmpfloat (find_text (one_scale, "a", 1)->rect.width, ==, 49);
  g_assert_cmpfloat (find_text (equal, "m", 1)->rect.width, ==, 399);
  g_assert_null (find_text (equal, "b", 1));
  g_assert_cmpfloat (find_text (equal, "c", 0)->rect.x, >, WIDTH / 2.0);
}

static void
test_sides_zoom_together (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (BEFORE, AFTER, FALSE);
  PlateauItem more = find_item (picture, "more");
  PlateauItem gone = find_item (picture, "gone");
  PlateauViewport viewport = { more.from, more.to, 0, WIDTH, 200, 1 };
  g_autoptr (PlateauScene) scene = NULL;
  PlateauItem picked;
  PlateauRect rect;

  picture->pairing = PLATEAU_PAIRING_SIDE_BY_SIDE;
  scene = plateau_picture_layout (picture, &viewport);
  g_assert_cmpfloat (find_text (scene, "more", 0)->rect.width, ==, 266);
  g_assert_null (find_text (scene, "same", 0));
  rect = find_text (scene, "more", 1)->rect;
  g_assert_cmpfloat (rect.width, ==, 399);
  g_assert_true (plateau_scene_pick (scene, rect.x + 200, rect.y + 5, &picked));
  g_assert_cmpuint (picked.lane, ==, PLATEAU_AFTER);
  g_assert_cmpfloat (picked.from, ==, more.from);
  g_assert_cmpfloat_with_epsilon (plateau_picture_get_position (picture, &viewport, rect.x + 200),
                                  (more.from + more.to) / 2, 1);

  viewport.from = gone.from;
  viewport.to = gone.to;
  gone.lane = PLATEAU_AFTER;
  g_assert_true (plateau_picture_locate (picture, &viewport, &gone, &rect));
  g_assert_cmpfloat (rect.x, ==, PLATEAU_PICTURE_MARGIN);
}

static void
test_sandwich_halves_fill_the_bar (void)
{
  g_autoptr (PlateauPicture) picture = picture_new ("m;f;a 10", "m;f;b 10", FALSE);
  g_autoptr (PlateauScene) scene = NULL;

  picture->view = PLATEAU_VIEW_SANDWICH;
  picture->sandwich = plateau_sandwich_new (
      picture->result, plateau_test_find_function (picture->result->profile, "f"), NULL, NULL);
  scene = lay_out (picture);
  g_assert_cmpfloat (find_text (scene, "m", 0)->rect.width, ==,
                     find_text (scene, "f", 0)->rect.width);
  g_assert_cmpfloat (find_text (scene, "m", 0)->item.to, ==, plateau_picture_get_extent (picture));
}

/* The change is narrow, and far above a plateau that is much wider. */
static void
test_callout_names_the_change (void)
{
  g_autoptr (GString) tower = g_string_new ("flat 90000\n");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autoptr (PlateauPicture) picture = NULL;
  g_autoptr (PlateauScene) scene = NULL;
  PlateauViewport viewport = { .width = WIDTH, .height = 300, .scale = 1 };
  const PlateauElement *label;

  for (int i = 0; i < 60; i++)
    g_string_append_printf (tower, "f%d;", i);
  before = g_strconcat (tower->str, "culprit 100", NULL);
  after = g_strconcat (tower->str, "culprit 2000", NULL);
  picture = picture_new (before, after, FALSE);
  viewport.to = plateau_picture_get_extent (picture);
  g_assert_cmpfloat (plateau_picture_get_home_scroll (picture, &viewport), ==, 0);
  viewport.scroll = plateau_picture_get_height (picture, &viewport) - viewport.height;
  scene = plateau_picture_layout (picture, &viewport);
  label = find_text (scene, "culprit", 1);
  g_assert_nonnull (label);
  g_assert_cmpfloat (label->rect.width - label->indent - label->reserve, >, 40);
  g_assert_cmpfloat (label->rect.y, >=, plateau_picture_get_top_inset (picture));
  g_assert_cmpuint (label->item.id, ==, find_item (picture, "culprit").id);
}

static void
test_exports_name_the_sides (void)
{
  static const struct
  {
    PlateauView view;
    PlateauPairing pairing;
    const char *pattern;
  } cases[] = {
    { PLATEAU_VIEW_FLAME, PLATEAU_PAIRING_DIFFERENCE, "*url(#hatch)*>same or within noise<*" },
    { PLATEAU_VIEW_FLAME, PLATEAU_PAIRING_SIDE_BY_SIDE,
      "*>Before · 4*491*ms · new.prof<*>After · 8*000*ms · old.prof<*" },
    { PLATEAU_VIEW_CHART, PLATEAU_PAIRING_DIFFERENCE,
      "*>After · *old.prof<*>Before · *new.prof<*" },
    { PLATEAU_VIEW_SANDWICH, PLATEAU_PAIRING_SIDE_BY_SIDE, "*>shrunk<*m: 4*491*ms → 8*000*ms*" },
  };
  g_autoptr (PlateauPicture) picture = picture_new (BEFORE, AFTER, TRUE);

  picture->sandwich = plateau_sandwich_new (
      picture->result, plateau_test_find_function (picture->result->profile, "m"), NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      PlateauViewport viewport;
      g_autoptr (GBytes) bytes = NULL;
      g_autofree char *svg = NULL;

      picture->view = cases[i].view;
      picture->pairing = cases[i].pairing;
      viewport = plateau_export_whole_viewport (picture, WIDTH, 1);
      bytes = plateau_export_to_bytes (picture, &viewport, PLATEAU_EXPORT_SVG, NULL, NULL, NULL);
      svg = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
      g_assert_nonnull (strstr (svg, ">new.prof → old.prof — "));
      g_assert_true (g_pattern_match_simple (cases[i].pattern, svg));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/changes/colors-follow-the-change", test_colors_follow_the_change);
  g_test_add_func ("/changes/labels-have-contrast", test_labels_have_contrast);
  g_test_add_func ("/changes/tooltip-has-both-sides", test_tooltip_has_both_sides);
  g_test_add_func ("/changes/sides-share-a-scale", test_sides_share_a_scale);
  g_test_add_func ("/changes/sides-zoom-together", test_sides_zoom_together);
  g_test_add_func ("/changes/callout-names-the-change", test_callout_names_the_change);
  g_test_add_func ("/changes/sandwich-halves-fill-the-bar", test_sandwich_halves_fill_the_bar);
  g_test_add_func ("/changes/exports-name-the-sides", test_exports_name_the_sides);
  return g_test_run ();
}
