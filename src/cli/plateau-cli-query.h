/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-search.h"

/* The options that say what to look at, the same for every command. Start from { 0 }. */
typedef struct
{
  char *metric;
  char **tracks;
  char *search;
  gboolean regex;
  char *baseline;       /* the path of BEFORE, or NULL */
  gboolean compare;     /* even without that: the file must then hold both sides */
  gboolean tables_only; /* set by a command that reads no tree */
  PlateauQuery *query;  /* made by plateau_cli_query_add_options() */

  /* Set by plateau_cli_query_run(). */
  PlateauResult *result;
  PlateauMatches *matches; /* NULL without a search */
} PlateauCliQuery;

/* Comes before any other option is added to @context. The command's @own lead its help. */
void plateau_cli_query_add_options (PlateauCliQuery *self,
                                    GOptionContext *context,
                                    const GOptionEntry *own);
void plateau_cli_query_add_search (PlateauCliQuery *self, GOptionContext *context);
void plateau_cli_query_add_normalize (PlateauCliQuery *self, GOptionContext *context);
/* Loads @paths and answers the query. */
gboolean plateau_cli_query_run (PlateauCliQuery *self, char *const *paths, GError **error);
/* After that: the result's functions that match the search, as guint32, in its order. */
GArray *plateau_cli_query_list_functions (const PlateauCliQuery *self);
void plateau_cli_query_clear (PlateauCliQuery *self);

/* The steps of plateau_cli_query_run(), for a command that loads several profiles and asks each. */
gboolean plateau_cli_query_check (const PlateauCliQuery *self, char *const *paths, GError **error);
PlateauQuery *plateau_cli_query_dup_for (const PlateauCliQuery *self,
                                         const PlateauProfile *profile,
                                         GError **error);
/* The caller frees @result and @matches, even on failure. @matches is set only with a search. */
gboolean plateau_cli_query_answer (const PlateauCliQuery *self,
                                   PlateauProfile *profile,
                                   const PlateauQuery *query,
                                   PlateauResult **result,
                                   PlateauMatches **matches,
                                   GError **error);

/* The options of a command that prints a list. Start from { 0 }. */
typedef struct
{
  gboolean json;
  char *limit_text;
  guint limit; /* set by plateau_cli_list_check() */
} PlateauCliList;

void plateau_cli_list_add_options (PlateauCliList *self, GOptionContext *context);
gboolean plateau_cli_list_check (PlateauCliList *self, GError **error);
void plateau_cli_list_clear (PlateauCliList *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCliQuery, plateau_cli_query_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCliList, plateau_cli_list_clear)
