/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-result.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-output.h"
#include "plateau-escape.h"
#include "plateau-query-text.h"

static const char *
get_metric_name (const PlateauResult *result)
{
  return plateau_profile_string (result->profile, result->profile->metrics[result->metric].name);
}

char *
plateau_cli_dup_heading (const PlateauResult *result)
{
  g_autofree char *metric = plateau_escape_line (get_metric_name (result));
  g_autofree char *tracks = plateau_query_describe_tracks (result->query, result->profile);
  g_autofree char *total = plateau_result_describe_total (result);
  g_autofree char *query = plateau_query_describe (result->query, result->profile);

  return g_strdup_printf ("%s · %s · %s%s%s", tracks, metric, total, *query != '\0' ? " · " : "",
                          query);
}

void
plateau_cli_print_heading (const PlateauResult *result)
{
  g_autofree char *heading = plateau_cli_dup_heading (result);

  plateau_cli_print ("%s\n", heading);
  if (result->profile->estimated)
    plateau_cli_print ("%s\n", _ ("The stacks are estimated, not recorded."));
}

void
plateau_cli_json_metric (PlateauCliJson *json, const PlateauResult *result)
{
  plateau_cli_json_string (json, "metric", get_metric_name (result));
  plateau_cli_json_string (json, "unit", plateau_unit_get_id (result->unit));
}

void
plateau_cli_json_function (PlateauCliJson *json, const PlateauProfile *profile, guint32 index)
{
  const PlateauFunction *function = &profile->functions[index];

  plateau_cli_json_string (json, "name", plateau_profile_string (profile, function->name));
  plateau_cli_json_string (json, "file", plateau_profile_string (profile, function->file));
  plateau_cli_json_integer (json, "line", function->line);
  plateau_cli_json_string (
      json, "module", plateau_profile_string (profile, profile->modules[function->module].name));
}
