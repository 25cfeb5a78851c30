/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-change-origin.h"
#include "plateau-change-text.h"
#include "plateau-function-changes.h"
#include "plateau-name-cell.h"
#include "plateau-short-name.h"
#include "plateau-sides-cell.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

/* Each takes a pass over the tree. */
#define MAX_ORIGINS 10
#define MAX_NAME_CHARS 120

enum
{
  COLUMN_CHANGE,
  COLUMN_SHARE,
  COLUMN_NAME,
  COLUMN_BEFORE,
  COLUMN_AFTER,
  COLUMN_SIDES,
  N_COLUMNS
};

static PlateauDelta
get_delta (guint32 function, const PlateauFunctionChanges *changes)
{
  return changes->total ? plateau_delta_of_function_total (changes->result, function)
                        : plateau_delta_of_function_self (changes->result, function);
}

static void
bind_change (GtkWidget *cell, guint32 function, gpointer owner)
{
  const PlateauFunctionChanges *changes = owner;
  PlateauDelta delta = get_delta (function, changes);

  plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (cell), &changes->scale, &delta, NULL);
}

static void
bind_share (GtkWidget *cell, guint32 function, gpointer owner)
{
  const PlateauFunctionChanges *changes = owner;
  PlateauDelta delta = get_delta (function, changes);
  PlateauDelta total = plateau_delta_of_function_total (changes->result, function);

  plateau_figure_cell_set_share (PLATEAU_FIGURE_CELL (cell), &delta, &total);
}

static void
bind_name (GtkWidget *cell, guint32 function, gpointer owner)
{
  const PlateauFunctionChanges *changes = owner;

  plateau_name_cell_set_function (PLATEAU_NAME_CELL (cell), changes->result, function);
  plateau_widget_set_class (cell, "noise", !get_delta (function, changes).significant);
}

static void
bind_sides (GtkWidget *cell, guint32 function, gpointer owner)
{
  const PlateauFunctionChanges *changes = owner;
  const PlateauCall *origin = g_hash_table_lookup (changes->origins, GUINT_TO_POINTER (function));
  PlateauDelta delta = get_delta (function, changes);
  g_autofree char *remark = NULL;
  g_autofree char *tooltip = NULL;

  if (origin != NULL)
    {
      g_autofree char *title =
          plateau_profile_dup_function_title (changes->result->profile, origin->function);
      g_autofree char *brief = plateau_shorten_name (title, PLATEAU_NAME_CLASS);
      g_autofree char *name = plateau_clip_text (brief, MAX_NAME_CHARS);
      g_autofree char *change = plateau_delta_describe (&origin->change, changes->result->unit);

      /* Translators: %s is the caller that most of a change comes from. */
      remark = g_strdup_printf (_ ("via %s"), name);
      tooltip =
          g_strdup_printf (_ ("The change comes mainly from calls under %s:\n%s"), name, change);
    }
  plateau_sides_cell_set (cell, &changes->scale, &delta, remark);
  plateau_tooltip_set (cell, tooltip);
}

void
plateau_function_changes_set_columns (PlateauFunctionChanges *changes,
                                      PlateauRowList *table,
                                      const char *accessible_name)
{
  static const PlateauRowListColumn columns[N_COLUMNS] = {
    { N_ ("Change"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_change },
    { N_ ("%"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
      bind_share },
    { N_ ("Function"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_ASCENDING, plateau_name_cell_new,
      bind_name },
    { N_ ("Before"), PLATEAU_ROW_LIST_SORTER, PLATEAU_ROW_LIST_DESCENDING, NULL, NULL },
    { N_ ("After"), PLATEAU_ROW_LIST_SORTER, PLATEAU_ROW_LIST_DESCENDING, NULL, NULL },
    { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, plateau_sides_cell_new, bind_sides },
  };

  plateau_row_list_set_columns (table, accessible_name, columns, N_COLUMNS, changes);
  gtk_widget_add_css_class (GTK_WIDGET (table), "changes");
  plateau_row_list_sort_by (table, COLUMN_CHANGE);
}

static double
get_size (guint32 function, gconstpointer changes)
{
  PlateauDelta delta = get_delta (function, changes);

  return plateau_delta_get_size (&delta);
}

static double
get_share (guint32 function, gconstpointer changes)
{
  PlateauDelta delta = get_delta (function, changes);

  if (delta.before == 0)
    return delta.after == 0 ? 0 : copysign (G_MAXDOUBLE, delta.after);
  return (delta.after - delta.before) / fabs (delta.before);
}

static double
get_name_rank (guint32 function, gconstpointer changes)
{
  return ((const PlateauFunctionChanges *)changes)->result->profile->name_rank[function];
}

static double
get_size_before (guint32 function, gconstpointer changes)
{
  return fabs (get_delta (function, changes).before);
}

static double
get_size_after (guint32 function, gconstpointer changes)
{
  return fabs (get_delta (function, changes).after);
}

static double
get_is_significant (guint32 function, gconstpointer changes)
{
  return get_delta (function, changes).significant;
}

static void
measure (PlateauFunctionChanges *changes, const GArray *functions)
{
  double largest = 0;
  double finest = G_MAXDOUBLE;

  for (guint i = 0; i < functions->len; i++)
    {
      double size = get_size (g_array_index (functions, guint32, i), changes);

      largest = fmax (largest, size);
      finest = size != 0 ? fmin (finest, size) : finest;
    }
  changes->scale = plateau_figure_scale_for (changes->result);
  changes->scale.whole = largest;
  plateau_figure_scale_fit (&changes->scale, largest);
  plateau_figure_scale_fit (&changes->scale, fmin (finest, largest));
}

static void
find_origins (PlateauFunctionChanges *changes, GCancellable *cancellable)
{
  const PlateauResult *result = changes->result;

  for (guint i = 0;
       i < MIN (result->n_functions, MAX_ORIGINS) && !g_cancellable_is_cancelled (cancellable); i++)
    {
      PlateauCall origin = plateau_find_change_origin (result, result->functions[i]);

      if (origin.function != PLATEAU_NONE)
        g_hash_table_insert (changes->origins, GUINT_TO_POINTER (result->functions[i]),
                             g_memdup2 (&origin, sizeof origin));
    }
}

void
plateau_function_changes_arrange (PlateauFunctionChanges *changes,
                                  GArray *functions,
                                  guint column,
                                  gboolean descending,
                                  GCancellable *cancellable)
{
  static const PlateauSortKey keys[] = { get_size, get_share, get_name_rank, get_size_before,
                                         get_size_after };

  plateau_sort_indexes (functions, keys[column], changes, descending);
  /* One sample more than none is the largest percent of all, and means nothing. */
  if (column == COLUMN_SHARE)
    plateau_sort_indexes (functions, get_is_significant, changes, TRUE);
  measure (changes, functions);
  changes->origins = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  if (!changes->total)
    find_origins (changes, cancellable);
}

void
plateau_function_changes_clear (PlateauFunctionChanges *changes)
{
  g_clear_pointer (&changes->origins, g_hash_table_unref);
}

PlateauTextTable *
plateau_function_changes_make_text_table (const PlateauResult *result, const GArray *functions)
{
  PlateauTextTable *table = plateau_text_table_new ();
  double whole = plateau_change_get_whole (result);

  plateau_add_change_columns (table, _ ("Self"), result->query->normalize);
  plateau_add_change_columns (table, _ ("Total"), result->query->normalize);
  plateau_text_table_add_column (table, _ ("Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);
  for (guint i = 0; i < functions->len; i++)
    {
      guint32 function = g_array_index (functions, guint32, i);
      PlateauDelta self = plateau_delta_of_function_self (result, function);
      PlateauDelta total = plateau_delta_of_function_total (result, function);

      plateau_add_change_cells (table, &self, &total, result->unit, whole);
      plateau_add_change_cells (table, &total, &total, result->unit, whole);
      plateau_text_table_take_cell (table,
                                    plateau_profile_dup_function_title (result->profile, function));
      plateau_text_table_take_cell (table,
                                    plateau_profile_dup_function_place (result->profile, function));
    }
  return table;
}
