/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-budget.h"
#include "plateau-error.h"
#include "plateau-export-data-build.h"
#include "plateau-export.h"
#include "plateau-runs.h"
#include "plateau-writers.h"

/* At two bytes each, more would not fit in the largest file that can be made. */
#define MAX_FRAMES ((guint64)1 << 31)

/* Other tools refuse a file without samples. */
static gboolean
check_weight (const PlateauResult *result, GError **error)
{
  const PlateauComparison *comparison = result->comparison;

  if (comparison != NULL && (result->whole == 0 || comparison->sides[PLATEAU_BEFORE]->whole == 0))
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY,
                         _ ("There is no comparison to export: one side has no samples left"));
  else if (result->whole == 0)
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY,
                         _ ("There are no samples to export"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
has_executing_lines (const PlateauExportData *data)
{
  for (guint i = 0; i < data->frames->len; i++)
    {
      PlateauFrame frame = g_array_index (data->frames, PlateauFrame, i);

      if (frame.line != 0
          && frame.line
                 != g_array_index (data->functions, PlateauExportFunction, frame.function).line)
        return TRUE;
    }
  return FALSE;
}

static void
add_notes (const PlateauResult *result,
           const PlateauExportData *data,
           PlateauExportFormat format,
           PlateauOutput *output)
{
  plateau_output_note (output, result->profile->estimated,
                       _ ("The stacks are estimated, which other tools will not "
                          "show; a function’s total is now the sum of its stacks"));
  plateau_output_note (output, result->profile->partial,
                       _ ("The profile is partial, which other tools will not show"));
  plateau_output_note (output, data->inverted,
                       _ ("The stacks are inverted, so self weight is now that of "
                          "the outermost functions"));
  plateau_output_note (output, result->comparison != NULL && plateau_comparison_is_per_run (result),
                       _ ("The weights are those of one run, on average"));
  plateau_output_note (output, result->comparison != NULL && result->comparison->scale != 1,
                       _ ("The weights of the side before are normalized"));
  plateau_output_note (output, format != PLATEAU_EXPORT_PPROF && has_executing_lines (data),
                       _ ("The weights of single source lines are left out; pprof "
                          "keeps them"));
}

/* Each format spells out whole stacks, which is quadratic where deep ones share their frames. */
static gboolean
check_length (const PlateauExportData *data, gboolean repeats_stacks, GError **error)
{
  g_autofree guint32 *depths = g_new0 (guint32, data->stacks->len + 1);
  guint64 n_frames = 0;

  for (guint i = 0; i < data->stacks->len; i++)
    {
      guint32 parent = g_array_index (data->stacks, PlateauStack, i).parent;

      depths[i] = parent != PLATEAU_NONE ? depths[parent] + 1 : 1;
    }
  for (guint i = 0; i < data->tracks->len; i++)
    {
      const GArray *rows = g_array_index (data->tracks, PlateauExportTrack, i).rows;

      for (guint j = 0; j < rows->len; j++)
        {
          guint32 stack = g_array_index (rows, PlateauExportRow, j).stack;

          if (stack == PLATEAU_NONE)
            continue;
          n_frames += depths[stack];
          depths[stack] *= repeats_stacks;
        }
    }
  if (n_frames < MAX_FRAMES)
    return TRUE;
  g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_OUTPUT_TOO_LARGE,
                       _ ("The stacks are too many and too deep to be written out. Fold recursion, "
                          "hide frames or choose a range first"));
  return FALSE;
}

GBytes *
plateau_export_data (const PlateauResult *result,
                     PlateauExportFormat format,
                     char ***notes,
                     GCancellable *cancellable,
                     GError **error)
{
  g_auto (PlateauOutput) output;
  g_autoptr (PlateauExportData) data = NULL;
  const PlateauProfile *profile = result->profile;
  /* The data, and then the writer, each make arrays and hash tables of these. */
  guint64 need = (guint64)profile->n_stacks * 120 + (guint64)profile->n_frames * 280
                 + 2 * plateau_strings_get_cost (profile->strings);
  PlateauWriter *writer = plateau_export_types[format].writer;
  GBytes *bytes;

  plateau_output_init (&output, cancellable);
  g_return_val_if_fail (writer != NULL, NULL);

  if (!check_weight (result, error) || !plateau_budget_require (need, error))
    return NULL;
  data = plateau_export_data_build (result, cancellable, error);
  if (data == NULL || !plateau_budget_require (need, error)
      || !check_length (data, format == PLATEAU_EXPORT_SPEEDSCOPE, error))
    return NULL;

  writer (data, &output);
  add_notes (result, data, format, &output);
  bytes = plateau_output_finish (&output, error);
  if (bytes != NULL && notes != NULL)
    *notes = g_strv_builder_end (output.notes);
  return bytes;
}
