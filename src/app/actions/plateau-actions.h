/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* A new window with all its actions. @application may be NULL. */
PlateauWindow *plateau_window_new (GtkApplication *application);
