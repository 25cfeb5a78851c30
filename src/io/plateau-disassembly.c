/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-disassembly.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-binaries.h"
#include "plateau-binary.h"
#include "plateau-debug-info.h"
#include "plateau-elf.h"
#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-map.h"
#include "plateau-objdump.h"

#define CONTEXT_ROWS 4

/* What a frame was doing, which decides the instruction that its address stands for. */
typedef enum
{
  RUNNING,
  CALLING,   /* the address is after the call */
  IN_KERNEL, /* it is that of the interrupted instruction, or after a system call */
} Role;

typedef struct
{
  guint32 frame;
  Role role;
  guint32 range;   /* PLATEAU_NONE if it has no weight, or its code was not found */
  guint32 row;     /* from 1; 0 if it has none */
  guint64 address; /* in the ELF file, within its instruction */
} Site;

/* One build, which may have been mapped many times. */
typedef struct
{
  const PlateauMapping *mapping;
  PlateauFinding finding;
  const PlateauFoundBinary *found; /* NULL unless its code was */
  PlateauDebugInfo *info;
  PlateauMap ranges; /* by their start */
} Binary;

/* One symbol's code. */
typedef struct
{
  const Binary *binary;
  const char *symbol;
  guint64 start;
  guint64 end;
  double weight;
  guint32 index;
  gboolean is_own;   /* the function is here other than inlined */
  guint32 first_row; /* its heading */
  guint32 n_rows;    /* 0 unless it was disassembled */
} Range;

typedef struct
{
  const PlateauProfile *profile;
  const GArray *origins;
  PlateauBudget budget;
  GArray *folders;     /* PlateauSymbolFolders per origin */
  GPtrArray *searches; /* PlateauBinaries per origin */
  GHashTable *binaries;
  PlateauMap site_ids;
  GArray *sites;
  GArray *ranges;
  GArray *rows;
  GError *problem; /* why the heaviest code that is not shown is not */
  double problem_weight;
} Job;

static void
binary_free (gpointer data)
{
  Binary *binary = data;

  g_clear_pointer (&binary->info, plateau_debug_info_free);
  plateau_map_clear (&binary->ranges);
  g_free (binary);
}

static void
job_clear (Job *job)
{
  g_hash_table_unref (job->binaries);
  g_ptr_array_unref (job->searches);
  for (guint i = 0; i < job->folders->len; i++)
    plateau_symbol_folders_clear (&g_array_index (job->folders, PlateauSymbolFolders, i));
  g_array_unref (job->folders);
  plateau_map_clear (&job->site_ids);
  g_array_unref (job->sites);
  g_array_unref (job->ranges);
  g_array_unref (job->rows);
  g_clear_error (&job->problem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static double
get_size (const PlateauLine *line)
{
  return fabs (line->total) + fabs (line->total_before) + fabs (line->self)
         + fabs (line->self_before);
}

static gboolean
is_kernel (const Job *job, const PlateauFrame *frame)
{
  return job->profile->categories[frame->category].kind == PLATEAU_CATEGORY_KERNEL;
}

/* Counts from 1. */
static guint32
number_site (const PlateauFrame *frame, const PlateauFrame *callee, gpointer data)
{
  Job *job = data;
  Site site = { (guint32)(frame - job->profile->frames), RUNNING, PLATEAU_NONE };
  guint32 index;

  if (callee != NULL)
    site.role = is_kernel (job, callee) && !is_kernel (job, frame) ? IN_KERNEL : CALLING;
  index =
      plateau_map_intern (&job->site_ids, PLATEAU_PAIR (site.frame, site.role), job->sites->len);
  if (index == job->sites->len)
    g_array_append_val (job->sites, site);
  return index + 1;
}

static guint32
number_row (const PlateauFrame *frame, const PlateauFrame *callee, gpointer data)
{
  guint32 number = number_site (frame, callee, data);

  return g_array_index (((Job *)data)->sites, Site, number - 1).row;
}

/* Takes @problem. */
static void
note_problem (Job *job, GError *problem, double weight)
{
  if (job->problem != NULL && job->problem_weight >= weight)
    {
      g_error_free (problem);
      return;
    }
  g_clear_error (&job->problem);
  job->problem = problem;
  job->problem_weight = weight;
}

G_GNUC_PRINTF (1, 2) static GError *problem_new (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = plateau_escape_line_vprintf (format, args);
  va_end (args);
  return g_error_new_literal (PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED, message);
}

static GError *
explain_rebuilt (const Job *job, const Binary *binary)
{
  return problem_new (_ ("“%s” is another build than the one that was recorded, so its "
                         "instructions would be wrong"),
                      plateau_profile_string (job->profile, binary->mapping->path));
}

static GError *
explain_no_code (const Job *job, const Binary *binary)
{
  const char *path = plateau_profile_string (job->profile, binary->mapping->path);

  if (*path == '\0')
    return problem_new (_ ("The profile has no addresses of machine code for this function"));
  if (plateau_binary_classify (path) != PLATEAU_BINARY_FILE)
    return problem_new (_ ("The code of “%s” is not in a program or a library, so its instructions "
                           "cannot be shown"),
                        path);
  if (binary->finding == PLATEAU_FOUND_OTHER_BUILD)
    return explain_rebuilt (job, binary);
  if (binary->finding == PLATEAU_FOUND_DAMAGED)
    return problem_new (_ ("“%s” is damaged"), path);
  if (binary->mapping->build_id == 0)
    return problem_new (_ ("The profile has no build id for “%s”. If it has not been rebuilt, name "
                           "its folder with --symbols"),
                        path);
  return problem_new (_ ("“%s” was not found. Name its folder with --symbols"), path);
}

static void
start_searches (Job *job)
{
  for (guint i = 0; i < job->origins->len; i++)
    {
      PlateauSymbolFolders folders =
          plateau_symbol_folders_new (&g_array_index (job->origins, PlateauOrigin, i));
      const PlateauSymbolFolders *last =
          i > 0 ? &g_array_index (job->folders, PlateauSymbolFolders, job->folders->len - 1) : NULL;

      if (last != NULL && g_strcmp0 (last->beside, folders.beside) == 0
          && g_strv_equal (last->named, folders.named))
        plateau_symbol_folders_clear (&folders);
      else
        g_array_append_val (job->folders, folders);
    }
  for (guint i = 0; i < job->folders->len; i++)
    g_ptr_array_add (job->searches,
                     plateau_binaries_new (&g_array_index (job->folders, PlateauSymbolFolders, i),
                                           job->budget.cancellable));
}

static Binary *
find_binary (Job *job, const PlateauMapping *mapping)
{
  guint64 key = PLATEAU_PAIR (mapping->path, mapping->build_id);
  Binary *binary = g_hash_table_lookup (job->binaries, &key);

  if (binary != NULL)
    return binary;

  binary = g_memdup2 (&(Binary){ mapping }, sizeof (Binary));
  g_hash_table_insert (job->binaries, g_memdup2 (&key, sizeof key), binary);
  for (guint i = 0; i < job->searches->len && binary->found == NULL; i++)
    {
      const PlateauFoundBinary *found = plateau_binaries_find (
          job->searches->pdata[i], plateau_profile_string (job->profile, mapping->path),
          plateau_profile_string (job->profile, mapping->build_id));

      binary->finding = MAX (binary->finding, found->finding);
      if (found->code != NULL)
        {
          binary->found = found;
          binary->info = plateau_debug_info_new (found->symbols, NULL, &job->budget);
        }
    }
  return binary;
}

/* Finds the range of @site, or returns why not. */
static GError *
place_site (Job *job, Site *site, double weight)
{
  const PlateauFrame *frame = &job->profile->frames[site->frame];
  const PlateauMapping *mapping = &job->profile->mappings[frame->mapping];
  const char *path = plateau_profile_string (job->profile, mapping->path);
  Binary *binary = find_binary (job, mapping);
  Range fresh = { binary, .index = job->ranges->len };
  Range *range;

  if (binary->found == NULL)
    return explain_no_code (job, binary);
  if (!plateau_found_binary_locate (binary->found, mapping, frame->address, &site->address))
    return problem_new (_ ("The profile does not say where in “%s” the samples were"), path);

  /* Some profilers have stepped back into the call already, but no call is a single byte. */
  site->address -= site->role == CALLING;
  fresh.symbol =
      plateau_debug_info_get_extent (binary->info, site->address, &fresh.start, &fresh.end);
  if (fresh.symbol == NULL)
    return problem_new (_ ("“%s” has no symbol that says where this code starts. Install its debug "
                           "package, or do not strip it"),
                        path);

  site->range = plateau_map_intern (&binary->ranges, fresh.start, fresh.index);
  if (site->range == fresh.index)
    g_array_append_val (job->ranges, fresh);
  range = &g_array_index (job->ranges, Range, site->range);
  range->end = MAX (range->end, fresh.end);
  range->weight += weight;
  range->is_own |= !frame->inlined;
  return NULL;
}

/* A build may have ended while objdump ran. */
static gboolean
check_build (const Job *job, const Binary *binary, GError **error)
{
  const char *recorded = plateau_profile_string (job->profile, binary->mapping->build_id);
  g_auto (PlateauElfFacts) facts = { NULL };

  if (*recorded == '\0'
      || (plateau_elf_read_facts (binary->found->code, &facts) && facts.build_id != NULL
          && *facts.build_id != '\0'
          && g_ascii_strncasecmp (recorded, facts.build_id, strlen (facts.build_id)) == 0))
    return TRUE;
  g_propagate_error (error, explain_rebuilt (job, binary));
  return FALSE;
}

static PlateauCodeRow
heading_new (const Job *job, const Range *range)
{
  g_autofree char *demangled = plateau_demangle (range->symbol, TRUE);
  char *valid = g_utf8_make_valid (demangled, -1);
  g_autofree char *tidy = plateau_tidy_rust_name (valid);
  g_autofree char *name = plateau_shorten_long_name (tidy != NULL ? tidy : valid);
  const char *file =
      plateau_binary_get_name (plateau_profile_string (job->profile, range->binary->mapping->path));
  /* A short name has lost the word that tells the part from the rest. */
  const char *part =
      strstr (range->symbol, ".cold") != NULL && strstr (name, ".cold") == NULL ? ".cold" : "";
  g_autofree char *whole = g_strdup_printf (
      range->is_own ? "%s%s (%s)" : _ ("Inlined into %s%s (%s)"), name, part, file);
  g_autofree char *clipped = plateau_clip_text (whole, PLATEAU_LINE_CHARS);

  return (PlateauCodeRow){ .text = plateau_escape_line (clipped),
                           .symbol = valid,
                           .binary = range->binary->mapping->path,
                           .kind = PLATEAU_CODE_HEADING,
                           .after_gap = TRUE };
}

static gboolean
read_range (Job *job, Range *range, gint64 deadline, GError **error)
{
  g_autoptr (GArray) instructions =
      plateau_objdump_read (range->binary->found->code, range->start, range->end, deadline,
                            job->budget.cancellable, error);
  PlateauCodeRow heading;

  if (instructions == NULL || !check_build (job, range->binary, error))
    return FALSE;
  if (!plateau_budget_charge (&job->budget,
                              (guint64)instructions->len * 4 * sizeof (PlateauCodeRow)))
    return plateau_budget_check (&job->budget, error);

  range->first_row = job->rows->len;
  range->n_rows = instructions->len + 1;
  heading = heading_new (job, range);
  g_array_append_val (job->rows, heading);
  for (guint i = 0; i < instructions->len; i++)
    {
      PlateauInstruction *instruction = &g_array_index (instructions, PlateauInstruction, i);
      PlateauCodeRow row = { .address = instruction->address,
                             .text = g_steal_pointer (&instruction->text),
                             .kind = PLATEAU_CODE_INSTRUCTION };

      g_array_append_val (job->rows, row);
    }
  return TRUE;
}

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  const Range *left = *(Range *const *)a;
  const Range *right = *(Range *const *)b;

  return (left->weight < right->weight) - (left->weight > right->weight);
}

static void
read_ranges (Job *job)
{
  gint64 deadline = g_get_monotonic_time () + PLATEAU_MAX_OBJDUMP_SECONDS * G_TIME_SPAN_SECOND;
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  GError *problem = NULL;

  for (guint i = 0; i < job->ranges->len; i++)
    g_ptr_array_add (order, &g_array_index (job->ranges, Range, i));
  g_ptr_array_sort (order, compare_weights);

  for (guint i = 0; i < order->len && !plateau_budget_is_spent (&job->budget); i++)
    {
      Range *range = order->pdata[i];
      gboolean is_last = i == PLATEAU_MAX_CODE_RANGES;

      if (is_last)
        problem = problem_new (_ ("Only the %d heaviest places of this function are disassembled"),
                               PLATEAU_MAX_CODE_RANGES);
      else if (read_range (job, range, deadline, &problem))
        continue;
      is_last |= g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
      note_problem (job, g_steal_pointer (&problem), range->weight);
      if (is_last)
        break;
    }
}

static gboolean
is_system_call (const char *text)
{
  static const char *const names[] = { "syscall", "sysenter", "int", "svc",
                                       "ecall",   "sc",       "scv", NULL };
  g_autofree char *mnemonic = g_strndup (text, strcspn (text, " "));

  return g_strv_contains (names, mnemonic);
}

static void
find_row (Job *job, Site *site)
{
  const Range *range = &g_array_index (job->ranges, Range, site->range);
  PlateauCodeRow *rows = (PlateauCodeRow *)(gpointer)job->rows->data;
  guint32 low = range->first_row;

  for (guint32 high = low + range->n_rows; high - low > 1;)
    {
      guint32 middle = low + (high - low) / 2;

      *(rows[middle].address <= site->address ? &low : &high) = middle;
    }
  if (low == range->first_row)
    return;

  if (site->role == IN_KERNEL && low - 1 > range->first_row && rows[low].address == site->address
      && is_system_call (rows[low - 1].text))
    low--;
  else
    rows[low].line.line = job->profile->frames[site->frame].line;
  site->row = low + 1;
}

/* Per row, how far the nearest weight of its range is; 0 for a heading. */
static guint32 *
measure_distances (const GArray *rows)
{
  guint32 *distances = g_new0 (guint32, rows->len);
  guint32 distance = G_MAXINT32;

  for (guint i = 0; i < 2 * rows->len; i++)
    {
      guint at = i < rows->len ? i : 2 * rows->len - 1 - i;
      const PlateauCodeRow *row = &g_array_index (rows, PlateauCodeRow, at);

      distance = get_size (&row->line) > 0 ? 0 : distance + 1;
      distances[at] = i < rows->len ? distance : MIN (distances[at], distance);
      if (row->kind == PLATEAU_CODE_HEADING)
        distances[at] = 0;
      if (row->kind == PLATEAU_CODE_HEADING || i + 1 == rows->len)
        distance = G_MAXINT32;
    }
  return distances;
}

static GArray *
pick_rows (Job *job, guint max_rows)
{
  g_autofree guint32 *distances = measure_distances (job->rows);
  GArray *picked = plateau_code_rows_new ();
  guint32 reach = G_MAXUINT32;
  guint n_needed = 0;
  gboolean after_gap = FALSE;

  for (guint i = 0; i < job->rows->len; i++)
    n_needed += distances[i] == 0;
  if (job->rows->len > max_rows)
    reach = max_rows / (2 * MAX (n_needed, 1));

  for (guint i = 0; i < job->ranges->len; i++)
    {
      const Range *range = &g_array_index (job->ranges, Range, i);
      gboolean is_shared = !range->is_own || g_str_has_prefix (range->symbol, PLATEAU_STUB_SECTION);

      for (guint32 j = range->first_row; is_shared && j < range->first_row + range->n_rows; j++)
        if (distances[j] > CONTEXT_ROWS)
          distances[j] = G_MAXUINT32;
    }

  for (guint i = 0; i < job->rows->len; i++)
    {
      PlateauCodeRow *row = &g_array_index (job->rows, PlateauCodeRow, i);
      gboolean is_kept = distances[i] <= reach && distances[i] != G_MAXUINT32;

      if (is_kept)
        {
          row->after_gap |= after_gap;
          g_array_append_val (picked, *row);
          row->text = row->symbol = NULL;
        }
      after_gap = !is_kept;
    }
  return picked;
}

static void
place_sites (Job *job, const PlateauResult *result, guint32 function)
{
  g_autoptr (GArray) lines =
      plateau_list_instructions (result, function, &(PlateauLocator){ number_site, job });

  for (guint i = 0; i < lines->len && !plateau_budget_is_spent (&job->budget); i++)
    {
      const PlateauLine *line = &g_array_index (lines, PlateauLine, i);
      GError *problem =
          place_site (job, &g_array_index (job->sites, Site, line->line - 1), get_size (line));

      if (problem != NULL)
        note_problem (job, problem, get_size (line));
    }
}

/* Several sites may be one instruction, so this weighs again: a sample counts once for a row. */
static void
weigh_rows (Job *job, const PlateauResult *result, guint32 function)
{
  g_autoptr (GArray) lines = NULL;

  for (guint i = 0; i < job->sites->len; i++)
    if (g_array_index (job->sites, Site, i).range != PLATEAU_NONE)
      find_row (job, &g_array_index (job->sites, Site, i));

  lines = plateau_list_instructions (result, function, &(PlateauLocator){ number_row, job });
  for (guint i = 0; i < lines->len; i++)
    {
      PlateauLine line = g_array_index (lines, PlateauLine, i);

      if (line.line == 0)
        g_array_append_vals (job->rows,
                             &(PlateauCodeRow){ line, .text = g_strdup (_ ("Not disassembled")),
                                                .kind = PLATEAU_CODE_REST, .after_gap = TRUE },
                             1);
      else
        {
          PlateauCodeRow *row = &g_array_index (job->rows, PlateauCodeRow, line.line - 1);

          line.line = row->line.line;
          row->line = line;
        }
    }
}

GArray *
plateau_disassemble (const PlateauResult *result,
                     guint32 function,
                     const GArray *origins,
                     guint max_rows,
                     char **note,
                     GCancellable *cancellable,
                     GError **error)
{
  g_auto (Job) job = {
    .profile = result->profile,
    .origins = origins,
    .budget = { cancellable },
    .folders = g_array_new (FALSE, FALSE, sizeof (PlateauSymbolFolders)),
    .searches = g_ptr_array_new_with_free_func ((GDestroyNotify)plateau_binaries_free),
    .binaries = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, binary_free),
    .sites = g_array_new (FALSE, FALSE, sizeof (Site)),
    .ranges = g_array_new (FALSE, FALSE, sizeof (Range)),
    .rows = plateau_code_rows_new (),
  };

  start_searches (&job);
  place_sites (&job, result, function);
  read_ranges (&job);
  plateau_budget_is_spent (&job.budget);
  if (!plateau_budget_check (&job.budget, error))
    return NULL;
  if (job.rows->len == 0)
    {
      g_propagate_error (error, job.problem != NULL
                                    ? g_steal_pointer (&job.problem)
                                    : problem_new (_ ("It has no samples in what is shown")));
      return NULL;
    }

  weigh_rows (&job, result, function);
  *note = job.problem != NULL ? g_strdup (job.problem->message) : NULL;
  return pick_rows (&job, max_rows);
}
