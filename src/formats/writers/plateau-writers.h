/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-export-data.h"

/* @data has a track at least. Adds to @notes a translated sentence, for g_free(), for each thing
 * that the format cannot hold. The same data gives the same bytes. */
typedef GBytes *PlateauWriter (const PlateauExportData *data,
                               GPtrArray *notes,
                               GCancellable *cancellable,
                               GError **error);

PlateauWriter plateau_write_folded;
PlateauWriter plateau_write_speedscope;
PlateauWriter plateau_write_pprof;
