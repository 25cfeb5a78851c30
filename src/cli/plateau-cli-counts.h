/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-json-writer.h"
#include "plateau-marker-changes.h"

/* What `diff` says about the counts of markers, and what --fail-on-markers finds. */
typedef struct
{
  const PlateauResult *result;
  PlateauMarkerChanges *found; /* the culprits come first */
  const char *threshold;       /* as given; NULL without a gate */
  guint n_culprits;            /* the groups that are new, or grew by more than that */
} PlateauCliCounts;

/* With a @threshold, which is @share as it was typed, fails if markers may be missing. */
gboolean plateau_cli_counts_init (PlateauCliCounts *self,
                                  const PlateauResult *result,
                                  const char *threshold,
                                  double share,
                                  GError **error);
void plateau_cli_counts_clear (PlateauCliCounts *self);
/* The gate's verdict and the largest changes, if there are any. */
void plateau_cli_counts_print (const PlateauCliCounts *self, gboolean markdown);
void plateau_cli_counts_write_json (const PlateauCliCounts *self, PlateauJsonWriter *json);
/* Fails with PLATEAU_CLI_REGRESSION if there are culprits. */
gboolean plateau_cli_counts_check (const PlateauCliCounts *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCliCounts, plateau_cli_counts_clear)
