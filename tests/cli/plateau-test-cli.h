/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <json-glib/json-glib.h>

/* Runs plateau-cli in the current folder. @arguments are split as by a shell, and one that starts
 * with "@" is a path below tests/data. @input is its standard input, and may be NULL. */

/* Asserts that it succeeds, and returns its standard output. */
char *plateau_test_cli (const char *arguments, const char *input);
/* Asserts that it exits with @status and has @part in its standard error. Returns its output. */
char *
plateau_test_cli_exits (const char *arguments, const char *input, int status, const char *part);
/* Asserts that it succeeds with @part in its standard error. */
void plateau_test_cli_warns (const char *arguments, const char *input, const char *part);
/* Like plateau_test_cli() with --json added, parsed. */
JsonObject *plateau_test_cli_json (const char *arguments, const char *input);
/* Asserts that it exits with @status, prints nothing, and has @part in its standard error. */
void
plateau_test_cli_fails (const char *arguments, const char *input, int status, const char *part);

/* The first object with that "name" in the array @member; asserts that there is one. */
JsonObject *plateau_test_json_find (JsonObject *object, const char *member, const char *name);
guint plateau_test_json_count (JsonObject *object, const char *member);

/* Runs the tests in a temporary folder, which they must leave empty. */
int plateau_test_cli_run_tests (void);
