/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The index behind the marker chart: a row per kind of marker, in which overlapping markers stack.
 * Immutable and reference counted. */
typedef struct _PlateauMarkerRows PlateauMarkerRows;

/* Blocks; NULL if cancelled. */
PlateauMarkerRows *plateau_marker_rows_new (PlateauResult *result, GCancellable *cancellable);
PlateauMarkerRows *plateau_marker_rows_ref (PlateauMarkerRows *rows);
void plateau_marker_rows_unref (PlateauMarkerRows *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMarkerRows, plateau_marker_rows_unref)
