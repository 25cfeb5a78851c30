/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-palette.h"
#include "plateau-table.h"

/* What a list shows for one cell of a table. It follows from the column's type alone. */
typedef struct
{
  char *text;    /* one line, clipped; never NULL */
  GStrv briefs;  /* ever shorter stand-ins for a name that does not fit; may be NULL */
  char *note;    /* at the far end: a percentage, a track or both sides; may be NULL */
  char *tooltip; /* may be NULL */
  double size;   /* what a figure's bar stands for */
  int trend;     /* 1 or -1 for a significant change, else 0 */
  gboolean noise;
  gboolean one_sided; /* new or gone */
  gboolean has_dot;
  PlateauColor dot;
  guint32 index; /* the function or marker that it names, or PLATEAU_NONE */
} PlateauListCell;

PlateauListCell
plateau_list_cell_new (const PlateauTable *table, const PlateauTableColumn *column, guint32 item);
void plateau_list_cell_clear (PlateauListCell *cell);
/* A value as a figure of @table reads, with very large counts shortened. */
char *plateau_list_format_value (const PlateauTable *table, double value, PlateauUnit unit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauListCell, plateau_list_cell_clear)
