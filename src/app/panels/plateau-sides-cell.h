/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-figure-cell.h"

/* The second line of a row in a comparison: a remark, and "80 ms → 200 ms" at the end. */
GtkWidget *plateau_sides_cell_new (void);
void plateau_sides_cell_set (GtkWidget *cell,
                             const PlateauFigureScale *scale,
                             const PlateauDelta *delta,
                             const char *remark);
