/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-outline.h"

/* The controls of a timeline strip, which are its children. */
typedef struct
{
  GtkWidget *all;    /* above the names: chooses every thread again */
  GtkWidget *corner; /* right of the ruler; holds the next two */
  GtkWidget *expand;
  GtkWidget *collapse;
  GtkWidget *scrollbar;
  GtkWidget *idle; /* under the rows */
} PlateauTimelineButtons;

void plateau_timeline_buttons_init (PlateauTimelineButtons *self, PlateauTimelineOutline *outline);
void plateau_timeline_buttons_update (PlateauTimelineButtons *self,
                                      const PlateauTimelineOutline *outline);
/* The room that they take under the rows, and at the right end of the ruler. */
int plateau_timeline_buttons_get_foot (const PlateauTimelineButtons *self);
int plateau_timeline_buttons_get_corner (const PlateauTimelineButtons *self);
/* Places them in a strip of that size, and fits the outline's scrolling to it. */
void plateau_timeline_buttons_allocate (PlateauTimelineButtons *self,
                                        PlateauTimelineOutline *outline,
                                        int width,
                                        int height);
