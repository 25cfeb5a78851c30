/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-match.h"

#include "plateau-map.h"
#include "plateau-stable-name.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
/* How many trailing parts of a path may be needed to tell it from the others. */
#define MAX_PATH_DEPTH 6

/* What a function may be known by. Texts are ids in the matcher's own strings. */
typedef enum
{
  NAME,
  FILE_NAME,
  MODULE,
  LINE,
  STABLE_NAME,
  STABLE_FILE,
  CALLEE, /* the lowest hash of a callee's stable name */
  CALLER,
  N_TRAITS,
} Trait;

typedef struct
{
  guint32 traits[N_TRAITS];
  guint32 index;
  guint32 run; /* the first that has it */
} Entry;

typedef struct
{
  const PlateauProfile *profiles[PLATEAU_N_SIDES];
  PlateauStrings *strings;
  GString *scratch;
  guint32 *groups;
  guint8 *matched;
  Entry *entries; /* those without a match yet */
  guint32 n_entries;
} Matcher;

/* The entries of one side that agree in a pass's traits, by line. */
typedef struct
{
  const Entry *entries;
  guint32 len;
} Candidates;

typedef void (*Rule) (Matcher *self, Candidates first, Candidates second);

typedef struct
{
  guint traits;
  Rule rule;
} Pass;

static guint32
intern (Matcher *self, const char *text)
{
  return plateau_strings_intern (self->strings, text, -1);
}

static PlateauSide
get_side (const Matcher *self, const Entry *entry)
{
  return entry->index < self->profiles[0]->n_functions ? PLATEAU_BEFORE : PLATEAU_AFTER;
}

static void
unite (Matcher *self, const Entry *lowest, const Entry *other)
{
  self->groups[other->index] = lowest->index;
  self->matched[lowest->index] = self->matched[other->index] = TRUE;
}

static void
unite_all (Matcher *self, Candidates first, Candidates second)
{
  const Entry *lowest = first.entries;

  for (guint32 i = 0; i < first.len; i++)
    if (first.entries[i].index < lowest->index)
      lowest = &first.entries[i];
  for (guint32 i = 0; i < first.len; i++)
    unite (self, lowest, &first.entries[i]);
  for (guint32 i = 0; i < second.len; i++)
    unite (self, lowest, &second.entries[i]);
}

static void
match_unique (Matcher *self, Candidates first, Candidates second)
{
  if (first.len == 1 && second.len == 1)
    unite_all (self, first, second);
}

static gint64
get_distance (const Entry *a, const Entry *b)
{
  return ABS ((gint64)a->traits[LINE] - b->traits[LINE]);
}

/* Edits move the namesakes in a file, but seldom reorder them. */
static void
match_in_order (Matcher *self, Candidates first, Candidates second)
{
  for (guint32 i = 0, k = 0; i < first.len && k < second.len;)
    {
      const Entry *a = &first.entries[i];
      const Entry *b = &second.entries[k];

      if (first.len - i > second.len - k && get_distance (a + 1, b) < get_distance (a, b))
        i++;
      else if (first.len - i < second.len - k && get_distance (a, b + 1) < get_distance (a, b))
        k++;
      else
        unite (self, &first.entries[i++], &second.entries[k++]);
    }
}

static gboolean
is_one_per_run (Candidates candidates)
{
  g_auto (PlateauMap) runs = PLATEAU_MAP (NULL);

  for (guint32 i = 0; candidates.len > 1 && i < candidates.len; i++)
    if (plateau_map_intern (&runs, candidates.entries[i].run, i) != i)
      return FALSE;
  return TRUE;
}

/* On a side of several runs, one function has another generated name in each. */
static void
match_across_runs (Matcher *self, Candidates first, Candidates second)
{
  if (is_one_per_run (first) && is_one_per_run (second))
    unite_all (self, first, second);
}

static gboolean
is_one_without_file (Candidates candidates)
{
  return candidates.len == 1 && candidates.entries->traits[FILE_NAME] == 0;
}

/* A format without files has already added up the namesakes that the other side keeps apart. */
static void
match_without_file (Matcher *self, Candidates first, Candidates second)
{
  if (is_one_without_file (first) || is_one_without_file (second))
    unite_all (self, first, second);
}

static void
match_unique_without_file (Matcher *self, Candidates first, Candidates second)
{
  if (first.len == 1 && second.len == 1)
    match_without_file (self, first, second);
}

static int
compare_traits (const Entry *a, const Entry *b, guint traits)
{
  for (int i = 0; i < N_TRAITS; i++)
    if (traits & 1U << i && a->traits[i] != b->traits[i])
      return COMPARE (a->traits[i], b->traits[i]);
  return 0;
}

typedef struct
{
  const Matcher *matcher;
  guint traits;
} Order;

static int
compare_entries (gconstpointer first, gconstpointer second, gpointer data)
{
  const Order *order = data;
  const Entry *a = first;
  const Entry *b = second;
  int result = compare_traits (a, b, order->traits);

  if (result == 0)
    result = COMPARE (get_side (order->matcher, a), get_side (order->matcher, b));
  if (result == 0)
    result = COMPARE (a->traits[LINE], b->traits[LINE]);
  return result != 0 ? result : COMPARE (a->index, b->index);
}

static void
run_pass (Matcher *self, const Pass *pass)
{
  Entry *entries = self->entries;
  guint32 n_left = 0;

  g_qsort_with_data (entries, (int)self->n_entries, sizeof *entries, compare_entries,
                     &(Order){ self, pass->traits });
  for (guint32 start = 0, end = 0; start < self->n_entries; start = end)
    {
      guint32 middle = start;

      while (end < self->n_entries
             && compare_traits (&entries[start], &entries[end], pass->traits) == 0)
        middle += get_side (self, &entries[end++]) == PLATEAU_BEFORE;
      if (start < middle && middle < end)
        pass->rule (self, (Candidates){ entries + start, middle - start },
                    (Candidates){ entries + middle, end - middle });
    }

  for (guint32 i = 0; i < self->n_entries; i++)
    if (!self->matched[entries[i].index])
      entries[n_left++] = entries[i];
  self->n_entries = n_left;
}

typedef struct
{
  guint32 path;    /* stable */
  guint32 package; /* the dependency that it is part of, or 0 */
  guint sides;     /* a bit for each that has it */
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

/* A tree may be anywhere. A file that only one side has is the same as one that only the other has,
 * if they end alike and no third file does. Adds to @moves the paths of the second side. */
static void
find_moved_files (Matcher *self, GArray *files, int depth, PlateauMap *moves)
{
  g_auto (PlateauMap) owners = PLATEAU_MAP (NULL);
  g_autofree guint32 *tails = g_new0 (guint32, files->len + 1);
  const guint32 several = files->len;
  File *all = (File *)files->data;

  for (guint32 i = 0; i < files->len; i++)
    {
      tails[i] = intern (self, get_tail (plateau_strings_get (self->strings, all[i].path), depth));
      for (int side = 0; side < PLATEAU_N_SIDES; side++)
        if (all[i].sides & 1U << side
            && plateau_map_intern (&owners, PLATEAU_PAIR (side, tails[i]), i) != i)
          plateau_map_set (&owners, PLATEAU_PAIR (side, tails[i]), several);
    }

  for (guint32 i = 0; i < files->len; i++)
    {
      guint32 other = plateau_map_get (&owners, PLATEAU_PAIR (PLATEAU_BEFORE, tails[i]));

      if (all[i].sides == 1U << PLATEAU_AFTER && other < several
          && all[other].sides == 1U << PLATEAU_BEFORE
          && plateau_map_get (&owners, PLATEAU_PAIR (PLATEAU_AFTER, tails[i])) == i
          && (all[i].package == all[other].package || all[i].package == 0
              || all[other].package == 0))
        plateau_map_intern (moves, all[i].path, all[other].path);
    }
}

static void
describe_files (Matcher *self)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));
  g_auto (PlateauMap) by_name = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) by_path = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) moves = PLATEAU_MAP (NULL);

  for (Entry *entry = self->entries; entry != self->entries + self->n_entries; entry++)
    {
      PlateauSide side = get_side (self, entry);
      const PlateauProfile *profile = self->profiles[side];
      guint32 function = entry->index - side * self->profiles[0]->n_functions;
      guint32 index = plateau_map_get (&by_name, entry->traits[FILE_NAME]);

      if (entry->traits[FILE_NAME] == 0)
        continue;
      if (index == PLATEAU_NONE)
        {
          File file = { 0 };

          plateau_stable_path (plateau_strings_get (self->strings, entry->traits[FILE_NAME]),
                               self->scratch);
          file.path = intern (self, self->scratch->str);
          if (profile->modules[profile->functions[function].module].kind
              == PLATEAU_MODULE_DEPENDENCY)
            file.package = entry->traits[MODULE];
          index = plateau_map_intern (&by_path, file.path, files->len);
          if (index == files->len)
            g_array_append_val (files, file);
          plateau_map_set (&by_name, entry->traits[FILE_NAME], index);
        }
      g_array_index (files, File, index).sides |= 1U << side;
      entry->traits[STABLE_FILE] = g_array_index (files, File, index).path;
    }

  for (int depth = 1; depth <= MAX_PATH_DEPTH; depth++)
    find_moved_files (self, files, depth, &moves);
  for (Entry *entry = self->entries; entry != self->entries + self->n_entries; entry++)
    {
      guint32 moved = plateau_map_get (&moves, entry->traits[STABLE_FILE]);

      if (moved != PLATEAU_NONE)
        entry->traits[STABLE_FILE] = moved;
    }
}

static void
lower (guint32 *value, guint32 limit)
{
  *value = MIN (*value, limit);
}

/* Where in its profile each function occurs: in which run, and next to what. */
static void
describe_places (Matcher *self, const PlateauProfile *profile, Entry *entries)
{
  g_autofree guint32 *runs = g_new (guint32, profile->n_stacks + 1);
  g_autofree guint32 *hashes = g_new0 (guint32, profile->n_functions + 1);

  memset (runs, 0xff, (profile->n_stacks + 1) * sizeof *runs);
  for (guint32 i = 0; i < profile->n_functions; i++)
    hashes[i] = g_str_hash (plateau_strings_get (self->strings, entries[i].traits[STABLE_NAME]));
  for (guint32 i = 0; i < profile->n_tracks; i++)
    for (guint32 t = 0; t < profile->tracks[i].n_tables; t++)
      {
        const PlateauSamples *table = &profile->tracks[i].tables[t];

        for (guint32 row = 0; row < table->n_rows; row++)
          if (table->stack[row] != PLATEAU_NONE)
            lower (&runs[table->stack[row]], profile->tracks[i].run);
      }

  for (guint32 i = profile->n_stacks; i-- > 0;)
    {
      guint32 parent = profile->stacks[i].parent;
      guint32 function = profile->frames[profile->stacks[i].frame].function;
      guint32 caller;

      lower (&entries[function].run, runs[i]);
      if (parent == PLATEAU_NONE)
        continue;
      caller = profile->frames[profile->stacks[parent].frame].function;
      lower (&runs[parent], runs[i]);
      lower (&entries[function].traits[CALLER], hashes[caller]);
      lower (&entries[caller].traits[CALLEE], hashes[function]);
    }
}

static void
describe_functions (Matcher *self, const PlateauProfile *profile, PlateauMap *stable_names)
{
  Entry *entries = self->entries + self->n_entries;

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      const PlateauFunction *function = &profile->functions[i];
      const char *label = plateau_profile_string (profile, function->label);
      guint32 module = profile->modules[function->module].name;
      guint32 name = intern (self, label);

      if (plateau_map_get (stable_names, name) == PLATEAU_NONE)
        {
          plateau_stable_name (label, self->scratch);
          plateau_map_set (stable_names, name, intern (self, self->scratch->str));
        }
      entries[i] = (Entry){
        .traits = { [NAME] = name,
                    [FILE_NAME] = intern (self, plateau_profile_string (profile, function->file)),
                    [MODULE] = intern (self, plateau_profile_string (profile, module)),
                    [LINE] = function->line,
                    [STABLE_NAME] = plateau_map_get (stable_names, name),
                    [CALLEE] = PLATEAU_NONE,
                    [CALLER] = PLATEAU_NONE },
        .index = self->n_entries++,
        .run = PLATEAU_NONE,
      };
    }
  describe_places (self, profile, entries);
}

#define BY(trait) (1U << (trait))
#define EXACT (BY (NAME) | BY (FILE_NAME))
#define MOVED (BY (NAME) | BY (STABLE_FILE))
#define STABLE (BY (STABLE_NAME) | BY (STABLE_FILE))

/* From sure to likely. Each pass sees only what the earlier ones left. */
static const Pass passes[] = {
  { EXACT | BY (MODULE) | BY (LINE), match_unique },
  { EXACT | BY (MODULE) | BY (LINE) | BY (CALLEE) | BY (CALLER), match_in_order },
  { EXACT | BY (MODULE) | BY (LINE), match_in_order },
  { EXACT | BY (MODULE), match_in_order },
  { MOVED | BY (LINE), match_across_runs },
  { MOVED | BY (MODULE), match_across_runs },
  { MOVED | BY (MODULE), match_in_order },
  { MOVED, match_across_runs },
  { BY (NAME), match_without_file },
  { STABLE, match_across_runs },
  { STABLE | BY (LINE), match_across_runs },
  { STABLE | BY (CALLEE) | BY (CALLER), match_across_runs },
  { STABLE | BY (CALLEE), match_across_runs },
  { STABLE | BY (CALLER), match_across_runs },
  { BY (STABLE_NAME), match_unique_without_file },
};

guint32 *
plateau_group_functions (const PlateauProfile *first,
                         const PlateauProfile *second,
                         GCancellable *cancellable)
{
  gsize n = (gsize)first->n_functions + second->n_functions;
  g_autoptr (PlateauStrings) strings = plateau_strings_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_auto (PlateauMap) stable_names = PLATEAU_MAP (NULL);
  g_autofree guint32 *groups = g_new0 (guint32, n + 1);
  g_autofree guint8 *matched = g_new0 (guint8, n + 1);
  g_autofree Entry *entries = g_new0 (Entry, n + 1);
  Matcher self = { { first, second }, strings, scratch, groups, matched, entries };

  for (guint32 i = 0; i < n; i++)
    groups[i] = i;
  describe_functions (&self, first, &stable_names);
  describe_functions (&self, second, &stable_names);
  describe_files (&self);

  for (gsize i = 0; i < G_N_ELEMENTS (passes); i++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      run_pass (&self, &passes[i]);
    }
  return g_steal_pointer (&groups);
}

guint32 *
plateau_match_functions (const PlateauProfile *from, const PlateauProfile *to)
{
  g_autofree guint32 *groups = plateau_group_functions (to, from, NULL);
  guint32 *matches = g_new (guint32, from->n_functions + 1);

  for (guint32 i = 0; i < from->n_functions; i++)
    {
      guint32 group = groups[to->n_functions + i];

      matches[i] = group < to->n_functions ? group : PLATEAU_NONE;
    }
  return matches;
}
