/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-importers.h"
#include "plateau-perf-file.h"
#include "plateau-sandbox.h"

#define MAX_COMPLAINT_BYTES 250 /* of a line */
#define MAX_COMPLAINT_LINES 4
#define STREAM_TRUNCATED "unexpected end of event stream"
/* A sample has at most 64 KB, and a frame takes 8 bytes. perf's default is 127. */
#define MAX_STACK "--max-stack=8192"
/* perf leaves these out for tracepoints. */
#define FIELDS "--fields=+period,+ip,+sym,+dso"
/* Without call chains, only these tell where in its binary an address is. */
#define MAPPINGS "--show-mmap-events"
/* Wall time is made of these. */
#define SIDE_RECORDS "--show-switch-events", "--show-task-events", "--show-lost-events"

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  GCancellable *cancellable;
  GFile *copy;    /* of data that perf cannot open where it is */
  int complaints; /* a nameless file for perf's standard error, as a pipe could fill up */
  GSubprocess *process;
  GPtrArray *build_ids;
} Job;

static void
job_clear (Job *job)
{
  if (job->process != NULL)
    {
      g_subprocess_force_exit (job->process);
      g_subprocess_wait (job->process, NULL, NULL);
    }
  if (job->copy != NULL)
    g_file_delete (job->copy, NULL, NULL);
  if (job->complaints >= 0)
    close (job->complaints);
  g_clear_object (&job->process);
  g_clear_object (&job->copy);
  g_clear_pointer (&job->build_ids, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* Whether perf would find the same, uncompressed bytes under the path of @input. */
static gboolean
is_readable_in_place (PlateauInput *input)
{
  GFile *file = plateau_input_get_file (input);
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;

  return path != NULL && !plateau_input_is_compressed (input)
         && !g_str_has_prefix (path, "/dev/std") && !g_str_has_prefix (path, "/dev/fd/")
         && !g_str_has_prefix (path, "/proc/") && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static gboolean
copy_input (Job *job, PlateauInput *input, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  gboolean written;
  const char *bytes;
  gsize length;

  job->copy = g_file_new_tmp ("plateau-XXXXXX.data", &stream, error);
  written = job->copy != NULL;
  plateau_input_forgo_rewind (input);
  while (written && (bytes = plateau_input_peek (input, 1, &length), length > 0))
    {
      written = g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                           bytes, length, NULL, job->cancellable, error);
      plateau_input_consume (input, length);
    }

  if (written && g_io_stream_close (G_IO_STREAM (stream), NULL, error))
    return plateau_input_check (input, error);

  g_prefix_error (error, _ ("The input could not be kept in a temporary file: "));
  return FALSE;
}

/* @path is absolute, so it cannot pass for an option. --force lets it be another user's. */
static gboolean
start_perf (Job *job, const char *program, const char *path, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *complaints_path = NULL;

  job->complaints = g_file_open_tmp ("plateau-XXXXXX", &complaints_path, error);
  if (job->complaints < 0)
    return FALSE;
  g_unlink (complaints_path);

  g_subprocess_launcher_take_stderr_fd (launcher, dup (job->complaints));
  g_subprocess_launcher_setenv (launcher, "PERF_PAGER", "cat", TRUE);
  /* Opening a file must not tell a server which programs were recorded. */
  g_subprocess_launcher_setenv (launcher, "DEBUGINFOD_URLS", "", TRUE);
  job->process =
      g_subprocess_launcher_spawn (launcher, error, program, "script", "-i", path, "--force",
                                   MAX_STACK, FIELDS, SIDE_RECORDS, MAPPINGS, NULL);
  return job->process != NULL;
}

/* perf's standard error as one printable line: the first lines, and those that tell of missing
 * samples, which come last. */
static char *
dup_complaints (const Job *job)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new_from_fd (job->complaints, FALSE, NULL);
  gsize size = file != NULL ? g_mapped_file_get_length (file) : 0;
  g_autoptr (GString) joined = g_string_new (NULL);

  for (gsize at = 0, length, n = 0; at < size && n / 2 < MAX_COMPLAINT_LINES; at += length + 1)
    {
      const char *start = g_mapped_file_get_contents (file) + at;
      const char *end = memchr (start, '\n', size - at);
      g_autofree char *line = NULL;

      length = end != NULL ? (gsize)(end - start) : size - at;
      line = g_strstrip (g_utf8_make_valid (start, (gssize)MIN (length, MAX_COMPLAINT_BYTES)));
      if (*line != '\0' && !g_str_equal (line, "Warning:")
          && (n < MAX_COMPLAINT_LINES || strstr (line, " lost ") != NULL
              || strstr (line, STREAM_TRUNCATED) != NULL))
        g_string_append_printf (joined, "%s%s", n++ > 0 ? " " : "", line);
    }
  return plateau_escape_line (joined->str);
}

/* What perf wrote before it failed is only a part of the recording, so it is never shown. */
static gboolean
check_exit (Job *job, GError **error)
{
  g_autofree char *complaints = NULL;
  g_autofree char *message = NULL;

  if (!g_subprocess_wait (job->process, job->cancellable, error))
    return FALSE;

  complaints = dup_complaints (job);
  if (g_subprocess_get_successful (job->process))
    {
      message = g_strdup_printf (_ ("“perf script” reported: %s"), complaints);
      if (*complaints != '\0')
        plateau_builder_warn (job->builder, message, NULL);
      /* A recording that perf wrote to a pipe gives no sizes, so only perf sees truncation. */
      if (strstr (complaints, STREAM_TRUNCATED) != NULL)
        plateau_builder_set_partial (job->builder, NULL);
      return TRUE;
    }

  if (g_subprocess_get_if_exited (job->process))
    message = g_strdup_printf (_ ("“perf script” failed with status %d"),
                               g_subprocess_get_exit_status (job->process));
  else
    message = g_strdup_printf (_ ("“perf script” was ended by signal %d"),
                               g_subprocess_get_term_sig (job->process));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s%s%s", message,
               *complaints != '\0' ? ": " : "", complaints);
  return FALSE;
}

/* perf does not mention a binary that is gone, unless the recording has its build id. */
static void
warn_of_missing (Job *job, const GPtrArray *unnamed)
{
  for (guint i = 0; i < unnamed->len; i++)
    if (!g_file_test (unnamed->pdata[i], G_FILE_TEST_EXISTS))
      {
        g_autofree char *shown = g_filename_display_name (unnamed->pdata[i]);
        g_autofree char *path = plateau_escape_line (shown);
        g_autofree char *message = g_strdup_printf (
            _ ("“%s” was deleted or is not on this machine, so its functions have no names"), path);

        plateau_builder_warn (job->builder, message, NULL);
      }
}

static gboolean
read_output (Job *job, GError **error)
{
  g_autoptr (PlateauInput) output =
      plateau_input_new_derived (job->input, g_subprocess_get_stdout_pipe (job->process));
  PlateauBudget *budget = plateau_builder_get_budget (job->builder);
  g_autoptr (GPtrArray) unnamed = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) own_error = NULL;
  gboolean imported;

  plateau_input_forgo_rewind (output);
  imported = plateau_import_perf_output (output, job->builder, job->build_ids, unnamed, &own_error);

  /* An error from one of these is the cause of the importer's own. */
  if (!plateau_input_check (output, error) || !plateau_budget_check (budget, error)
      || !check_exit (job, error))
    return FALSE;

  warn_of_missing (job, unnamed);
  if (!imported)
    g_propagate_error (error, g_steal_pointer (&own_error));
  return imported;
}

static void
explain_missing_perf (GFile *file, GError **error)
{
  g_autofree char *name =
      file != NULL ? plateau_sandbox_dup_shown_name (file) : g_strdup ("perf.data");
  g_autofree char *quoted = g_shell_quote (name);
  g_autofree char *printable = plateau_escape_line (quoted);

  g_set_error (
      error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
      plateau_sandbox_is_active ()
          ? _ ("Reading a perf recording takes the program perf, which a Flatpak cannot "
               "run. Run “perf script -i %s > perf.txt” in a terminal and open perf.txt")
          : _ ("Reading a perf recording takes the program perf, which was not found. Install "
               "it, or run “perf script -i %s > perf.txt” where it is installed and open "
               "perf.txt"),
      printable);
}

/* Reads the whole records of the copy, which ends early at byte @end. */
static gboolean
read_truncated_copy (Job *job, const char *program, guint64 end, GError **error)
{
  const char *path = g_file_peek_path (job->copy);
  g_autoptr (GError) cause = NULL;

  if (plateau_perf_repair (path) && start_perf (job, program, path, &cause)
      && read_output (job, &cause) && plateau_builder_run_has_data (job->builder))
    {
      plateau_builder_set_partial (job->builder, _ ("byte %llu"), (unsigned long long)end);
      return TRUE;
    }

  if (plateau_builder_check (job->builder, error))
    g_set_error (
        error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
        _ ("The perf recording is cut short at byte %llu, and no sample could be read%s%s"),
        (unsigned long long)end, cause != NULL ? ": " : "", cause != NULL ? cause->message : "");
  return FALSE;
}

/* @path is a recording that is not truncated. perf takes the folder of an index, not the index. */
static gboolean
read_whole (Job *job, const char *program, const char *path, GError **error)
{
  g_autofree char *folder = plateau_perf_is_index (path) ? g_path_get_dirname (path) : NULL;

  if (folder != NULL && !g_str_has_suffix (path, "/" PLATEAU_PERF_INDEX_NAME))
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                           _ ("This is only the index of a recording by “perf record --threads”. "
                              "Open the folder that perf wrote"));
      return FALSE;
    }
  job->build_ids = plateau_perf_read_build_ids (path);
  return start_perf (job, program, folder != NULL ? folder : path, error)
         && read_output (job, error);
}

gboolean
plateau_import_perf_data (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_auto (Job) job = { input, builder, plateau_input_get_cancellable (input), .complaints = -1 };
  g_autofree char *program = g_find_program_in_path ("perf");
  GFile *file = plateau_input_get_file (input);
  gboolean in_place = is_readable_in_place (input);
  guint64 end;

  if (program == NULL)
    {
      explain_missing_perf (in_place ? file : NULL, error);
      return FALSE;
    }

  if (in_place && plateau_perf_find_truncation (g_file_peek_path (file)) == 0)
    return read_whole (&job, program, g_file_peek_path (file), error);

  if (!copy_input (&job, input, error))
    return FALSE;

  end = plateau_perf_find_truncation (g_file_peek_path (job.copy));
  if (end > 0)
    return read_truncated_copy (&job, program, end, error);
  return plateau_input_check_whole (input, error)
         && read_whole (&job, program, g_file_peek_path (job.copy), error);
}
