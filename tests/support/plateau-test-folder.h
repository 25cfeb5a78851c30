/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Under G_TEST_OPTION_ISOLATE_DIRS, a folder of the running test's own, which GLib removes. Every
 * test of such a program must ask for it, or LeakSanitizer reports GLib's names of folders. */
const char *plateau_test_get_folder (void);
