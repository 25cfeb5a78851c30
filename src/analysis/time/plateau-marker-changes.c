/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marker-changes.h"

#include "plateau-marker-list.h"
#include "plateau-marker-sender.h"

/* The lists, the groups, and the maps that make them. */
#define BYTES_PER_MARKER 256
/* A count is steady if the gap between the sides is this many times its range within each. So one
 * stray query in one run does not hide a hundred new ones. */
#define MIN_GAP 10
/* Each takes a pass over the markers. */
#define MAX_SENDERS 20

/* A group's counts in the runs of one side. */
typedef struct
{
  guint32 least;
  guint32 most;
  guint32 n_runs; /* that have it */
} Range;

typedef struct
{
  PlateauMarkerGroup group;
  Range sides[PLATEAU_N_SIDES];
} Tally;

typedef struct
{
  const PlateauResult *result;
  GRegex *runtime_names;
  PlateauMap places; /* by name and group */
  GArray *tallies;
  guint n_runs[PLATEAU_N_SIDES];
} Counter;

/* Not every file gives these markers a category. */
static const char runtime_names[] =
    "GC(?![A-Z]+\\b)|^GVL |^Fiber |(?i:garbage ?collect|safepoint|deopt|\\bjit\\b)";

/* Whether the runtime or the scheduler decides how many there are. */
static gboolean
is_incidental (const Counter *self, const PlateauMarker *marker)
{
  const PlateauProfile *profile = self->result->profile;
  PlateauCategoryKind kind = profile->categories[marker->category].kind;

  return (marker->flags & PLATEAU_MARKER_STATE) || plateau_marker_is_gc (profile, marker)
         || kind == PLATEAU_CATEGORY_JIT || kind == PLATEAU_CATEGORY_IDLE
         || g_regex_match (self->runtime_names, plateau_profile_string (profile, marker->name), 0,
                           NULL);
}

static void
add_group (Tally *tally, PlateauSide side, const PlateauMarkerGroup *group)
{
  PlateauMarkerGroup *sum = &tally->group;
  Range *range = &tally->sides[side];

  range->least = range->n_runs++ == 0 ? group->count : MIN (range->least, group->count);
  range->most = MAX (range->most, group->count);
  sum->count += group->count;
  sum->total += MIN (group->total, G_MAXINT64 - sum->total);
  if (side == PLATEAU_BEFORE)
    {
      sum->count_before += group->count;
      sum->total_before += MIN (group->total, G_MAXINT64 - sum->total_before);
    }
  if (group->max > sum->max)
    {
      sum->max = group->max;
      sum->longest = group->longest;
    }
}

/* Returns whether the program causes any of the run's @markers. */
static gboolean
add_run (Counter *self, PlateauSide side, const GArray *markers)
{
  const PlateauProfile *profile = self->result->profile;
  g_autoptr (GArray) groups = plateau_group_markers (profile, markers);
  gboolean any = FALSE;

  self->n_runs[side]++;
  for (guint i = 0; i < groups->len; i++)
    {
      const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);
      const PlateauMarker *marker = &profile->markers[group->longest];
      Tally fresh = { { .longest = group->longest } };
      guint32 place;

      if (is_incidental (self, marker))
        continue;
      place = plateau_map_intern (&self->places, PLATEAU_PAIR (marker->name, marker->group),
                                  self->tallies->len);
      if (place == self->tallies->len)
        g_array_append_val (self->tallies, fresh);
      add_group (&g_array_index (self->tallies, Tally, place), side, group);
      any = TRUE;
    }
  return any;
}

typedef struct
{
  GArray *markers; /* those in view; NULL if none of its tracks is chosen */
  gboolean has_markers;
} Run;

static void
add_runs (Counter *self, const GArray *markers, PlateauMarkerChanges *found, PlateauBudget *budget)
{
  const PlateauProfile *profile = self->result->profile;
  const PlateauQuery *query = self->result->query;
  g_autofree Run *runs = g_new0 (Run, profile->n_runs);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (plateau_query_has_track (query, i) && runs[profile->tracks[i].run].markers == NULL)
      runs[profile->tracks[i].run].markers = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < profile->n_markers; i++)
    runs[profile->tracks[profile->markers[i].track].run].has_markers = TRUE;
  for (guint i = 0; i < markers->len; i++)
    {
      guint32 index = g_array_index (markers, guint32, i);

      g_array_append_val (runs[profile->tracks[profile->markers[index].track].run].markers, index);
    }

  for (guint32 i = 0; i < profile->n_runs; i++)
    {
      g_autoptr (GArray) own = runs[i].markers;

      if (own == NULL || plateau_budget_is_spent (budget))
        continue;
      if (!runs[i].has_markers)
        found->unmarked_run = MIN (found->unmarked_run, i);
      else if (!add_run (self, plateau_query_map_side (query, profile->runs[i].side), own))
        found->silent_run = MIN (found->silent_run, i);
    }
}

static void
judge (const Counter *self, Tally *tally, PlateauMarkerChanges *found)
{
  const PlateauMarkerGroup *group = &tally->group;
  const Range *before = &tally->sides[PLATEAU_BEFORE];
  const Range *after = &tally->sides[PLATEAU_AFTER];
  PlateauMarkerChange change = {
    *group,
    { (double)group->count_before / self->n_runs[PLATEAU_BEFORE],
      (double)(group->count - group->count_before) / self->n_runs[PLATEAU_AFTER], TRUE },
    PLATEAU_NONE,
  };
  gint64 spread;
  gint64 gap;

  /* The parts of one run need not be alike. */
  if (self->result->query->sum_runs)
    {
      change.count.before = group->count_before;
      change.count.after = group->count - group->count_before;
      if (change.count.before != change.count.after)
        g_array_append_val (found->changes, change);
      return;
    }

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    if (tally->sides[side].n_runs < self->n_runs[side])
      tally->sides[side].least = 0;
  spread = MAX (before->most - before->least, after->most - after->least);
  gap = MAX ((gint64)after->least - before->most, (gint64)before->least - after->most);

  if (gap < spread * MIN_GAP)
    found->n_varying++;
  else if (gap > 0)
    g_array_append_val (found->changes, change);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const PlateauMarkerChange *left = a;
  const PlateauMarkerChange *right = b;
  double order = plateau_delta_get_size (&right->count) - plateau_delta_get_size (&left->count);

  if (order != 0)
    return order < 0 ? -1 : 1;
  return (left->group.total < right->group.total) - (left->group.total > right->group.total);
}

/* Each is looked for on the side that has more of its markers. */
static void
find_senders (const PlateauResult *result, GArray *changes, PlateauBudget *budget)
{
  GArray *markers[PLATEAU_N_SIDES] = { NULL };

  for (guint i = 0; i < MIN (changes->len, MAX_SENDERS) && !plateau_budget_is_spent (budget); i++)
    {
      PlateauMarkerChange *change = &g_array_index (changes, PlateauMarkerChange, i);
      PlateauSide side =
          change->count.after > change->count.before ? PLATEAU_AFTER : PLATEAU_BEFORE;

      if (markers[side] == NULL)
        markers[side] = plateau_list_markers (result->comparison->sides[side], NULL, NULL);
      change->sender = plateau_find_marker_sender (result, markers[side], change->group.longest);
    }
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    g_clear_pointer (&markers[side], g_array_unref);
}

PlateauMarkerChanges *
plateau_marker_changes_new (const PlateauResult *result, PlateauBudget *budget)
{
  PlateauMarkerChanges *found = g_new0 (PlateauMarkerChanges, 1);
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  g_autoptr (GRegex) names = g_regex_new (runtime_names, G_REGEX_RAW, 0, NULL);
  g_autoptr (GArray) markers = NULL;
  Counter counter = { result, names, PLATEAU_MAP (NULL), tallies };

  found->changes = g_array_new (FALSE, FALSE, sizeof (PlateauMarkerChange));
  found->unmarked_run = found->silent_run = PLATEAU_NONE;
  if (plateau_budget_charge (budget, (guint64)result->profile->n_markers * BYTES_PER_MARKER))
    markers = plateau_list_markers (result, NULL, budget->cancellable);
  if (markers != NULL)
    add_runs (&counter, markers, found, budget);
  plateau_map_clear (&counter.places);
  if (counter.n_runs[PLATEAU_BEFORE] == 0 || counter.n_runs[PLATEAU_AFTER] == 0
      || plateau_budget_is_spent (budget))
    return found;

  for (guint i = 0; i < tallies->len; i++)
    judge (&counter, &g_array_index (tallies, Tally, i), found);
  g_array_sort (found->changes, compare_changes);
  find_senders (result, found->changes, budget);
  return found;
}

void
plateau_marker_changes_free (PlateauMarkerChanges *self)
{
  g_array_unref (self->changes);
  g_free (self);
}
