/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-window.h"

/* Opens the files or the profile's text on the clipboard, or says that there is neither. */
void plateau_paste (PlateauWindow *window);
