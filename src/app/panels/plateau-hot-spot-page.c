/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-change-text.h"
#include "plateau-copy-table.h"
#include "plateau-figure-cell.h"
#include "plateau-hot-spot-page.h"
#include "plateau-hot-spots.h"
#include "plateau-list-menu.h"
#include "plateau-name-cell.h"
#include "plateau-panel-style.h"
#include "plateau-runner.h"
#include "plateau-short-name.h"
#include "plateau-sides-cell.h"
#include "plateau-widgets.h"

#define MAX_LABEL_CHARS 120

typedef struct
{
  PlateauResult *result; /* NULL for an empty list */

  GArray *spots;
  GArray *rows; /* each place in spots */
  PlateauFigureScale scale;
} Job;

struct _PlateauHotSpotPage
{
  GtkWidget parent_instance;

  GtkWidget *caption;
  PlateauRowList *table;
  GtkWidget *empty_page;

  PlateauAnalysis *analysis;
  PlateauRunner *runner;
  gboolean stale; /* the result changed while the page was hidden */
  Job shown;      /* may be older than the analysis */
  guint32 chosen; /* tells apart the rows of one function when no path is selected */
};

G_DEFINE_FINAL_TYPE (PlateauHotSpotPage, plateau_hot_spot_page, GTK_TYPE_WIDGET)

static const PlateauHotSpot *
get_spot (const Job *job, guint32 index)
{
  return &g_array_index (job->spots, PlateauHotSpot, index);
}

static GtkWidget *
create_weight (void)
{
  GtkWidget *cell = plateau_figure_cell_new ();

  gtk_widget_set_valign (cell, GTK_ALIGN_START);
  return cell;
}

static void
bind_weight (GtkWidget *cell, guint32 index, gpointer shown)
{
  const Job *job = shown;

  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (cell), &job->scale,
                                 get_spot (job, index)->self);
}

static GtkWidget *
create_names (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

  gtk_widget_add_css_class (label, "second-line");
  gtk_box_append (GTK_BOX (box), plateau_name_cell_new ());
  gtk_box_append (GTK_BOX (box), label);
  return box;
}

static char *
describe_end (const PlateauProfile *profile, const PlateauHotSpot *spot)
{
  g_autofree char *title = plateau_profile_dup_function_title (profile, spot->function);
  g_autofree char *name = plateau_shorten_name (title, PLATEAU_NAME_CLASS);
  g_autofree char *clipped = plateau_clip_text (name, MAX_LABEL_CHARS);

  if (spot->owner == PLATEAU_NONE)
    return g_strdup (_ ("not called from your code"));
  if (spot->owner == spot->function)
    return g_strdup (_ ("in the function itself"));
  /* Translators: under the name of a caller, as in "in IO#wait_readable" */
  return g_strdup_printf (_ ("in %s"), clipped);
}

static void
bind_owner (GtkWidget *cell, guint32 index, gpointer shown)
{
  const Job *job = shown;
  const PlateauHotSpot *spot = get_spot (job, index);

  plateau_name_cell_set_function (PLATEAU_NAME_CELL (cell), job->result->upright,
                                  spot->owner != PLATEAU_NONE ? spot->owner : spot->function);
}

static void
bind_names (GtkWidget *cell, guint32 index, gpointer shown)
{
  const Job *job = shown;
  const PlateauHotSpot *spot = get_spot (job, index);
  g_autofree char *end = describe_end (job->result->profile, spot);

  bind_owner (gtk_widget_get_first_child (cell), index, shown);
  gtk_label_set_label (GTK_LABEL (gtk_widget_get_last_child (cell)), end);
}

static const PlateauRowListColumn columns[] = {
  { N_ ("Self"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_UNSORTED, create_weight, bind_weight },
  { N_ ("Your Function"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_UNSORTED, create_names,
    bind_names },
};

static void
bind_change (GtkWidget *cell, guint32 index, gpointer shown)
{
  const Job *job = shown;
  const PlateauDelta *change = &get_spot (job, index)->change;

  plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (cell), &job->scale, change, change);
}

static void
bind_sides (GtkWidget *cell, guint32 index, gpointer shown)
{
  const Job *job = shown;
  const PlateauHotSpot *spot = get_spot (job, index);
  g_autofree char *end = describe_end (job->result->profile, spot);

  plateau_sides_cell_set (cell, &job->scale, &spot->change, end);
}

static const PlateauRowListColumn change_columns[] = {
  { N_ ("Change in Self"), PLATEAU_ROW_LIST_FIGURE, PLATEAU_ROW_LIST_UNSORTED,
    plateau_figure_cell_new, bind_change },
  { N_ ("Your Function"), PLATEAU_ROW_LIST_TEXT, PLATEAU_ROW_LIST_UNSORTED, plateau_name_cell_new,
    bind_owner },
  { NULL, PLATEAU_ROW_LIST_BELOW, PLATEAU_ROW_LIST_UNSORTED, plateau_sides_cell_new, bind_sides },
};

static void
job_clear (Job *job)
{
  g_clear_pointer (&job->result, plateau_result_unref);
  g_clear_pointer (&job->spots, g_array_unref);
  g_clear_pointer (&job->rows, g_array_unref);
}

static void
job_free (gpointer job)
{
  job_clear (job);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauResult *result = plateau_analysis_get_result (PLATEAU_HOT_SPOT_PAGE (owner)->analysis);
  Job *job = g_new0 (Job, 1);

  job->result = result != NULL ? plateau_result_ref (result) : NULL;
  job->rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  return job;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->result == NULL)
    return;

  job->spots = plateau_list_hot_spots (job->result);
  job->scale = plateau_figure_scale_for (job->result);
  if (job->result->comparison != NULL && job->spots->len > 0)
    job->scale.whole = plateau_delta_get_size (&get_spot (job, 0)->change);
  for (guint32 i = 0; i < job->spots->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_array_append_val (job->rows, i);
      if (job->result->comparison != NULL)
        plateau_figure_scale_fit_change (&job->scale, &get_spot (job, i)->change);
      else if (i == 0 || get_spot (job, i)->self != get_spot (job, i - 1)->self)
        plateau_figure_scale_fit (&job->scale, get_spot (job, i)->self);
    }
}

static guint32
find_selected_spot (PlateauHotSpotPage *self)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis));
  const Job *job = &self->shown;
  guint32 node;

  if (job->result == NULL)
    return PLATEAU_NONE;
  if (job->result->query->invert)
    return self->chosen < job->spots->len
                   && get_spot (job, self->chosen)->function == selection->function
               ? self->chosen
               : PLATEAU_NONE;

  node = plateau_selection_find_node (selection, &job->result->tree);
  for (guint32 i = 0; node != PLATEAU_NONE && i < job->spots->len; i++)
    if (get_spot (job, i)->node == node)
      return i;
  return PLATEAU_NONE;
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauHotSpotPage *self = owner;
  Job *job = data;
  Job previous = self->shown;
  gboolean empty = job->result != NULL && job->rows->len == 0;

  /* Deselecting binds the row anew, so it comes while the row's data is still there. */
  plateau_row_list_set_selected (self->table, PLATEAU_NONE);
  self->shown = *job;
  *job = previous;
  self->chosen = PLATEAU_NONE;
  plateau_row_list_set_selected (self->table, find_selected_spot (self));
  plateau_row_list_set_rows (self->table, self->shown.rows);
  gtk_widget_set_visible (self->caption, !empty);
  gtk_widget_set_visible (GTK_WIDGET (self->table), !empty);
  gtk_widget_set_visible (self->empty_page, empty);
}

static void
on_analysis_changed (PlateauHotSpotPage *self, guint what)
{
  if (!(what & PLATEAU_ANSWER_RESULT))
    return;

  self->stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (!self->stale)
    plateau_runner_request (self->runner);
}

static void
on_state_changed (PlateauHotSpotPage *self, guint what)
{
  if (what & PLATEAU_CHANGE_SELECTION)
    plateau_row_list_set_selected (self->table, find_selected_spot (self));
}

static void
on_chosen (PlateauHotSpotPage *self, guint index)
{
  PlateauViewState *state = plateau_analysis_get_state (self->analysis);
  const PlateauHotSpot *spot = get_spot (&self->shown, index);

  self->chosen = index;
  if (plateau_view_state_get_query (state)->invert)
    plateau_view_state_select_function (state, spot->function);
  else
    plateau_view_state_select_node (state, &self->shown.result->upright->tree, spot->node, NULL);

  /* Two rows may select the same function, which the state does not announce. */
  on_state_changed (self, PLATEAU_CHANGE_SELECTION);
  plateau_view_state_reveal (state);
}

static PlateauTextTable *
make_text_table (gpointer data)
{
  const Job *job = data;
  const PlateauProfile *profile = job->result->profile;
  PlateauTextTable *table = plateau_text_table_new ();

  if (job->result->comparison != NULL)
    plateau_add_change_columns (table, _ ("Self"), job->result->query->normalize);
  else
    plateau_add_weight_columns (table, _ ("Self"));
  plateau_text_table_add_column (table, _ ("Your Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Ends In"), PLATEAU_ALIGN_LEFT);
  for (guint i = 0; i < job->spots->len; i++)
    {
      const PlateauHotSpot *spot = get_spot (job, i);

      if (job->result->comparison != NULL)
        plateau_add_change_cells (table, &spot->change, &spot->change, job->result->unit,
                                  plateau_change_get_whole (job->result));
      else
        plateau_add_weight_cells (table, spot->self, job->result);
      plateau_text_table_take_cell (table,
                                    spot->owner != PLATEAU_NONE
                                        ? plateau_profile_dup_function_title (profile, spot->owner)
                                        : g_strdup (""));
      plateau_text_table_take_cell (table,
                                    plateau_profile_dup_function_title (profile, spot->function));
    }
  return table;
}

static void
on_copy_action (GtkWidget *widget, const char *name, GVariant *style)
{
  const Job *shown = &PLATEAU_HOT_SPOT_PAGE (widget)->shown;
  Job *job;

  if (shown->result == NULL)
    return;

  job = g_new0 (Job, 1);
  job->result = plateau_result_ref (shown->result);
  job->spots = g_array_ref (shown->spots);
  plateau_copy_table (widget, g_variant_get_string (style, NULL), make_text_table, job, job_free);
}

static void
plateau_hot_spot_page_map (GtkWidget *widget)
{
  PlateauHotSpotPage *self = PLATEAU_HOT_SPOT_PAGE (widget);

  GTK_WIDGET_CLASS (plateau_hot_spot_page_parent_class)->map (widget);
  if (self->stale)
    on_analysis_changed (self, PLATEAU_ANSWER_RESULT);
}

static void
plateau_hot_spot_page_dispose (GObject *object)
{
  PlateauHotSpotPage *self = PLATEAU_HOT_SPOT_PAGE (object);

  g_clear_pointer (&self->runner, plateau_runner_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), PLATEAU_TYPE_HOT_SPOT_PAGE);
  job_clear (&self->shown);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (plateau_hot_spot_page_parent_class)->dispose (object);
}

static void
plateau_hot_spot_page_class_init (PlateauHotSpotPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_hot_spot_page_dispose;
  widget_class->map = plateau_hot_spot_page_map;
  gtk_widget_class_install_action (widget_class, "table.copy", "s", on_copy_action);
  g_type_ensure (PLATEAU_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-hot-spot-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, caption);
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, table);
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
plateau_hot_spot_page_init (PlateauHotSpotPage *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, job_free };

  self->runner = plateau_runner_new (&job_type, self);
  self->stale = TRUE;
  self->chosen = PLATEAU_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_hot_spot_page_new (PlateauAnalysis *analysis)
{
  PlateauHotSpotPage *self = g_object_new (PLATEAU_TYPE_HOT_SPOT_PAGE, NULL);

  self->analysis = g_object_ref (analysis);
  if (plateau_profile_is_comparison (plateau_analysis_get_profile (analysis)))
    {
      gtk_widget_add_css_class (GTK_WIDGET (self->table), "changes");
      gtk_label_set_label (GTK_LABEL (self->caption),
                           _ ("Largest changes by the nearest function of your code"));
      plateau_row_list_set_columns (self->table, _ ("Hot Spots"), change_columns,
                                    G_N_ELEMENTS (change_columns), &self->shown);
    }
  else
    plateau_row_list_set_columns (self->table, _ ("Hot Spots"), columns, G_N_ELEMENTS (columns),
                                  &self->shown);
  plateau_add_list_menu (self->table, analysis);

  g_signal_connect_object (analysis, "changed", G_CALLBACK (on_analysis_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_analysis_get_state (analysis), "changed",
                           G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
