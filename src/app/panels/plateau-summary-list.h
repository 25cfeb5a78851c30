/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-summary.h"

/* A section of the summary, as a boxed list under a heading. Its rows activate summary.show. */
#define PLATEAU_TYPE_SUMMARY_LIST (plateau_summary_list_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSummaryList, plateau_summary_list, PLATEAU, SUMMARY_LIST, GtkBox)

PlateauSummaryList *plateau_summary_list_new (PlateauSummaryKind kind);
/* Rewrites the rows in place, so that the focus stays and nothing flickers. */
void plateau_summary_list_show (PlateauSummaryList *self, const PlateauSummarySection *section);
/* Focuses the first row, which must exist. */
void plateau_summary_list_grab_focus (PlateauSummaryList *self);
/* Marks the row at @index alone, and returns it. NULL for PLATEAU_NONE. */
GtkWidget *plateau_summary_list_mark (PlateauSummaryList *self, guint32 index);
