/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Compact JSON that is safe inside a script element. Commas come by themselves. @key is NULL in an
 * array. */

/* @bracket is '{' or '['. The caller appends its counterpart. */
void plateau_html_json_open (GString *json, const char *key, char bracket);
void plateau_html_json_number (GString *json, const char *key, double value);
/* @text may be any bytes. It becomes one printable line, cut if it is very long. */
void plateau_html_json_text (GString *json, const char *key, const char *text);
/* The same, and frees @text. */
void plateau_html_json_take (GString *json, const char *key, char *text);
/* Whether plateau_html_json_text() would cut @text. */
gboolean plateau_html_json_cuts (const char *text);
/* Left out if equal to @usual, which is what the page then takes. NULL stands for zeros. */
void plateau_html_json_column (
    GString *json, const char *key, const double *values, const double *usual, guint n_values);
