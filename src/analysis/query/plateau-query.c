/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-query.h"
#include "plateau-matcher.h"

const char *const plateau_grouping_ids[] = { "function", "process", "track", "module",
                                             "file",     "line",    NULL };
const char *const plateau_roots_ids[] = { "function", "process", "track", NULL };
const char *const plateau_inlining_ids[] = { "recorded", "expand", "fold", NULL };

static void
clear_transform (gpointer transform)
{
  g_free (((PlateauTransform *)transform)->text);
}

static GArray *
create_transforms (void)
{
  GArray *transforms = g_array_new (FALSE, FALSE, sizeof (PlateauTransform));

  g_array_set_clear_func (transforms, clear_transform);
  return transforms;
}

static const PlateauTransform *
get_transform (const PlateauQuery *query, guint index)
{
  return &g_array_index (query->transforms, PlateauTransform, index);
}

PlateauQuery *
plateau_query_new (void)
{
  PlateauQuery *query = g_new0 (PlateauQuery, 1);

  query->transforms = create_transforms ();
  return query;
}

PlateauQuery *
plateau_query_copy (const PlateauQuery *query)
{
  PlateauQuery *copy = g_memdup2 (query, sizeof *query);

  copy->metric = g_strdup (query->metric);
  copy->tracks = query->tracks != NULL ? g_array_copy (query->tracks) : NULL;
  copy->opened = query->opened != NULL ? g_array_copy (query->opened) : NULL;
  copy->during_text = g_strdup (query->during_text);
  copy->mine = g_strdup (query->mine);
  copy->own_modules = g_strdupv (query->own_modules);
  copy->foreign_modules = g_strdupv (query->foreign_modules);
  copy->transforms = create_transforms ();
  for (guint i = 0; i < query->transforms->len; i++)
    {
      const PlateauTransform *transform = get_transform (query, i);

      plateau_query_add_transform (copy, transform->kind, transform->text, transform->regex,
                                   transform->function);
    }
  return copy;
}

void
plateau_query_free (PlateauQuery *query)
{
  if (query == NULL)
    return;
  g_free (query->metric);
  g_clear_pointer (&query->tracks, g_array_unref);
  g_clear_pointer (&query->opened, g_array_unref);
  g_free (query->during_text);
  g_array_unref (query->transforms);
  g_free (query->mine);
  g_strfreev (query->own_modules);
  g_strfreev (query->foreign_modules);
  g_free (query);
}

void
plateau_query_add_transform (PlateauQuery *query,
                             PlateauTransformKind kind,
                             const char *text,
                             gboolean regex,
                             guint32 function)
{
  PlateauTransform transform = { kind, g_strdup (text), regex, function };

  g_array_append_val (query->transforms, transform);
}

int
plateau_query_find_transform (const PlateauQuery *query, PlateauTransformKind kind)
{
  for (guint i = 0; i < query->transforms->len; i++)
    if (get_transform (query, i)->kind == kind)
      return (int)i;
  return -1;
}

gboolean
plateau_transform_equal (const PlateauTransform *a, const PlateauTransform *b)
{
  return a->kind == b->kind && g_strcmp0 (a->text, b->text) == 0 && a->regex == b->regex
         && a->function == b->function;
}

gboolean
plateau_query_transforms_equal (const PlateauQuery *a, const PlateauQuery *b)
{
  if (a->inlining != b->inlining || a->transforms->len != b->transforms->len)
    return FALSE;

  for (guint i = 0; i < a->transforms->len; i++)
    if (!plateau_transform_equal (get_transform (a, i), get_transform (b, i)))
      return FALSE;
  return TRUE;
}

static gboolean
names_equal (char **a, char **b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return g_strv_equal ((const char *const *)a, (const char *const *)b);
}

static gboolean
indexes_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->len == b->len
         && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (guint32)) == 0);
}

gboolean
plateau_query_equal (const PlateauQuery *a, const PlateauQuery *b)
{
  return g_strcmp0 (a->metric, b->metric) == 0 && a->order == b->order
         && indexes_equal (a->tracks, b->tracks) && a->invert == b->invert && a->swap == b->swap
         && a->normalize == b->normalize && a->sum_runs == b->sum_runs && a->divisor == b->divisor
         && a->count_unit == b->count_unit && a->count_factor == b->count_factor
         && a->has_range == b->has_range
         && (!a->has_range || (a->range_start == b->range_start && a->range_end == b->range_end))
         && a->during == b->during && g_strcmp0 (a->during_text, b->during_text) == 0
         && (a->during < PLATEAU_DURING_MARKER || a->during_marker == b->during_marker)
         && a->state == b->state && plateau_query_transforms_equal (a, b) && a->roots == b->roots
         && a->compact == b->compact && indexes_equal (a->opened, b->opened)
         && a->min_share == b->min_share && g_strcmp0 (a->mine, b->mine) == 0
         && names_equal (a->own_modules, b->own_modules)
         && names_equal (a->foreign_modules, b->foreign_modules);
}

guint
plateau_query_count_opened (const PlateauQuery *query)
{
  guint n = 0;

  for (guint i = 0; query->opened != NULL && i < query->opened->len; i++)
    n += g_array_index (query->opened, guint32, i) == PLATEAU_NONE;
  return n;
}

PlateauSide
plateau_query_map_side (const PlateauQuery *query, PlateauSide side)
{
  return (side == PLATEAU_BEFORE) != (query->swap != FALSE) ? PLATEAU_BEFORE : PLATEAU_AFTER;
}

guint32
plateau_query_find_metric (const PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 count = PLATEAU_NONE;

  if (query->metric != NULL)
    return plateau_profile_find_metric (profile, query->metric);

  /* A unit is for the bare numbers, which Austin's files keep beside their time. */
  if (query->count_unit != PLATEAU_UNIT_COUNT && g_str_equal (profile->format, "folded"))
    count = plateau_profile_find_metric (profile, "count");
  return count != PLATEAU_NONE ? count : profile->default_metric;
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  guint32 left = *(const guint32 *)a;
  guint32 right = *(const guint32 *)b;

  return (left > right) - (left < right);
}

gboolean
plateau_query_has_track (const PlateauQuery *query, guint32 track)
{
  return query->tracks == NULL
         || g_array_binary_search (query->tracks, &track, compare_tracks, NULL);
}

static gboolean
is_listed (char **names, const char *name)
{
  return names != NULL && g_strv_contains ((const char *const *)names, name);
}

guint8 *
plateau_query_dup_own_modules (const PlateauQuery *query,
                               const PlateauProfile *profile,
                               GCancellable *cancellable,
                               GError **error)
{
  g_autoptr (PlateauMatcher) mine = NULL;
  g_autofree guint8 *own = NULL;

  if (query->mine != NULL)
    {
      mine = plateau_matcher_new (profile, query->mine, PLATEAU_MATCH_REGEX | PLATEAU_MATCH_CASE,
                                  cancellable, error);
      if (mine == NULL)
        return NULL;
    }

  own = g_new (guint8, (gsize)profile->n_modules + 1);
  for (guint32 i = 0; i < profile->n_modules; i++)
    {
      const char *name = plateau_profile_string (profile, profile->modules[i].name);

      if (mine != NULL)
        own[i] = plateau_matcher_test_string (mine, profile->modules[i].name);
      else if (is_listed (query->foreign_modules, name))
        own[i] = FALSE;
      else
        own[i] =
            is_listed (query->own_modules, name) || profile->modules[i].kind == PLATEAU_MODULE_OWN;
    }
  return mine == NULL || plateau_matcher_check (mine, error) ? g_steal_pointer (&own) : NULL;
}
