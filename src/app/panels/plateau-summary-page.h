/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* What the result shows, in plain words. Each row leads to its evidence in the graph.
 *
 * Actions:
 *   summary.show (uu section and row)
 *   summary.refill, after a list has changed how many rows it wants
 */
#define PLATEAU_TYPE_SUMMARY_PAGE (plateau_summary_page_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSummaryPage, plateau_summary_page, PLATEAU, SUMMARY_PAGE, PlateauPane)

/* Makes it the summary of the selected marker, for the details. Call it before it has an analysis.
 */
void plateau_summary_page_follow_selection (PlateauSummaryPage *self);
/* Copies the summary as Markdown as soon as it is up to date, also while the page is hidden. */
void plateau_summary_page_copy (PlateauSummaryPage *self);
/* Likewise has a screen reader say its headlines and first rows. */
void plateau_summary_page_announce (PlateauSummaryPage *self);
