/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* The window's actions that change the current tab's query. */
void plateau_query_actions_add (PlateauWindow *window);
void plateau_query_actions_update (PlateauWindow *window);
