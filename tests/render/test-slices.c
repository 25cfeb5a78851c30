/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-slices.h"
#include "plateau-description.h"
#include "plateau-export.h"
#include "plateau-scene-private.h"
#include "plateau-test-load.h"

#define US ((gint64)1000)

/* a.h has no time of its own, c.h follows it at once, and tiny.h is far narrower than a pixel. */
static const char trace[] =
    "[{'ph':'X','name':'Frontend','ts':5000,'dur':10000},"
    "{'ph':'X','name':'Source','ts':5000,'dur':4000,'args':{'detail':'/inc/a.h'}},"
    "{'ph':'X','name':'Source','ts':5000,'dur':4000,'args':{'detail':'/inc/b.h'}},"
    "{'ph':'B','name':'Source','ts':9000},"
    "{'ph':'E','ts':9800,'args':{'detail':'/inc/c.h','lines':7}},"
    "{'ph':'X','name':'Source','ts':9800,'dur':3000},"
    "{'ph':'X','name':'Source','ts':13000,'dur':1,'args':{'detail':'/other.h'}},"
    "{'ph':'X','name':'Source','ts':13001,'dur':1,'args':{'detail':'/inc/tiny.h'}}]";

static PlateauPicture *
picture_new (const PlateauQuery *query, const char *search)
{
  g_autofree char *json = g_strdelimit (g_strdup (trace), "'", '"');
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (json);
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  picture->view = PLATEAU_VIEW_CHART;
  picture->result = plateau_result_new (profile, query != NULL ? query : plain, NULL, NULL);
  if (search != NULL)
    picture->matches = plateau_matches_new (picture->result, search, FALSE, NULL, NULL);
  g_assert_true (plateau_picture_complete (picture, NULL, NULL));
  return picture;
}

/* The labels of the boxes, the deepest first; or the headers of whatever is coloured as a match. */
static void
assert_chart (const PlateauPicture *picture, const char *expected)
{
  PlateauViewport viewport = plateau_export_whole_viewport (picture, 800, 1);
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *box = &g_array_index (scene->elements, PlateauElement, i);
      g_autoptr (PlateauDescription) description = NULL;

      if (box->item.kind != PLATEAU_ITEM_SPAN)
        continue;
      description = plateau_describe_item (picture, &box->item);
      if (picture->matches == NULL && box->text != NULL)
        g_string_append_printf (text, "%s|", box->text);
      else if (box->fill == plateau_palette_get_match_color (FALSE))
        g_string_append_printf (text, "%s|", (const char *)description->lines->pdata[0]);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_boxes_name_their_detail (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (NULL, NULL);

  assert_chart (picture, "Source · /inc/b.h|Source · /inc/a.h|c.h|Source|Frontend|");
  g_assert_cmpuint (picture->result->n_functions, ==, 2);
}

static void
test_search_finds_even_narrow_calls (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (NULL, "/INC/");

  assert_chart (picture, "detail: /inc/b.h|detail: /inc/a.h|detail: /inc/c.h|detail: /inc/tiny.h|");
  g_assert_cmpuint (picture->matches->n_slices, ==, 4);
  g_assert_cmpint (picture->matches->slice_time, ==, 4801 * US);
  g_assert_cmpfloat (picture->matches->total, ==, 0);
}

static void
test_range_cuts_calls (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauPicture) picture = NULL;

  query->has_range = TRUE;
  query->range_start = 4500 * US;
  query->range_end = 7000 * US;
  picture = picture_new (query, "/inc/");
  assert_chart (picture, "detail: /inc/c.h|");
  g_assert_cmpuint (picture->matches->n_slices, ==, 1);
  g_assert_cmpint (picture->matches->slice_time, ==, 300 * US);
}

static void
test_steps_wrap_round (void)
{
  static const char *const labels[] = { "/inc/a.h", "/inc/b.h", "/inc/c.h", "/inc/tiny.h" };
  g_autoptr (PlateauPicture) picture = picture_new (NULL, "/inc/");

  for (int forward = 0; forward < 2; forward++)
    {
      const PlateauSlice *slice = NULL;
      PlateauSpan span;

      for (int i = 0; i < 5; i++)
        {
          g_assert_true (
              plateau_chart_step_slices (picture->chart, picture->matches, slice, forward, &span));
          slice =
              plateau_chart_find_slice (picture->chart, span.lane, span.node, span.from, span.to);
          g_assert_cmpstr (plateau_profile_string (picture->result->profile, slice->label), ==,
                           labels[forward ? i % 4 : 3 - i % 4]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/slices/boxes-name-their-detail", test_boxes_name_their_detail);
  g_test_add_func ("/slices/search-finds-even-narrow-calls", test_search_finds_even_narrow_calls);
  g_test_add_func ("/slices/range-cuts-calls", test_range_cuts_calls);
  g_test_add_func ("/slices/steps-wrap-round", test_steps_wrap_round);
  return g_test_run ();
}
