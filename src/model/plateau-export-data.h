/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* What a query leaves of a profile, in one metric: the input of the writers of data formats. It has
 * only the functions, frames and stacks that its rows use. */

typedef struct
{
  const char *name; /* never empty */
  const char *file;
  const char *binary; /* its module, where neither name nor file tells that; else empty */
  guint32 line;
  guint32 twin;           /* how many functions before it have its name and file */
  guint32 twin_in_binary; /* the same, but 0 if its binary tells it from those */
} PlateauExportFunction;

typedef struct
{
  guint32 stack;
  double weight; /* never 0 */
  double samples;
  gint64 start; /* from the start of the range; 0 without PLATEAU_ORDER_TIME */
} PlateauExportRow;

typedef struct
{
  char *title;
  PlateauSide side; /* PLATEAU_AFTER unless it is a comparison */
  PlateauOrder order;
  GArray *rows; /* PlateauExportRow; not empty */
} PlateauExportTrack;

typedef struct
{
  PlateauProfile *profile; /* owns the strings */
  const char *metric;
  PlateauUnit unit;
  gboolean counted; /* the rows' samples say something that their weights do not */
  gboolean is_comparison;
  gboolean inverted;

  GArray *functions; /* PlateauExportFunction */
  GArray *frames;    /* PlateauFrame, with function and line alone */
  GArray *stacks;    /* PlateauStack, always upright */
  GArray *tracks;    /* PlateauExportTrack */
} PlateauExportData;

PlateauExportData *plateau_export_data_new (PlateauProfile *profile);
void plateau_export_data_free (PlateauExportData *data);
/* Sets @frames, an array of guint32, to those of @stack: from the root, or to it if inverted. */
void plateau_export_data_list_frames (const PlateauExportData *data, guint32 stack, GArray *frames);
/* The same, but their functions. */
void plateau_export_data_list_functions (const PlateauExportData *data,
                                         guint32 stack,
                                         GArray *functions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauExportData, plateau_export_data_free)
