/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-match.h"

#include "plateau-builder-private.h"
#include "plateau-stable-name.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
/* How many trailing parts of a path may be needed to tell it from the others. */
#define MAX_PATH_DEPTH 6
#define BOTH_SIDES (1U << PLATEAU_BEFORE | 1U << PLATEAU_AFTER)

/* What a function may be known by. */
typedef enum
{
  NAME,
  FILE_NAME,
  MODULE,
  LINE,
  COLUMN,
  ANCHOR, /* its line if that identifies it, or its module if it has no file */
  STABLE_NAME,
  METHOD_NAME, /* the same, with A#x as A.x if its file and line are known */
  STABLE_FILE,
  CALLEE,
  CALLER,
  N_TRAITS,
} Trait;

typedef struct
{
  guint32 traits[N_TRAITS];
  guint32 function;
} Entry;

/* Which runs have a function. */
typedef struct
{
  guint32 n_runs;
  guint sides; /* a bit for each */
} Presence;

typedef struct
{
  PlateauBuilder *builder;
  const PlateauFunction *functions;
  guint32 n_functions;
  PlateauStrings *strings; /* the stable names and paths */
  guint32 *same;           /* per function: the result so far */
  Presence *presence;      /* per function */
  Entry *entries;          /* the functions that may still match */
  guint32 n_entries;
  guint traits; /* those of the current pass */
} Matcher;

/* The entries of one side that agree in a pass's traits, by line. */
typedef struct
{
  const Entry *entries;
  guint32 len;
} Candidates;

typedef void (*Rule) (Matcher *self, Candidates before, Candidates after);

typedef struct
{
  guint traits;
  Rule rule; /* for comparisons only. NULL unites all candidates if no run has two of them */
} Pass;

static void
unite (Matcher *self, const Entry *a, const Entry *b)
{
  guint32 first = MIN (self->same[a->function], self->same[b->function]);
  guint32 second = MAX (self->same[a->function], self->same[b->function]);

  if (first == second)
    return;
  self->same[second] = self->same[a->function] = self->same[b->function] = first;
  self->presence[first].n_runs += self->presence[second].n_runs;
  self->presence[first].sides |= self->presence[second].sides;
}

static void
unite_all (Matcher *self, Candidates before, Candidates after)
{
  for (guint32 i = 1; i < before.len + after.len; i++)
    unite (self, before.entries, before.entries + i);
}

static gint64
get_distance (const Entry *a, const Entry *b)
{
  return ABS ((gint64)a->traits[LINE] - b->traits[LINE]);
}

/* Edits move the namesakes in a file, but seldom reorder them. */
static void
match_in_order (Matcher *self, Candidates before, Candidates after)
{
  for (guint32 i = 0, k = 0; i < before.len && k < after.len;)
    {
      const Entry *a = &before.entries[i];
      const Entry *b = &after.entries[k];

      if (before.len - i > after.len - k && get_distance (a + 1, b) < get_distance (a, b))
        i++;
      else if (before.len - i < after.len - k && get_distance (a, b + 1) < get_distance (a, b))
        k++;
      else
        unite (self, &before.entries[i++], &after.entries[k++]);
    }
}

static gboolean
is_one_without_file (Candidates candidates)
{
  return candidates.len == 1 && candidates.entries->traits[FILE_NAME] == 0;
}

/* A format without files has already added up the namesakes that the other side keeps apart, so
 * only their sum can be compared with it. */
static void
match_without_file (Matcher *self, Candidates before, Candidates after)
{
  if (is_one_without_file (before) || is_one_without_file (after))
    unite_all (self, before, after);
}

static void
match_unique_without_file (Matcher *self, Candidates before, Candidates after)
{
  if (before.len == 1 && after.len == 1)
    match_without_file (self, before, after);
}

/* Finds the groups of which some run has two members. The members are files or functions:
 * @members maps a run's own to them, and @groups maps them to a group, or to PLATEAU_NONE. */
static guint8 *
find_clashes (const Matcher *self,
              gboolean of_files,
              const guint32 *members,
              const guint32 *groups,
              gsize n_groups)
{
  const PlateauRun *runs = self->builder->runs.data;
  g_autofree guint64 *seen = g_new0 (guint64, n_groups + 1);
  guint8 *clashes = g_new0 (guint8, n_groups + 1);

  for (guint32 run = 0; run < self->builder->runs.len; run++)
    for (guint32 i = 0; i < runs[run].n_functions; i++)
      {
        PlateauRunFunction own = runs[run].functions[i];
        guint32 member = members[of_files ? own.file : own.function];
        guint32 group = member != PLATEAU_NONE ? groups[member] : PLATEAU_NONE;

        if (group == PLATEAU_NONE)
          continue;
        clashes[group] |= seen[group] >> 32 == run + 1 && (guint32)seen[group] != member;
        seen[group] = PLATEAU_PAIR (run + 1, member);
      }
  return clashes;
}

static guint32 *
new_indexes (gsize n)
{
  return memset (g_new (guint32, n + 1), 0xff, (n + 1) * sizeof (guint32));
}

static int
compare_traits (const Matcher *self, const Entry *a, const Entry *b)
{
  for (int i = 0; i < N_TRAITS; i++)
    if (self->traits & 1U << i && a->traits[i] != b->traits[i])
      return COMPARE (a->traits[i], b->traits[i]);
  return 0;
}

static int
compare_entries (gconstpointer first, gconstpointer second, gpointer data)
{
  const Matcher *self = data;
  const Entry *a = first;
  const Entry *b = second;
  int result = compare_traits (self, a, b);

  if (result == 0)
    result = COMPARE (self->presence[a->function].sides, self->presence[b->function].sides);
  if (result == 0)
    result = COMPARE (a->traits[LINE], b->traits[LINE]);
  return result != 0 ? result : COMPARE (a->function, b->function);
}

static gboolean
may_match (const Matcher *self, guint32 function)
{
  const Presence *presence = &self->presence[function];

  if (self->same[function] != function)
    return FALSE;
  return plateau_builder_has_baseline (self->builder) ? presence->sides != BOTH_SIDES
                                                      : presence->n_runs < self->builder->runs.len;
}

#define BY(trait) (1U << (trait))

static void
run_pass (Matcher *self, const Pass *pass)
{
  gboolean is_comparison = plateau_builder_has_baseline (self->builder);
  g_autofree guint32 *groups = new_indexes (self->n_functions);
  g_autofree guint8 *clashes = NULL;
  Entry *entries = self->entries;
  guint32 n_left = 0;

  self->traits = pass->traits | (is_comparison ? 0 : BY (ANCHOR) | BY (COLUMN));
  g_qsort_with_data (entries, (int)self->n_entries, sizeof *entries, compare_entries, self);
  for (guint32 i = 0, start = 0; i < self->n_entries; i++)
    {
      start = compare_traits (self, &entries[start], &entries[i]) == 0 ? start : i;
      groups[entries[i].function] = start;
    }
  clashes = find_clashes (self, FALSE, self->same, groups, self->n_entries);

  for (guint32 start = 0, end = 0; start < self->n_entries; start = end)
    {
      Candidates before = { entries + start };
      Candidates after;

      for (; end < self->n_entries && groups[entries[end].function] == start; end++)
        before.len += self->presence[entries[end].function].sides == 1U << PLATEAU_BEFORE;
      after = (Candidates){ before.entries + before.len, end - start - before.len };

      if (is_comparison && (before.len == 0 || after.len == 0))
        continue;
      if (pass->rule == NULL && !clashes[start])
        unite_all (self, before, after);
      else if (pass->rule != NULL && is_comparison)
        pass->rule (self, before, after);
    }

  for (guint32 i = 0; i < self->n_functions; i++)
    self->same[i] = self->same[self->same[i]];
  for (guint32 i = 0; i < self->n_entries; i++)
    if (may_match (self, entries[i].function))
      entries[n_left++] = entries[i];
  self->n_entries = n_left;
}

typedef struct
{
  guint32 path;    /* stable */
  guint32 package; /* the dependency that it is part of, or 0 */
  guint32 same;    /* the first file that it is another copy of, or itself */
} File;

/* The last @depth parts of @path, or all of it. */
static const char *
get_tail (const char *path, int depth)
{
  for (const char *p = path + strlen (path); p > path; p--)
    if (p[-1] == '/' && --depth == 0)
      return p;
  return path;
}

/* A source tree may be anywhere. Files that end alike are one, unless a run has two of them. */
static void
find_moved_files (Matcher *self, GArray *files, const guint32 *by_string, int depth)
{
  g_auto (PlateauMap) by_tail = PLATEAU_MAP (NULL);
  g_autofree guint32 *groups = new_indexes (files->len);
  g_autofree guint8 *clashes = NULL;
  File *all = (File *)files->data;

  for (guint32 i = 0; i < files->len; i++)
    {
      const char *tail = get_tail (plateau_strings_get (self->strings, all[i].path), depth);

      groups[i] =
          plateau_map_intern (&by_tail, plateau_strings_intern (self->strings, tail, -1), i);
    }
  clashes = find_clashes (self, TRUE, by_string, groups, files->len);

  for (guint32 i = 0; i < files->len; i++)
    {
      const File *first = &all[groups[i]];

      if (!clashes[groups[i]] && all[i].same == i
          && (all[i].package == first->package || all[i].package == 0 || first->package == 0))
        all[i].same = first->same;
    }
}

static void
describe_files (Matcher *self)
{
  PlateauBuilder *builder = self->builder;
  const PlateauModule *modules = builder->modules.data;
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));
  g_autofree guint32 *by_string = new_indexes (plateau_strings_get_count (builder->strings));
  g_auto (PlateauMap) by_path = PLATEAU_MAP (NULL);

  for (guint32 i = 0; i < self->n_functions; i++)
    {
      guint32 string = self->functions[i].file;
      const PlateauModule *module = &modules[self->functions[i].module];
      File file = { 0, module->kind == PLATEAU_MODULE_DEPENDENCY ? module->name : 0, files->len };

      if (string == 0 || by_string[string] != PLATEAU_NONE)
        continue;
      plateau_stable_path (plateau_strings_get (builder->strings, string), builder->scratch);
      file.path = plateau_strings_intern (self->strings, builder->scratch->str, -1);
      by_string[string] = plateau_map_intern (&by_path, file.path, files->len);
      if (by_string[string] == files->len)
        g_array_append_val (files, file);
    }

  for (int depth = 1; depth <= MAX_PATH_DEPTH; depth++)
    find_moved_files (self, files, by_string, depth);
  for (Entry *entry = self->entries; entry != self->entries + self->n_entries; entry++)
    if (entry->traits[FILE_NAME] != 0)
      entry->traits[STABLE_FILE] =
          g_array_index (files, File, by_string[entry->traits[FILE_NAME]]).same + 1;
}

static void
note_neighbour (const PlateauProfile *profile, guint32 function, guint32 *hashes, guint32 *lowest)
{
  if (hashes[function] == PLATEAU_NONE)
    {
      g_autoptr (GString) name = g_string_new (NULL);

      plateau_stable_name (
          plateau_profile_string (profile, plateau_function_get_symbol (
                                               &profile->functions[function], profile->strings)),
          name);
      hashes[function] = g_str_hash (name->str);
    }
  *lowest = MIN (*lowest, hashes[function]);
}

void
plateau_find_neighbours (const PlateauProfile *profile, PlateauNeighbours *neighbours)
{
  g_autofree guint32 *hashes = new_indexes (profile->n_functions);

  for (guint32 i = 0; i < profile->n_functions; i++)
    if (neighbours[i].wanted)
      neighbours[i].callee = neighbours[i].caller = PLATEAU_NONE;
  for (const PlateauStack *stack = profile->stacks; stack != profile->stacks + profile->n_stacks;
       stack++)
    if (stack->parent != PLATEAU_NONE)
      {
        guint32 callee = profile->frames[stack->frame].function;
        guint32 caller = profile->frames[profile->stacks[stack->parent].frame].function;

        if (neighbours[caller].wanted)
          note_neighbour (profile, callee, hashes, &neighbours[caller].callee);
        if (neighbours[callee].wanted)
          note_neighbour (profile, caller, hashes, &neighbours[callee].caller);
      }
}

static void
describe_neighbours (Matcher *self, PlateauNeighbours *neighbours)
{
  const PlateauBuilder *builder = self->builder;
  const PlateauProfile code = {
    .strings = builder->strings,
    .functions = builder->functions.data,
    .frames = builder->frames.data,
    .stacks = builder->stacks.rows.data,
    .n_functions = self->n_functions,
    .n_stacks = builder->stacks.rows.len,
  };
  Entry *end = self->entries + self->n_entries;

  for (Entry *entry = self->entries; entry != end; entry++)
    neighbours[entry->function].wanted = neighbours[entry->function].caller == 0;
  plateau_find_neighbours (&code, neighbours);
  for (Entry *entry = self->entries; entry != end; entry++)
    {
      entry->traits[CALLEE] = neighbours[entry->function].callee;
      entry->traits[CALLER] = neighbours[entry->function].caller;
    }
}

/* Makes an entry for each function that shares its method name with another that may match. */
static void
list_entries (Matcher *self)
{
  const PlateauModule *modules = self->builder->modules.data;
  GString *name = self->builder->scratch;
  g_autofree guint32 *names = new_indexes (self->n_functions);
  g_autofree guint32 *methods = new_indexes (self->n_functions);
  g_autofree guint8 *counts = g_new0 (guint8, 2 * (gsize)self->n_functions + 1);

  for (guint32 i = 0; i < self->n_functions; i++)
    if (may_match (self, i))
      {
        guint32 symbol = plateau_function_get_symbol (&self->functions[i], self->builder->strings);

        plateau_stable_name (plateau_strings_get (self->builder->strings, symbol), name);
        names[i] = plateau_strings_intern (self->strings, name->str, -1);
        /* Once a module has another prepended, Ruby calls its methods A.x. */
        methods[i] = plateau_strings_intern (self->strings, g_strdelimit (name->str, "#", '.'), -1);
        counts[methods[i]] = MIN (counts[methods[i]] + 1, 2);
      }

  for (guint32 i = 0; i < self->n_functions; i++)
    {
      const PlateauFunction *function = &self->functions[i];
      guint32 module = modules[function->module].name;
      guint32 unplaced = function->file == 0 ? module : 0;
      gboolean has_place = function->file != 0 && function->line != 0;

      if (names[i] != PLATEAU_NONE && counts[methods[i]] > 1)
        self->entries[self->n_entries++] = (Entry){
          .traits = { [NAME] = plateau_function_get_symbol (function, self->builder->strings),
                      [FILE_NAME] = function->file,
                      [MODULE] = module,
                      [LINE] = function->line,
                      [COLUMN] = function->column,
                      [ANCHOR] = function->column != 0 ? function->line : unplaced,
                      [STABLE_NAME] = names[i],
                      [METHOD_NAME] = has_place ? methods[i] : names[i] },
          .function = i,
        };
    }
}

#define EXACT (BY (NAME) | BY (FILE_NAME))
#define MOVED (BY (NAME) | BY (STABLE_FILE))
#define STABLE (BY (STABLE_NAME) | BY (STABLE_FILE))

/* From sure to likely. Each pass sees only what the earlier ones left. */
static const Pass passes[] = {
  { EXACT | BY (MODULE) | BY (LINE) },
  { EXACT | BY (MODULE) | BY (LINE) | BY (CALLEE) | BY (CALLER), match_in_order },
  { EXACT | BY (MODULE) | BY (LINE), match_in_order },
  { EXACT | BY (MODULE), match_in_order },
  { MOVED | BY (LINE) },
  { MOVED | BY (MODULE) },
  { MOVED | BY (MODULE), match_in_order },
  { MOVED },
  { BY (NAME), match_without_file },
  { STABLE },
  { STABLE | BY (LINE) },
  /* The place alone is not enough: one line may generate many methods, of which each run happens
   * to sample another. */
  { BY (METHOD_NAME) | BY (STABLE_FILE) | BY (LINE) },
  { STABLE | BY (CALLEE) | BY (CALLER) },
  { STABLE | BY (CALLEE) },
  { STABLE | BY (CALLER) },
  { BY (STABLE_NAME), match_unique_without_file },
};

guint32 *
plateau_match_functions (PlateauBuilder *builder, PlateauNeighbours *neighbours)
{
  const PlateauRun *runs = builder->runs.data;
  guint32 n = builder->functions.len;
  g_autoptr (PlateauStrings) strings = plateau_strings_new (NULL);
  g_autofree guint32 *same = NULL;
  g_autofree Presence *presence = NULL;
  g_autofree Entry *entries = NULL;
  Matcher self;

  /* The entries, their copy while they are sorted, and a few indexes. */
  if (!plateau_budget_charge (&builder->budget, (gsize)n * 3 * sizeof (Entry)))
    return NULL;
  same = new_indexes (n);
  presence = g_new0 (Presence, n + 1);
  entries = g_new (Entry, n + 1);
  self = (Matcher){ builder, builder->functions.data, n, strings, same, presence, entries };

  for (guint32 i = 0; i < n; i++)
    same[i] = i;
  for (const PlateauRun *run = runs; run != runs + builder->runs.len; run++)
    for (guint32 i = 0; i < run->n_functions; i++)
      {
        presence[run->functions[i].function].n_runs++;
        presence[run->functions[i].function].sides |= 1U << run->side;
      }

  list_entries (&self);
  if (self.n_entries > 0)
    {
      describe_files (&self);
      describe_neighbours (&self, neighbours);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (passes) && self.n_entries > 0; i++)
    if (!plateau_builder_is_stopped (builder))
      run_pass (&self, &passes[i]);
  return plateau_builder_is_stopped (builder) ? NULL : g_steal_pointer (&same);
}
