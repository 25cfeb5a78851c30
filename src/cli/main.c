/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "plateau-cli-commands.h"
#include "plateau-cli-output.h"
#include "plateau-error.h"
#include "plateau-load.h"

enum
{
  STATUS_OK,
  STATUS_FAILED,
  STATUS_USAGE,
  STATUS_REGRESSION,
};

typedef struct
{
  const char *name;
  PlateauCliCommand *run;
  const char *summary;
  const char *operands; /* NULL for any number of files */
} Command;

static const Command commands[] = {
  { "info", plateau_cli_info, N_ ("Show a profile’s format, metrics and tracks") },
  { "top", plateau_cli_top, N_ ("List the heaviest functions") },
  { "callers", plateau_cli_callers, N_ ("List a function’s callers and callees") },
  { "markers", plateau_cli_markers, N_ ("List the markers in order of time, or in groups") },
  { "diff", plateau_cli_diff, N_ ("Compare two profiles, and fail on a regression"),
    N_ ("BEFORE AFTER") },
  { "export", plateau_cli_export, N_ ("Save a graph or a chart as a picture") },
  { "report", plateau_cli_report, N_ ("Put several scenarios on one interactive page") },
};

static const char *
get_files_help (void)
{
  return _ ("FILE may be “-” for standard input. Several files are merged into one profile.");
}

static void
print_help (void)
{
  plateau_cli_print ("%s\n\n%s\n", _ ("Usage:\n  plateau-cli COMMAND FILE… [OPTION…]"),
                     _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    plateau_cli_print ("  %-10s %s\n", commands[i].name, _ (commands[i].summary));

  plateau_cli_print ("\n%s\n", _ ("Options:"));
  plateau_cli_print ("  %-10s %s\n", "--help",
                     _ ("Show this help, or after a command its options"));
  plateau_cli_print ("  %-10s %s\n", "--version", _ ("Show the version"));
  plateau_cli_print ("\n%s\n%s\n", get_files_help (),
                     _ ("Exit status: 0 fine, 1 a file could not be read or written, 2 wrong "
                        "usage,\n3 --fail-above found a regression."));
}

static gboolean
run_command (const Command *command, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context =
      g_option_context_new (command->operands != NULL ? _ (command->operands) : _ ("FILE…"));
  g_autofree char *program = g_strconcat ("plateau-cli ", command->name, NULL);
  g_auto (GStrv) args = g_strdupv (argv);

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));
  if (command->operands == NULL)
    g_option_context_set_description (context, get_files_help ());
  return command->run (context, &args, error);
}

static gboolean
run (char **argv, GError **error)
{
  if (argv[0] == NULL)
    return plateau_cli_usage_error (error, _ ("No command was given"));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[0], commands[i].name))
      return run_command (&commands[i], argv, error);

  if (g_str_equal (argv[0], "--version"))
    plateau_cli_print ("plateau-cli %s\n", PLATEAU_VERSION);
  else if (g_str_equal (argv[0], "--help") || g_str_equal (argv[0], "-h"))
    print_help ();
  else
    return plateau_cli_usage_error (error, _ ("There is no command “%s”"), argv[0]);
  return TRUE;
}

static int
report (const GError *error)
{
  const char *program = g_get_prgname () != NULL ? g_get_prgname () : "plateau-cli";
  const char *advice;

  plateau_cli_tell ("plateau-cli: %s", error->message);
  if (error->domain == PLATEAU_CLI_REGRESSION)
    return STATUS_REGRESSION;
  if (error->domain == G_OPTION_ERROR
      || g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE))
    {
      plateau_cli_tell (_ ("Try “%s --help”."), program);
      return STATUS_USAGE;
    }

  /* Other domains also hold errors of writing, which advice on reading does not fit. */
  advice = error->domain == PLATEAU_ERROR ? plateau_load_get_advice (error) : NULL;
  if (advice != NULL)
    plateau_cli_tell ("%s", advice);
  return STATUS_FAILED;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, PLATEAU_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_print_handler (plateau_cli_write);

  if (!run (argv + MIN (argc, 1), &error) || !plateau_cli_flush (&error))
    return report (error);
  return STATUS_OK;
}
