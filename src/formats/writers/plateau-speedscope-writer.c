/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-json-writer.h"
#include "plateau-writers.h"

/* Keys that start with "plateau:" hold what the format has no place for; speedscope skips them. */

/* The rows of one sign in a track. They make one profile, since weights may not be negative. */
typedef struct
{
  const PlateauExportData *data;
  const PlateauExportTrack *track;
  gboolean negative;
} Part;

typedef struct
{
  const Part *part;
  guint next;
  double position;
  const PlateauExportRow *row; /* NULL in a gap */
  double weight;
} Walk;

/* Samples lie end to end, so an empty one fills the time in which nothing counts. */
static gboolean
walk_next (Walk *walk)
{
  const Part *part = walk->part;
  const GArray *rows = part->track->rows;

  for (; walk->next < rows->len; walk->next++)
    {
      const PlateauExportRow *row = &g_array_index (rows, PlateauExportRow, walk->next);
      double gap = floor ((double)row->start - walk->position);
      gboolean after_gap = walk->row == NULL && walk->weight > 0;

      if ((row->weight < 0) != part->negative)
        continue;
      walk->row =
          part->data->unit == PLATEAU_UNIT_NANOSECONDS && gap > 0 && !after_gap ? NULL : row;
      walk->weight = walk->row != NULL ? fabs (row->weight) : gap;
      walk->position += walk->weight;
      walk->next += walk->row != NULL;
      return TRUE;
    }
  return FALSE;
}

/* One per function: speedscope would draw a box for each executing line. */
static void
write_frames (PlateauJsonWriter *json, const PlateauExportData *data)
{
  for (guint i = 0; i < data->functions->len; i++)
    {
      const PlateauExportFunction *function =
          &g_array_index (data->functions, PlateauExportFunction, i);

      json->needs_break = TRUE;
      plateau_json_begin_object (json, NULL);
      plateau_json_write_string (json, "name", function->name);
      if (*function->file != '\0')
        plateau_json_write_string (json, "file", function->file);
      if (function->line != 0)
        plateau_json_write_number (json, "line", function->line);
      if (*function->binary != '\0')
        plateau_json_write_string (json, "plateau:binary", function->binary);
      if (function->twin_in_binary != 0)
        plateau_json_write_number (json, "plateau:twin", function->twin_in_binary);
      plateau_json_end (json);
    }
}

static void
write_samples (PlateauJsonWriter *json, PlateauOutput *output, const Part *part)
{
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (guint32));

  json->needs_break = TRUE;
  plateau_json_begin_array (json, "samples");
  for (Walk walk = { part }; walk_next (&walk) && !plateau_output_has_failed (output);)
    {
      plateau_json_begin_array (json, NULL);
      plateau_export_data_list_functions (
          part->data, walk.row != NULL ? walk.row->stack : PLATEAU_NONE, functions);
      for (guint i = 0; i < functions->len; i++)
        plateau_json_write_integer (json, NULL, g_array_index (functions, guint32, i));
      plateau_json_end (json);
    }
  plateau_json_end (json);
}

static void
write_weights (PlateauJsonWriter *json, const Part *part)
{
  gboolean all_single = TRUE;
  Walk walk = { part };

  json->needs_break = TRUE;
  plateau_json_begin_array (json, "weights");
  while (walk_next (&walk))
    {
      plateau_json_write_number (json, NULL, walk.weight);
      all_single &= walk.row == NULL || walk.row->samples == 1;
    }
  plateau_json_end (json);
  json->needs_break = TRUE;
  plateau_json_write_integer (json, "startValue", 0);
  plateau_json_write_number (json, "endValue", walk.position);

  if (!part->data->counted)
    plateau_json_write_boolean (json, "plateau:uncounted", TRUE);
  else if (!all_single)
    {
      json->needs_break = TRUE;
      plateau_json_begin_array (json, "plateau:counts");
      for (walk = (Walk){ part }; walk_next (&walk);)
        plateau_json_write_number (json, NULL, walk.row != NULL ? walk.row->samples : 0);
      plateau_json_end (json);
    }
}

static char *
dup_name (const Part *part)
{
  const char *title = part->track->title;
  g_autofree char *name =
      part->negative ? g_strdup_printf (_ ("%s (negative)"), title) : g_strdup (title);

  if (!part->data->is_comparison)
    return g_steal_pointer (&name);
  return g_strdup_printf (part->track->side == PLATEAU_BEFORE ? _ ("Before: %s") : _ ("After: %s"),
                          name);
}

static void
write_profile (PlateauJsonWriter *json, PlateauOutput *output, const Part *part)
{
  PlateauUnit unit = part->data->unit;
  g_autofree char *name = dup_name (part);

  json->needs_break = TRUE;
  plateau_json_begin_object (json, NULL);
  plateau_json_write_string (json, "type", "sampled");
  plateau_json_write_string (json, "name", name);
  plateau_json_write_string (json, "unit",
                             unit == PLATEAU_UNIT_COUNT ? "none" : plateau_unit_get_id (unit));
  if (part->data->is_comparison)
    plateau_json_write_string (json, "plateau:name", part->track->title);
  plateau_json_write_string (json, "plateau:metric", part->data->metric);
  if (part->track->order != PLATEAU_ORDER_TIME)
    plateau_json_write_string (json, "plateau:order",
                               part->track->order == PLATEAU_ORDER_FILE ? "file" : "none");
  if (part->negative)
    plateau_json_write_boolean (json, "plateau:negative", TRUE);
  if (part->track->side == PLATEAU_BEFORE)
    plateau_json_write_boolean (json, "plateau:before", TRUE);
  write_samples (json, output, part);
  write_weights (json, part);
  plateau_json_end (json);
}

void
plateau_write_speedscope (const PlateauExportData *data, PlateauOutput *output)
{
  g_autofree char *title = plateau_profile_dup_title (data->profile);
  gboolean has_negatives = FALSE;
  PlateauJsonWriter *json = &(PlateauJsonWriter){ PLATEAU_JSON_COMPACT, &output->bytes };

  plateau_json_begin_object (json, NULL);
  plateau_json_write_string (json, "$schema", "https://www.speedscope.app/file-format-schema.json");
  plateau_json_write_string (json, "exporter", "plateau@" PLATEAU_VERSION);
  plateau_json_write_string (json, "name", title);
  if (data->profile->estimated)
    plateau_json_write_boolean (json, "plateau:estimated", TRUE);
  if (data->profile->partial)
    plateau_json_write_boolean (json, "plateau:partial", TRUE);
  json->needs_break = TRUE;
  plateau_json_begin_object (json, "shared");
  plateau_json_begin_array (json, "frames");
  write_frames (json, data);
  plateau_json_end (json);
  plateau_json_end (json);
  json->needs_break = TRUE;
  plateau_json_begin_array (json, "profiles");

  for (guint i = 0; i < 2 * data->tracks->len; i++)
    {
      Part part = { data, &g_array_index (data->tracks, PlateauExportTrack, i / 2), i % 2 == 1 };

      if (!walk_next (&(Walk){ &part }))
        continue;
      write_profile (json, output, &part);
      has_negatives |= part.negative;
    }
  plateau_json_end (json);
  plateau_json_end (json);

  plateau_output_note (output, has_negatives,
                       _ ("speedscope has no negative weights; it shows them "
                          "without their sign, in tracks marked “negative”"));
  plateau_output_note (output, data->is_comparison,
                       _ ("speedscope cannot compare; it shows the two sides as "
                          "tracks marked “Before” and “After”"));
}
