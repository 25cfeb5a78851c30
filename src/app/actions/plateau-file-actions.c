/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-action-table.h"
#include "plateau-dialogs.h"
#include "plateau-file-actions.h"
#include "plateau-paste.h"

typedef void UseFiles (PlateauWindow *window, GListModel *files);

typedef struct
{
  PlateauWindow *window;
  UseFiles *use;
} Question;

static PlateauDocument *
get_document (gpointer window)
{
  PlateauPage *page = plateau_window_get_page (window);

  return page != NULL ? plateau_page_get_document (page) : NULL;
}

/* The loader of @page, once it has a profile. */
static PlateauLoader *
get_loaded_loader (PlateauPage *page)
{
  PlateauLoader *loader =
      page != NULL ? plateau_document_get_loader (plateau_page_get_document (page)) : NULL;

  return loader != NULL && plateau_loader_get_profile (loader) != NULL ? loader : NULL;
}

static void
add_file (GArray *origins, GFile *file)
{
  PlateauOrigin origin = { file };

  for (guint i = 0; i < origins->len; i++)
    if (g_file_equal (g_array_index (origins, PlateauOrigin, i).file, file))
      return;
  g_array_append_val (origins, origin);
}

/* Of the files in @first, which may be NULL, and then of @files. */
static PlateauLoader *
create_loader (const GArray *first, GListModel *files)
{
  g_autoptr (GArray) origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_object_unref);

  if (first != NULL)
    g_array_append_vals (origins, first->data, first->len);
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_ptr_array_add (held, g_list_model_get_item (files, i));
      add_file (origins, held->pdata[i]);
    }
  return plateau_loader_new (&g_array_index (origins, PlateauOrigin, 0), origins->len);
}

void
plateau_open_files (PlateauWindow *window, GListModel *files)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      plateau_window_open (window, &(PlateauOrigin){ file }, 1);
    }
}

void
plateau_compare_files (PlateauWindow *window, GListModel *files)
{
  g_autoptr (PlateauLoader) baseline =
      get_document (window) != NULL ? create_loader (NULL, files) : NULL;

  if (baseline != NULL)
    plateau_document_compare (get_document (window), baseline);
}

void
plateau_merge_files (PlateauWindow *window, GListModel *files)
{
  PlateauLoader *current = get_loaded_loader (plateau_window_get_page (window));
  g_autoptr (PlateauLoader) loader = NULL;
  const GArray *first = NULL;

  if (g_list_model_get_n_items (files) == 1 && current != NULL
      && plateau_loader_can_reload (current))
    first = plateau_loader_takes_newest (current) ? plateau_loader_get_runs (current)
                                                  : plateau_loader_get_origins (current);
  loader = create_loader (first, files);
  plateau_window_add (window, loader);
}

static void
watch_folder (PlateauWindow *window, GListModel *folders)
{
  g_autoptr (GFile) folder = g_list_model_get_item (folders, 0);
  g_autoptr (PlateauLoader) loader = plateau_loader_new_newest (folder);

  plateau_window_add (window, loader);
}

static void
on_answered (GListModel *files, gpointer data)
{
  g_autofree Question *question = data;
  g_autoptr (PlateauWindow) window = question->window;

  /* The window may have been closed meanwhile. */
  if (files != NULL && gtk_widget_get_realized (GTK_WIDGET (window)))
    question->use (window, files);
}

static Question *
ask (gpointer window, UseFiles *use)
{
  Question question = { g_object_ref (window), use };

  return g_memdup2 (&question, sizeof question);
}

static void
choose_files (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (plateau_action_is (action, "compare"))
    plateau_dialog_open (window, _ ("Open the Baseline (Before)"), on_answered,
                         ask (window, plateau_compare_files));
  else if (plateau_action_is (action, "merge"))
    plateau_dialog_open (window, _ ("Open Profiles to Merge"), on_answered,
                         ask (window, plateau_merge_files));
  else
    plateau_dialog_open (window, _ ("Open Profile"), on_answered, ask (window, plateau_open_files));
}

static void
choose_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (plateau_action_is (action, "watch-folder"))
    plateau_dialog_choose_folder (window, _ ("Show the Newest Profile in a Folder"), on_answered,
                                  ask (window, watch_folder));
  else
    plateau_dialog_choose_folder (window, _ ("Merge the Profiles in a Folder"), on_answered,
                                  ask (window, plateau_open_files));
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_paste (window);
}

static void
compare_tab (GSimpleAction *action, GVariant *position, gpointer window)
{
  PlateauLoader *other =
      get_loaded_loader (plateau_window_get_nth_page (window, g_variant_get_int32 (position)));
  g_autoptr (PlateauLoader) baseline = other != NULL ? plateau_loader_copy (other) : NULL;

  if (baseline != NULL)
    plateau_document_compare (get_document (window), baseline);
}

static void
change_compare_previous (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (!g_action_get_enabled (G_ACTION (action)))
    return;

  if (g_variant_get_boolean (value))
    plateau_document_compare_previous (get_document (window));
  else if (plateau_document_compares_previous (get_document (window)))
    plateau_document_compare (get_document (window), NULL);
}

static void
stop_comparing (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_document_compare (get_document (window), NULL);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_document_reload (get_document (window));
}

static void
change_follow (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (g_action_get_enabled (G_ACTION (action)))
    plateau_document_set_following (get_document (window), g_variant_get_boolean (value));
}

void
plateau_file_actions_add (PlateauWindow *window)
{
  static const GActionEntry actions[] = {
    { "open", choose_files },
    { "open-folder", choose_folder },
    { "watch-folder", choose_folder },
    { "paste", paste },
    { "merge", choose_files },
    { "compare", choose_files },
    { "compare-tab", compare_tab, "i" },
    { "compare-previous", NULL, NULL, "false", change_compare_previous },
    { "stop-comparing", stop_comparing },
    { "reload", reload },
    { "follow", NULL, NULL, "true", change_follow },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}

void
plateau_file_actions_update (PlateauWindow *window)
{
  PlateauDocument *document = get_document (window);
  PlateauLoader *loader = document != NULL ? plateau_document_get_loader (document) : NULL;
  gboolean loaded = get_loaded_loader (plateau_window_get_page (window)) != NULL;
  gboolean lasting = loader != NULL && plateau_loader_can_reload (loader);
  gboolean previous = document != NULL && plateau_document_compares_previous (document);

  plateau_action_enable (window, "compare", loaded);
  plateau_action_enable (window, "compare-tab", loaded);
  plateau_action_enable (window, "compare-previous",
                         previous || (loaded && plateau_loader_get_previous (loader) != NULL));
  plateau_action_enable (window, "stop-comparing",
                         document != NULL && plateau_document_has_baseline (document));
  plateau_action_enable (window, "reload", lasting);
  plateau_action_enable (window, "follow", lasting);

  plateau_action_set_state (window, "compare-previous", g_variant_new_boolean (previous));
  plateau_action_set_state (
      window, "follow", g_variant_new_boolean (lasting && plateau_loader_get_following (loader)));
}
