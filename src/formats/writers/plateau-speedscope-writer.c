/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-output.h"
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

static void
write_string (PlateauOutput *output, const char *before, const char *text)
{
  plateau_output_add (output, before);
  plateau_output_add (output, "\"");
  for (; *text != '\0'; text++)
    {
      char escape[8];

      if (*text == '"' || *text == '\\')
        plateau_output_add (output, "\\");
      if (g_ascii_iscntrl (*text))
        plateau_column_append (&output->bytes, escape,
                               g_snprintf (escape, sizeof escape, "\\u%04x", (guchar)*text));
      else
        plateau_column_push (&output->bytes, char, *text);
    }
  plateau_output_add (output, "\"");
}

static void
write_number (PlateauOutput *output, const char *before, double value)
{
  plateau_output_add (output, before);
  plateau_output_add_number (output, value);
}

/* One per function: speedscope would draw a box for each executing line. */
static void
write_frames (PlateauOutput *output, const PlateauExportData *data)
{
  for (guint i = 0; i < data->functions->len; i++)
    {
      const PlateauExportFunction *function =
          &g_array_index (data->functions, PlateauExportFunction, i);

      write_string (output, i > 0 ? ",\n{\"name\":" : "\n{\"name\":", function->name);
      if (*function->file != '\0')
        write_string (output, ",\"file\":", function->file);
      if (function->line != 0)
        write_number (output, ",\"line\":", function->line);
      if (*function->binary != '\0')
        write_string (output, ",\"plateau:binary\":", function->binary);
      if (function->twin_in_binary != 0)
        write_number (output, ",\"plateau:twin\":", function->twin_in_binary);
      plateau_output_add (output, "}");
    }
}

static void
write_samples (PlateauOutput *output, const Part *part)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint32));
  const char *opening = "[";

  plateau_output_add (output, ",\n\"samples\":[");
  for (Walk walk = { part }; walk_next (&walk) && !plateau_output_has_failed (output);)
    {
      plateau_output_add (output, opening);
      opening = ",[";
      plateau_export_data_list_frames (part->data,
                                       walk.row != NULL ? walk.row->stack : PLATEAU_NONE, frames);
      for (guint i = 0; i < frames->len; i++)
        {
          guint32 frame = g_array_index (frames, guint32, i);

          if (i > 0)
            plateau_column_push (&output->bytes, char, ',');
          plateau_output_add_integer (
              output, g_array_index (part->data->frames, PlateauFrame, frame).function);
        }
      plateau_column_push (&output->bytes, char, ']');
    }
  plateau_output_add (output, "]");
}

static void
write_weights (PlateauOutput *output, const Part *part)
{
  const char *before = ",\n\"weights\":[";
  gboolean all_single = TRUE;
  Walk walk = { part };

  for (; walk_next (&walk); before = ",")
    {
      write_number (output, before, walk.weight);
      all_single &= walk.row == NULL || walk.row->samples == 1;
    }
  write_number (output, "],\n\"startValue\":0,\"endValue\":", walk.position);

  if (!part->data->counted)
    plateau_output_add (output, ",\"plateau:uncounted\":true");
  else if (!all_single)
    {
      before = ",\n\"plateau:counts\":[";
      for (walk = (Walk){ part }; walk_next (&walk); before = ",")
        write_number (output, before, walk.row != NULL ? walk.row->samples : 0);
      plateau_output_add (output, "]");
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
write_profile (PlateauOutput *output, const Part *part)
{
  PlateauUnit unit = part->data->unit;
  g_autofree char *name = dup_name (part);

  write_string (output, "\n{\"type\":\"sampled\",\"name\":", name);
  write_string (output,
                ",\"unit\":", unit == PLATEAU_UNIT_COUNT ? "none" : plateau_unit_get_id (unit));
  if (part->data->is_comparison)
    write_string (output, ",\"plateau:name\":", part->track->title);
  write_string (output, ",\"plateau:metric\":", part->data->metric);
  if (part->track->order != PLATEAU_ORDER_TIME)
    write_string (
        output, ",\"plateau:order\":", part->track->order == PLATEAU_ORDER_FILE ? "file" : "none");
  if (part->negative)
    plateau_output_add (output, ",\"plateau:negative\":true");
  if (part->track->side == PLATEAU_BEFORE)
    plateau_output_add (output, ",\"plateau:before\":true");
  write_samples (output, part);
  write_weights (output, part);
  plateau_output_add (output, "}");
}

GBytes *
plateau_write_speedscope (const PlateauExportData *data,
                          GPtrArray *notes,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autofree char *title = plateau_profile_dup_title (data->profile);
  g_auto (PlateauOutput) output;
  gboolean has_negatives = FALSE;
  const char *separator = "";

  plateau_output_init (&output, cancellable);
  write_string (&output, "{\"$schema\":", "https://www.speedscope.app/file-format-schema.json");
  write_string (&output, ",\"exporter\":", "plateau@" PLATEAU_VERSION);
  write_string (&output, ",\"name\":", title);
  if (data->profile->estimated)
    plateau_output_add (&output, ",\"plateau:estimated\":true");
  if (data->profile->partial)
    plateau_output_add (&output, ",\"plateau:partial\":true");
  plateau_output_add (&output, ",\n\"shared\":{\"frames\":[");
  write_frames (&output, data);
  plateau_output_add (&output, "]},\n\"profiles\":[");

  for (guint i = 0; i < 2 * data->tracks->len; i++)
    {
      Part part = { data, &g_array_index (data->tracks, PlateauExportTrack, i / 2), i % 2 == 1 };

      if (!walk_next (&(Walk){ &part }))
        continue;
      plateau_output_add (&output, separator);
      separator = ",";
      write_profile (&output, &part);
      has_negatives |= part.negative;
    }
  plateau_output_add (&output, "]}\n");

  if (has_negatives)
    g_ptr_array_add (notes, g_strdup (_ ("speedscope has no negative weights; it shows them "
                                         "without their sign, in tracks marked “negative”")));
  if (data->is_comparison)
    g_ptr_array_add (notes, g_strdup (_ ("speedscope cannot compare; it shows the two sides as "
                                         "tracks marked “Before” and “After”")));
  return plateau_output_finish (&output, error);
}
