/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-json.h"

/* For importers that show what is whole of a file that ends early. */

/* plateau_json_finish(), which lets a cut pass. */
gboolean plateau_json_finish_or_cut (PlateauJson *json, GError **error);
/* Once all that is whole has been added: after a cut, marks the run as partial, or reports the cut
 * if the run has nothing to show. */
gboolean plateau_json_settle_cut (PlateauJson *json, PlateauBuilder *builder, GError **error);
