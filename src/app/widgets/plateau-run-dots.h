/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-units.h"

/* One side's runs as dots along an axis, with a line at their median. Two of these of one width,
 * given the same axis, show whether the sides overlap. It draws in its CSS colour. */
#define PLATEAU_TYPE_RUN_DOTS (plateau_run_dots_get_type ())
G_DECLARE_FINAL_TYPE (PlateauRunDots, plateau_run_dots, PLATEAU, RUN_DOTS, GtkWidget)

/* Removes all runs. The axis goes from @from to @to, which may be equal. */
void plateau_run_dots_reset (
    PlateauRunDots *self, PlateauUnit unit, double from, double to, double median);
void plateau_run_dots_add (PlateauRunDots *self, const char *name, double value);
/* The runs that are drawn nearest to @x, a line each; NULL if none is near. */
char *plateau_run_dots_describe_at (PlateauRunDots *self, double x);
