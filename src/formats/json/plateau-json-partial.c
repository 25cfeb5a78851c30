/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-json-partial.h"
#include "plateau-json-scanner.h"

gboolean
plateau_json_finish_or_cut (PlateauJson *json, GError **error)
{
  return json->is_cut ? plateau_budget_check (json->string.budget, error)
                      : plateau_json_finish (json, error);
}

gboolean
plateau_json_settle_cut (PlateauJson *json, PlateauBuilder *builder, GError **error)
{
  if (!json->is_cut || !plateau_builder_run_has_data (builder))
    return plateau_json_check (json, error);

  plateau_builder_set_partial (builder, _ ("line %zu, column %zu"), json->line, json->error_column);
  return TRUE;
}
