/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-delta.h"

/* A value with its unit and its percent, over a bar of that share. */
#define PLATEAU_TYPE_FIGURE_CELL (plateau_figure_cell_get_type ())
G_DECLARE_FINAL_TYPE (PlateauFigureCell, plateau_figure_cell, PLATEAU, FIGURE_CELL, GtkWidget)

/* What the figures of one column share. */
typedef struct
{
  PlateauUnit unit;
  double largest; /* chooses between ms and s, or kB and MB */
  double whole;   /* what the percent and the bar are of */
  int chars;      /* the room for a value; grows with plateau_figure_scale_fit() */
} PlateauFigureScale;

/* Of the result's whole; in a comparison, of the larger side's. */
PlateauFigureScale plateau_figure_scale_for (const PlateauResult *result);
char *plateau_figure_scale_format (const PlateauFigureScale *scale, double value);
/* Makes room for the change, less its sign. */
void plateau_figure_scale_fit_change (PlateauFigureScale *scale, const PlateauDelta *delta);
void plateau_figure_scale_fit (PlateauFigureScale *scale, double value);

GtkWidget *plateau_figure_cell_new (void);
void plateau_figure_cell_set_value (PlateauFigureCell *self,
                                    const PlateauFigureScale *scale,
                                    double value);
/* A figure with no percent, in the room of @chars digits. @bar is from 0 to 1. */
void
plateau_figure_cell_set_text (PlateauFigureCell *self, const char *text, int chars, double bar);

/* The change with its sign, over a red or blue bar. Within noise it is grey, after a "≈". With a
 * @total, as for plateau_change_format_share(), the percent follows. */
void plateau_figure_cell_set_change (PlateauFigureCell *self,
                                     const PlateauFigureScale *scale,
                                     const PlateauDelta *delta,
                                     const PlateauDelta *total);
/* That percent alone. */
void plateau_figure_cell_set_share (PlateauFigureCell *self,
                                    const PlateauDelta *delta,
                                    const PlateauDelta *total);
