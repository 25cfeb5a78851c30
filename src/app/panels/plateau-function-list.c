/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-copy-table.h"
#include "plateau-figure-cell.h"
#include "plateau-function-changes.h"
#include "plateau-function-list.h"
#include "plateau-list-menu.h"
#include "plateau-name-cell.h"
#include "plateau-runner.h"

enum
{
  COLUMN_SELF,
  COLUMN_TOTAL,
  COLUMN_NAME,
  N_COLUMNS
};

typedef struct
{
  PlateauResult *result;   /* NULL for an empty list */
  PlateauMatches *matches; /* NULL for all functions */
  guint column;
  gboolean descending;
  guint request;

  GArray *functions;
  PlateauFigureScale scale;
  PlateauFunctionChanges changes; /* in a comparison */
} Job;

struct _PlateauFunctionList
{
  GtkWidget parent_instance;

  GtkWidget *weight_bar;
  GtkToggleButton *total_button;
  PlateauRowList *table;
  GtkWidget *empty_page;

  PlateauAnalysis *analysis;
  PlateauFunctionSet set;
  PlateauRunner *runner;
  guint requests; /* counts changes of the inputs */
  guint served;   /* that count when the rows' job began */

  /* What the rows were made from, which may be older than the analysis. */
  PlateauResult *result;
  GArray *functions;
  PlateauFigureScale scale;
  PlateauFunctionChanges changes; /* in a comparison */
};

static guint updated_signal;

G_DEFINE_FINAL_TYPE (PlateauFunctionList, plateau_function_list, GTK_TYPE_WIDGET)

static double
get_self (guint32 function, gconstpointer result)
{
  return ((const PlateauResult *)result)->rows[function].self;
}

static double
get_total (guint32 function, gconstpointer result)
{
  return ((const PlateauResult *)result)->rows[function].total;
}

static double
get_self_size (guint32 function, gconstpointer result)
{
  return fabs (get_self (function, result));
}

static double
get_total_size (guint32 function, gconstpointer result)
{
  return fabs (get_total (function, result));
}

static double
get_name_rank (guint32 function, gconstpointer result)
{
  return ((const PlateauResult *)result)->profile->name_rank[function];
}

static void
bind_self (GtkWidget *cell, guint32 function, gpointer owner)
{
  PlateauFunctionList *self = owner;

  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (cell), &self->scale,
                                 get_self (function, self->result));
}

static void
bind_total (GtkWidget *cell, guint32 function, gpointer owner)
{
  PlateauFunctionList *self = owner;

  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (cell), &self->scale,
                                 get_total (function, self->result));
}

static void
bind_name (GtkWidget *cell, guint32 function, gpointer owner)
{
  PlateauFunctionList *self = owner;

  plateau_name_cell_set_function (PLATEAU_NAME_CELL (cell), self->result, function);
}

static const PlateauRowListColumn columns[N_COLUMNS] = {
  { N_ ("Self"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
    bind_self },
  { N_ ("Total"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_DESCENDING, plateau_figure_cell_new,
    bind_total },
  { N_ ("Function"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_ASCENDING, plateau_name_cell_new,
    bind_name },
};
static const PlateauSortKey sort_keys[N_COLUMNS] = { get_self_size, get_total_size, get_name_rank };

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, plateau_result_unref);
  g_clear_pointer (&job->matches, plateau_matches_unref);
  g_array_unref (job->functions);
  plateau_function_changes_clear (&job->changes);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauFunctionList *self = owner;
  PlateauResult *result = plateau_analysis_get_result (self->analysis);
  PlateauMatches *matches = plateau_analysis_get_matches (self->analysis);
  Job *job = g_new0 (Job, 1);

  job->functions = g_array_new (FALSE, FALSE, sizeof (guint32));
  job->column = plateau_row_list_get_sort (self->table, &job->descending);
  if (self->set == PLATEAU_FUNCTIONS_MATCHING && matches != NULL)
    job->matches = plateau_matches_ref (matches);
  if (result != NULL && (self->set == PLATEAU_FUNCTIONS_ALL || matches != NULL))
    job->result = plateau_result_ref (result);
  job->changes.result = job->result;
  job->changes.total = gtk_toggle_button_get_active (self->total_button);
  job->request = self->requests;
  return job;
}

/* The longest text is that of the highest value, the lowest, or the one with most decimals. */
static PlateauFigureScale
measure (const PlateauResult *result, const GArray *functions)
{
  PlateauFigureScale scale = { result->unit, result->whole, result->whole, 0 };
  double highest = 0;
  double lowest = 0;
  double finest = result->whole;

  for (guint i = 0; i < functions->len; i++)
    {
      const PlateauFunctionRow *row = &result->rows[g_array_index (functions, guint32, i)];

      highest = fmax (highest, fmax (row->self, row->total));
      lowest = fmin (lowest, fmin (row->self, row->total));
      finest = fmin (finest, row->self != 0 ? fabs (row->self) : finest);
    }
  plateau_figure_scale_fit (&scale, highest);
  plateau_figure_scale_fit (&scale, lowest);
  plateau_figure_scale_fit (&scale, finest);
  return scale;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->result == NULL)
    return;

  if (job->matches != NULL)
    g_array_append_vals (job->functions, job->matches->functions, job->matches->n_functions);
  else
    g_array_append_vals (job->functions, job->result->functions, job->result->n_functions);
  if (job->result->comparison != NULL)
    {
      plateau_function_changes_arrange (&job->changes, job->functions, job->column, job->descending,
                                        cancellable);
      return;
    }
  plateau_sort_indexes (job->functions, sort_keys[job->column], job->result, job->descending);
  job->scale = measure (job->result, job->functions);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauFunctionList *self = owner;
  Job *job = data;
  gboolean empty = job->result != NULL && job->result->n_functions == 0;

  g_clear_pointer (&self->result, plateau_result_unref);
  self->result = g_steal_pointer (&job->result);
  g_clear_pointer (&self->functions, g_array_unref);
  self->functions = g_array_ref (job->functions);
  self->scale = job->scale;
  plateau_function_changes_clear (&self->changes);
  self->changes = job->changes;
  job->changes.origins = NULL;
  self->served = job->request;
  plateau_row_list_set_rows (self->table, job->functions);
  gtk_widget_set_visible (GTK_WIDGET (self->table), !empty);
  gtk_widget_set_visible (self->empty_page, empty);
  g_signal_emit (self, updated_signal, 0);
}

static void
refresh (PlateauFunctionList *self)
{
  self->requests++;
  plateau_runner_request (self->runner);
}

static void
on_analysis_changed (PlateauFunctionList *self, guint what)
{
  if (what & (self->set == PLATEAU_FUNCTIONS_ALL ? PLATEAU_ANSWER_RESULT : PLATEAU_ANSWER_MATCHES))
    refresh (self);
}

static void
on_state_changed (PlateauFunctionList *self, guint what, PlateauViewState *state)
{
  if (what & PLATEAU_CHANGE_SELECTION)
    plateau_row_list_set_selected (self->table, plateau_view_state_get_selection (state)->function);
}

static void
on_chosen (PlateauFunctionList *self, guint function)
{
  plateau_view_state_select_function (plateau_analysis_get_state (self->analysis), function);
}

static void
on_activated (PlateauFunctionList *self, guint function)
{
  on_chosen (self, function);
  plateau_view_state_reveal (plateau_analysis_get_state (self->analysis));
}

static PlateauTextTable *
make_text_table (gpointer data)
{
  const Job *job = data;
  PlateauTextTable *table;

  if (job->result->comparison != NULL)
    return plateau_function_changes_make_text_table (job->result, job->functions);

  table = plateau_text_table_new ();
  plateau_add_weight_columns (table, _ ("Self"));
  plateau_add_weight_columns (table, _ ("Total"));
  plateau_text_table_add_column (table, _ ("Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);
  for (guint i = 0; i < job->functions->len; i++)
    {
      guint32 function = g_array_index (job->functions, guint32, i);

      plateau_add_weight_cells (table, get_self (function, job->result), job->result);
      plateau_add_weight_cells (table, get_total (function, job->result), job->result);
      plateau_text_table_take_cell (
          table, plateau_profile_dup_function_title (job->result->profile, function));
      plateau_text_table_take_cell (
          table, plateau_profile_dup_function_place (job->result->profile, function));
    }
  return table;
}

static void
on_copy_action (GtkWidget *widget, const char *name, GVariant *style)
{
  PlateauFunctionList *self = PLATEAU_FUNCTION_LIST (widget);
  Job *job;

  if (self->result == NULL)
    return;

  job = g_new0 (Job, 1);
  job->result = plateau_result_ref (self->result);
  job->functions = g_array_ref (self->functions);
  plateau_copy_table (widget, g_variant_get_string (style, NULL), make_text_table, job, job_free);
}

static void
plateau_function_list_dispose (GObject *object)
{
  PlateauFunctionList *self = PLATEAU_FUNCTION_LIST (object);

  g_clear_pointer (&self->runner, plateau_runner_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), PLATEAU_TYPE_FUNCTION_LIST);
  g_clear_pointer (&self->result, plateau_result_unref);
  g_clear_pointer (&self->functions, g_array_unref);
  plateau_function_changes_clear (&self->changes);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (plateau_function_list_parent_class)->dispose (object);
}

static void
plateau_function_list_class_init (PlateauFunctionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_function_list_dispose;
  gtk_widget_class_install_action (widget_class, "table.copy", "s", on_copy_action);
  g_type_ensure (PLATEAU_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-function-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, table);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, weight_bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, total_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, refresh);

  updated_signal = g_signal_new ("updated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_function_list_init (PlateauFunctionList *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, job_free };

  self->runner = plateau_runner_new (&job_type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_function_list_new (PlateauAnalysis *analysis, PlateauFunctionSet set)
{
  PlateauFunctionList *self = g_object_new (PLATEAU_TYPE_FUNCTION_LIST, NULL);
  PlateauViewState *state = plateau_analysis_get_state (analysis);
  gboolean all = set == PLATEAU_FUNCTIONS_ALL;
  const char *name = all ? _ ("Functions") : _ ("Matching Functions");

  self->analysis = g_object_ref (analysis);
  self->set = set;
  if (plateau_profile_is_comparison (plateau_analysis_get_profile (analysis)))
    {
      plateau_function_changes_set_columns (&self->changes, self->table, name);
      gtk_toggle_button_set_active (self->total_button, !all);
      gtk_widget_set_visible (self->weight_bar, TRUE);
    }
  else
    {
      plateau_row_list_set_columns (self->table, name, columns, N_COLUMNS, self);
      plateau_row_list_sort_by (self->table, all ? COLUMN_SELF : COLUMN_TOTAL);
    }
  plateau_add_list_menu (self->table, analysis);

  g_signal_connect_object (analysis, "changed", G_CALLBACK (on_analysis_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  on_state_changed (self, PLATEAU_CHANGE_SELECTION, state);
  return GTK_WIDGET (self);
}

gboolean
plateau_function_list_is_current (PlateauFunctionList *self)
{
  return self->served == self->requests;
}

void
plateau_function_list_step (PlateauFunctionList *self, gboolean forward)
{
  PlateauIndexModel *model = plateau_row_list_get_model (self->table);
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (model));
  guint position = plateau_index_model_get_selected_position (model);

  if (n_rows == 0)
    return;

  if (position == GTK_INVALID_LIST_POSITION)
    position = forward ? 0 : n_rows - 1;
  else
    position = (position + (forward ? 1 : n_rows - 1)) % n_rows;
  on_activated (self, plateau_index_model_get_index (model, position));
}
