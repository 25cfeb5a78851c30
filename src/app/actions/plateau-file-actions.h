/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* The window actions that open, compare, merge and follow files. */

void plateau_file_actions_add (PlateauWindow *window);
void plateau_file_actions_update (PlateauWindow *window);

/* @files holds at least one GFile. */

/* A tab each. */
void plateau_open_files (PlateauWindow *window, GListModel *files);
/* Makes them, together, the baseline of the current tab. */
void plateau_compare_files (PlateauWindow *window, GListModel *files);
/* One tab for them all. A single one is merged with the files of the current tab. */
void plateau_merge_files (PlateauWindow *window, GListModel *files);
