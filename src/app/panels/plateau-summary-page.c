/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-clipboard.h"
#include "plateau-discard.h"
#include "plateau-runner.h"
#include "plateau-shares-card.h"
#include "plateau-summary-list.h"
#include "plateau-summary-page.h"
#include "plateau-tables.h"
#include "plateau-widgets.h"

#define FIRST_LIST (PLATEAU_SUMMARY_SHARES + 1)

typedef struct
{
  PlateauResult *result;
  PlateauSummary *summary;
  GError *error;
} Job;

struct _PlateauSummaryPage
{
  PlateauPane parent_instance;

  GtkWidget *scroller;
  GtkBox *sections;
  PlateauSharesCard *shares;
  PlateauSummaryList *lists[PLATEAU_N_SUMMARY_SECTIONS]; /* from FIRST_LIST on */
  GtkWidget *notice;

  PlateauRunner *runner;
  PlateauSummary *summary; /* stays on screen until the next one is ready */
  gboolean wants_copy;
};

G_DEFINE_FINAL_TYPE (PlateauSummaryPage, plateau_summary_page, PLATEAU_TYPE_PANE)

/* NULL also while the one on screen is of a profile that has been replaced. */
static const PlateauSummary *
get_summary (PlateauSummaryPage *self)
{
  return self->summary != NULL && self->summary->result->profile == plateau_pane_get_profile (self)
             ? self->summary
             : NULL;
}

static gboolean
is_selected (PlateauSummaryPage *self, const PlateauSummaryRow *row)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_pane_get_state (self));

  if (row->evidence == PLATEAU_EVIDENCE_MARKER_GROUP && selection->marker != PLATEAU_NONE)
    return plateau_markers_are_alike (plateau_pane_get_profile (self), row->marker,
                                      selection->marker);
  return (row->evidence == PLATEAU_EVIDENCE_MARKER && row->marker == selection->marker)
         || (row->evidence == PLATEAU_EVIDENCE_FUNCTION && row->function == selection->function);
}

/* Returns the marked row, or NULL. */
static GtkWidget *
mark_selection (GtkWidget *widget)
{
  PlateauSummaryPage *self = PLATEAU_SUMMARY_PAGE (widget);
  const PlateauSummary *summary = get_summary (self);
  GtkWidget *marked = NULL;

  for (guint kind = FIRST_LIST; summary != NULL && kind < PLATEAU_N_SUMMARY_SECTIONS; kind++)
    {
      guint32 index = PLATEAU_NONE;
      GtkWidget *row;

      for (guint i = 0; i < summary->sections[kind].n_rows; i++)
        if (is_selected (self, &summary->sections[kind].rows[i]))
          index = i;
      row = plateau_summary_list_mark (self->lists[kind], index);
      marked = marked != NULL ? marked : row;
    }
  return marked;
}

static void
keep_mark_in_sight (PlateauSummaryPage *self)
{
  plateau_widget_scroll_to (self, mark_selection);
}

static void
show_sections (PlateauSummaryPage *self)
{
  if (self->summary == NULL)
    return;

  plateau_shares_card_show (self->shares, self->summary);
  for (guint kind = FIRST_LIST; kind < PLATEAU_N_SUMMARY_SECTIONS; kind++)
    plateau_summary_list_show (self->lists[kind], &self->summary->sections[kind]);
  /* A marker's filter changes the sections above its row. */
  if (mark_selection (GTK_WIDGET (self)) != NULL
      && self->summary->result->query->during != PLATEAU_DURING_ALWAYS)
    keep_mark_in_sight (self);
}

static void
drop_summary (PlateauSummaryPage *self)
{
  if (self->summary != NULL)
    plateau_discard (g_steal_pointer (&self->summary), (GDestroyNotify)plateau_summary_unref);
}

/* Takes @summary. Without one, the page shows the @error, or nothing. */
static void
set_summary (PlateauSummaryPage *self, PlateauSummary *summary, const GError *error)
{
  g_autofree char *reason =
      plateau_clip_markup (error != NULL ? error->message : _ ("There are no samples in view"));
  gboolean has_sections = FALSE;

  for (guint kind = 0; summary != NULL && kind < PLATEAU_N_SUMMARY_SECTIONS; kind++)
    has_sections |= summary->sections[kind].title != NULL;

  drop_summary (self);
  self->summary = summary;
  show_sections (self);
  adw_status_page_set_description (ADW_STATUS_PAGE (self->notice), reason);
  gtk_widget_set_visible (self->scroller, has_sections);
  gtk_widget_set_visible (self->notice, !has_sections && (summary != NULL || error != NULL));
  if (error != NULL && self->wants_copy)
    {
      self->wants_copy = FALSE;
      plateau_widget_show_toast (self, error->message);
    }
}

static gboolean
is_current (PlateauSummaryPage *self)
{
  return self->summary != NULL && self->summary->result == plateau_pane_get_result (self);
}

static void
try_to_copy (PlateauSummaryPage *self)
{
  g_autofree char *text = NULL;

  if (!self->wants_copy || !is_current (self)
      || !plateau_analysis_is_current (plateau_pane_get_analysis (self)))
    return;

  self->wants_copy = FALSE;
  text = plateau_summary_to_markdown (self->summary);
  plateau_clipboard_set_text (text);
  plateau_widget_show_toast (self, _ ("Summary copied"));
}

static gpointer
prepare (gpointer owner)
{
  PlateauSummaryPage *self = owner;
  PlateauResult *result = plateau_pane_get_result (self);

  if (result == NULL || is_current (self) || !(gtk_widget_get_mapped (owner) || self->wants_copy))
    return NULL;
  return g_memdup2 (&(Job){ plateau_result_ref (result) }, sizeof (Job));
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->summary = plateau_summary_new (job->result, cancellable, &job->error);
}

static void
deliver (gpointer owner, gpointer data)
{
  Job *job = data;

  if (plateau_pane_get_result (owner) == NULL
      || job->result->profile != plateau_pane_get_profile (owner))
    return;

  set_summary (owner, g_steal_pointer (&job->summary), job->error);
  try_to_copy (owner);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->summary, plateau_summary_unref);
  plateau_discard (job->result, (GDestroyNotify)plateau_result_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
update (PlateauSummaryPage *self)
{
  plateau_runner_request (self->runner);
}

static void
plateau_summary_page_changed (PlateauPane *pane, guint what)
{
  PlateauSummaryPage *self = PLATEAU_SUMMARY_PAGE (pane);

  if ((what & PLATEAU_ANSWER_RESULT) && !is_current (self))
    {
      if (plateau_pane_get_result (self) == NULL)
        set_summary (self, NULL, plateau_analysis_get_error (plateau_pane_get_analysis (self)));
      else if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
        set_summary (self, NULL, NULL);
      update (self);
    }
  if (what & PLATEAU_CHANGE_SELECTION)
    mark_selection (GTK_WIDGET (self));
  try_to_copy (self);
}

static void
show_function (PlateauViewState *state, const PlateauResult *result, const PlateauSummaryRow *row)
{
  /* An inverted graph would read the call path backwards, and a rooted one lacks it. */
  if (plateau_view_state_get_query (state)->invert
      || plateau_view_state_get_query (state)->roots != PLATEAU_BY_FUNCTION)
    plateau_view_state_select_function (state, row->function);
  else
    plateau_view_state_select_node (state, &result->upright->tree, row->node, NULL);
  plateau_view_state_select_line (state, row->line);
  plateau_view_state_reveal (state);
}

static void
show_module (PlateauViewState *state, const PlateauResult *result, guint32 module)
{
  for (guint32 i = 0; i < result->n_functions; i++)
    if (result->profile->functions[result->functions[i]].module == module)
      {
        plateau_view_state_select_function (state, result->functions[i]);
        plateau_view_state_reveal (state);
        return;
      }
}

static void
show_marker (PlateauViewState *state, const PlateauResult *result, const PlateauSummaryRow *row)
{
  const PlateauMarker *marker = &result->profile->markers[row->marker];

  plateau_view_state_select_marker (state, row->marker);
  /* Nothing runs during an instant. */
  if (marker->end == marker->start)
    plateau_view_state_reveal (state);
  else
    plateau_view_state_show_during (state, row->evidence == PLATEAU_EVIDENCE_MARKER
                                               ? PLATEAU_DURING_MARKER
                                               : PLATEAU_DURING_GROUP);
}

static void
show_run_state (PlateauViewState *state, PlateauRunState run_state)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (state));

  query->state = run_state;
  plateau_view_state_set_query (state, query);
}

static void
on_show (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const PlateauSummary *summary = get_summary (PLATEAU_SUMMARY_PAGE (widget));
  PlateauViewState *state = plateau_pane_get_state (widget);
  const PlateauSummaryRow *row;
  guint32 kind;
  guint32 index;

  g_variant_get (parameter, "(uu)", &kind, &index);
  if (summary == NULL || kind >= PLATEAU_N_SUMMARY_SECTIONS
      || index >= summary->sections[kind].n_rows)
    return;

  row = &summary->sections[kind].rows[index];
  if (row->evidence == PLATEAU_EVIDENCE_FUNCTION)
    show_function (state, summary->result, row);
  else if (row->evidence == PLATEAU_EVIDENCE_MODULE)
    show_module (state, summary->result, row->module);
  else if (row->evidence == PLATEAU_EVIDENCE_STATE)
    show_run_state (state, row->state);
  else if (row->evidence != PLATEAU_EVIDENCE_NONE)
    show_marker (state, summary->result, row);
}

static void
plateau_summary_page_dispose (GObject *object)
{
  PlateauSummaryPage *self = PLATEAU_SUMMARY_PAGE (object);

  g_clear_pointer (&self->runner, plateau_runner_free);
  drop_summary (self);

  G_OBJECT_CLASS (plateau_summary_page_parent_class)->dispose (object);
}

static void
plateau_summary_page_class_init (PlateauSummaryPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_summary_page_dispose;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_summary_page_changed;
  gtk_widget_class_set_css_name (widget_class, "summary");
  gtk_widget_class_install_action (widget_class, "summary.show", "(uu)", on_show);

  g_type_ensure (PLATEAU_TYPE_SHARES_CARD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-summary-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryPage, sections);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryPage, shares);
  gtk_widget_class_bind_template_child (widget_class, PlateauSummaryPage, notice);
  gtk_widget_class_bind_template_callback (widget_class, keep_mark_in_sight);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
plateau_summary_page_init (PlateauSummaryPage *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, free_job };

  self->runner = plateau_runner_new (&job_type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint kind = PLATEAU_N_SUMMARY_SECTIONS; kind-- > FIRST_LIST;)
    {
      self->lists[kind] = plateau_summary_list_new (kind);
      gtk_box_insert_child_after (self->sections, GTK_WIDGET (self->lists[kind]),
                                  GTK_WIDGET (self->shares));
    }
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (show_sections), self, G_CONNECT_SWAPPED);
}

void
plateau_summary_page_copy (PlateauSummaryPage *self)
{
  self->wants_copy = TRUE;
  try_to_copy (self);
  update (self);
}
