/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-description.h"
#include "plateau-details.h"
#include "plateau-escape.h"
#include "plateau-list.h"
#include "plateau-run-card.h"
#include "plateau-selection-tables.h"
#include "plateau-summary-page.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define FIRST_CALLS 3
#define MORE_ROWS 100
#define MAX_FIELDS 200
#define MAX_FIELD_CHARS 20000 /* of all together */

struct _PlateauDetails
{
  PlateauPane parent_instance;

  GtkWidget *frame; /* the header over the scroller */
  GtkWidget *header;
  GtkWidget *title;
  GtkWidget *marker_bar;
  GtkWidget *during_button;
  GtkWidget *scroller;
  GtkWidget *body;    /* all that scrolls */
  GtkWidget *content; /* the description, made anew for each selection */
  PlateauSummaryPage *summary;
  PlateauList *figures;
  PlateauRunCard *runs;
  PlateauList *cause;
  PlateauList *calls;
  GtkWidget *pages; /* the buttons over the calls */

  guint cause_limit;
  guint32 function; /* that the calls were last asked for */
  guint call_limits[PLATEAU_N_CALL_SECTIONS];
  PlateauCallSection section; /* of the call that was last followed */
};

G_DEFINE_FINAL_TYPE (PlateauDetails, plateau_details, PLATEAU_TYPE_PANE)

/* A selectable paragraph; nothing if @text is empty. */
static void
add_text (PlateauDetails *self, const char *text, const char *css_class)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GtkWidget *label;

  if (*text == '\0')
    return;

  /* A hyphen at a line break would read as part of the name. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "selectable", TRUE, "wrap", TRUE,
                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes, NULL);
  plateau_label_set_text (label, text);
  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (self->content), label);
}

static void
add_identity (PlateauDetails *self, const PlateauProfile *profile, guint32 function)
{
  const PlateauModule *module = &profile->modules[profile->functions[function].module];
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *shorter = plateau_profile_dup_function_cell (profile, function);
  g_autofree char *brief = plateau_clip_text (shorter, PLATEAU_LINE_CHARS);
  g_autofree char *place = plateau_profile_dup_function_place (profile, function);
  g_autofree char *name = plateau_escape_line (plateau_profile_string (profile, module->name));
  g_autofree char *module_line = g_strdup_printf (_ ("Module: %s"), name);
  g_autofree char *both = g_strdup_printf ("%s · %s", place, name);

  /* A C++ name with all its parameters would hide the method's own. */
  plateau_label_set_text (self->title, brief);
  plateau_tooltip_set (self->title, title);
  if (profile->functions[function].file != 0)
    add_text (self, *name != '\0' && strstr (place, name) == NULL ? both : place, "dim-label");
  else if (*name != '\0')
    add_text (self, module_line, "dim-label");
}

static gboolean
is_inlined (const PlateauResult *result, const PlateauSelection *selection)
{
  guint32 node = plateau_selection_find_node (selection, &result->tree);

  if (selection->path != NULL && node != PLATEAU_NONE)
    return result->tree.nodes[node].inlined;
  return result->rows[selection->function].inlined;
}

/* NULL, and a line that says so, if there are none. */
static PlateauTable *
make_figures (PlateauDetails *self, PlateauResult *result, const PlateauSelection *selection)
{
  const PlateauFunctionRow *everywhere = &result->rows[selection->function];
  /* The stack chart is never inverted. */
  PlateauResult *drawn =
      selection->span.kind == PLATEAU_ITEM_SPAN && result->query->invert ? result->upright : result;

  /* A library function's path may be folded away. */
  if (plateau_selection_find_node (selection, &drawn->tree) == PLATEAU_NONE)
    drawn = drawn->full;
  if (result->comparison != NULL || everywhere->widest != PLATEAU_NONE || everywhere->total != 0)
    return plateau_figure_table_new (drawn, selection->function, selection->path != NULL,
                                     plateau_selection_find_node (selection, &drawn->tree));
  add_text (self, _ ("It has no samples in what is shown."), "line");
  return NULL;
}

static void
add_fields (PlateauDetails *self, const GPtrArray *lines)
{
  g_autofree char *more = NULL;
  glong n_chars = 0;
  guint n = 0;

  for (; n < MIN (lines->len, MAX_FIELDS) && n_chars < MAX_FIELD_CHARS; n++)
    {
      add_text (self, lines->pdata[n], "line");
      n_chars += g_utf8_strlen (lines->pdata[n], -1);
    }
  if (n == lines->len)
    return;

  more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u more field", "%u more fields", lines->len - n),
      lines->len - n);
  add_text (self, more, "dim-label");
}

static void
add_marker (PlateauDetails *self, const PlateauProfile *profile, guint32 marker)
{
  g_autoptr (PlateauDescription) description = plateau_describe_marker (profile, marker);

  plateau_label_set_text (self->title, description->title);
  plateau_tooltip_set (self->title, description->title);
  if (plateau_profile_is_comparison (profile))
    {
      const PlateauQuery *query = plateau_view_state_get_query (plateau_pane_get_state (self));
      PlateauSide side = plateau_profile_get_track_side (profile, profile->markers[marker].track);

      add_text (self, plateau_side_get_title (plateau_query_map_side (query, side)), "strong");
    }
  add_text (self, description->subtitle, "dim-label");
  add_fields (self, description->lines);
  add_text (self, description->footer, "dim-label");
}

static void
show_cause (PlateauDetails *self)
{
  guint32 marker = plateau_view_state_get_selection (plateau_pane_get_state (self))->marker;
  PlateauResult *result = plateau_pane_get_result (self);
  g_autoptr (PlateauTable) table = NULL;

  if (marker != PLATEAU_NONE && result != NULL)
    table =
        plateau_cause_table_new (result, result->profile->markers[marker].cause, self->cause_limit);
  plateau_list_set_table (self->cause, _ ("Caused by"), table, NULL);
}

static void
on_cause_activated (PlateauDetails *self, guint stack)
{
  const PlateauResult *result = plateau_pane_get_result (self);
  PlateauViewState *state = plateau_pane_get_state (self);
  guint32 function;
  guint32 node;

  if (stack == PLATEAU_NONE)
    {
      self->cause_limit += MORE_ROWS;
      show_cause (self);
      return;
    }

  function = result->profile->frames[result->profile->stacks[stack].frame].function;
  /* An inverted graph would read the call path backwards, as another one. */
  node = !result->query->invert && !result->tree.rooted ? result->upright->stack_nodes[stack]
                                                        : PLATEAU_NONE;
  if (node != PLATEAU_NONE && result->upright->tree.nodes[node].function == function)
    plateau_view_state_select_node (state, &result->upright->tree, node, NULL);
  else
    plateau_view_state_select_function (state, function);
  plateau_view_state_reveal (state);
}

/* The options are the function and the limit of each section. */
static PlateauTable *
make_calls (const PlateauListInput *input, GCancellable *cancellable)
{
  guint limits[PLATEAU_N_CALL_SECTIONS];
  guint32 function;

  g_variant_get (input->options, "(uuuu)", &function, &limits[0], &limits[1], &limits[2]);
  return function != PLATEAU_NONE ? plateau_neighbor_table_new (input->result, function, limits)
                                  : NULL;
}

static void
request_calls (PlateauDetails *self, guint32 function)
{
  static const PlateauListSource source = { make_calls, N_ ("Callers and Callees") };
  guint *limits = self->call_limits;

  /* The last function's rows are hidden, but keep the focus and their room. */
  if (function != self->function)
    {
      limits[0] = limits[1] = limits[2] = FIRST_CALLS;
      plateau_widget_set_class (self->calls, "stale", TRUE);
    }
  self->function = function;
  plateau_list_request (self->calls, &source,
                        g_variant_new ("(uuuu)", function, limits[0], limits[1], limits[2]));
}

/* A new selection scrolls the card to its top, which may hide the row with the focus. */
static GtkWidget *
find_focused_call (GtkWidget *calls)
{
  GtkWidget *row = gtk_root_get_focus (gtk_widget_get_root (calls));

  return row != NULL && gtk_widget_is_ancestor (row, calls) ? row : NULL;
}

static void
on_calls_updated (PlateauDetails *self)
{
  const PlateauTable *table = plateau_list_get_table (self->calls);
  guint first = 0;

  if (!plateau_list_is_current (self->calls)
      || !gtk_widget_has_css_class (GTK_WIDGET (self->calls), "stale"))
    return;

  /* Walking up the callers, or down the callees, takes one key a step. */
  for (guint i = table != NULL ? table->rows->len : 0; i-- > 0;)
    if (plateau_table_get_record (table, PlateauCallRow, i)->section == self->section)
      first = i;
  plateau_list_move_focus (self->calls, first);
  plateau_widget_set_class (self->calls, "stale", FALSE);
  plateau_widget_scroll_to (self->calls, find_focused_call);
}

static void
on_call_activated (PlateauDetails *self, guint item)
{
  PlateauCallRow row =
      *plateau_table_get_record (plateau_list_get_table (self->calls), PlateauCallRow, item);

  if (gtk_widget_has_css_class (GTK_WIDGET (self->calls), "stale"))
    return;

  self->section = row.section;
  if (row.n_more > 0)
    {
      self->call_limits[row.section] += MORE_ROWS;
      request_calls (self, self->function);
    }
  else if (row.call.function != PLATEAU_NONE)
    plateau_view_state_select_function (plateau_pane_get_state (self), row.call.function);
}

static void
refresh (PlateauDetails *self)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_pane_get_state (self));
  const PlateauProfile *profile = plateau_pane_get_profile (self);
  PlateauResult *result = plateau_pane_get_result (self);
  guint32 function = selection->function;
  g_autoptr (PlateauTable) figures = NULL;

  plateau_box_empty (GTK_BOX (self->content));
  gtk_widget_set_visible (self->marker_bar, selection->marker != PLATEAU_NONE);
  gtk_widget_set_visible (self->pages, function != PLATEAU_NONE && result != NULL
                                           && result->rows[function].widest != PLATEAU_NONE);
  if (selection->marker != PLATEAU_NONE)
    add_marker (self, profile, selection->marker);
  else if (function != PLATEAU_NONE)
    {
      add_identity (self, profile, function);
      if (result != NULL && is_inlined (result, selection))
        add_text (self, _ ("Inlined into its caller"), "dim-label");
      figures = result != NULL ? make_figures (self, result, selection) : NULL;
    }
  plateau_list_set_table (self->figures, _ ("Figures"), figures, NULL);
  show_cause (self);
}

static void
on_close (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauViewState *state = plateau_pane_get_state (widget);

  /* The callers view would be empty without its function. */
  if (plateau_views[plateau_view_state_get_view (state)]->needs_sandwich)
    gtk_widget_set_visible (widget, FALSE);
  else
    plateau_view_state_select_function (state, PLATEAU_NONE);
}

static void
plateau_details_changed (PlateauPane *pane, guint what)
{
  PlateauDetails *self = PLATEAU_DETAILS (pane);
  const PlateauProfile *profile = plateau_pane_get_profile (self);
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_pane_get_state (self));
  guint32 function = selection->function;

  if (what & (PLATEAU_CHANGE_SELECTION | PLATEAU_CHANGE_REVEAL))
    gtk_widget_set_visible (GTK_WIDGET (self),
                            function != PLATEAU_NONE || selection->marker != PLATEAU_NONE);
  /* One marker is on one side only. */
  if (what & PLATEAU_ANSWER_PROFILE)
    gtk_widget_set_visible (self->during_button, !plateau_profile_is_comparison (profile));
  else if (what & PLATEAU_CHANGE_SELECTION)
    {
      self->cause_limit = MORE_ROWS;
      gtk_adjustment_set_value (
          gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
    }
  if ((what & PLATEAU_ANSWER_RESULT) || function != self->function)
    request_calls (self, function);
  if (what & (PLATEAU_ANSWER_RESULT | PLATEAU_CHANGE_SELECTION))
    refresh (self);
}

static GtkSizeRequestMode
plateau_details_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window does not pass its width on when it measures, which wrapped text needs. */
static void
plateau_details_measure (GtkWidget *widget,
                         GtkOrientation orientation,
                         int for_size,
                         int *minimum,
                         int *natural,
                         int *minimum_baseline,
                         int *natural_baseline)
{
  PlateauDetails *self = PLATEAU_DETAILS (widget);
  int wanted = 0;

  gtk_widget_measure (self->frame, orientation, for_size, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      int header;

      gtk_widget_measure (self->header, orientation, for_size, NULL, &header, NULL, NULL);
      gtk_widget_measure (self->body, orientation, for_size, NULL, &wanted, NULL, NULL);
      wanted += header;
    }
  *natural = MAX (*minimum, wanted);
}

static void
plateau_details_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (PLATEAU_DETAILS (widget)->frame, width, height, baseline, NULL);
}

static void
plateau_details_class_init (PlateauDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->get_request_mode = plateau_details_get_request_mode;
  widget_class->measure = plateau_details_measure;
  widget_class->size_allocate = plateau_details_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "details");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_details_changed;
  gtk_widget_class_install_action (widget_class, "details.close", NULL, on_close);
  g_type_ensure (PLATEAU_TYPE_LIST);
  g_type_ensure (PLATEAU_TYPE_RUN_CARD);
  g_type_ensure (PLATEAU_TYPE_SUMMARY_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-details.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, frame);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, header);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, title);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, marker_bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, during_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, body);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, content);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, summary);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, figures);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, runs);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, cause);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, calls);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetails, pages);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_call_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_calls_updated);
}

static void
plateau_details_init (PlateauDetails *self)
{
  PlateauListStyle style = { .embedded = TRUE, .row_padding = 2 };

  self->function = PLATEAU_NONE;
  self->cause_limit = MORE_ROWS;
  gtk_widget_init_template (GTK_WIDGET (self));
  plateau_summary_page_follow_selection (self->summary);
  plateau_run_card_follow_selection (self->runs);
  plateau_list_set_style (self->calls, style);
  plateau_list_set_style (self->cause, style);
  style.headings = TRUE;
  style.column_spacing = 2;
  plateau_list_set_style (self->figures, style);
}
