/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-layouts.h"
#include "plateau-palette.h"
#include "plateau-speech.h"
#include "plateau-state-switch.h"
#include "plateau-widgets.h"

#define SPACING 4

struct _PlateauStateSwitch
{
  PlateauPane parent_instance;

  GtkWidget *box;
  /* By state; NULL for those without a button. */
  GtkWidget *buttons[PLATEAU_N_STATES];
  GtkWidget *totals[PLATEAU_N_STATES];
  guint32 metric; /* that the buttons were made for */
};

G_DEFINE_FINAL_TYPE (PlateauStateSwitch, plateau_state_switch, PLATEAU_TYPE_PANE)

static const char *
get_tooltip (const PlateauMetric *metric, PlateauRunState state)
{
  static const char *const tooltips[PLATEAU_N_STATES] = {
    [PLATEAU_STATE_ANY] = N_ ("Running and Waiting"),
    [PLATEAU_STATE_RUNNING] = N_ ("Only Time Spent Running"),
    [PLATEAU_STATE_WAITING] = N_ ("Only Time Spent Off the CPU"),
    [PLATEAU_STATE_RUNNABLE] = N_ ("Only Time Spent Waiting for a CPU"),
    [PLATEAU_STATE_BLOCKED] = N_ ("Only Time Spent Blocked, as on I/O or in Sleep"),
  };

  if (state == PLATEAU_STATE_RUNNABLE && metric->contended != 0)
    return _ ("Only Time Spent Waiting for the Global Lock");
  return _ (tooltips[state]);
}

/* The state's dot and title, and then @total unless that is NULL. */
static GtkWidget *
create_content (PlateauRunState state, const char *title, GtkWidget *total)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", SPACING, "halign", GTK_ALIGN_CENTER, NULL);

  if (state != PLATEAU_STATE_ANY)
    gtk_box_append (
        box, plateau_swatch_new (plateau_palette_get_state_color (state, plateau_style_is_dark ()),
                                 FALSE));
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize",
                                total != NULL ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL));
  if (total != NULL)
    gtk_box_append (box, total);
  return GTK_WIDGET (box);
}

static void
add_button (PlateauStateSwitch *self, PlateauRunState state)
{
  const PlateauProfile *profile = plateau_pane_get_profile (self);
  const char *title = plateau_state_get_title (profile, self->metric, state);
  AdwSqueezer *squeezer = g_object_new (ADW_TYPE_SQUEEZER, "homogeneous", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", squeezer, "focus-on-click", FALSE,
                    "tooltip-text", get_tooltip (&profile->metrics[self->metric], state), NULL);

  /* One total would not say which side of a comparison it is of. */
  if (state != PLATEAU_STATE_ANY && !plateau_profile_is_comparison (profile))
    {
      self->totals[state] = gtk_label_new (NULL);
      gtk_widget_add_css_class (self->totals[state], "dim-label");
      gtk_widget_add_css_class (self->totals[state], "numeric");
      adw_squeezer_add (squeezer, create_content (state, title, self->totals[state]));
    }
  adw_squeezer_add (squeezer, create_content (state, title, NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", plateau_run_state_ids[state]);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.state");
  plateau_widget_set_name (button, title);
  gtk_widget_set_hexpand (button, TRUE);
  gtk_box_append (GTK_BOX (self->box), button);
  self->buttons[state] = button;
}

static void
create_buttons (PlateauStateSwitch *self)
{
  const PlateauRunState *states =
      plateau_state_list (plateau_pane_get_profile (self), self->metric);

  plateau_box_empty (GTK_BOX (self->box));
  memset (self->buttons, 0, sizeof self->buttons);
  memset (self->totals, 0, sizeof self->totals);
  gtk_widget_set_visible (GTK_WIDGET (self), *states != PLATEAU_STATE_ANY);
  if (*states != PLATEAU_STATE_ANY)
    add_button (self, PLATEAU_STATE_ANY);
  for (; *states != PLATEAU_STATE_ANY; states++)
    add_button (self, *states);
}

static void
show_totals (PlateauStateSwitch *self)
{
  const PlateauResult *result = plateau_pane_get_result (self);

  for (PlateauRunState state = 0; state < PLATEAU_N_STATES; state++)
    if (self->totals[state] != NULL)
      {
        g_autofree char *total =
            result != NULL && result->metric == self->metric ? plateau_format_value_beside (
                result->states[state], result->unit, result->states[PLATEAU_STATE_ANY])
                                                             : g_strdup ("");

        gtk_label_set_text (GTK_LABEL (self->totals[state]), total);
        plateau_widget_set_description (self->buttons[state], total);
      }
}

static void
plateau_state_switch_changed (PlateauPane *pane, guint what)
{
  PlateauStateSwitch *self = PLATEAU_STATE_SWITCH (pane);
  const PlateauQuery *query = plateau_view_state_get_query (plateau_pane_get_state (self));
  guint32 metric = plateau_query_find_metric (query, plateau_pane_get_profile (self));

  if (!(what & (PLATEAU_CHANGE_QUERY | PLATEAU_ANSWER_RESULT)))
    return;

  if ((what & PLATEAU_ANSWER_PROFILE) || metric != self->metric)
    {
      self->metric = metric;
      create_buttons (self);
    }
  show_totals (self);
  /* Waiting has no button of its own beside its two parts. */
  for (PlateauRunState state = PLATEAU_STATE_RUNNABLE; state < PLATEAU_N_STATES; state++)
    if (self->buttons[state] != NULL)
      plateau_widget_set_class (self->buttons[state], "included",
                                query->state == PLATEAU_STATE_WAITING);
}

static void
on_dark_changed (PlateauPane *pane)
{
  if (plateau_pane_get_analysis (pane) != NULL)
    plateau_state_switch_changed (pane, PLATEAU_CHANGE_ALL);
}

/* Asks for the slack that a row may take back, since one pixel too few would hide a total. */
static void
plateau_state_switch_measure (GtkWidget *widget,
                              GtkOrientation orientation,
                              int for_size,
                              int *minimum,
                              int *natural,
                              int *minimum_baseline,
                              int *natural_baseline)
{
  gtk_widget_measure (PLATEAU_STATE_SWITCH (widget)->box, orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural += PLATEAU_WRAP_SLACK;
}

static void
plateau_state_switch_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (PLATEAU_STATE_SWITCH (widget)->box, width, height, -1, NULL);
}

static void
plateau_state_switch_class_init (PlateauStateSwitchClass *klass)
{
  PLATEAU_PANE_CLASS (klass)->changed = plateau_state_switch_changed;
  GTK_WIDGET_CLASS (klass)->measure = plateau_state_switch_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = plateau_state_switch_size_allocate;
}

static void
plateau_state_switch_init (PlateauStateSwitch *self)
{
  self->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class (self->box, "linked");
  gtk_widget_add_css_class (self->box, "state-switch");
  gtk_widget_set_parent (self->box, GTK_WIDGET (self));
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (on_dark_changed), self, G_CONNECT_SWAPPED);
}
