/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* These set @out to a key that two runs of the same code agree on. It is not for showing. */

/* Without addresses, process and thread ids, and what compilers and frameworks generate. */
void plateau_stable_name (const char *name, GString *out);
/* Without versions, hashes, time stamps and a URL's query; separated by slashes. */
void plateau_stable_path (const char *path, GString *out);
