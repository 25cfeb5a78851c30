/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-summary.h"

/* Where the weight went: a stacked bar, its headline, and a key whose entries activate
 * summary.show. */
#define PLATEAU_TYPE_SHARES_CARD (plateau_shares_card_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSharesCard, plateau_shares_card, PLATEAU, SHARES_CARD, GtkBox)

/* The colours are those of the present style. */
void plateau_shares_card_show (PlateauSharesCard *self, const PlateauSummary *summary);
