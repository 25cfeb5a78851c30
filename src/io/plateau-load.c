/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-format.h"
#include "plateau-load-plan.h"
#include "plateau-perf-data.h"

typedef struct
{
  PlateauProgressFunc func;
  gpointer user_data;
  guint done;
  guint n_steps;
} Progress;

static void
report_progress (double fraction, gpointer data)
{
  const Progress *progress = data;

  progress->func (fraction < 0 ? fraction : (progress->done + fraction) / progress->n_steps,
                  progress->user_data);
}

void
plateau_origin_clear (gpointer data)
{
  PlateauOrigin *origin = data;

  g_clear_object (&origin->file);
  g_clear_object (&origin->stream);
}

char *
plateau_origin_dup_name (const PlateauOrigin *origin)
{
  g_autofree char *basename = NULL;
  g_autofree char *name = NULL;

  if (origin->file == NULL)
    return g_strdup (origin->stream_name != NULL ? origin->stream_name : _ ("Standard input"));

  basename = g_file_get_basename (origin->file);
  name = basename != NULL ? g_filename_display_name (basename) : g_file_get_uri (origin->file);
  return plateau_escape_line (name);
}

static PlateauInput *
open_origin (const PlateauOrigin *origin, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  PlateauInput *input;

  if (origin->file == NULL)
    return plateau_input_new_for_stream (origin->stream, cancellable);

  input = plateau_input_new_for_file (origin->file, cancellable, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
      || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such file"));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    g_set_error_literal (error, cause->domain, cause->code,
                         _ ("You do not have permission to read this file"));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)
           && !g_file_is_native (origin->file))
    g_set_error_literal (error, cause->domain, cause->code,
                         _ ("This system cannot read files at that kind of address"));
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return input;
}

static gboolean
read_origin (const PlateauOrigin *origin,
             PlateauBuilder *builder,
             Progress *progress,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (PlateauInput) input = open_origin (origin, cancellable, error);
  PlateauInputProgress report = progress->func != NULL ? report_progress : NULL;

  if (input == NULL)
    return FALSE;

  plateau_input_set_budget (input, plateau_builder_get_budget (builder));
  plateau_input_set_progress (input, report, progress);
  return plateau_perf_data_recognize (input)
             ? plateau_perf_data_import (input, builder, report, progress, cancellable, error)
             : plateau_format_import (input, builder, error);
}

static gboolean
refuse_empty (const char *name, GError **error)
{
  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY, "%s: %s", name,
               _ ("The profile holds no samples and no markers"));
  return FALSE;
}

static gboolean
is_program (GFile *file, GCancellable *cancellable)
{
  g_autoptr (PlateauInput) input = plateau_input_new_for_file (file, cancellable, NULL);
  const char *magic = input != NULL ? plateau_input_read_bytes (input, 4) : NULL;

  return magic != NULL && memcmp (magic, "\177ELF", 4) == 0;
}

/* Whether reading failed with @cause because the file is something else, such as the profiled
 * program or its log, rather than a profile that is damaged or of a foreign kind. */
static gboolean
is_no_profile (const PlateauLoadStep *step, const GError *cause, GCancellable *cancellable)
{
  if (g_error_matches (cause, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED))
    return is_program (step->origin.file, cancellable);
  if (g_error_matches (cause, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY))
    return g_str_has_suffix (step->name, ".log");
  return g_error_matches (cause, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT)
         && !plateau_folder_is_profile_name (step->name);
}

/* A folder may hold other files, and the sound profile of a replica that sat idle, whose name is
 * added to @idle. A file that was asked for by name must have data. */
static gboolean
read_step (PlateauLoadStep *step,
           PlateauBuilder *builder,
           GPtrArray *idle,
           Progress *progress,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GError) cause = NULL;

  plateau_builder_begin_file (builder, step->name);
  if (read_origin (&step->origin, builder, progress, cancellable, &cause))
    {
      if (plateau_builder_run_has_data (builder))
        return TRUE;
      if (step->folder == NULL)
        return refuse_empty (step->name, error);
      g_ptr_array_add (idle, step->name);
    }
  else if (step->folder != NULL && !plateau_builder_run_has_data (builder)
           && is_no_profile (step, cause, cancellable))
    step->skip = PLATEAU_SKIP_OTHER;
  else
    {
      /* To an importer, cancelling looks like running out of memory. */
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", step->name);
      return FALSE;
    }

  plateau_builder_drop_run (builder);
  return TRUE;
}

PlateauProfile *
plateau_load (const PlateauOrigin *origins,
              guint n_origins,
              PlateauProgressFunc func,
              gpointer user_data,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (GPtrArray) idle = g_ptr_array_new ();
  g_auto (PlateauLoadPlan) plan = { NULL };
  Progress progress = { func, user_data };
  g_autofree char *name = NULL;
  PlateauProfile *profile = NULL;

  g_return_val_if_fail (n_origins > 0, NULL);

  plateau_builder_set_cancellable (builder, cancellable);
  if (!plateau_load_plan_init (&plan, origins, n_origins, cancellable, error))
    return NULL;

  for (progress.n_steps = plan.steps->len; progress.done < progress.n_steps; progress.done++)
    if (!read_step (&g_array_index (plan.steps, PlateauLoadStep, progress.done), builder, idle,
                    &progress, cancellable, error))
      return NULL;

  if (!plateau_load_plan_settle (&plan, builder, error))
    return NULL;
  if (plateau_builder_get_n_runs (builder) == 0)
    {
      refuse_empty (idle->pdata[0], error);
      return NULL;
    }
  plateau_builder_warn_of_files (builder,
                                 g_dngettext (GETTEXT_PACKAGE,
                                              "A profile without samples adds nothing",
                                              "Profiles without samples add nothing", idle->len),
                                 idle);

  name = plateau_origin_dup_name (&origins[n_origins - 1]);
  profile = plateau_builder_finish (builder, error);
  if (profile == NULL)
    g_prefix_error (error, "%s: ", name);
  else if (idle->len > 0)
    profile->empty_run = g_strdup (idle->pdata[0]);
  return profile;
}

PlateauProfile *
plateau_load_file (GFile *file, GCancellable *cancellable, GError **error)
{
  return plateau_load (&(PlateauOrigin){ .file = file }, 1, NULL, NULL, cancellable, error);
}

gboolean
plateau_load_recognizes (GBytes *bytes)
{
  g_autoptr (PlateauInput) input = plateau_input_new_for_bytes (bytes);

  return plateau_format_recognize (input);
}

const char *
plateau_load_get_advice (const GError *error)
{
  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT))
    return _ (
        "Plateau reads Firefox Profiler and speedscope JSON, pprof, perf.data and the text of "
        "“perf script”, V8’s .cpuprofile and .heapprofile, trace events, StackProf, callgrind, "
        "fprof "
        "analyses, folded stacks, and flame graphs as SVG or d3-flame-graph data. Save the profile "
        "as one of these.");
  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED))
    return _ ("If the profiler is still writing the file, wait until it is done. Otherwise copy "
              "or record it again.");
  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED))
    return _ ("If the file was changed or damaged, copy it again. Otherwise record it in another "
              "format.");
  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY))
    return _ ("Record again while the program is busy, for longer or at a higher sampling rate.");
  if (g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE))
    return _ ("Record a shorter profile. If memory ran out, you can also close other profiles or "
              "programs, or set PLATEAU_MEMORY_LIMIT to more megabytes.");
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    return _ ("Choose a profile, or the folder that has the profiles directly in it.");
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return _ ("Check the name, and whether the file was moved or deleted.");
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    return _ ("Make the file readable to you. A profiler run with sudo leaves its files to root.");
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_MOUNTED))
    return _ ("Connect to the server or the device in the file manager, then try again.");
  return NULL;
}
