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

/* Comes before any other option is added to @context. */
void plateau_cli_query_add_options (PlateauCliQuery *self, GOptionContext *context);
void plateau_cli_query_add_search (PlateauCliQuery *self, GOptionContext *context);
void plateau_cli_query_add_normalize (PlateauCliQuery *self, GOptionContext *context);
/* Loads @paths and answers the query. */
gboolean plateau_cli_query_run (PlateauCliQuery *self, char *const *paths, GError **error);
/* In place of that, for a command that asks several profiles: the query for one of them. */
PlateauQuery *plateau_cli_query_dup_for (const PlateauCliQuery *self,
                                         const PlateauProfile *profile,
                                         GError **error);
void plateau_cli_query_clear (PlateauCliQuery *self);
/* A misspelt name would otherwise give figures that look like an answer. */
void plateau_cli_warn_of_idle_options (const PlateauResult *result);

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

/* Finds @value, the argument of @option, among @choices. NULL is the first of them. */
gboolean plateau_cli_choose (const char *option,
                             const char *value,
                             const char *const *choices,
                             guint *choice,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCliQuery, plateau_cli_query_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCliList, plateau_cli_list_clear)
