/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-column.h"

/* The bytes of a file being made. Running out of memory is sticky, as in a load. It must not be
 * moved once it is set up. */
typedef struct
{
  PlateauBudget budget;
  PlateauColumn bytes;
  GStrvBuilder *notes; /* a translated sentence for each thing that the format cannot hold */
} PlateauOutput;

void plateau_output_init (PlateauOutput *output, GCancellable *cancellable);
void plateau_output_clear (PlateauOutput *output);
/* Whether it was cancelled or grew too large, so that more work is in vain. */
gboolean plateau_output_has_failed (PlateauOutput *output);
/* Hands over the bytes without a copy. */
GBytes *plateau_output_finish (PlateauOutput *output, GError **error);

/* Adds @note if it @applies. */
void plateau_output_note (PlateauOutput *output, gboolean applies, const char *note);
void plateau_output_add (PlateauOutput *output, const char *text);
/* With the digits that read back as the same double, and no exponent. */
void plateau_output_add_number (PlateauOutput *output, double value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauOutput, plateau_output_clear)
