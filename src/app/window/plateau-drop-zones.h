/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* What dragged files can be dropped on: to open them, to compare with them or to merge them.
 *
 * Signals:
 *   dropped (GListModel *files)  with the detail open_zone, compare_zone or merge_zone
 */
#define PLATEAU_TYPE_DROP_ZONES (plateau_drop_zones_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDropZones, plateau_drop_zones, PLATEAU, DROP_ZONES, AdwBin)

/* Takes the drops on all of @window, a PlateauWindow, and shows itself during a drag. */
void plateau_drop_zones_attach (PlateauDropZones *self, GtkWidget *window);
