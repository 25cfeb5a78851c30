/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-objdump.h"

#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-sandbox.h"
#include "plateau-short-name.h"

#define MNEMONIC_WIDTH 7

enum
{
  OUTPUT,
  COMPLAINTS,
  N_PIPES,
};

static GSubprocess *
start_objdump (const char *path, guint64 start, guint64 end, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *program = g_find_program_in_path ("objdump");
  /* So it starts with neither "-" nor "@", which names a file of options even after "--". */
  g_autofree char *operand = g_build_filename (g_path_is_absolute (path) ? "/" : ".", path, NULL);
  g_autofree char *from = g_strdup_printf ("--start-address=0x%" G_GINT64_MODIFIER "x", start);
  g_autofree char *to = g_strdup_printf ("--stop-address=0x%" G_GINT64_MODIFIER "x", end);

  if (program == NULL)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
          plateau_sandbox_is_active ()
              ? _ ("Showing instructions takes the program objdump, which a Flatpak cannot run")
              : _ ("Showing instructions takes the program objdump, which was not found. Install "
                   "binutils"));
      return NULL;
    }

  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_setenv (launcher, "DEBUGINFOD_URLS", "", TRUE);
  return g_subprocess_launcher_spawn (launcher, error, program, "--disassemble",
                                      "--disassemble-zeroes", "--no-show-raw-insn", "--demangle",
                                      "--wide", from, to, operand, NULL);
}

/* Reads both pipes to their ends, in turn as they fill, so that objdump never waits on either. */
static gboolean
read_pipes (GSubprocess *process,
            GString **texts,
            gint64 deadline,
            GCancellable *cancellable,
            GError **error)
{
  GInputStream *pipes[] = { g_subprocess_get_stdout_pipe (process),
                            g_subprocess_get_stderr_pipe (process) };
  GPollFD fds[N_PIPES + 1] = { [N_PIPES] = { -1 } };
  gboolean watching = g_cancellable_make_pollfd (cancellable, &fds[N_PIPES]);
  g_autoptr (GError) cause = NULL;

  for (int i = 0; i < N_PIPES; i++)
    fds[i] =
        (GPollFD){ g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (pipes[i])), G_IO_IN };

  while (cause == NULL && (fds[OUTPUT].fd >= 0 || fds[COMPLAINTS].fd >= 0)
         && !g_cancellable_set_error_if_cancelled (cancellable, &cause))
    {
      gint64 left = deadline - g_get_monotonic_time ();

      if (left <= 0)
        g_set_error_literal (&cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                             _ ("objdump took too long, and was stopped"));
      else if (texts[OUTPUT]->len + texts[COMPLAINTS]->len > PLATEAU_MAX_OBJDUMP_OUTPUT)
        g_set_error_literal (&cause, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
                             _ ("The function has too many instructions to show"));
      else if (g_poll (fds, G_N_ELEMENTS (fds), (int)MIN (left / 1000 + 1, G_MAXINT)) > 0)
        for (int i = 0; i < N_PIPES && cause == NULL; i++)
          if (fds[i].revents != 0)
            {
              char block[16384];
              gssize length = g_input_stream_read (pipes[i], block, sizeof block, NULL, &cause);

              if (length > 0)
                g_string_append_len (texts[i], block, length);
              else
                fds[i].fd = -1;
            }
    }

  if (watching)
    g_cancellable_release_fd (cancellable);
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static void
explain_failure (const char *path, const char *complaints, GError **error)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (complaints, -1));
  g_autofree char *clipped = plateau_clip_text (valid, PLATEAU_LINE_CHARS);
  g_autofree char *cause = plateau_escape_line (clipped);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *name = plateau_escape_line (shown);

  if (strstr (valid, "can't disassemble for architecture") != NULL)
    g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                 _ ("The installed objdump does not know the processor that “%s” is for. Install "
                    "one that does, such as that of binutils-multiarch"),
                 name);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("objdump could not disassemble “%s”%s%s"),
                 name, *cause != '\0' ? ": " : "", cause);
}

/* Where the name in a closing "<name+0x1f>" starts, or NULL. It follows an address. */
static char *
find_target (char *text)
{
  char *bracket = g_str_has_suffix (text, ">") ? strstr (text, " <") : NULL;

  return bracket != NULL && bracket > text && g_ascii_isxdigit (bracket[-1]) ? bracket + 2 : NULL;
}

/* A C++ name may take a thousand characters. */
static void
append_target (GString *text, const char *target)
{
  const char *offset = g_strrstr (target, "+0x");
  const char *rest = offset != NULL ? offset : strrchr (target, '>');
  g_autofree char *name = g_strndup (target, (gsize)(rest - target));
  g_autofree char *tidy = plateau_tidy_rust_name (name);
  g_autofree char *brief = plateau_shorten_long_name (tidy != NULL ? tidy : name);

  g_string_append_printf (text, "%s%s", brief, rest);
}

static char *
dup_text (const char *raw, guint64 start, guint64 end)
{
  g_autofree char *valid = g_strstrip (g_utf8_make_valid (raw, -1));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *clipped = NULL;
  char *target = find_target (valid);

  /* Some processors' operands follow a tab. */
  for (const char *at = valid; *at != '\0' && at != target; at++)
    {
      g_string_append_c (text, *at == '\t' ? ' ' : *at);
      while (*at == '\t' && text->len < MNEMONIC_WIDTH)
        g_string_append_c (text, ' ');
    }

  if (target != NULL)
    {
      const char *digits = target - 2;
      guint64 address;

      while (digits > valid && g_ascii_isxdigit (digits[-1]))
        digits--;
      address = g_ascii_strtoull (digits, NULL, 16);
      /* In a stripped binary, objdump counts from whichever symbol is left before the range. */
      if (address > start && address < end)
        g_string_append_printf (text, "+0x%" G_GINT64_MODIFIER "x>", address - start);
      else
        append_target (text, target);
    }
  clipped = plateau_clip_text (text->str, PLATEAU_LINE_CHARS);
  return plateau_escape_line (clipped);
}

static void
clear_instruction (gpointer instruction)
{
  g_free (((PlateauInstruction *)instruction)->text);
}

/* An instruction is "  401a2b:\ttext". Other lines name the file, a section or a symbol. */
static GArray *
parse_output (char *output, guint64 start, guint64 end)
{
  GArray *instructions = g_array_new (FALSE, FALSE, sizeof (PlateauInstruction));
  guint64 least = start;
  char *rest = NULL;

  g_array_set_clear_func (instructions, clear_instruction);
  for (char *line = strtok_r (output, "\n", &rest); line != NULL;
       line = strtok_r (NULL, "\n", &rest))
    {
      char *after;
      PlateauInstruction instruction = { g_ascii_strtoull (line, &after, 16) };

      if (after == line || after[0] != ':' || after[1] != '\t' || instruction.address < least
          || instruction.address >= end)
        continue;
      instruction.text = dup_text (after + 2, start, end);
      g_array_append_val (instructions, instruction);
      least = instruction.address + 1;
    }
  return instructions;
}

GArray *
plateau_objdump_read (const char *path,
                      guint64 start,
                      guint64 end,
                      gint64 deadline,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GSubprocess) process = start_objdump (path, start, end, error);
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GString) complaints = g_string_new (NULL);
  g_autoptr (GArray) instructions = NULL;

  if (process == NULL)
    return NULL;

  if (!read_pipes (process, (GString *[]){ output, complaints }, deadline, cancellable, error)
      || !g_subprocess_wait (process, cancellable, error))
    {
      g_subprocess_force_exit (process);
      g_subprocess_wait (process, NULL, NULL);
      return NULL;
    }

  instructions = parse_output (output->str, start, end);
  if (g_subprocess_get_successful (process) && instructions->len > 0)
    return g_steal_pointer (&instructions);

  explain_failure (path, complaints->str, error);
  return NULL;
}
