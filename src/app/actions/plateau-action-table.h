/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* What the tables of window actions have in common. @window is a PlateauWindow. */

/* NULL unless the current tab has an open profile. The others need one. */
PlateauExplorer *plateau_action_get_explorer (gpointer window);
PlateauAnalysis *plateau_action_get_analysis (gpointer window);
PlateauViewState *plateau_action_get_state (gpointer window);

/* The index of the string @value in @ids. Any text can arrive over D-Bus, so -1 is to be expected.
 */
int plateau_action_find_id (GVariant *value, const char *const *ids, int n_ids);
gboolean plateau_action_is (GSimpleAction *action, const char *name);
void plateau_action_enable (gpointer window, const char *name, gboolean enabled);
void plateau_action_enable_all (gpointer window,
                                const GActionEntry *entries,
                                guint n_entries,
                                gboolean enabled);
void plateau_action_set_state (gpointer window, const char *name, GVariant *state);
