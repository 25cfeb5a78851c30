/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-details-cause.h"
#include "plateau-details-parts.h"
#include "plateau-escape.h"
#include "plateau-panel-style.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define ROWS_AT_ONCE 100
#define MAX_NAME_CHARS 300

struct _PlateauDetailsCause
{
  GtkBox parent_instance;

  PlateauAnalysis *analysis;
  GtkListBox *list;
  guint32 cause;
  GArray *stacks; /* guint32, innermost first */
  guint n_shown;
};

G_DEFINE_FINAL_TYPE (PlateauDetailsCause, plateau_details_cause, GTK_TYPE_BOX)

static char *
dup_place (const PlateauProfile *profile, const PlateauFrame *frame)
{
  guint32 file = profile->functions[frame->function].file;
  g_autofree char *name = plateau_escape_line (plateau_profile_string (profile, file));
  g_autofree char *clipped = plateau_clip_text (name, MAX_NAME_CHARS);

  if (file == 0 || frame->line == 0)
    return g_steal_pointer (&clipped);
  return g_strdup_printf ("%s:%u", clipped, frame->line);
}

static void
add_frame (PlateauDetailsCause *self, guint32 stack)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (self->analysis);
  const PlateauFrame *frame = &profile->frames[profile->stacks[stack].frame];
  g_autofree char *title = plateau_profile_dup_function_title (profile, frame->function);
  g_autofree char *name = plateau_clip_text (title, MAX_NAME_CHARS);
  g_autofree char *place = dup_place (profile, frame);
  g_autofree char *both = g_strconcat (name, *place != '\0' ? "\n" : "", place, NULL);
  const char *slash = strrchr (place, '/');
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  /* Asks for no room, so the name is served first. */
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "label", slash != NULL ? slash + 1 : place,
                                  "xalign", 1.0, "hexpand", TRUE, "max-width-chars", 1, "ellipsize",
                                  PANGO_ELLIPSIZE_START, NULL);

  plateau_tooltip_set (box, both);
  gtk_widget_add_css_class (note, "dim-label");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_START, NULL));
  gtk_box_append (GTK_BOX (box), note);
  plateau_details_list_add (self->list, box, both);
}

static void
add_rows (PlateauDetailsCause *self)
{
  guint end = MIN (self->n_shown + ROWS_AT_ONCE, self->stacks->len);

  for (; self->n_shown < end; self->n_shown++)
    add_frame (self, g_array_index (self->stacks, guint32, self->n_shown));
  if (end < self->stacks->len)
    plateau_details_list_add_more (self->list, self->stacks->len - end);
}

static void
select_frame (PlateauDetailsCause *self, guint32 stack)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (self->analysis);
  const PlateauResult *result = plateau_analysis_get_result (self->analysis);
  PlateauViewState *state = plateau_analysis_get_state (self->analysis);
  guint32 function = profile->frames[profile->stacks[stack].frame].function;
  /* An inverted graph would read the call path backwards, as another one. */
  guint32 node =
      result != NULL && !result->query->invert ? result->stack_nodes[stack] : PLATEAU_NONE;

  if (node != PLATEAU_NONE && result->tree.nodes[node].function == function)
    plateau_view_state_select_node (state, &result->tree, node, NULL);
  else
    plateau_view_state_select_function (state, function);
  plateau_view_state_reveal (state);
}

static void
on_row_activated (PlateauDetailsCause *self, GtkListBoxRow *row)
{
  guint position = (guint)gtk_list_box_row_get_index (row);

  if (position < self->n_shown)
    {
      select_frame (self, g_array_index (self->stacks, guint32, position));
      return;
    }

  add_rows (self);
  plateau_details_focus (
      GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int)position + 1)));
  gtk_list_box_remove (self->list, GTK_WIDGET (row));
}

static void
update (PlateauDetailsCause *self)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (self->analysis);
  guint32 marker =
      plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis))->marker;
  guint32 cause = marker != PLATEAU_NONE ? profile->markers[marker].cause : PLATEAU_NONE;

  gtk_widget_set_visible (GTK_WIDGET (self), cause != PLATEAU_NONE);
  if (cause == PLATEAU_NONE || cause == self->cause)
    return;

  self->cause = cause;
  self->n_shown = 0;
  g_array_set_size (self->stacks, 0);
  for (guint32 stack = cause; stack != PLATEAU_NONE; stack = profile->stacks[stack].parent)
    g_array_append_val (self->stacks, stack);
  plateau_details_list_empty (self->list);
  add_rows (self);
}

static void
plateau_details_cause_dispose (GObject *object)
{
  PlateauDetailsCause *self = PLATEAU_DETAILS_CAUSE (object);

  g_clear_pointer (&self->stacks, g_array_unref);
  g_clear_object (&self->analysis);

  G_OBJECT_CLASS (plateau_details_cause_parent_class)->dispose (object);
}

static void
plateau_details_cause_class_init (PlateauDetailsCauseClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plateau_details_cause_dispose;
}

static void
plateau_details_cause_init (PlateauDetailsCause *self)
{
  self->cause = PLATEAU_NONE;
  self->stacks = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->list = plateau_details_list_new (_ ("Caused by"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  gtk_widget_set_margin_top (GTK_WIDGET (self), 6);
  gtk_box_append (GTK_BOX (self), plateau_details_heading_new (_ ("Caused by"), 0));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
}

GtkWidget *
plateau_details_cause_new (PlateauAnalysis *analysis)
{
  PlateauDetailsCause *self =
      g_object_new (PLATEAU_TYPE_DETAILS_CAUSE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->analysis = g_object_ref (analysis);
  g_signal_connect_object (plateau_analysis_get_state (analysis), "changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
