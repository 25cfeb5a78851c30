/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* The window's actions that work on the open profile of its current tab. */
void plateau_page_actions_add (PlateauWindow *window);
/* Makes their states and sensitivity those of the current tab. */
void plateau_page_actions_update (PlateauWindow *window);
