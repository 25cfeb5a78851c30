/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-summary.h"

/* A row of the summary. An AdwActionRow is taller, and cuts a name at its end. */
#define PLATEAU_TYPE_SUMMARY_ITEM (plateau_summary_item_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauSummaryItem, plateau_summary_item, PLATEAU, SUMMARY_ITEM, GtkListBoxRow)

/* @full_share is the share that fills the bar. */
void plateau_summary_item_show (PlateauSummaryItem *self,
                                const PlateauSummaryRow *row,
                                double full_share);
/* All the words of @row, for a screen reader. */
char *plateau_summary_item_describe (const PlateauSummaryRow *row);
