/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-lane-choices.h"

#include "plateau-bisect.h"

void
plateau_lane_choices_hold (const PlateauLaneChoices *self)
{
  if (self->opened != NULL)
    g_array_ref (self->opened);
  if (self->folded != NULL)
    g_array_ref (self->folded);
}

void
plateau_lane_choices_clear (PlateauLaneChoices *self)
{
  g_clear_pointer (&self->opened, g_array_unref);
  g_clear_pointer (&self->folded, g_array_unref);
}

/* @place is where @track is, or belongs. */
static gboolean
find (const GArray *tracks, guint32 track, guint32 *place)
{
  guint32 n = tracks != NULL ? tracks->len : 0;

  *place = PLATEAU_BISECT (i, 0, n, g_array_index (tracks, guint32, i) >= track);
  return *place < n && g_array_index (tracks, guint32, *place) == track;
}

static void
set_member (GArray **tracks, guint32 track, gboolean member)
{
  g_autoptr (GArray) old = NULL;
  guint32 place;

  if (find (*tracks, track, &place) == member)
    return;
  old = *tracks;
  *tracks = old != NULL ? g_array_copy (old) : g_array_new (FALSE, FALSE, sizeof (guint32));
  if (member)
    g_array_insert_val (*tracks, place, track);
  else
    g_array_remove_index (*tracks, place);
}

void
plateau_lane_choices_set (PlateauLaneChoices *self, guint32 track, gboolean open)
{
  set_member (&self->opened, track, open);
  set_member (&self->folded, track, !open);
}

PlateauLaneRule
plateau_lane_choices_get (const PlateauLaneChoices *self, guint32 track)
{
  guint32 place;

  if (find (self->opened, track, &place))
    return PLATEAU_LANES_OPEN;
  return find (self->folded, track, &place) ? PLATEAU_LANES_FOLDED : self->rule;
}
