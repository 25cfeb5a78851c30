/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-picture.h"

typedef enum
{
  PLATEAU_EXPORT_PNG,
  PLATEAU_EXPORT_SVG,
  PLATEAU_EXPORT_FOLDED,
  PLATEAU_EXPORT_SPEEDSCOPE,
  PLATEAU_EXPORT_PPROF,
  PLATEAU_EXPORT_HTML, /* the whole flame graph, which opens at the viewport's zoom */
} PlateauExportFormat;

/* By the name's ending, in any case. Fails with PLATEAU_ERROR_USAGE, naming the endings. */
gboolean
plateau_export_format_from_name (const char *name, PlateauExportFormat *format, GError **error);
/* The viewport that shows all of @picture, as tall as that needs. */
PlateauViewport plateau_export_whole_viewport (const PlateauPicture *picture, int width, int scale);

/* What @viewport shows, under a heading that names the file, tracks and metric, and over the
 * legend. These block, and may run on any thread. @font_family may be NULL. */
GBytes *plateau_export_to_bytes (const PlateauPicture *picture,
                                 const PlateauViewport *viewport,
                                 PlateauExportFormat format,
                                 const char *font_family,
                                 GCancellable *cancellable,
                                 GError **error);
/* Whether @format holds figures for other tools, and is made by plateau_export_data(). */
gboolean plateau_export_format_is_data (PlateauExportFormat format);
/* The samples that @result's query leaves, in a data format. Blocks, and may run on any thread.
 * @notes gets a translated sentence for each thing that the format could not hold; the vector may
 * be empty, and is set only on success. */
GBytes *plateau_export_data (const PlateauResult *result,
                             PlateauExportFormat format,
                             char ***notes,
                             GCancellable *cancellable,
                             GError **error);
/* Writes the whole of @bytes or leaves @file as it was. Refuses to replace a read-only file or
 * any of @inputs, under whatever name, and to add a profile to a folder among them. */
gboolean plateau_export_write (GFile *file,
                               GBytes *bytes,
                               GFile *const *inputs,
                               guint n_inputs,
                               GCancellable *cancellable,
                               GError **error);

/* The memory to claim for putting @result on an HTML page. */
guint64 plateau_export_estimate_page (const PlateauResult *result);
