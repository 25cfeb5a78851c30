/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-json.h"

typedef enum
{
  PLATEAU_D3_VALUES_UNKNOWN,
  PLATEAU_D3_VALUES_INCLUSIVE,
  PLATEAU_D3_VALUES_SELF,
} PlateauD3Values;

/* The trees of one file. They are kept to its end, as a page may say last what the values mean. */
typedef struct
{
  PlateauBuilder *builder;
  PlateauColumn nodes;
  PlateauColumn graphs;
  PlateauD3Values values;
  PlateauClock clock;
} PlateauD3;

void plateau_d3_init (PlateauD3 *self, PlateauBuilder *builder);
void plateau_d3_clear (PlateauD3 *self);
/* Reads one object. FALSE if no key of a tree was met in it, whether or not @json has failed.
 * @name and @average are for its track. */
gboolean plateau_d3_read (PlateauD3 *self, PlateauJson *json, const char *name, double average);
/* Adds a track for each tree. */
void plateau_d3_finish (PlateauD3 *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauD3, plateau_d3_clear)
