/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-escape.h"
#include "plateau-load.h"
#include "plateau-sandbox.h"
#include "plateau-settings.h"
#include "plateau-welcome.h"

#define N_RECENT 4

struct _PlateauWelcome
{
  AdwBin parent_instance;

  AdwStatusPage *status;
  GtkWidget *open_button;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (PlateauWelcome, plateau_welcome, ADW_TYPE_BIN)

static void
show_folder (AdwActionRow *row, GFile *file)
{
  g_autoptr (GFile) parent = g_file_get_parent (file);
  g_autofree char *folder = g_file_get_parse_name (parent != NULL ? parent : file);
  g_autofree char *subtitle = plateau_escape_xml (folder);

  adw_action_row_set_subtitle (row, subtitle);
}

static void
find_host_file (GTask *task, gpointer file, gpointer unused, GCancellable *cancellable)
{
  GFile *host = plateau_sandbox_dup_host_file (file);

  g_task_return_pointer (task, host, host != NULL ? g_object_unref : NULL);
}

static void
on_host_file_found (GObject *file, GAsyncResult *task, gpointer data)
{
  g_autoptr (GtkWidget) row = data;
  g_autoptr (GFile) host = g_task_propagate_pointer (G_TASK (task), NULL);

  if (host != NULL)
    show_folder (ADW_ACTION_ROW (row), host);
}

static GtkWidget *
create_row (GFile *file)
{
  g_autofree char *name = plateau_origin_dup_name (&(PlateauOrigin){ file });
  g_autofree char *title = plateau_escape_xml (name);
  g_autofree char *uri = g_file_get_uri (file);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1,
                                 "subtitle-lines", 1, "activatable", TRUE, "action-target",
                                 g_variant_new_string (uri), "action-name", "win.open-uri", NULL);

  if (plateau_sandbox_is_document (file))
    {
      g_autoptr (GTask) task = g_task_new (file, NULL, on_host_file_found, g_object_ref (row));

      g_task_run_in_thread (task, find_host_file);
    }
  else
    show_folder (ADW_ACTION_ROW (row), file);
  return row;
}

static void
list_recent_files (PlateauWelcome *self)
{
  g_autoptr (GPtrArray) files = plateau_settings_dup_recent_files ();
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent, 0)))
    gtk_list_box_remove (self->recent, GTK_WIDGET (row));
  for (guint i = 0; i < MIN (files->len, N_RECENT); i++)
    gtk_list_box_append (self->recent, create_row (files->pdata[i]));
  gtk_widget_set_visible (GTK_WIDGET (self->recent), files->len > 0);
}

static gboolean
plateau_welcome_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (PLATEAU_WELCOME (widget)->open_button);
}

static void
plateau_welcome_class_init (PlateauWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = plateau_welcome_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauWelcome, status);
  gtk_widget_class_bind_template_child (widget_class, PlateauWelcome, open_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauWelcome, recent);
}

static void
plateau_welcome_init (PlateauWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_status_page_set_icon_name (self->status, PLATEAU_APP_ID);
  g_signal_connect_object (plateau_settings_get (), "changed::recent-files",
                           G_CALLBACK (list_recent_files), self, G_CONNECT_SWAPPED);
  list_recent_files (self);
}
