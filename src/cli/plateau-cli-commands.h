/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A command adds its options to @context, parses @args with it and does its work. An error that is
 * PLATEAU_ERROR_USAGE or a G_OPTION_ERROR means wrong usage. */
typedef gboolean PlateauCliCommand (GOptionContext *context, char ***args, GError **error);

/* The domain of the error with which a regression ends a command. */
#define PLATEAU_CLI_REGRESSION (plateau_cli_regression_quark ())
GQuark plateau_cli_regression_quark (void);

PlateauCliCommand plateau_cli_callers;
PlateauCliCommand plateau_cli_lines;
PlateauCliCommand plateau_cli_diff;
PlateauCliCommand plateau_cli_export;
PlateauCliCommand plateau_cli_info;
PlateauCliCommand plateau_cli_markers;
PlateauCliCommand plateau_cli_report;
PlateauCliCommand plateau_cli_summary;
PlateauCliCommand plateau_cli_thumbnail;
PlateauCliCommand plateau_cli_top;
PlateauCliCommand plateau_cli_tree;
