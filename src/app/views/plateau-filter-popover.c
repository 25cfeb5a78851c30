/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-filter-popover.h"
#include "plateau-pane.h"
#include "plateau-speech.h"
#include "plateau-widgets.h"

struct _PlateauFilterPopover
{
  GtkPopover parent_instance;

  GtkEditable *pattern;
  GtkLabel *problem;
  GtkCheckButton *drop;
  GtkCheckButton *hide_module;
  GtkCheckButton *fold_module;
  GtkWidget *apply;
};

G_DEFINE_FINAL_TYPE (PlateauFilterPopover, plateau_filter_popover, GTK_TYPE_POPOVER)

static void
check_pattern (PlateauFilterPopover *self)
{
  const char *pattern = gtk_editable_get_text (self->pattern);
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, &error);

  plateau_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  plateau_announce (self, PLATEAU_TOPIC_FOCUS, error != NULL ? error->message : NULL);
  gtk_widget_set_sensitive (self->apply, regex != NULL && *pattern != '\0');
}

static PlateauTransformKind
get_kind (PlateauFilterPopover *self)
{
  if (gtk_check_button_get_active (self->drop))
    return PLATEAU_TRANSFORM_DROP;
  if (gtk_check_button_get_active (self->hide_module))
    return PLATEAU_TRANSFORM_HIDE_MODULE;
  return gtk_check_button_get_active (self->fold_module) ? PLATEAU_TRANSFORM_FOLD_MODULE
                                                         : PLATEAU_TRANSFORM_HIDE;
}

static void
add_transform (PlateauFilterPopover *self)
{
  PlateauViewState *state =
      plateau_pane_get_state (gtk_widget_get_ancestor (GTK_WIDGET (self), PLATEAU_TYPE_PANE));
  g_autoptr (PlateauQuery) query = NULL;

  if (!gtk_widget_get_sensitive (self->apply))
    return;

  query = plateau_query_copy (plateau_view_state_get_query (state));
  plateau_query_add_transform (query, get_kind (self), gtk_editable_get_text (self->pattern), TRUE,
                               PLATEAU_NONE);
  plateau_view_state_set_query (state, query);
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_editable_set_text (self->pattern, "");
}

static void
plateau_filter_popover_class_init (PlateauFilterPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-filter-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, pattern);
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, problem);
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, drop);
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, hide_module);
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, fold_module);
  gtk_widget_class_bind_template_child (widget_class, PlateauFilterPopover, apply);
  gtk_widget_class_bind_template_callback (widget_class, check_pattern);
  gtk_widget_class_bind_template_callback (widget_class, add_transform);
}

static void
plateau_filter_popover_init (PlateauFilterPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
