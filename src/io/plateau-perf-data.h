/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-input.h"

/* Consumes nothing. */
gboolean plateau_perf_data_recognize (PlateauInput *input);
/* Reads a perf.data recording through the `perf script` on PATH, which alone can put names to its
 * addresses. @progress, which may be NULL, hears of perf's output as it comes. */
gboolean plateau_perf_data_import (PlateauInput *input,
                                   PlateauBuilder *builder,
                                   PlateauInputProgress progress,
                                   gpointer progress_data,
                                   GCancellable *cancellable,
                                   GError **error);
