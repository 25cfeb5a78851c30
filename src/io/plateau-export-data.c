/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-export.h"

gboolean
plateau_export_format_is_data (PlateauExportFormat format)
{
  return format == PLATEAU_EXPORT_FOLDED || format == PLATEAU_EXPORT_SPEEDSCOPE
         || format == PLATEAU_EXPORT_PPROF;
}

GBytes *
plateau_export_data (const PlateauResult *result,
                     PlateauExportFormat format,
                     char ***notes,
                     GCancellable *cancellable,
                     GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, g_strerror (ENOTSUP));
  return NULL;
}
