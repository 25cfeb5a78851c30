/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"
#include "plateau-marker-groups.h"
#include "plateau-text-table.h"

typedef enum
{
  PLATEAU_MARKERS_BY_START,
  PLATEAU_MARKERS_BY_DURATION,
} PlateauMarkerOrder;

typedef enum
{
  PLATEAU_GROUPS_BY_COUNT,
  PLATEAU_GROUPS_BY_TOTAL,
  PLATEAU_GROUPS_BY_LONGEST,
  PLATEAU_GROUPS_BY_NAME,
} PlateauGroupOrder;

/* A group on both sides of a comparison. Markers are exact, and are never normalized. */
typedef struct
{
  PlateauDelta count;
  PlateauDelta total;
} PlateauGroupChange;

typedef struct
{
  const char *filter;
  gboolean grouped;
  guint32 like; /* only the markers of this one's group; PLATEAU_NONE for all */
  guint column; /* a PlateauGroupOrder if grouped, else a PlateauMarkerOrder */
  gboolean descending;
} PlateauListingRequest;

/* The rows of the Markers page. Immutable and reference counted, so threads may share it. */
typedef struct
{
  PlateauProfile *profile;     /* NULL without a result */
  GArray *groups;              /* PlateauMarkerGroup; NULL unless grouped */
  GArray *rows;                /* guint32: places in groups, or else markers */
  PlateauGroupChange *changes; /* per group, in a comparison, where the order is by their size */
  gboolean swap;

  /* The highest of each figure, or of its change. */
  double count;
  double total;
  double longest;
  /* The room that each figure's column needs. */
  int count_chars;
  int total_chars;
  int longest_chars;
  int start_chars;
} PlateauListing;

/* Blocks; NULL if cancelled. @result may be NULL. In any order, groups of thread states are last.
 */
PlateauListing *plateau_listing_new (const PlateauResult *result,
                                     const PlateauListingRequest *request,
                                     GCancellable *cancellable);
PlateauListing *plateau_listing_ref (PlateauListing *listing);
void plateau_listing_unref (gpointer listing);

const PlateauMarkerGroup *plateau_listing_get_group (const PlateauListing *listing, guint32 group);
/* PLATEAU_NONE if @marker is that, or its group is not listed. */
guint32 plateau_listing_find_group (const PlateauListing *listing, guint32 marker);
/* "Before" or "After"; NULL outside a comparison. */
const char *plateau_listing_get_side_title (const PlateauListing *listing, guint32 marker);
/* A PlateauTableMaker. */
PlateauTextTable *plateau_listing_make_text_table (gpointer listing);

char *plateau_listing_format_start (const PlateauListing *listing, double time);
char *plateau_listing_format_duration (const PlateauListing *listing, guint32 marker);
char *plateau_listing_format_total (const PlateauListing *listing, const PlateauMarkerGroup *group);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauListing, plateau_listing_unref)
