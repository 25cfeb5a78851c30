/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The markers that a query covers, as guint32 indexes in order of time. @filter, unless NULL or
 * empty, must be in the name, the label or a field, in any case. Blocks; NULL if cancelled. */
GArray *
plateau_list_markers (const PlateauResult *result, const char *filter, GCancellable *cancellable);
