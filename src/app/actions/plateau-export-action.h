/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* The actions of the Export menu. Each takes the view as it is now, and works on a worker. */

void plateau_export_actions_add_to_application (GApplication *application);
void plateau_export_actions_add (PlateauWindow *window);
void plateau_export_actions_update (PlateauWindow *window);
