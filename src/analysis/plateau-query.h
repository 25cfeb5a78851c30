/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

typedef enum
{
  PLATEAU_SORT_BY_NAME,
  PLATEAU_SORT_HEAVIEST_FIRST,
} PlateauSiblingOrder;

/* What is being looked at. A plain value: copy it, change the copy. */
typedef struct
{
  char *metric;   /* its name; NULL for the profile's default */
  GArray *tracks; /* guint32, ascending; NULL for all */
  PlateauSiblingOrder order;
} PlateauQuery;

PlateauQuery *plateau_query_new (void);
PlateauQuery *plateau_query_copy (const PlateauQuery *query);
void plateau_query_free (PlateauQuery *query);
gboolean plateau_query_equal (const PlateauQuery *a, const PlateauQuery *b);
gboolean plateau_query_has_track (const PlateauQuery *query, guint32 track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauQuery, plateau_query_free)
