/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-page.h"
#include "plateau-settings.h"

struct _PlateauPage
{
  GtkWidget parent_instance;

  GtkStack *stack;
  AdwStatusPage *loading;
  GtkProgressBar *progress;
  AdwStatusPage *failure;
  GtkLabel *cause;
  GtkLabel *advice;
  GtkWidget *retry_button;
  GtkWidget *open_button;

  PlateauSource *source;
  PlateauExplorer *explorer;
  char *unit;
  gboolean wants_focus;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlateauPage, plateau_page, GTK_TYPE_WIDGET)

static void
emit_changed (PlateauPage *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
show_progress (PlateauPage *self)
{
  double progress = plateau_source_get_progress (self->source);

  if (progress < 0)
    gtk_progress_bar_pulse (self->progress);
  else
    gtk_progress_bar_set_fraction (self->progress, progress);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->loading));
}

static void
show_error (PlateauPage *self, const GError *error)
{
  GPtrArray *files = plateau_source_get_files (self->source);
  const char *advice = plateau_load_get_advice (error);
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);

  adw_status_page_set_title (self->failure,
                             g_error_matches (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY)
                                 ? _ ("Nothing Was Recorded")
                                 : _ ("Cannot Open This File"));
  gtk_label_set_text (self->cause, cause);
  gtk_label_set_text (self->advice, advice != NULL ? advice : "");
  gtk_widget_set_visible (GTK_WIDGET (self->advice), advice != NULL);
  gtk_widget_set_visible (self->retry_button, plateau_source_can_reload (self->source));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->failure));

  if (files->len == 1 && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    plateau_settings_remove_recent_file (files->pdata[0]);
}

/* The example and pipes such as /dev/fd/63 cannot be opened again by name. */
static gboolean
is_lasting (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return !g_file_has_uri_scheme (file, "resource")
         && (path == NULL
             || !(g_str_has_prefix (path, "/proc/") || g_str_has_prefix (path, "/dev/fd/")
                  || g_str_equal (path, "/dev/stdin")));
}

static void
show_profile (PlateauPage *self, PlateauProfile *profile)
{
  GPtrArray *files = plateau_source_get_files (self->source);

  self->explorer = PLATEAU_EXPLORER (plateau_explorer_new (profile, self->unit));
  g_signal_connect_object (self->explorer, "changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->explorer));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->explorer));

  if (files->len == 1 && is_lasting (files->pdata[0]))
    plateau_settings_add_recent_file (files->pdata[0]);
}

/* A small file can be loaded before its window is on screen. */
static void
take_focus (PlateauPage *self)
{
  if (!self->wants_focus || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->wants_focus = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_source_changed (PlateauPage *self)
{
  PlateauProfile *profile = plateau_source_get_profile (self->source);
  const GError *error = plateau_source_get_error (self->source);

  if (profile != NULL)
    show_profile (self, profile);
  else if (error != NULL)
    show_error (self, error);
  else
    show_progress (self);

  self->wants_focus = profile != NULL || error != NULL;
  take_focus (self);
  emit_changed (self);
}

static void
on_retry (PlateauPage *self)
{
  plateau_source_load (self->source);
}

static gboolean
plateau_page_grab_focus (GtkWidget *widget)
{
  PlateauPage *self = PLATEAU_PAGE (widget);

  if (self->explorer != NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (self->explorer));
  return plateau_source_get_error (self->source) != NULL
         && gtk_widget_grab_focus (self->open_button);
}

static void
plateau_page_dispose (GObject *object)
{
  PlateauPage *self = PLATEAU_PAGE (object);

  if (self->source != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->source, self);
      plateau_source_cancel (self->source);
    }
  self->explorer = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), PLATEAU_TYPE_PAGE);
  g_clear_object (&self->source);
  g_clear_pointer (&self->unit, g_free);
  G_OBJECT_CLASS (plateau_page_parent_class)->dispose (object);
}

static void
plateau_page_class_init (PlateauPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_page_dispose;
  widget_class->grab_focus = plateau_page_grab_focus;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, stack);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, loading);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, progress);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, failure);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, cause);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, advice);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, retry_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauPage, open_button);
  gtk_widget_class_bind_template_callback (widget_class, on_retry);
}

static void
plateau_page_init (PlateauPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (take_focus), NULL);
}

GtkWidget *
plateau_page_new (PlateauSource *source)
{
  PlateauPage *self = g_object_new (PLATEAU_TYPE_PAGE, NULL);
  g_autofree char *name = plateau_escape_xml (plateau_source_get_title (source));

  self->source = g_object_ref (source);
  adw_status_page_set_description (self->loading, name);
  g_signal_connect_object (source, "changed", G_CALLBACK (on_source_changed), self,
                           G_CONNECT_SWAPPED);
  plateau_source_load (source);
  return GTK_WIDGET (self);
}

void
plateau_page_set_unit (PlateauPage *self, const char *unit)
{
  g_free (self->unit);
  self->unit = g_strdup (unit);
}

PlateauSource *
plateau_page_get_source (PlateauPage *self)
{
  return self->source;
}

PlateauExplorer *
plateau_page_get_explorer (PlateauPage *self)
{
  return self->explorer;
}
