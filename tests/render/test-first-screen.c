/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-opening.h"
#include "plateau-picture.h"
#include "plateau-scene-private.h"
#include "plateau-summary.h"
#include "plateau-test-load.h"

typedef struct
{
  const char *name;
  const char *costliest;
  gboolean compact;  /* on the small screen */
  double least_seen; /* the share of the weight whose stacks end on the screen */
} Case;

static const Case cases[] = {
  { "apps/redmine.vernier.json.gz", "Journal#project", TRUE, 0.85 },
  { "apps/redmine-runs", "ApplicationHelper#parse_redmine_links", TRUE, 0.85 },
  { "apps/redmine.dump.gz", "ApplicationHelper#parse_redmine_links", TRUE, 0.85 },
  /* Its own recursion is deeper than any screen. */
  { "apps/typescript.cpuprofile.gz", "(anonymous)", TRUE, 0.15 },
  { "apps/node-under-perf.txt.gz", "vr", TRUE, 0.85 },
  { "apps/go-service.pb.gz", "main.valid", FALSE, 0.85 },
  { "apps/go-heap-delta.pb.gz", "main.old", FALSE, 0.85 },
  { "apps/jdeps.jfr.gz", "com.sun.tools.jdeps.Analyzer$Dep.equals", TRUE, 0.85 },
  { "apps/python.folded.gz", "own_loop", TRUE, 0.85 },
  { "apps/python-cprofile.prof.gz", "<dictcomp>", FALSE, 0.85 },
  { "../../data/example.json.gz", "LineItem#product", TRUE, 0.85 },
};

/* The graph's part of a window of 1366 × 768 pixels, and of one of 1920 × 1080. */
static const PlateauViewport screens[] = {
  { .width = 950, .height = 520, .scale = 1 },
  { .width = 1500, .height = 830, .scale = 1 },
};

static PlateauResult *
open_profile (PlateauProfile *profile, const PlateauViewport *screen)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) full = NULL;

  g_array_unref (plateau_opening_choose (query, profile, NULL));
  full = plateau_result_new (profile, query, NULL, NULL);
  query->compact = plateau_result_needs_compact (full, screen->height / PLATEAU_ROW_HEIGHT);
  return plateau_result_new (profile, query, NULL, NULL);
}

static void
check_scene (const Case *expected,
             PlateauResult *result,
             PlateauViewport viewport,
             guint32 function)
{
  const PlateauTree *tree = &result->tree;
  PlateauPicture picture = { .view = PLATEAU_VIEW_FLAME, .result = result };
  g_autoptr (PlateauScene) scene = NULL;
  g_autoptr (GArray) boxes = NULL;
  PlateauItem item;
  PlateauRect rect;
  double seen = 0;

  viewport.to = plateau_picture_get_extent (&picture);
  viewport.scroll = plateau_picture_get_home_scroll (&picture, &viewport);
  scene = plateau_picture_layout (&picture, &viewport);
  g_assert_true (plateau_scene_pick (scene, viewport.width / 2.0, viewport.height - 9, &item));
  g_assert_cmpuint (item.id, ==, 0);

  for (guint32 id = 1; id < tree->n_nodes; id++)
    if (!plateau_picture_find_node (&picture, id, &item)
        || !plateau_picture_locate (&picture, &viewport, &item, &rect) || rect.y >= 0)
      seen += fabs (tree->nodes[id].self);
  g_assert_cmpfloat (seen / result->whole, >=, expected->least_seen);

  boxes = plateau_scene_find_function (scene, function);
  g_assert_cmpuint (boxes->len, >, 0);
}

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autoptr (PlateauProfile) profile = plateau_test_load (expected->name);

  for (gsize i = 0; i < G_N_ELEMENTS (screens); i++)
    {
      g_autoptr (PlateauResult) result = open_profile (profile, &screens[i]);
      g_autoptr (PlateauSummary) summary = plateau_summary_new (result, NULL, NULL);
      const PlateauSummaryRow *first = &summary->sections[PLATEAU_SUMMARY_FUNCTIONS].rows[0];

      if (i == 0)
        g_assert_cmpint (result->query->compact, ==, expected->compact);
      g_assert_cmpstr (first->title, ==, expected->costliest);
      check_scene (expected, result, screens[i], first->function);
    }
}

static void
test_redmine_figures (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load (cases[0].name);
  g_autoptr (PlateauResult) result = open_profile (profile, &screens[0]);
  g_autoptr (PlateauSummary) summary = plateau_summary_new (result, NULL, NULL);

  g_assert_cmpuint (result->query->tracks->len, ==, 4);
  g_assert_cmpint (result->query->state, ==, PLATEAU_STATE_RUNNING);
  g_assert_cmpfloat_with_epsilon (result->states[PLATEAU_STATE_RUNNING], 83e9, 0.5e9);
  g_assert_cmpfloat_with_epsilon (result->states[PLATEAU_STATE_RUNNABLE], 226e9, 0.5e9);
  g_assert_cmpfloat_with_epsilon (result->states[PLATEAU_STATE_BLOCKED], 16e9, 0.5e9);
  g_assert_cmpuint (summary->sections[PLATEAU_SUMMARY_FUNCTIONS].rows[0].line, ==, 139);
  g_assert_cmpuint (summary->sections[PLATEAU_SUMMARY_REPEATED].rows[0].count, ==, 1100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/first-screen", strrchr (cases[i].name, '/'), NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/first-screen/redmine-figures", test_redmine_figures);
  return g_test_run ();
}
