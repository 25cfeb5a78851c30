/* SPDX-License-Identifier: GPL-3.0-or-later */

/* plateau-module.c judges one function at a time. The rules here need the whole profile, so they
 * run when it is finished, and again for all the runs of a merge or a comparison together. */

#include <math.h>

#include "plateau-binary.h"
#include "plateau-builder-private.h"
#include "plateau-module.h"

/* In place of the module that a function hands to its callees: that which it was handed. */
#define INHERITED (PLATEAU_NONE - 1)

typedef struct
{
  PlateauBuilder *builder;
  PlateauProfile *profile;
  PlateauMap added; /* modules, by name and kind */
  double *weights;  /* by stack; made when first needed */
} Settler;

static const char *
get_text (Settler *self, guint32 string)
{
  return plateau_strings_get (self->builder->strings, string);
}

static PlateauModule *
get_module (Settler *self, guint32 index)
{
  return &plateau_column_at (&self->builder->modules, PlateauModule, index);
}

static gboolean
is_named (Settler *self, guint32 module, const char *name)
{
  return g_str_equal (get_text (self, get_module (self, module)->name), name);
}

static guint32
get_top_function (const PlateauProfile *profile, guint32 stack)
{
  return profile->frames[profile->stacks[stack].frame].function;
}

/* May repeat a module; drop_spare_modules() unites them. */
static guint32
add_module (Settler *self, const char *name, PlateauModuleKind kind)
{
  PlateauModule module = { plateau_builder_string (self->builder, name, -1), kind };
  guint32 index = plateau_map_get (&self->added, PLATEAU_PAIR (module.name, kind));

  if (index != PLATEAU_NONE)
    return index;
  /* Without memory the profile is refused, so any module will do. */
  if (!plateau_column_append (&self->builder->modules, &module, 1))
    return 0;
  plateau_map_set (&self->added, PLATEAU_PAIR (module.name, kind), self->builder->modules.len - 1);
  return self->builder->modules.len - 1;
}

static gboolean
charge_per_stack (Settler *self, gsize bytes)
{
  return plateau_budget_charge (&self->builder->budget, (guint64)self->profile->n_stacks * bytes);
}

/* Fills in the absolute self weights of the default metric. FALSE without memory. */
static gboolean
weigh_stacks (Settler *self)
{
  const PlateauProfile *profile = self->profile;

  if (self->weights != NULL)
    return TRUE;
  /* Also for what the callers keep per stack. */
  if (!charge_per_stack (self, 2 * sizeof (double)))
    return FALSE;

  self->weights = g_new0 (double, (gsize)profile->n_stacks + 1);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    for (guint32 t = 0; t < profile->tracks[i].n_tables; t++)
      {
        const PlateauSamples *table = &profile->tracks[i].tables[t];

        for (const PlateauWeights *w = table->weights; w != table->weights + table->n_weights; w++)
          for (guint32 row = 0; w->metric == profile->default_metric && row < table->n_rows; row++)
            if (table->stack[row] != PLATEAU_NONE)
              self->weights[table->stack[row]] += w->values != NULL ? fabs (w->values[row]) : 1;
      }
  return TRUE;
}

static gboolean
has_no_place (const PlateauFunction *function)
{
  return function->file == 0 && function->library == 0;
}

/* The parts of libc that call the program back. In a stripped glibc, some tools name start_thread
 * after the symbol before it, pthread_condattr_setpshared. */
static gboolean
calls_back (const char *name)
{
  static const char *const parts[] = { "clone", "condattr", "context", "exit",   "fini", "ftw",
                                       "init",  "once",     "restore", "search", "sort", "start" };

  for (gsize i = 0; i < G_N_ELEMENTS (parts) && !g_str_has_prefix (name + (*name == '_'), "dl_");
       i++)
    if (strstr (name, parts[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* The module of the symbols without a place that @function calls, or PLATEAU_NONE. */
static guint32
find_callee_module (Settler *self, const PlateauFunction *function, PlateauMap *binaries)
{
  const char *name = get_text (self, function->name);
  guint32 module = function->module;
  PlateauModuleKind kind = get_module (self, module)->kind;

  if (function->library != 0
      && plateau_builder_classify_binary (self->builder, function->library) == PLATEAU_BINARY_FILE)
    {
      /* Not the function's module: an inlined std::sort calls the program's comparison. */
      module = plateau_map_get (binaries, function->library);
      if (module == PLATEAU_NONE)
        {
          plateau_module_derive ("", "", get_text (self, function->library), self->builder->scratch,
                                 &kind);
          module = add_module (self, self->builder->scratch->str, kind);
          plateau_map_set (binaries, function->library, module);
        }
      return is_named (self, module, "std")
                     || (is_named (self, module, "libc") && calls_back (name))
                 ? PLATEAU_NONE
                 : module;
    }

  if (kind == PLATEAU_MODULE_KERNEL)
    return module;
  if (!has_no_place (function))
    return PLATEAU_NONE;
  if (kind == PLATEAU_MODULE_OWN)
    return plateau_is_symbol (name) ? INHERITED : PLATEAU_NONE;
  if (is_named (self, module, PLATEAU_MODULE_UNKNOWN)
      || is_named (self, module, PLATEAU_MODULE_RESERVED))
    return INHERITED;
  if (is_named (self, module, "libc"))
    return calls_back (name) ? INHERITED : module;
  if (is_named (self, module, "python") || is_named (self, module, "ruby")
      || is_named (self, module, "java"))
    return plateau_is_symbol (name) || *name == '[' || g_str_has_prefix (name, "python")
               ? module
               : PLATEAU_NONE;
  return PLATEAU_NONE;
}

/* Folded stacks name no binaries, and perf names none for some inlined calls. Such a symbol is in
 * the binary that calls it: what the kernel, libc or an interpreter calls is not the program. */
static void
place_symbols (Settler *self)
{
  PlateauProfile *profile = self->profile;
  g_auto (PlateauMap) binaries = PLATEAU_MAP (&self->builder->budget);
  g_autofree guint32 *by_function = g_new0 (guint32, (gsize)profile->n_functions + 1);
  g_autofree guint32 *by_stack = NULL;
  g_autofree guint8 *placed = NULL;
  gboolean has_callers = FALSE;
  gboolean has_callees = FALSE;

  for (const PlateauFrame *frame = profile->frames; frame != profile->frames + profile->n_frames;
       frame++)
    if (profile->categories[frame->category].kind == PLATEAU_CATEGORY_KERNEL
        && has_no_place (&profile->functions[frame->function]))
      profile->functions[frame->function].module =
          add_module (self, "kernel", PLATEAU_MODULE_KERNEL);

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      by_function[i] = find_callee_module (self, &profile->functions[i], &binaries);
      has_callers |= by_function[i] < INHERITED;
      has_callees |= by_function[i] == INHERITED;
    }
  if (!has_callers || !has_callees || !charge_per_stack (self, sizeof *by_stack))
    return;

  by_stack = g_new0 (guint32, (gsize)profile->n_stacks + 1);
  placed = g_new0 (guint8, (gsize)profile->n_functions + 1);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      guint32 index = get_top_function (profile, i);
      guint32 parent = profile->stacks[i].parent;
      PlateauFunction *function = &profile->functions[index];

      by_stack[i] = by_function[index];
      if (by_stack[i] != INHERITED)
        continue;
      by_stack[i] = parent != PLATEAU_NONE ? by_stack[parent] : PLATEAU_NONE;
      if (by_stack[i] == PLATEAU_NONE || placed[index])
        continue;

      placed[index] = TRUE;
      if (get_module (self, function->module)->kind == PLATEAU_MODULE_OWN
          || (is_named (self, function->module, PLATEAU_MODULE_RESERVED)
              && get_module (self, by_stack[i])->kind != PLATEAU_MODULE_OWN))
        function->module = by_stack[i];
    }
}

/* The symbols that are left belong to the program's binary, if there is only one. */
static void
join_only_binary (Settler *self)
{
  PlateauFunction *functions = self->profile->functions;
  PlateauFunction *end = functions + self->profile->n_functions;
  guint32 binary = PLATEAU_NONE;

  for (const PlateauFunction *function = functions; function != end; function++)
    if (!has_no_place (function) && get_module (self, function->module)->kind == PLATEAU_MODULE_OWN)
      {
        if (function->library == 0 || (binary != PLATEAU_NONE && function->module != binary))
          return;
        binary = function->module;
      }

  for (PlateauFunction *function = functions; binary != PLATEAU_NONE && function != end; function++)
    if (has_no_place (function) && get_module (self, function->module)->kind == PLATEAU_MODULE_OWN
        && plateau_is_symbol (get_text (self, function->name)))
      function->module = binary;
}

static gboolean
is_script (const char *file)
{
  static const char *const suffixes[] = { ".cjs", ".js", ".mjs", ".php", ".py", ".rb", ".ts" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (file, suffixes[i]))
      return TRUE;
  return g_str_has_prefix (file, "node:") || strstr (file, "://") != NULL;
}

/* Where a profiler gives the script of most functions, one without is built in, or is a label. */
static void
place_builtins (Settler *self)
{
  PlateauProfile *profile = self->profile;
  guint32 n_scripted = 0;

  /* Another profiler may give no files at all. */
  for (guint32 i = 1; i < profile->n_runs; i++)
    if (profile->runs[i].format != profile->runs[0].format)
      return;

  for (guint32 i = 0; i < profile->n_functions; i++)
    n_scripted +=
        profile->functions[i].file != 0 && is_script (get_text (self, profile->functions[i].file));

  for (guint32 i = 0; n_scripted > profile->n_functions / 2 && i < profile->n_functions; i++)
    if (has_no_place (&profile->functions[i]) && profile->functions[i].line == 0
        && get_module (self, profile->functions[i].module)->kind == PLATEAU_MODULE_OWN)
      profile->functions[i].module = add_module (self, "runtime", PLATEAU_MODULE_RUNTIME);
}

static gboolean
is_in_project (const char *file, GHashTable *roots)
{
  g_autofree char *folder = g_strdup (file);
  char *slash;

  if (*file != '/')
    return !g_str_equal (file, "-e") && !g_str_has_prefix (file, "../");
  while ((slash = strrchr (folder, '/')) != NULL)
    {
      slash[1] = '\0';
      if (g_hash_table_contains (roots, folder))
        return TRUE;
      *slash = '\0';
    }
  return strstr (file, "/config/") != NULL;
}

/* Per function, whether code in "app" leads to it. */
static guint8 *
mark_called_by_app (Settler *self)
{
  const PlateauProfile *profile = self->profile;
  g_autofree guint8 *is_app = g_new0 (guint8, self->builder->modules.len + 1);
  g_autofree guint8 *inside = g_new0 (guint8, (gsize)profile->n_stacks + 1);
  guint8 *called = g_new0 (guint8, (gsize)profile->n_functions + 1);

  for (guint32 i = 0; i < self->builder->modules.len; i++)
    is_app[i] = is_named (self, i, "app");
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      guint32 parent = profile->stacks[i].parent;
      guint32 function = get_top_function (profile, i);

      inside[i] =
          is_app[profile->functions[function].module] || (parent != PLATEAU_NONE && inside[parent]);
      called[function] |= inside[i];
    }
  return called;
}

/* The "app" folder of a Ruby application shows where the project starts. A loose script outside it,
 * such as a load test, only drives the application, except for what the application calls: a patch.
 */
static void
find_drivers (Settler *self)
{
  static const char *const folders[] = { "app/controllers/", "app/jobs/", "app/models/" };
  g_autoptr (GHashTable) roots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *called = NULL;
  PlateauFunction *functions = self->profile->functions;
  PlateauFunction *end = functions + self->profile->n_functions;

  for (const PlateauFunction *function = functions; function != end; function++)
    for (gsize i = 0; i < G_N_ELEMENTS (folders) && is_named (self, function->module, "app"); i++)
      {
        const char *file = get_text (self, function->file);
        const char *app = strstr (file, folders[i]);

        if (app != NULL && g_str_has_suffix (file, ".rb"))
          g_hash_table_add (roots, g_strndup (file, app - file));
      }

  for (PlateauFunction *function = functions; g_hash_table_size (roots) > 0 && function != end;
       function++)
    {
      const char *file = get_text (self, function->file);

      if (get_module (self, function->module)->kind == PLATEAU_MODULE_OWN
          && (g_str_has_suffix (file, ".rb") || g_str_equal (file, "-e"))
          && strstr (file, "/app/") == NULL && strstr (file, "/lib/") == NULL
          && !is_in_project (file, roots))
        {
          g_autofree char *name = g_strdup (plateau_binary_get_name (file));

          if (called == NULL)
            called = mark_called_by_app (self);
          function->module = add_module (
              self, name, called[function - functions] ? PLATEAU_MODULE_OWN : PLATEAU_MODULE_LOCAL);
        }
    }
}

static gboolean
is_in_lib (Settler *self, guint32 module)
{
  return get_module (self, module)->kind == PLATEAU_MODULE_LOCAL;
}

/* The library that first calls @app and is then called by it, for most of the weight of @app. */
static guint32
find_framework (Settler *self, guint32 app)
{
  typedef struct
  {
    guint32 caller; /* the last module before @app, runtimes aside */
    enum
    {
      OUTSIDE,
      IN_APP,
      CALLED_BACK
    } phase;
  } State;

  const PlateauProfile *profile = self->profile;
  g_autofree State *states = g_new0 (State, (gsize)profile->n_stacks + 1);
  g_autofree double *scores = g_new0 (double, self->builder->modules.len);
  double whole = 0;

  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      guint32 parent = profile->stacks[i].parent;
      guint32 module = profile->functions[get_top_function (profile, i)].module;
      State state = parent != PLATEAU_NONE ? states[parent] : (State){ PLATEAU_NONE, OUTSIDE };

      if (state.phase == OUTSIDE && module == app)
        state.phase = IN_APP;
      else if (state.phase == OUTSIDE && get_module (self, module)->kind < PLATEAU_MODULE_RUNTIME)
        state.caller = module;
      else if (state.phase == IN_APP && module == state.caller)
        state.phase = CALLED_BACK;

      states[i] = state;
      if (state.phase != OUTSIDE)
        whole += self->weights[i];
      if (state.phase == CALLED_BACK)
        scores[state.caller] += self->weights[i];
    }

  for (guint32 i = 0; i < self->builder->modules.len; i++)
    if (scores[i] > whole / 2)
      return i;
  return PLATEAU_NONE;
}

/* What is in a project's "lib" is its own code, except for the framework that runs its "app". */
static void
adopt_libraries (Settler *self)
{
  guint32 app = PLATEAU_NONE;
  guint32 framework = PLATEAU_NONE;
  gboolean has_libraries = FALSE;

  for (guint32 i = 0; i < self->builder->modules.len; i++)
    {
      has_libraries |= is_in_lib (self, i);
      if (app == PLATEAU_NONE && is_named (self, i, "app"))
        app = i;
    }
  if (has_libraries && app != PLATEAU_NONE && weigh_stacks (self))
    framework = find_framework (self, app);

  for (guint32 i = 0; i < self->builder->modules.len; i++)
    if (i != framework && is_in_lib (self, i))
      get_module (self, i)->kind = PLATEAU_MODULE_OWN;
}

/* A profile with next to no own code, by functions and by weight, is of an installed program such
 * as a compiler: the dependency that costs the most, with the runtime's code that it calls. */
static void
adopt_installed_program (Settler *self)
{
  typedef struct
  {
    guint32 dependency; /* the innermost */
    gboolean has_own;
  } State;

  const PlateauProfile *profile = self->profile;
  gsize n_modules = self->builder->modules.len;
  g_autofree guint8 *is_binary = g_new0 (guint8, n_modules + 1);
  g_autofree double *costs = g_new0 (double, n_modules + 1);
  g_autofree State *states = NULL;
  guint64 counts[PLATEAU_MODULE_KERNEL + 1] = { 0 };
  guint32 heaviest = 0;
  double whole = 0;
  double own = 0;

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      counts[get_module (self, profile->functions[i].module)->kind]++;
      is_binary[profile->functions[i].module] |= profile->functions[i].file == 0;
    }
  if (counts[PLATEAU_MODULE_OWN] * 50 >= counts[PLATEAU_MODULE_DEPENDENCY] || !weigh_stacks (self))
    return;

  states = g_new0 (State, (gsize)profile->n_stacks + 1);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      guint32 parent = profile->stacks[i].parent;
      guint32 module = profile->functions[get_top_function (profile, i)].module;
      State state = parent != PLATEAU_NONE ? states[parent] : (State){ PLATEAU_NONE, FALSE };

      if (get_module (self, module)->kind == PLATEAU_MODULE_DEPENDENCY)
        state.dependency = module;
      state.has_own |= get_module (self, module)->kind == PLATEAU_MODULE_OWN;
      states[i] = state;

      whole += self->weights[i];
      own += state.has_own ? self->weights[i] : 0;
      if (state.dependency != PLATEAU_NONE)
        costs[state.dependency] += self->weights[i];
    }

  for (guint32 i = 1; i < n_modules; i++)
    if (costs[i] > costs[heaviest])
      heaviest = i;
  /* An interpreter under perf has no own code either, and zlib is not its program. */
  if (costs[heaviest] > own * 20 && (!is_binary[heaviest] || costs[heaviest] > whole * 2 / 3))
    {
      get_module (self, heaviest)->kind = PLATEAU_MODULE_OWN;
      get_module (self, heaviest)->stands_in = TRUE;
    }
}

/* Leaves each module that has a function, once. */
static void
drop_spare_modules (Settler *self)
{
  PlateauColumn *modules = &self->builder->modules;
  PlateauProfile *profile = self->profile;
  g_auto (PlateauMap) kept = PLATEAU_MAP (NULL);
  g_autofree guint32 *map = g_new0 (guint32, modules->len + 1);
  guint32 n = 0;

  for (guint32 i = 0; i < profile->n_functions; i++)
    map[profile->functions[i].module] = TRUE;
  for (guint32 i = 0; i < modules->len; i++)
    if (map[i])
      {
        PlateauModule module = *get_module (self, i);

        map[i] = plateau_map_intern (&kept, PLATEAU_PAIR (module.name, module.kind), n);
        if (map[i] == n)
          *get_module (self, n++) = module;
      }
  modules->len = n;
  for (guint32 i = 0; i < profile->n_functions; i++)
    profile->functions[i].module = map[profile->functions[i].module];
}

void
plateau_builder_settle_modules (PlateauBuilder *self, PlateauProfile *profile)
{
  Settler settler = { self, profile, PLATEAU_MAP (&self->budget) };

  if (profile->n_functions == 0)
    return;

  place_symbols (&settler);
  place_builtins (&settler);
  join_only_binary (&settler);
  adopt_libraries (&settler);
  find_drivers (&settler);
  drop_spare_modules (&settler);
  adopt_installed_program (&settler);
  drop_spare_modules (&settler);

  plateau_map_clear (&settler.added);
  g_free (settler.weights);
}
