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

static PlateauSource *
get_source (gpointer window)
{
  PlateauPage *page = plateau_window_get_page (window);

  return page != NULL ? plateau_page_get_source (page) : NULL;
}

/* The feed of @page, once it has a profile. */
static PlateauFeed *
get_loaded_feed (PlateauPage *page)
{
  PlateauFeed *feed =
      page != NULL ? plateau_source_get_feed (plateau_page_get_source (page)) : NULL;

  return feed != NULL && plateau_feed_get_profile (feed) != NULL ? feed : NULL;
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
static PlateauFeed *
create_feed (const GArray *first, GListModel *files)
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
  return plateau_feed_new (&g_array_index (origins, PlateauOrigin, 0), origins->len);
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
  g_autoptr (PlateauFeed) baseline = get_source (window) != NULL ? create_feed (NULL, files) : NULL;

  if (baseline != NULL)
    plateau_source_compare (get_source (window), baseline);
}

void
plateau_merge_files (PlateauWindow *window, GListModel *files)
{
  PlateauFeed *current = get_loaded_feed (plateau_window_get_page (window));
  g_autoptr (PlateauFeed) feed = NULL;
  const GArray *first = NULL;

  if (g_list_model_get_n_items (files) == 1 && current != NULL && plateau_feed_can_reload (current))
    first = plateau_feed_takes_newest (current) ? plateau_feed_get_runs (current)
                                                : plateau_feed_get_origins (current);
  feed = create_feed (first, files);
  plateau_window_add (window, feed);
}

static void
watch_folder (PlateauWindow *window, GListModel *folders)
{
  g_autoptr (GFile) folder = g_list_model_get_item (folders, 0);
  g_autoptr (PlateauFeed) feed = plateau_feed_new_newest (folder);

  plateau_window_add (window, feed);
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
  PlateauFeed *other =
      get_loaded_feed (plateau_window_get_nth_page (window, g_variant_get_int32 (position)));
  g_autoptr (PlateauFeed) baseline = other != NULL ? plateau_feed_copy (other) : NULL;

  if (baseline != NULL)
    plateau_source_compare (get_source (window), baseline);
}

static void
change_compare_previous (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (!g_action_get_enabled (G_ACTION (action)))
    return;

  if (g_variant_get_boolean (value))
    plateau_source_compare_previous (get_source (window));
  else if (plateau_source_compares_previous (get_source (window)))
    plateau_source_compare (get_source (window), NULL);
}

static void
stop_comparing (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_source_compare (get_source (window), NULL);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_source_reload (get_source (window));
}

static void
change_follow (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (g_action_get_enabled (G_ACTION (action)))
    plateau_source_set_following (get_source (window), g_variant_get_boolean (value));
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
  PlateauSource *source = get_source (window);
  PlateauFeed *feed = source != NULL ? plateau_source_get_feed (source) : NULL;
  gboolean loaded = get_loaded_feed (plateau_window_get_page (window)) != NULL;
  gboolean lasting = feed != NULL && plateau_feed_can_reload (feed);
  gboolean previous = source != NULL && plateau_source_compares_previous (source);

  plateau_action_enable (window, "compare", loaded);
  plateau_action_enable (window, "compare-tab", loaded);
  plateau_action_enable (window, "compare-previous",
                         previous || (loaded && plateau_feed_get_previous (feed) != NULL));
  plateau_action_enable (window, "stop-comparing",
                         source != NULL && plateau_source_has_baseline (source));
  plateau_action_enable (window, "reload", lasting);
  plateau_action_enable (window, "follow", lasting);

  plateau_action_set_state (window, "compare-previous", g_variant_new_boolean (previous));
  plateau_action_set_state (window, "follow",
                            g_variant_new_boolean (lasting && plateau_feed_get_following (feed)));
}
