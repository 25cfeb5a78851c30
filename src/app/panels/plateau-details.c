/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-change-text.h"
#include "plateau-description.h"
#include "plateau-details-calls.h"
#include "plateau-details-cause.h"
#include "plateau-details-parts.h"
#include "plateau-details-source.h"
#include "plateau-details.h"
#include "plateau-escape.h"
#include "plateau-figure-cell.h"
#include "plateau-short-name.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define MAX_FIELDS 200
#define MAX_FIELD_CHARS 20000 /* of all together */
/* Kept even with no selection, so that rows do not move between the clicks of a double click. */
#define RESTING_HEIGHT 136
/* The same for every function, so that the card holds still while its lists are walked. */
#define FUNCTION_HEIGHT 400

struct _PlateauDetails
{
  GtkWidget parent_instance;

  GtkWidget *frame; /* the marker's header over the scroller */
  GtkWidget *header;
  GtkWidget *marker_title;
  GtkWidget *during_button;
  GtkWidget *scroller;
  GtkWidget *body;    /* all that scrolls */
  GtkWidget *content; /* the summary, made anew for each selection */
  GtkWidget *pages;   /* the switcher over its stack */
  GtkStackPage *source_page;
  gboolean has_lines;
  int height;
  guint hold_id; /* while the card waits to grow */
  PlateauAnalysis *analysis;
};

G_DEFINE_FINAL_TYPE (PlateauDetails, plateau_details, GTK_TYPE_WIDGET)

static void
add_text (PlateauDetails *self, const char *text, const char *css_class)
{
  plateau_details_add_text (self->content, text, css_class);
}

static void
add_identity (PlateauDetails *self, const PlateauProfile *profile, guint32 function)
{
  const PlateauModule *module = &profile->modules[profile->functions[function].module];
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *shorter = plateau_shorten_long_name (title);
  g_autofree char *brief = plateau_clip_text (shorter, PLATEAU_LINE_CHARS);
  g_autofree char *place = plateau_profile_dup_function_place (profile, function);
  g_autofree char *name = plateau_escape_line (plateau_profile_string (profile, module->name));
  g_autofree char *module_line = g_strdup_printf (_ ("Module: %s"), name);
  g_autofree char *both = g_strdup_printf ("%s · %s", place, name);

  /* A C++ name with all its parameters would fill the card. */
  add_text (self, brief, "title");
  if (!g_str_equal (brief, title))
    plateau_tooltip_set (gtk_widget_get_last_child (self->content), title);
  if (profile->functions[function].file != 0)
    add_text (self, *name != '\0' && strstr (place, name) == NULL ? both : place, "dim-label");
  else if (*name != '\0')
    add_text (self, module_line, "dim-label");
}

static void
attach_figures (GtkGrid *grid,
                int row,
                const char *title,
                const PlateauFigureScale *scale,
                const PlateauFunctionRow *figures,
                gboolean with_self)
{
  GtkWidget *total_cell = plateau_figure_cell_new ();

  if (with_self)
    {
      GtkWidget *self_cell = plateau_figure_cell_new ();

      plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (self_cell), scale, figures->self);
      gtk_grid_attach (grid, self_cell, 1, row, 1, 1);
    }
  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (total_cell), scale, figures->total);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   0, row, 1, 1);
  gtk_grid_attach (grid, total_cell, 2, row, 1, 1);
}

static void
attach_change (GtkGrid *grid,
               int row,
               const char *title,
               const PlateauResult *result,
               PlateauDelta delta,
               PlateauDelta total)
{
  PlateauFigureScale scale = plateau_figure_scale_for (result);
  GtkWidget *cell = plateau_figure_cell_new ();

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   0, row, 1, 1);
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    {
      g_autofree char *text =
          plateau_figure_scale_format (&scale, side == PLATEAU_BEFORE ? delta.before : delta.after);
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, NULL);

      gtk_widget_add_css_class (label, "numeric");
      gtk_grid_attach (grid, label, 1 + side, row, 1, 1);
    }
  plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (cell), &scale, &delta, &total);
  gtk_widget_set_halign (cell, GTK_ALIGN_END);
  gtk_grid_attach (grid, cell, 3, row, 1, 1);
}

static void
add_changes (PlateauDetails *self, const PlateauResult *drawn, guint32 function, guint32 node)
{
  const PlateauTreePair *pair = &drawn->comparison->pair;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 8, NULL);
  PlateauDelta total = plateau_delta_of_function_total (drawn, function);

  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Before"), 1), 1, 0, 1, 1);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("After"), 1), 2, 0, 1, 1);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Change"), 1), 3, 0, 1, 1);
  attach_change (grid, 3, node != PLATEAU_NONE ? _ ("Everywhere, self") : _ ("Self"), drawn,
                 plateau_delta_of_function_self (drawn, function), total);
  attach_change (grid, 4, node != PLATEAU_NONE ? _ ("Everywhere, total") : _ ("Total"), drawn,
                 total, total);
  if (node != PLATEAU_NONE)
    {
      total = plateau_delta_of_node_total (drawn, pair, node);
      if (drawn == drawn->upright)
        attach_change (grid, 1, _ ("This path, self"), drawn,
                       plateau_delta_of_node_self (drawn, pair, node), total);
      attach_change (grid, 2, _ ("This path, total"), drawn, total, total);
    }
  gtk_widget_add_css_class (GTK_WIDGET (grid), "changes");
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (grid));
}

static void
add_figures (PlateauDetails *self, const PlateauResult *result, const PlateauSelection *selection)
{
  const PlateauFunctionRow *everywhere = &result->rows[selection->function];
  /* The stack chart is never inverted. */
  const PlateauResult *drawn = selection->span.kind == PLATEAU_ITEM_SPAN ? result->upright : result;
  gboolean inverted = drawn != result->upright;
  guint32 node = plateau_selection_find_node (selection, &drawn->tree);
  PlateauFigureScale scale = { result->unit, result->whole, result->whole, 0 };
  PlateauFunctionRow path = { 0 };
  GtkGrid *grid;

  if (result->comparison != NULL)
    {
      add_changes (self, drawn, selection->function, node);
      return;
    }
  if (everywhere->widest == PLATEAU_NONE && everywhere->total == 0)
    {
      add_text (self, _ ("It has no samples in what is shown."), "line");
      return;
    }

  if (node != PLATEAU_NONE)
    path = (PlateauFunctionRow){ drawn->tree.nodes[node].self, drawn->tree.nodes[node].total };
  plateau_figure_scale_fit (&scale, path.self);
  plateau_figure_scale_fit (&scale, path.total);
  plateau_figure_scale_fit (&scale, everywhere->self);
  plateau_figure_scale_fit (&scale, everywhere->total);

  grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Self"), 1), 1, 0, 1, 1);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Total"), 1), 2, 0, 1, 1);
  /* An inverted box's own weight is that of the stacks that begin there, which is no self. */
  if (node != PLATEAU_NONE || (selection->path != NULL && !inverted))
    attach_figures (grid, 1, _ ("This call path"), &scale, &path, !inverted);
  attach_figures (grid, 2, _ ("Everywhere"), &scale, everywhere, TRUE);
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (grid));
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

  plateau_label_set_text (self->marker_title, description->title);
  plateau_tooltip_set (self->marker_title, description->title);
  if (plateau_profile_is_comparison (profile))
    {
      const PlateauQuery *query =
          plateau_view_state_get_query (plateau_analysis_get_state (self->analysis));
      PlateauSide side = plateau_profile_get_track_side (profile, profile->markers[marker].track);

      add_text (self, plateau_side_get_title (plateau_query_map_side (query, side)), "strong");
    }
  add_text (self, description->subtitle, "dim-label");
  add_fields (self, description->lines);
  add_text (self, description->footer, "dim-label");
}

static void
add_hint (PlateauDetails *self)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Select a box or a row to see its details"),
                    "vexpand", TRUE, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_append (GTK_BOX (self->content), label);
}

static void
refresh (PlateauDetails *self)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis));
  const PlateauProfile *profile = plateau_analysis_get_profile (self->analysis);
  const PlateauResult *result = plateau_analysis_get_result (self->analysis);
  guint32 function = selection->function;

  plateau_box_empty (GTK_BOX (self->content));
  gtk_widget_set_visible (self->header, selection->marker != PLATEAU_NONE);
  gtk_widget_set_visible (self->pages, function != PLATEAU_NONE && result != NULL
                                           && result->rows[function].widest != PLATEAU_NONE);
  if (function != PLATEAU_NONE)
    gtk_stack_page_set_visible (self->source_page,
                                self->has_lines || profile->functions[function].file != 0);

  if (selection->marker != PLATEAU_NONE)
    add_marker (self, profile, selection->marker);
  else if (selection->function == PLATEAU_NONE)
    add_hint (self);
  else
    {
      add_identity (self, profile, selection->function);
      if (result != NULL)
        add_figures (self, result, selection);
    }
}

static void
on_analysis_changed (PlateauDetails *self, guint what)
{
  if (what & PLATEAU_ANSWER_RESULT)
    refresh (self);
}

static void
release_height (gpointer data)
{
  PLATEAU_DETAILS (data)->hold_id = 0;
  gtk_widget_queue_resize (data);
}

/* Growing at once would put the card under the second click of a double click on a row above. */
static void
hold_height (PlateauDetails *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *parent = gtk_widget_get_parent (widget);
  int delay;

  if (parent == NULL || !(gtk_widget_get_state_flags (parent) & GTK_STATE_FLAG_PRELIGHT))
    return;

  g_object_get (gtk_widget_get_settings (widget), "gtk-double-click-time", &delay, NULL);
  g_clear_handle_id (&self->hold_id, g_source_remove);
  self->hold_id = g_timeout_add_once ((guint)delay, release_height, self);
}

static void
on_state_changed (PlateauDetails *self, guint what)
{
  if (!(what & PLATEAU_CHANGE_SELECTION))
    return;

  hold_height (self);
  refresh (self);
  gtk_adjustment_set_value (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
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

  gtk_widget_measure (self->frame, orientation, -1, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL && self->hold_id != 0)
    wanted = self->height;
  else if (orientation == GTK_ORIENTATION_VERTICAL && gtk_widget_get_visible (self->pages))
    wanted = FUNCTION_HEIGHT;
  else if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      int header;

      gtk_widget_measure (self->header, orientation, -1, NULL, &header, NULL, NULL);
      gtk_widget_measure (self->body, orientation, for_size, NULL, &wanted, NULL, NULL);
      wanted = MAX (header + wanted, RESTING_HEIGHT);
    }
  *natural = MAX (*minimum, wanted);
}

static void
plateau_details_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PLATEAU_DETAILS (widget)->height = height;
  gtk_widget_allocate (PLATEAU_DETAILS (widget)->frame, width, height, baseline, NULL);
}

static void
plateau_details_dispose (GObject *object)
{
  PlateauDetails *self = PLATEAU_DETAILS (object);

  g_clear_handle_id (&self->hold_id, g_source_remove);
  g_clear_pointer (&self->frame, gtk_widget_unparent);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (plateau_details_parent_class)->dispose (object);
}

static void
plateau_details_class_init (PlateauDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_details_dispose;
  widget_class->get_request_mode = plateau_details_get_request_mode;
  widget_class->measure = plateau_details_measure;
  widget_class->size_allocate = plateau_details_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "details");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

/* Outside the scroller, so that the buttons stay in view. */
static GtkWidget *
create_marker_header (PlateauDetails *self)
{
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  self->marker_title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "selectable", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (self->marker_title, "title");
  self->during_button = plateau_details_button_new (
      _ ("Show Samples During"), _ ("Show Only What Ran During This Marker"), "win.during-marker");
  gtk_box_append (GTK_BOX (buttons), self->during_button);
  gtk_box_append (GTK_BOX (buttons),
                  plateau_details_button_new (_ ("All Like It"),
                                              _ ("Show Only What Ran During Markers Like This One"),
                                              "win.during-group"));
  gtk_box_append (GTK_BOX (header), self->marker_title);
  gtk_box_append (GTK_BOX (header), buttons);
  gtk_widget_add_css_class (header, "marker-header");
  return header;
}

static GtkWidget *
create_pages (PlateauDetails *self)
{
  GtkWidget *pages = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkStack *stack =
      g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  GtkWidget *switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", stack, "hexpand", TRUE,
                                      "halign", GTK_ALIGN_START, NULL);

  gtk_stack_add_titled (stack, plateau_details_calls_new (self->analysis), "calls", _ ("Callers"));
  self->source_page = gtk_stack_add_titled (stack, plateau_details_source_new (self->analysis),
                                            "source", _ ("Source"));
  gtk_widget_remove_css_class (switcher, "linked");
  gtk_widget_add_css_class (bar, "page-bar");
  gtk_box_append (GTK_BOX (bar), switcher);
  gtk_box_append (GTK_BOX (bar),
                  plateau_details_button_new (_ ("Show as Graph"),
                                              _ ("Show Its Callers and Callees as a Graph"),
                                              "win.view::callers"));
  gtk_box_append (GTK_BOX (pages), bar);
  gtk_box_append (GTK_BOX (pages), GTK_WIDGET (stack));
  return pages;
}

static gboolean
has_lines (const PlateauProfile *profile)
{
  for (guint32 i = 0; i < profile->n_frames; i++)
    if (profile->frames[i].line != 0)
      return TRUE;
  return FALSE;
}

static void
plateau_details_init (PlateauDetails *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *viewport;

  self->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  self->body = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->body), self->content);
  viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", self->body, "scroll-to-focus", TRUE,
                           "vscroll-policy", GTK_SCROLL_NATURAL, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
  self->header = create_marker_header (self);
  self->frame = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->frame), self->header);
  gtk_box_append (GTK_BOX (self->frame), self->scroller);
  gtk_widget_set_parent (self->frame, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (widget, "card");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Details of the Selection"), -1);
}

GtkWidget *
plateau_details_new (PlateauAnalysis *analysis)
{
  PlateauDetails *self = g_object_new (PLATEAU_TYPE_DETAILS, NULL);

  self->analysis = g_object_ref (analysis);
  self->has_lines = has_lines (plateau_analysis_get_profile (analysis));
  /* One marker is on one side only. */
  gtk_widget_set_visible (self->during_button,
                          !plateau_profile_is_comparison (plateau_analysis_get_profile (analysis)));
  self->pages = create_pages (self);
  gtk_box_append (GTK_BOX (self->body), self->pages);
  gtk_box_append (GTK_BOX (self->body), plateau_details_cause_new (analysis));
  g_signal_connect_object (analysis, "changed", G_CALLBACK (on_analysis_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_analysis_get_state (analysis), "changed",
                           G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  refresh (self);
  return GTK_WIDGET (self);
}
