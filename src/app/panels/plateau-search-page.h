/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The search entry, what it matched and how much that weighs.
 *
 * Signals:
 *   stopped ()  Escape has cleared the search
 */
#define PLATEAU_TYPE_SEARCH_PAGE (plateau_search_page_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSearchPage, plateau_search_page, PLATEAU, SEARCH_PAGE, PlateauPane)

/* Puts the cursor in the entry, with its text selected. */
void plateau_search_page_start (PlateauSearchPage *self);
/* Selects and reveals the next or the previous match, once those for the present text are known. */
void plateau_search_page_step (PlateauSearchPage *self, gboolean forward);
