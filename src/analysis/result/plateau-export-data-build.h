/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-export-data.h"
#include "plateau-result.h"

/* The samples behind @result, with its transforms applied to their stacks. Of a comparison, both
 * sides, BEFORE first and scaled if it is normalized. Blocks. */
PlateauExportData *
plateau_export_data_build (const PlateauResult *result, GCancellable *cancellable, GError **error);
