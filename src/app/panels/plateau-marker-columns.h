/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-marker-listing.h"
#include "plateau-row-list.h"

/* Each sets up @table, in its first order, to show whatever listing @slot holds at the time. */
void plateau_set_marker_columns (PlateauRowList *table, PlateauListing **slot);
void plateau_set_group_columns (PlateauRowList *table, PlateauListing **slot);
/* For the groups of a comparison. */
void plateau_set_group_change_columns (PlateauRowList *table, PlateauListing **slot);
