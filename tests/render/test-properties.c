/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-builder.h"
#include "plateau-description.h"
#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-join.h"
#include "plateau-scene-private.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

#define DEEP 100000
/* Pixels at a fractional scale are not exact in a double. */
#define SLACK 1e-9
/* Where plateau_round_time() saturates. */
#define LATEST (G_MAXINT64 / 4)

/* So that a property cannot hold for want of boxes. */
static guint n_nested[PLATEAU_N_VIEWS];

/* Callouts have items too, but are lower than a row. */
static gboolean
is_box (const PlateauPicture *picture, const PlateauElement *element)
{
  const PlateauItem *item = &element->item;

  if (element->shape != PLATEAU_SHAPE_BOX || element->unresolved)
    return FALSE;
  if ((item->kind == PLATEAU_ITEM_NODE || item->kind == PLATEAU_ITEM_SPAN)
      && plateau_picture_get_tree (picture, item->lane)->nodes[item->id].function == PLATEAU_FOLDED)
    return TRUE;
  return element->rect.height >= 17 && element->item.kind != PLATEAU_ITEM_NONE
         && element->item.kind != PLATEAU_ITEM_FOLD && !plateau_item_is_lane (item);
}

static gboolean
is_parent (const PlateauPicture *picture, const PlateauItem *above, const PlateauItem *item)
{
  if (item->kind == PLATEAU_ITEM_MARKER || above->kind != item->kind || above->lane != item->lane
      || plateau_picture_get_tree (picture, item->lane)->nodes[item->id].parent != above->id)
    return FALSE;
  return item->kind == PLATEAU_ITEM_NODE || (above->from < item->to && item->from < above->to);
}

static void
check_pair (const PlateauPicture *picture, const PlateauElement *a, const PlateauElement *b)
{
  double width =
      fmin (a->rect.x + a->rect.width, b->rect.x + b->rect.width) - fmax (a->rect.x, b->rect.x);
  double height =
      fmin (a->rect.y + a->rect.height, b->rect.y + b->rect.height) - fmax (a->rect.y, b->rect.y);

  if (width > SLACK && height > SLACK)
    g_error ("In view %u, %g + %g overlaps %g + %g", picture->view, a->rect.x, a->rect.width,
             b->rect.x, b->rect.width);
  if (is_parent (picture, &a->item, &b->item))
    {
      g_assert_cmpfloat (b->rect.x + SLACK, >=, a->rect.x);
      /* A box gives its last pixel to a gap, unless it has no other. */
      g_assert_cmpfloat (b->rect.x + b->rect.width - (b->rect.width <= 1), <=,
                         a->rect.x + a->rect.width + SLACK);
      n_nested[picture->view]++;
    }
}

static void
check_words (const PlateauPicture *picture, const PlateauItem *item)
{
  g_autoptr (PlateauDescription) description = plateau_describe_item (picture, item);
  g_autofree char *text = plateau_description_to_text (description);

  if (g_regex_match_simple ("\\b(nan|inf)\\b", text, G_REGEX_CASELESS, 0))
    g_error ("No number: %s", text);
}

static void
check_scene (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, viewport);
  const PlateauElement *elements = (gconstpointer)scene->elements->data;

  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauRect *rect = &elements[i].rect;

      g_assert_true (isfinite (rect->x + rect->y + rect->width + rect->height));
      if (!is_box (picture, &elements[i]))
        continue;
      if (i % 8 == 0 || scene->elements->len < 16)
        check_words (picture, &elements[i].item);
      for (guint j = 0; j < scene->elements->len; j++)
        if (j != i && is_box (picture, &elements[j]))
          check_pair (picture, &elements[i], &elements[j]);
    }
}

static void
check_zooms (const PlateauPicture *picture, GRand *random)
{
  double extent = plateau_picture_get_extent (picture);

  for (int zoom = 0; zoom < 4; zoom++)
    {
      double span = fmin (fmax (extent * pow (g_rand_double (random), zoom),
                                plateau_picture_get_min_span (picture)),
                          extent);
      double from = (extent - span) * g_rand_double (random);
      PlateauViewport viewport = { .from = from, .to = from + span, .height = 600 };

      viewport.width = g_rand_int_range (random, 200, 1500);
      viewport.scale = g_rand_int_range (random, 4, 9) / 4.0;
      viewport.scroll = plateau_picture_get_home_scroll (picture, &viewport);
      g_assert_true (isfinite (viewport.scroll + viewport.to));
      check_scene (picture, &viewport);
    }
}

static void
check_tree (const PlateauResult *result)
{
  double in_nodes = 0;
  double in_rows = 0;

  for (guint32 i = 0; i < result->tree.n_nodes; i++)
    {
      const PlateauNode *node = &result->tree.nodes[i];

      g_assert_true (isfinite (node->total + node->samples + node->gc + node->x + node->width));
      in_nodes += node->self;
    }
  for (guint32 i = 0; i < result->n_functions; i++)
    in_rows += result->rows[result->functions[i]].self;
  g_assert_cmpfloat (fabs (in_nodes - result->total), <=, result->whole * 1e-9);
  g_assert_cmpfloat (fabs (in_rows - result->total), <=, result->whole * 1e-9);
}

/* In every view and pairing. */
static void
check_query (PlateauProfile *profile, const PlateauQuery *query, GRand *random)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauPicture) picture = NULL;
  PlateauResult *result = plateau_result_new (profile, query, NULL, &error);
  guint n_pairings = plateau_profile_is_comparison (profile) ? 3 : 1;

  if (query->normalize && error != NULL && strstr (error->message, "differ too much") != NULL)
    return;
  g_assert_no_error (error);
  check_tree (result);
  picture = g_new0 (PlateauPicture, 1);
  picture->result = result;
  picture->chart = plateau_chart_new (result, NULL, NULL);
  picture->marker_rows = plateau_marker_rows_new (result, NULL, NULL);
  if (result->n_functions > 0)
    picture->sandwich = plateau_sandwich_new (
        result, result->functions[g_rand_int (random) % result->n_functions], NULL, NULL);
  picture->top_down = g_rand_boolean (random);
  picture->unfolded = g_rand_boolean (random);
  picture->chart_markers = g_rand_boolean (random);

  for (picture->view = 0; picture->view < PLATEAU_VIEW_TREE; picture->view++)
    for (picture->pairing = 0; picture->pairing < n_pairings; picture->pairing++)
      if (plateau_picture_get_empty_reason (picture) == NULL)
        check_zooms (picture, random);
}

static void
check_profiles (PlateauProfile *before, PlateauProfile *after, GRand *random)
{
  g_autoptr (PlateauProfile) joined = plateau_profile_join (before, after, NULL, NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->invert = g_rand_boolean (random);
  query->compact = g_rand_boolean (random);
  query->order = g_rand_boolean (random) ? PLATEAU_SORT_BY_NAME : PLATEAU_SORT_HEAVIEST_FIRST;
  if (after->duration > 4 && g_rand_boolean (random))
    {
      query->has_range = TRUE;
      query->range_start = after->duration / 4;
      query->range_end = after->duration - after->duration / 4;
    }
  check_query (after, query, random);
  check_query (joined, query, random);
  query->normalize = TRUE;
  check_query (joined, query, random);
  query->roots = PLATEAU_BY_THREAD;
  check_query (after, query, random);
  check_query (joined, query, random);
}

static void
test_random (void)
{
  for (guint32 seed = 0; seed < 16; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (PlateauProfile) before = plateau_test_random_timed_profile_new (seed);
      g_autoptr (PlateauProfile) after = plateau_test_random_timed_profile_new (seed + 1000);
      g_autoptr (PlateauProfile) untimed =
          plateau_test_random_profile_new (seed, PLATEAU_ORDER_FILE);
      g_autoptr (PlateauQuery) query = plateau_test_random_query_new (seed);

      g_test_message ("seed %u", seed);
      check_profiles (before, after, random);
      query->compact = seed % 2 == 1;
      check_query (untimed, query, random);
    }
  g_assert_cmpuint (n_nested[PLATEAU_VIEW_FLAME], >, 1000);
  g_assert_cmpuint (n_nested[PLATEAU_VIEW_CHART], >, 1000);
  g_assert_cmpuint (n_nested[PLATEAU_VIEW_SANDWICH], >, 1000);
}

typedef struct
{
  double weights[3];
  gint64 starts[3];
  gint64 duration;
} Extreme;

/* Three stacks, each @depth frames deeper than the one before. */
static PlateauProfile *
extreme_profile_new (const Extreme *extreme, guint depth)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (GError) error = NULL;
  guint32 stack = PLATEAU_NONE;
  PlateauSampleWriter *table;
  PlateauProfile *profile;
  guint32 metric;

  plateau_builder_begin_run (builder, "test");
  metric = plateau_builder_metric (builder, "time", "Time", PLATEAU_UNIT_NANOSECONDS,
                                   PLATEAU_CLOCK_WALL);
  table = plateau_builder_add_table (builder, plateau_builder_add_track (builder, NULL, NULL),
                                     PLATEAU_ORDER_TIME, &metric, 1);
  for (guint i = 0; i < 3; i++)
    {
      PlateauMarker marker = { extreme->starts[i], extreme->starts[i] + extreme->duration,
                               .cause = PLATEAU_NONE, .flags = PLATEAU_MARKER_GC_PAUSE };

      for (guint j = 0; j < depth; j++)
        {
          guint32 name = plateau_builder_string (builder, &"abcdef"[i * 2 + j % 2], 1);
          guint32 function = plateau_builder_function (builder, name, 0, 0, 0);

          stack = plateau_builder_stack (builder, stack,
                                         plateau_builder_frame (builder, function, 0, 0, FALSE));
        }
      plateau_sample_writer_add (table, stack, extreme->starts[i], extreme->duration,
                                 &extreme->weights[i]);
      plateau_builder_add_marker (builder, &marker, NULL, 0);
    }
  profile = plateau_builder_finish (builder, &error);
  g_assert_no_error (error);
  return profile;
}

static void
test_extremes (void)
{
  static const Extreme extremes[] = {
    { { 1, 2, 3 }, { 0, 10, 20 }, 10 },
    { { 3e99, 3e99, 3e99 }, { 0, 10, 20 }, 10 },
    { { 5e-324, 5e-324, 1e-323 }, { 0, 10, 20 }, 10 },
    { { 1e-300, 1e-300, 1e-300 }, { 0, 10, 20 }, 10 },
    { { 5e-324, 9e99, -1 }, { 0, 10, 20 }, 10 },
    { { 0, 0, 0 }, { 0, 0, 0 }, 0 },
    { { -1, -2, -3 }, { 0, 10, 20 }, 10 },
    { { 5, -5, 0 }, { 0, 10, 20 }, 0 },
    { { 1, 2, 3 }, { -LATEST, 0, LATEST }, 1 },
    { { 1, 2, 3 }, { -LATEST, -1, LATEST }, LATEST },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (extremes); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (extremes); j++)
      {
        g_autoptr (PlateauProfile) before = extreme_profile_new (&extremes[i], 1);
        g_autoptr (PlateauProfile) after = extreme_profile_new (&extremes[j], 1);

        g_test_message ("%zu against %zu", i, j);
        check_profiles (before, after, random);
      }
}

static void
test_deep (void)
{
  const Extreme plain = { { 1, 2, 3 }, { 0, 10, 20 }, 10 };
  g_autoptr (PlateauProfile) before = extreme_profile_new (&plain, DEEP / 3);
  g_autoptr (PlateauProfile) after = extreme_profile_new (&plain, DEEP / 3 + 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  check_profiles (before, after, random);
}

/* Each level of one deep stack also calls "leaf", so all that spells out stacks is quadratic. */
static PlateauProfile *
comb_profile_new (void)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  guint32 stack = PLATEAU_NONE;
  guint32 leaf = PLATEAU_NONE;
  PlateauSampleWriter *table;
  guint32 metric;

  plateau_builder_begin_run (builder, "test");
  metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  table = plateau_builder_add_table (builder, plateau_builder_add_track (builder, NULL, NULL),
                                     PLATEAU_ORDER_FILE, &metric, 1);
  for (guint i = 0; i <= DEEP; i++)
    {
      g_autofree char *text = i == 0 ? g_strdup ("leaf") : g_strdup_printf ("f%u", i);
      guint32 function =
          plateau_builder_function (builder, plateau_builder_string (builder, text, -1), 0, 0, 0);
      guint32 frame = plateau_builder_frame (builder, function, 0, 0, FALSE);

      if (i == 0)
        leaf = frame;
      else
        stack = plateau_builder_stack (builder, stack, frame);
      plateau_sample_writer_add (table, plateau_builder_stack (builder, stack, leaf), 0, 0,
                                 &(double){ 1 });
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_quadratic_work_is_refused (void)
{
  g_autoptr (PlateauProfile) profile = comb_profile_new ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (result->total, ==, DEEP + 1);
  g_assert_null (
      plateau_sandwich_new (result, plateau_test_find_function (profile, "leaf"), NULL, NULL));
  for (PlateauExportFormat format = 0; format < PLATEAU_N_EXPORT_FORMATS; format++)
    if (plateau_export_types[format].writer != NULL)
      {
        g_assert_null (plateau_export_data (result, format, NULL, NULL, &error));
        g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_OUTPUT_TOO_LARGE);
        g_clear_error (&error);
      }
  query->invert = TRUE;
  g_assert_null (plateau_result_new (profile, query, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);
}

static void
test_merging_can_be_cancelled (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a;b 1", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PlateauTreePair pair = { 0 };
  PlateauTree merged = { 0 };

  g_cancellable_cancel (cancellable);
  g_assert_false (plateau_tree_pair_init (
      &pair, &merged, (const PlateauTree *[]){ &result->tree, &result->tree }, 1, profile,
      query->order, NULL, &(PlateauBudget){ .cancellable = cancellable }));
  plateau_tree_pair_clear (&pair);
  plateau_tree_clear (&merged);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/random", test_random);
  g_test_add_func ("/properties/extremes", test_extremes);
  g_test_add_func ("/properties/deep", test_deep);
  g_test_add_func ("/properties/quadratic-work-is-refused", test_quadratic_work_is_refused);
  g_test_add_func ("/properties/merging-can-be-cancelled", test_merging_can_be_cancelled);
  return g_test_run ();
}
