/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-costs.h"

#include "plateau-callers.h"
#include "plateau-lines.h"
#include "plateau-map.h"

typedef struct
{
  const PlateauResult *result;
  PlateauBudget *budget;
  PlateauCost *costs;
  guint n_costs;
  guint32 *places; /* per function: its place in costs, or PLATEAU_NONE */
} Ranking;

/* Weight by a place in the ranking and a key: a node, a call or a line. */
typedef struct
{
  guint32 place;
  guint32 key;
  double weight;
} Part;

typedef struct
{
  PlateauMap rows;
  PlateauColumn parts;
} Parts;

#define PARTS(budget) ((Parts){ PLATEAU_MAP (budget), PLATEAU_COLUMN (Part, budget) })

static void
parts_clear (Parts *parts)
{
  plateau_map_clear (&parts->rows);
  plateau_column_clear (&parts->parts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parts, parts_clear)

static void
parts_add (Parts *parts, guint32 place, guint32 key, double weight)
{
  guint32 row = plateau_map_intern (&parts->rows, PLATEAU_PAIR (place, key), parts->parts.len);

  if (row == parts->parts.len)
    plateau_column_push (&parts->parts, Part, ((Part){ place, key, 0 }));
  if (row < parts->parts.len)
    plateau_column_at (&parts->parts, Part, row).weight += weight;
}

/* The part of @place that adds most in the direction of @sign. Its key is @none if none does. */
static Part
parts_find_heaviest (const Parts *parts, guint32 place, double sign, guint32 none)
{
  Part best = { place, none, 0 };

  for (gsize i = 0; i < parts->parts.len; i++)
    {
      const Part *part = &plateau_column_at (&parts->parts, Part, i);

      if (part->place == place
          && (sign < 0 ? part->weight < best.weight : part->weight > best.weight))
        best = *part;
    }
  return best;
}

static double
get_self (const PlateauResult *result, guint32 node)
{
  double self = result->tree.nodes[node].self;

  if (result->comparison == NULL)
    return self;
  return self - result->comparison->pair.sides[PLATEAU_BEFORE].nodes[node].self;
}

static gboolean
ranks_above (const PlateauProfile *profile, const PlateauCost *a, const PlateauCost *b)
{
  if (fabs (a->cost) != fabs (b->cost))
    return fabs (a->cost) > fabs (b->cost);
  return profile->name_rank[a->function] < profile->name_rank[b->function];
}

static void
insert (Ranking *ranking, guint limit, const PlateauCost *cost)
{
  guint place = ranking->n_costs;

  for (; place > 0 && ranks_above (ranking->result->profile, cost, &ranking->costs[place - 1]);
       place--)
    if (place < limit)
      ranking->costs[place] = ranking->costs[place - 1];
  if (place < limit)
    ranking->costs[place] = *cost;
  ranking->n_costs = MIN (ranking->n_costs + 1, limit);
}

/* Returns the cost that has no owner. */
static double
rank_functions (Ranking *ranking, const guint32 *owners, guint limit)
{
  const PlateauResult *result = ranking->result;
  guint32 last = result->profile->n_functions; /* the slot of PLATEAU_NONE */
  g_autofree double *sums = g_new0 (double, (gsize)last + 1);

  for (guint32 i = 1; result->comparison == NULL && i < result->tree.n_nodes; i++)
    sums[owners[i] != PLATEAU_NONE ? result->tree.nodes[owners[i]].function : last] +=
        result->tree.nodes[i].self;

  for (guint32 function = 0;; function++)
    {
      PlateauCost cost = { .function = function, .cost = sums[function] };

      if (result->comparison != NULL)
        {
          cost.change = plateau_delta_of_figure (result, function, PLATEAU_FIGURE_COST);
          cost.cost = cost.change.significant ? cost.change.after - cost.change.before : 0;
        }
      if (function == last)
        return cost.cost;
      if (cost.cost != 0)
        insert (ranking, limit, &cost);
    }
}

static void
find_nodes_and_calls (Ranking *ranking, const guint32 *owners)
{
  const PlateauResult *result = ranking->result;
  const PlateauNode *nodes = result->tree.nodes;
  g_autofree double *under = g_new0 (double, result->tree.n_nodes);
  g_autofree double *most = g_new0 (double, ranking->n_costs);
  g_auto (Parts) calls = PARTS (ranking->budget);

  /* Children come last, so a library node has its whole weight before it passes it up. */
  for (guint32 i = result->tree.n_nodes; i-- > 1;)
    {
      guint32 place =
          owners[i] != PLATEAU_NONE ? ranking->places[nodes[owners[i]].function] : PLATEAU_NONE;
      double weight;

      if (place == PLATEAU_NONE)
        continue;
      weight = under[i] + get_self (result, i);
      if (owners[i] != i)
        under[nodes[i].parent] += weight;
      else if (fabs (weight) >= most[place])
        {
          most[place] = fabs (weight);
          ranking->costs[place].node = i;
        }
      if (owners[i] == nodes[i].parent)
        parts_add (&calls, place, nodes[i].function, weight);
    }

  for (guint place = 0; place < ranking->n_costs; place++)
    {
      PlateauCost *cost = &ranking->costs[place];
      Part call = parts_find_heaviest (&calls, place, cost->cost, PLATEAU_NONE);

      cost->call = call.key;
      cost->call_cost = call.weight;
    }
}

/* Adds the cost of each line in @side, which is no comparison. */
static void
weigh_lines (const Ranking *ranking, const PlateauResult *side, Parts *lines)
{
  const PlateauProfile *profile = side->profile;
  g_autofree guint32 *own_frames = g_new (guint32, profile->n_stacks);

  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      const PlateauStack *stack = &profile->stacks[i];
      const PlateauFrame *frame = &profile->frames[stack->frame];

      own_frames[i] = stack->parent != PLATEAU_NONE ? own_frames[stack->parent] : PLATEAU_NONE;
      if (side->own_modules[profile->functions[frame->function].module]
          && plateau_stack_keeps_line (side, i))
        own_frames[i] = stack->frame;
      if (own_frames[i] == PLATEAU_NONE || side->stack_weights[i] == 0)
        continue;

      frame = &profile->frames[own_frames[i]];
      if (ranking->places[frame->function] != PLATEAU_NONE)
        parts_add (lines, ranking->places[frame->function], frame->line, side->stack_weights[i]);
    }
}

/* The sides of a comparison may number their lines differently, so they are kept apart. */
static void
find_lines (Ranking *ranking, PlateauSide side)
{
  const PlateauComparison *comparison = ranking->result->comparison;
  g_auto (Parts) lines = PARTS (ranking->budget);

  weigh_lines (ranking, comparison != NULL ? comparison->sides[side]->upright : ranking->result,
               &lines);
  for (guint place = 0; place < ranking->n_costs; place++)
    {
      PlateauCost *cost = &ranking->costs[place];
      gboolean shrank = fabs (cost->change.before) > fabs (cost->change.after);
      double weight = shrank ? cost->change.before : cost->change.after;

      if (shrank == (side == PLATEAU_BEFORE))
        cost->line =
            parts_find_heaviest (&lines, place, comparison != NULL ? weight : cost->cost, 0).key;
    }
}

guint
plateau_find_costs (const PlateauResult *result,
                    PlateauCost *costs,
                    guint limit,
                    double *unowned,
                    PlateauBudget *budget)
{
  const PlateauProfile *profile = result->profile;
  Ranking ranking = { result->upright, budget, costs };
  g_autofree guint32 *owners = NULL;
  g_autofree guint32 *places = NULL;

  *unowned = 0;
  if (!plateau_budget_charge (budget, (guint64)result->upright->tree.n_nodes * 12
                                          + (guint64)profile->n_stacks * 4
                                          + (guint64)profile->n_functions * 36))
    return 0;

  owners = plateau_find_owners (result);
  *unowned = rank_functions (&ranking, owners, limit);
  if (ranking.n_costs == 0 || plateau_budget_is_spent (budget))
    return 0;

  ranking.places = places = g_new (guint32, profile->n_functions);
  memset (places, 0xff, profile->n_functions * sizeof *places);
  for (guint place = 0; place < ranking.n_costs; place++)
    places[costs[place].function] = place;

  find_nodes_and_calls (&ranking, owners);
  if (!plateau_budget_is_spent (budget))
    find_lines (&ranking, PLATEAU_AFTER);
  if (!plateau_budget_is_spent (budget) && result->comparison != NULL)
    find_lines (&ranking, PLATEAU_BEFORE);
  return plateau_budget_is_spent (budget) ? 0 : ranking.n_costs;
}
