/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

/* What a tooltip, an SVG title and a screen reader say about an item. Plain text, not markup. */
typedef struct
{
  char *title;      /* the function's name, shortened if it is long, or the marker's */
  char *subtitle;   /* file:line, or the marker's track; may be empty */
  GPtrArray *lines; /* "This call path: 1,118 ms · 24.2%", "sql: SELECT …" */
  char *footer;     /* "2,236 samples · depth 37"; may be empty */
  char *whole_name; /* empty, unless the title is shortened */
} PlateauDescription;

PlateauDescription *plateau_describe_item (const PlateauPicture *picture, const PlateauItem *item);
PlateauDescription *plateau_describe_marker (const PlateauProfile *profile, guint32 marker);
/* The whole description, a part to a line. */
char *plateau_description_to_text (const PlateauDescription *description);
void plateau_description_free (PlateauDescription *description);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauDescription, plateau_description_free)
