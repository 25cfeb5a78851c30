/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-export-data.h"

static void
clear_track (gpointer data)
{
  PlateauExportTrack *track = data;

  g_free (track->title);
  g_array_unref (track->rows);
}

PlateauExportData *
plateau_export_data_new (PlateauProfile *profile)
{
  PlateauExportData *self = g_new0 (PlateauExportData, 1);

  self->profile = g_object_ref (profile);
  self->functions = g_array_new (FALSE, FALSE, sizeof (PlateauExportFunction));
  self->frames = g_array_new (FALSE, FALSE, sizeof (PlateauFrame));
  self->stacks = g_array_new (FALSE, FALSE, sizeof (PlateauStack));
  self->tracks = g_array_new (FALSE, FALSE, sizeof (PlateauExportTrack));
  g_array_set_clear_func (self->tracks, clear_track);
  return self;
}

void
plateau_export_data_free (PlateauExportData *self)
{
  g_object_unref (self->profile);
  g_array_unref (self->functions);
  g_array_unref (self->frames);
  g_array_unref (self->stacks);
  g_array_unref (self->tracks);
  g_free (self);
}

void
plateau_export_data_list_frames (const PlateauExportData *self, guint32 stack, GArray *frames)
{
  const PlateauStack *stacks = &g_array_index (self->stacks, PlateauStack, 0);
  guint depth = 0;

  for (guint32 at = stack; at != PLATEAU_NONE; at = stacks[at].parent)
    depth++;
  g_array_set_size (frames, depth);
  for (guint i = 0; i < depth; i++, stack = stacks[stack].parent)
    g_array_index (frames, guint32, self->inverted ? i : depth - 1 - i) = stacks[stack].frame;
}

void
plateau_export_data_list_functions (const PlateauExportData *self, guint32 stack, GArray *functions)
{
  plateau_export_data_list_frames (self, stack, functions);
  for (guint32 *item = (guint32 *)functions->data, i = 0; i < functions->len; i++)
    item[i] = g_array_index (self->frames, PlateauFrame, item[i]).function;
}
