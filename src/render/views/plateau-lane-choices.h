/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum
{
  PLATEAU_LANES_OPEN,
  PLATEAU_LANES_FOLDED,
  PLATEAU_LANES_BUSIEST, /* the first few are open, and short if they compete for the screen */
} PlateauLaneRule;

/* Which lanes of the stack chart are open: a rule, and the user's exceptions. The arrays hold
 * sorted tracks, never change once set, and may be NULL. */
typedef struct
{
  PlateauLaneRule rule;
  GArray *opened;
  GArray *folded;
} PlateauLaneChoices;

/* Takes a reference to the arrays, which plateau_lane_choices_clear() drops. */
void plateau_lane_choices_hold (const PlateauLaneChoices *self);
void plateau_lane_choices_clear (PlateauLaneChoices *self);
void plateau_lane_choices_set (PlateauLaneChoices *self, guint32 track, gboolean open);
/* The rule, unless @track is an exception. */
PlateauLaneRule plateau_lane_choices_get (const PlateauLaneChoices *self, guint32 track);
