/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-early-end.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"

gboolean
plateau_line_is_unended (PlateauInput *input, const char *line, gsize length)
{
  return length > 0 && plateau_input_get_window (input)->at == line + length;
}

gboolean
plateau_end_early (PlateauBuilder *builder, gsize line_number, GError **error)
{
  if (!plateau_builder_run_has_data (builder))
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
                   _ ("The file is cut short at line %zu, before its first whole sample"),
                   line_number);
      return FALSE;
    }

  plateau_builder_set_partial (builder, _ ("line %zu"), line_number);
  return TRUE;
}
