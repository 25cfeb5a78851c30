/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-canvas.h"

/* Makes @canvas answer to the pointer, touch and the keyboard. */
void plateau_canvas_add_input (PlateauCanvas *canvas);
