/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-picture.h"
#include "plateau-scene-private.h"
#include "plateau-test-profile.h"

static PlateauPicture *
picture_new (const char *stacks, const char *search)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (stacks, TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  query->compact = TRUE;
  picture->view = PLATEAU_VIEW_CHART;
  picture->result = plateau_result_new (profile, query, NULL, NULL);
  if (search != NULL)
    picture->matches = plateau_matches_new (picture->result, search, FALSE, NULL, NULL);
  g_assert_true (plateau_picture_complete (picture, NULL, NULL));
  return picture;
}

static PlateauViewport
show_all (const PlateauPicture *picture)
{
  PlateauViewport viewport = { .to = plateau_picture_get_extent (picture), .width = 800 };

  viewport.height = (int)plateau_picture_get_height (picture, &viewport);
  return viewport;
}

/* Of the spans that reach between @top and @bottom. */
static guint
count_spans (const PlateauScene *scene, double top, double bottom)
{
  guint count = 0;

  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *box = &g_array_index (scene->elements, PlateauElement, i);

      count += box->item.kind == PLATEAU_ITEM_SPAN && box->rect.y < bottom
               && box->rect.y + box->rect.height > top;
    }
  return count;
}

static PlateauRect
locate (const PlateauPicture *picture, guint32 node)
{
  PlateauViewport viewport = show_all (picture);
  PlateauItem item;
  PlateauRect rect;

  g_assert_true (plateau_picture_find_node (picture, node, &item));
  g_assert_true (plateau_picture_locate (picture, &viewport, &item, &rect));
  return rect;
}

static void
test_boxes_rest_on_their_callers (void)
{
  g_autoptr (PlateauPicture) picture =
      picture_new ("main;_a;_b;work;_c;more;_d;_e 4\nmain;x;y;z 4\n", NULL);
  const PlateauTree *tree = &picture->result->tree;
  double row = locate (picture, 1).height;
  PlateauRect last = locate (picture, tree->n_nodes - 1);

  g_assert_cmpuint (tree->n_depths, ==, 7);
  for (guint32 node = 2; node < tree->n_nodes; node++)
    {
      PlateauRect caller = locate (picture, tree->nodes[node].parent);
      PlateauRect rect = locate (picture, node);

      g_assert_cmpfloat (rect.y, ==, caller.y + caller.height + 1);
      g_assert_true ((rect.height < row) == (tree->nodes[node].function == PLATEAU_FOLDED));
    }
  g_assert_cmpfloat (show_all (picture).height, >, last.y + last.height);
  g_assert_cmpfloat (show_all (picture).height, <, last.y + last.height + row / 2);
}

static void
test_scrolling_draws_what_is_in_sight (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);
  g_autoptr (PlateauPicture) picture = NULL;
  g_autoptr (PlateauScene) whole = NULL;
  PlateauViewport viewport;
  double height;

  /* Every second frame of one stack is a fold, and every third of the other. */
  for (guint i = 0; i < 600; i++)
    g_string_append (stacks, i == 300 ? "end 1\n" : i < 300 ? "a;_b;" : "c;d;_e;");
  picture = picture_new (g_string_append (stacks, "end 1\n")->str, NULL);
  viewport = show_all (picture);
  whole = plateau_picture_layout (picture, &viewport);
  height = viewport.height;
  viewport.height = 400;
  for (guint scroll = 0; scroll < height; scroll += 337)
    {
      g_autoptr (PlateauScene) scene = NULL;

      viewport.scroll = scroll;
      scene = plateau_picture_layout (picture, &viewport);
      g_assert_cmpuint (count_spans (scene, 22, 400), ==,
                        count_spans (whole, scroll + 22, scroll + 400));
      g_assert_cmpuint (count_spans (scene, -1e9, 1e9), <, 120);
    }
}

static void
test_search_marks_a_folded_frame (void)
{
  g_autoptr (PlateauPicture) picture =
      picture_new ("main;x;y;z 50000\nmain;_a;work;_b;_needle;more 1\nmain;x 50000\n", "needle");
  const PlateauResult *result = picture->result;
  guint32 fold = result->rows[plateau_test_find_function (result->profile, "_needle")].widest;
  PlateauRect rect = locate (picture, fold);
  PlateauViewport viewport = show_all (picture);
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
  guint n_marks = 0;

  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *mark = &g_array_index (scene->elements, PlateauElement, i);

      if (!mark->unresolved)
        continue;
      n_marks++;
      g_assert_cmpfloat (mark->rect.y, ==, rect.y);
      g_assert_cmpfloat (mark->rect.height, ==, rect.height);
      g_assert_cmpfloat_with_epsilon (mark->rect.x, rect.x, 1.1);
    }
  g_assert_cmpuint (n_marks, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compact-chart/boxes-rest-on-their-callers", test_boxes_rest_on_their_callers);
  g_test_add_func ("/compact-chart/scrolling-draws-what-is-in-sight",
                   test_scrolling_draws_what_is_in_sight);
  g_test_add_func ("/compact-chart/search-marks-a-folded-frame", test_search_marks_a_folded_frame);
  return g_test_run ();
}
