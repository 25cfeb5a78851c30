/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-split-sides.h"

#include <glib/gi18n-lib.h>

gboolean
plateau_import_sides (PlateauInput *input,
                      PlateauBuilder *builder,
                      const char *format,
                      PlateauSideImporter *import,
                      GError **error)
{
  g_autoptr (PlateauBuilder) before = NULL;
  gboolean has_two = FALSE;
  PlateauProfile *baseline;

  if (!import (input, builder, PLATEAU_AFTER, &has_two, error))
    return FALSE;
  if (!has_two)
    return TRUE;

  before = plateau_builder_new ();
  plateau_builder_set_cancellable (before, plateau_builder_get_cancellable (builder));
  plateau_builder_begin_run (before, "");
  plateau_builder_set_format (before, format);
  plateau_input_rewind (input);
  if (!import (input, before, PLATEAU_BEFORE, &has_two, error))
    return FALSE;
  if (!plateau_builder_run_has_data (before))
    return TRUE;

  baseline = plateau_builder_finish (before, error);
  plateau_builder_set_baseline (builder, baseline);
  return baseline != NULL;
}

void
plateau_warn_of_sides (PlateauBuilder *builder, PlateauSide side)
{
  if (side == PLATEAU_AFTER)
    plateau_builder_warn_unless_compared (
        builder, _ ("The file holds two profiles, before and after; the second is shown"));
}
