/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-chart-slices.h"
#include "plateau-function-list.h"
#include "plateau-search-page.h"
#include "plateau-selected.h"
#include "plateau-speech.h"
#include "plateau-widgets.h"

struct _PlateauSearchPage
{
  PlateauPane parent_instance;

  GtkWidget *entry;
  GtkToggleButton *regex_button;
  GtkLabel *error_label;
  GtkWidget *summary;
  GtkLabel *share_label;
  GtkLabel *count_label;
  AdwStatusPage *status_page;
  GtkWidget *list;

  gboolean is_new;    /* the search has changed since its matches were announced */
  gboolean following; /* the widgets are being set from the state */
  int waiting_steps;  /* asked for before the matches were known; negative for backwards */
};

static guint stopped_signal;

G_DEFINE_FINAL_TYPE (PlateauSearchPage, plateau_search_page, PLATEAU_TYPE_PANE)

static void
step_markers (PlateauSearchPage *self, const PlateauMatches *matches, gboolean forward)
{
  const PlateauResult *result = plateau_pane_get_result (self);
  guint32 n_markers = result->profile->n_markers;
  guint64 marker = plateau_view_state_get_selection (plateau_pane_get_state (self))->marker;

  if (marker == PLATEAU_NONE)
    marker = forward ? n_markers - 1 : 0;

  for (guint32 i = 0; i < n_markers; i++)
    {
      marker = (marker + (forward ? 1 : n_markers - 1)) % n_markers;
      if (matches->marker_matches[marker] && plateau_result_has_marker (result, (guint32)marker))
        {
          plateau_view_state_select_marker (plateau_pane_get_state (self), (guint32)marker);
          plateau_view_state_reveal (plateau_pane_get_state (self));
          return;
        }
    }
}

/* Only the stack chart shows single calls, so the step waits for it. */
static void
step_slices (PlateauSearchPage *self, const PlateauMatches *matches, gboolean forward)
{
  PlateauViewState *state = plateau_pane_get_state (self);
  const PlateauItem *item = &plateau_view_state_get_selection (state)->span;
  const PlateauSlice *current = NULL;
  PlateauPicture picture;
  PlateauSpan span;

  if (plateau_view_state_get_view (state) != PLATEAU_VIEW_CHART)
    {
      plateau_view_state_set_view (state, PLATEAU_VIEW_CHART);
      self->waiting_steps += forward ? 1 : -1;
      return;
    }
  if (!plateau_analysis_get_picture (plateau_pane_get_analysis (self), &picture))
    return;
  if (item->kind == PLATEAU_ITEM_SPAN)
    current = plateau_chart_find_slice (picture.chart, item->lane, item->id, item->from, item->to);
  if (!plateau_chart_step_slices (picture.chart, matches, current, forward, &span))
    return;
  plateau_view_state_select_node (
      state, &picture.chart->result->tree, span.node,
      &(PlateauItem){ PLATEAU_ITEM_SPAN, span.node, span.lane, span.from, span.to });
  plateau_view_state_reveal (state);
}

static void
announce_match (PlateauSearchPage *self, gboolean in_list)
{
  PlateauList *list = plateau_function_list_get_list (PLATEAU_FUNCTION_LIST (self->list));
  const PlateauResult *result = plateau_pane_get_result (self);
  guint32 function = plateau_view_state_get_selection (plateau_pane_get_state (self))->function;
  g_autofree char *name = plateau_selected_dup_name (plateau_pane_get_analysis (self));
  g_autofree char *total = NULL;
  g_autofree char *text = NULL;

  if (in_list && function != PLATEAU_NONE && plateau_list_get_selected (list) != PLATEAU_NONE)
    {
      total =
          plateau_format_value_beside (result->rows[function].total, result->unit, result->whole);
      /* Translators: for a screen reader, as in "Match 2 of 7: parse, 30 ms". */
      text = g_strdup_printf (_ ("Match %u of %u: %s, %s"), plateau_list_get_selected (list) + 1,
                              plateau_list_get_table (list)->rows->len, name, total);
    }
  plateau_announce (self, PLATEAU_TOPIC_MATCH, text != NULL ? text : name);
}

/* Steps through what the view shows, or through the other kind if only that has matches. */
static void
take_step (PlateauSearchPage *self, gboolean forward)
{
  const PlateauMatches *matches = plateau_analysis_get_matches (plateau_pane_get_analysis (self));
  gboolean shows_markers =
      !plateau_views[plateau_view_state_get_view (plateau_pane_get_state (self))]->shows_stacks;

  if (matches == NULL)
    return;

  if (matches->n_markers > 0 && (shows_markers || matches->n_functions + matches->n_slices == 0))
    step_markers (self, matches, forward);
  else if (matches->n_functions == 0 && matches->n_slices > 0)
    step_slices (self, matches, forward);
  else
    plateau_function_list_step (PLATEAU_FUNCTION_LIST (self->list), forward);
  /* A step that waits for the stack chart has selected nothing yet. */
  if (self->waiting_steps == 0 && matches->n_functions + matches->n_markers + matches->n_slices > 0)
    announce_match (self, plateau_view_state_get_selection (plateau_pane_get_state (self))->marker
                                  == PLATEAU_NONE
                              && matches->n_functions > 0);
}

static PlateauList *
get_list (PlateauSearchPage *self)
{
  return plateau_function_list_get_list (PLATEAU_FUNCTION_LIST (self->list));
}

static void
take_waiting_steps (PlateauSearchPage *self)
{
  while (self->waiting_steps != 0 && plateau_analysis_is_current (plateau_pane_get_analysis (self))
         && plateau_list_is_current (get_list (self)))
    {
      gboolean forward = self->waiting_steps > 0;

      self->waiting_steps += forward ? -1 : 1;
      take_step (self, forward);
    }
}

static char *
describe_counts (const PlateauResult *result, const PlateauMatches *matches)
{
  g_autofree char *n_functions = plateau_format_value (matches->n_functions, PLATEAU_UNIT_COUNT);
  g_autofree char *n_markers = plateau_format_value (matches->n_markers, PLATEAU_UNIT_COUNT);
  GString *text = g_string_new (NULL);

  g_string_append_printf (
      text, g_dngettext (GETTEXT_PACKAGE, "%s function", "%s functions", matches->n_functions),
      n_functions);
  if (matches->n_slices > 0)
    {
      g_autofree char *calls = plateau_matches_describe_slices (matches);
      g_autofree char *time =
          plateau_format_value ((double)matches->slice_time, PLATEAU_UNIT_NANOSECONDS);

      g_string_append_printf (text, " · %s", calls);
      /* A sum over both sides would mean nothing. */
      if (result->comparison == NULL)
        g_string_append_printf (text, " (%s)", time);
    }
  if (result->profile->n_markers > 0)
    {
      g_string_append (text, " · ");
      g_string_append_printf (
          text, g_dngettext (GETTEXT_PACKAGE, "%s marker", "%s markers", matches->n_markers),
          n_markers);
    }
  return g_string_free (text, FALSE);
}

static char *
describe_change (const PlateauResult *result, const PlateauMatches *matches)
{
  g_autofree char *change = plateau_delta_describe (&matches->change, result->unit);

  /* Translators: as in "Matched: 80 ms → 200 ms · +120 ms (+150%)" */
  return g_strdup_printf (_ ("Matched: %s"), change);
}

static void
show_summary (PlateauSearchPage *self, const PlateauMatches *matches)
{
  const PlateauResult *result = plateau_pane_get_result (self);
  g_autofree char *value =
      plateau_format_value_beside (matches->total, result->unit, result->whole);
  g_autofree char *percent = plateau_format_percent (matches->total, result->whole);
  /* Translators: as in "Matched: 1,118 ms · 24.2% of the total" */
  g_autofree char *share =
      result->comparison != NULL
          ? describe_change (result, matches)
          : g_strdup_printf (_ ("Matched: %s · %s of the total"), value, percent);
  g_autofree char *counts = describe_counts (result, matches);

  gtk_label_set_label (self->share_label, share);
  gtk_widget_set_visible (GTK_WIDGET (self->share_label), matches->n_functions > 0);
  gtk_label_set_label (self->count_label, counts);
}

static void
show_status (PlateauSearchPage *self, const PlateauMatches *matches)
{
  const char *title = _ ("Search the Profile");
  const char *description =
      _ ("Matches stand out in every view. Press Enter to step through them.");

  if (matches != NULL && matches->n_slices > 0)
    {
      title = _ ("Arguments of Calls Match");
      description = _ ("Press Enter to step through them in the stack chart");
    }
  else if (matches != NULL && matches->n_markers > 0)
    {
      title = _ ("Only Markers Match");
      description = _ ("Press Enter to step through them");
    }
  else if (matches != NULL)
    {
      title = _ ("No Matches");
      description = _ ("Nothing that is shown has this in its name, file, label or fields");
    }
  adw_status_page_set_title (self->status_page, title);
  adw_status_page_set_description (self->status_page, description);
}

static void
show_error (PlateauSearchPage *self, const GError *error)
{
  const char *message = error != NULL ? error->message : "";

  plateau_label_set_text (self->error_label, message);
  gtk_widget_set_visible (GTK_WIDGET (self->error_label), error != NULL);
  plateau_widget_set_class (self->entry, "error", error != NULL);
}

/* Only for a new search: a new query has its own announcement. */
static void
announce_answers (PlateauSearchPage *self, const PlateauMatches *matches)
{
  g_autofree char *text = NULL;

  if (!self->is_new || !plateau_analysis_is_current (plateau_pane_get_analysis (self)))
    return;

  self->is_new = FALSE;
  if (matches != NULL && gtk_widget_get_visible (self->summary))
    text =
        g_strjoin ("\n", gtk_label_get_text (self->count_label),
                   matches->n_functions > 0 ? gtk_label_get_text (self->share_label) : NULL, NULL);
  else if (gtk_widget_get_visible (GTK_WIDGET (self->error_label)))
    text = g_strdup (gtk_label_get_text (self->error_label));
  else if (matches != NULL)
    text = g_strdup (adw_status_page_get_title (self->status_page));
  plateau_announce (self, PLATEAU_TOPIC_MATCHES, text);
}

static void
show_answers (PlateauSearchPage *self)
{
  const PlateauMatches *matches = plateau_analysis_get_matches (plateau_pane_get_analysis (self));
  const GError *error = plateau_analysis_get_search_error (plateau_pane_get_analysis (self));
  gboolean has_functions = matches != NULL && matches->n_functions > 0;
  gboolean has_any =
      has_functions || (matches != NULL && (matches->n_markers > 0 || matches->n_slices > 0));

  if (has_any)
    show_summary (self, matches);
  show_status (self, matches);
  show_error (self, error);

  gtk_widget_set_visible (self->summary, has_any);
  gtk_widget_set_visible (self->list, has_functions);
  gtk_widget_set_visible (GTK_WIDGET (self->status_page), !has_functions && error == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.next", has_any);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.previous", has_any);
  announce_answers (self, matches);
}

static void
show_search (PlateauSearchPage *self)
{
  gboolean regex;
  const char *text = plateau_view_state_get_search (plateau_pane_get_state (self), &regex);

  self->waiting_steps = 0;
  self->following = TRUE;
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  gtk_toggle_button_set_active (self->regex_button, regex);
  self->following = FALSE;
}

/* The list has heard of new matches first, so the waiting steps find it out of date. */
static void
plateau_search_page_changed (PlateauPane *pane, guint what)
{
  PlateauSearchPage *self = PLATEAU_SEARCH_PAGE (pane);

  if (what & PLATEAU_CHANGE_SEARCH)
    show_search (self);
  if (what == PLATEAU_CHANGE_SEARCH)
    {
      self->is_new = TRUE;
      plateau_announce (self, PLATEAU_TOPIC_MATCHES, NULL);
    }
  if (what & PLATEAU_ANSWER_MATCHES)
    show_answers (self);
  /* With nothing changed, the answers have caught up with the state. */
  if (what == 0 || (what & (PLATEAU_ANSWER_RESULT | PLATEAU_ANSWER_MATCHES | PLATEAU_ANSWER_VIEW)))
    take_waiting_steps (self);
}

/* On every key, not after the entry's delay, so that Enter never acts on older text. */
static void
on_edited (PlateauSearchPage *self)
{
  if (!self->following)
    plateau_view_state_set_search (plateau_pane_get_state (self),
                                   gtk_editable_get_text (GTK_EDITABLE (self->entry)),
                                   gtk_toggle_button_get_active (self->regex_button));
}

static void
on_next (PlateauSearchPage *self)
{
  plateau_search_page_step (self, TRUE);
}

static void
on_previous (PlateauSearchPage *self)
{
  plateau_search_page_step (self, FALSE);
}

static void
on_step_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  plateau_search_page_step (PLATEAU_SEARCH_PAGE (widget), g_str_equal (name, "search.next"));
}

static void
on_stop (PlateauSearchPage *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  g_signal_emit (self, stopped_signal, 0);
}

static void
plateau_search_page_class_init (PlateauSearchPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_search_page_changed;
  g_type_ensure (PLATEAU_TYPE_FUNCTION_LIST);
  gtk_widget_class_install_action (widget_class, "search.next", NULL, on_step_action);
  gtk_widget_class_install_action (widget_class, "search.previous", NULL, on_step_action);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-search-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, entry);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, regex_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, error_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, summary);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, share_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, count_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauSearchPage, status_page);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);

  stopped_signal = g_signal_new ("stopped", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_search_page_init (PlateauSearchPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  plateau_function_list_use_matches (PLATEAU_FUNCTION_LIST (self->list));
  g_signal_connect_swapped (get_list (self), "updated", G_CALLBACK (take_waiting_steps), self);
}

void
plateau_search_page_start (PlateauSearchPage *self)
{
  /* In this order: GTK 4.8 warns if text is selected under a cursor that blinks off screen. */
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  gtk_widget_grab_focus (self->entry);
}

void
plateau_search_page_step (PlateauSearchPage *self, gboolean forward)
{
  self->waiting_steps += forward ? 1 : -1;
  take_waiting_steps (self);
}
