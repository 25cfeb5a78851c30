/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-dialogs.h"
#include "plateau-escape.h"
#include "plateau-keys.h"
#include "plateau-page-actions.h"
#include "plateau-settings.h"
#include "plateau-welcome.h"
#include "plateau-widgets.h"
#include "plateau-window.h"

struct _PlateauWindow
{
  AdwApplicationWindow parent_instance;

  GtkWidget *open_button;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *switcher;
  GtkMenuButton *view_button;
  GtkStack *stack;
  GtkWidget *welcome;
  AdwTabView *tabs;
  GtkWidget *drop_hint;
  GMenu *recent_menu;
};

G_DEFINE_FINAL_TYPE (PlateauWindow, plateau_window, ADW_TYPE_APPLICATION_WINDOW)

PlateauPage *
plateau_window_get_page (PlateauWindow *self)
{
  AdwTabPage *tab = self->tabs != NULL ? adw_tab_view_get_selected_page (self->tabs) : NULL;

  return tab != NULL ? PLATEAU_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static char *
describe_profile (const PlateauProfile *profile)
{
  g_autofree char *duration = NULL;

  if (profile->duration == 0)
    return g_strdup (profile->producer);

  duration = plateau_format_value ((double)profile->duration, PLATEAU_UNIT_NANOSECONDS);
  return g_strdup_printf ("%s · %s", profile->producer, duration);
}

static void
update_titles (PlateauWindow *self)
{
  PlateauPage *page = plateau_window_get_page (self);
  PlateauSource *source = page != NULL ? plateau_page_get_source (page) : NULL;
  const PlateauProfile *profile = source != NULL ? plateau_source_get_profile (source) : NULL;
  const char *name = source != NULL ? plateau_source_get_title (source) : "";
  g_autofree char *subtitle = profile != NULL ? describe_profile (profile) : g_strdup ("");
  /* Translators: a window's title; %s is a file name. */
  g_autofree char *title = g_strdup_printf (_ ("%s – Plateau"), name);

  gtk_window_set_title (GTK_WINDOW (self), source != NULL ? title : _ ("Plateau"));
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->subtitle, subtitle);
  gtk_widget_set_visible (GTK_WIDGET (self->subtitle), *subtitle != '\0');
  gtk_widget_set_visible (self->switcher, profile != NULL);
}

/* In a narrow window a menu stands in for the row of views, and names the current one. */
static void
on_view_changed (PlateauWindow *self, const char *action, GVariant *view)
{
  GMenuModel *menu;

  if (self->view_button == NULL)
    return;

  menu = gtk_menu_button_get_menu_model (self->view_button);
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GVariant) target = g_menu_model_get_item_attribute_value (menu, i, "target", NULL);
      g_autofree char *label = NULL;

      if (g_variant_equal (target, view)
          && g_menu_model_get_item_attribute (menu, i, "label", "s", &label))
        gtk_menu_button_set_label (self->view_button, label);
    }
}

static void
on_tab_selected (PlateauWindow *self)
{
  PlateauPage *page = plateau_window_get_page (self);

  if (self->tabs == NULL)
    return;

  gtk_stack_set_visible_child (self->stack, page != NULL ? GTK_WIDGET (self->tabs) : self->welcome);
  update_titles (self);
  plateau_page_actions_update (self);
  gtk_widget_grab_focus (page != NULL ? GTK_WIDGET (page) : self->welcome);
}

static void
update_tab (AdwTabPage *tab, PlateauSource *source)
{
  GtkRoot *window = gtk_widget_get_root (adw_tab_page_get_child (tab));

  adw_tab_page_set_title (tab, plateau_source_get_title (source));
  adw_tab_page_set_loading (tab, plateau_source_get_profile (source) == NULL
                                     && plateau_source_get_error (source) == NULL);
  if (window != NULL)
    update_titles (PLATEAU_WINDOW (window));
}

/* A tab can be dragged to another window, so it looks its own up. */
static void
on_page_changed (GtkWidget *page)
{
  GtkRoot *window = gtk_widget_get_root (page);

  if (window != NULL)
    plateau_page_actions_update (PLATEAU_WINDOW (window));
}

PlateauPage *
plateau_window_add (PlateauWindow *self, PlateauSource *source)
{
  GPtrArray *files = plateau_source_get_files (source);
  GtkWidget *page = plateau_page_new (source);
  AdwTabPage *tab = adw_tab_view_append (self->tabs, page);

  if (files->len > 0)
    {
      g_autofree char *place = g_file_get_parse_name (files->pdata[0]);
      g_autofree char *markup = plateau_escape_xml (place);

      adw_tab_page_set_tooltip (tab, markup);
    }

  g_signal_connect_object (source, "changed", G_CALLBACK (update_tab), tab, G_CONNECT_SWAPPED);
  g_signal_connect (page, "changed", G_CALLBACK (on_page_changed), NULL);
  update_tab (tab, source);
  adw_tab_view_set_selected_page (self->tabs, tab);
  return PLATEAU_PAGE (page);
}

PlateauPage *
plateau_window_open (PlateauWindow *self, const PlateauOrigin *origins, guint n_origins)
{
  g_autoptr (PlateauSource) source = plateau_source_new (origins, n_origins);

  return plateau_window_add (self, source);
}

static void
open_file (PlateauWindow *self, GFile *file)
{
  plateau_window_open (self, &(PlateauOrigin){ file }, 1);
}

static void
on_files_chosen (GListModel *files, gpointer data)
{
  g_autoptr (PlateauWindow) self = data;

  for (guint i = 0; files != NULL && self->tabs != NULL && i < g_list_model_get_n_items (files);
       i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      open_file (self, file);
    }
}

static void
choose_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plateau_dialog_open (self, on_files_chosen, g_object_ref (self));
}

static void
open_uri (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_file (self, file);
}

static void
open_example (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) file =
      g_file_new_for_uri ("resource://" PLATEAU_RESOURCE_PATH "/example.json.gz");

  open_file (self, file);
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_settings_reset (plateau_settings_get (), "recent-files");
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PlateauWindow *self = data;
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  if (tab != NULL)
    adw_tab_view_close_page (self->tabs, tab);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
list_recent_files (PlateauWindow *self)
{
  g_autoptr (GPtrArray) files = plateau_settings_dup_recent_files ();
  GAction *clear = g_action_map_lookup_action (G_ACTION_MAP (self), "clear-recent");

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GFile) parent = g_file_get_parent (files->pdata[i]);
      g_autofree char *name = plateau_origin_dup_name (&(PlateauOrigin){ files->pdata[i] });
      /* Profilers give all their files one name; the folder tells them apart. */
      g_autofree char *folder =
          parent ? plateau_origin_dup_name (&(PlateauOrigin){ parent }) : NULL;
      g_autofree char *text = g_strjoin (" — ", name, folder, NULL);
      g_autofree char *label = plateau_escape_menu_label (text);
      g_autofree char *uri = g_file_get_uri (files->pdata[i]);

      plateau_menu_append_choice (self->recent_menu, label, "win.open-uri", uri);
    }
  g_simple_action_set_enabled (G_SIMPLE_ACTION (clear), files->len > 0);
}

static gboolean
on_drop (PlateauWindow *self, const GValue *value)
{
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));

  for (GSList *link = files; link != NULL; link = link->next)
    open_file (self, link->data);
  return files != NULL;
}

static void
on_drop_changed (PlateauWindow *self, GParamSpec *pspec, GtkDropTarget *target)
{
  gtk_widget_set_visible (self->drop_hint, gtk_drop_target_get_current_drop (target) != NULL);
}

static gboolean
plateau_window_close_request (GtkWindow *window)
{
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (plateau_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (plateau_settings_get (), "window-maximized",
                          gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (plateau_window_parent_class)->close_request (window);
}

static void
plateau_window_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (plateau_settings_get (), object);
  gtk_widget_dispose_template (GTK_WIDGET (object), PLATEAU_TYPE_WINDOW);
  G_OBJECT_CLASS (plateau_window_parent_class)->dispose (object);
}

static void
plateau_window_class_init (PlateauWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = plateau_window_close_request;

  g_type_ensure (PLATEAU_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, view_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, drop_hint);
  gtk_widget_class_bind_template_child (widget_class, PlateauWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_selected);
}

static void
plateau_window_init (PlateauWindow *self)
{
  static const GActionEntry actions[] = {
    { "open", choose_files },         { "open-uri", open_uri, "s" },
    { "open-example", open_example }, { "clear-recent", clear_recent },
    { "close-tab", close_tab },
  };
  GSettings *settings = plateau_settings_get ();
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  int width;
  int height;

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  plateau_page_actions_add (self);
  plateau_keys_add_to_window (GTK_WIDGET (self));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "action-state-changed::view", G_CALLBACK (on_view_changed), NULL);
  /* libadwaita 1.2 gives the arrow a tooltip but no name. */
  plateau_widget_set_name (gtk_widget_get_last_child (self->open_button), _ ("Recent Files"));

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));

  /* Before the text entries, which would take a file's name as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drop), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  g_signal_connect_swapped (drop, "notify::current-drop", G_CALLBACK (on_drop_changed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));

  g_signal_connect_swapped (settings, "changed::recent-files", G_CALLBACK (list_recent_files),
                            self);
  list_recent_files (self);
  on_tab_selected (self);
}

PlateauWindow *
plateau_window_new (GtkApplication *application)
{
  return g_object_new (PLATEAU_TYPE_WINDOW, "application", application, NULL);
}
