/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-action-table.h"
#include "plateau-clipboard.h"
#include "plateau-dialogs.h"
#include "plateau-settings.h"
#include "plateau-widgets.h"

#define FOLDERS_KEY "source-folders"
#define MAX_FOLDERS 16

static int
get_shown (const PlateauCall *call)
{
  return gtk_widget_get_visible (GTK_WIDGET (call->source));
}

static void
set_shown (const PlateauCall *call)
{
  plateau_explorer_set_source_shown (call->explorer, call->choice);
}

static void
show_or_close (const PlateauCall *call)
{
  if (call->action->data)
    plateau_source_pane_set_instructions (call->source, FALSE);
  plateau_explorer_set_source_shown (call->explorer, call->action->data);
}

static int
get_instructions (const PlateauCall *call)
{
  return get_shown (call) && plateau_source_pane_get_instructions (call->source);
}

static void
set_instructions (const PlateauCall *call)
{
  plateau_source_pane_set_instructions (call->source, call->choice);
  if (call->choice && !get_shown (call))
    plateau_explorer_set_source_shown (call->explorer, TRUE);
}

static void
step (const PlateauCall *call)
{
  plateau_source_pane_step (call->source, call->action->data);
}

static void
open_editor (const PlateauCall *call)
{
  plateau_source_pane_open_editor (call->source);
}

static void
copy_place (const PlateauCall *call)
{
  g_autofree char *place = plateau_source_pane_dup_place (call->source);

  plateau_clipboard_set_text (place);
  plateau_widget_show_toast (call->page, _ ("File and line copied"));
}

static void
remember_folder (GListModel *files, gpointer data)
{
  g_autoptr (GFile) folder = files != NULL ? g_list_model_get_item (files, 0) : NULL;
  g_auto (GStrv) old = g_settings_get_strv (plateau_settings_get (), FOLDERS_KEY);
  const char *folders[MAX_FOLDERS + 1] = { folder != NULL ? g_file_peek_path (folder) : NULL };
  guint n_folders = 1;

  if (folder == NULL)
    return;
  if (folders[0] == NULL || !g_utf8_validate (folders[0], -1, NULL))
    {
      plateau_dialog_error (NULL, _ ("Cannot Use the Folder"),
                            _ ("It must be a local folder whose name is valid UTF-8."));
      return;
    }

  for (guint i = 0; old[i] != NULL && n_folders < MAX_FOLDERS; i++)
    if (!g_str_equal (old[i], folders[0]))
      folders[n_folders++] = old[i];
  g_settings_set_strv (plateau_settings_get (), FOLDERS_KEY, folders);
}

static void
choose_folder (const PlateauCall *call)
{
  plateau_dialog_choose_folder (GTK_WINDOW (call->window), _ ("Choose Source Folder"),
                                remember_folder, NULL);
}

const PlateauAction plateau_source_actions[] = {
  { "source", PLATEAU_NEEDS_PROFILE, set_shown, 0, get_shown },
  { "show-source", PLATEAU_NEEDS_FUNCTION, show_or_close, TRUE },
  { "close-source", PLATEAU_NEEDS_PROFILE, show_or_close, FALSE },
  { "instructions", PLATEAU_NEEDS_PROFILE, set_instructions, 0, get_instructions },
  { "next-hot-line", PLATEAU_NEEDS_FUNCTION, step, TRUE },
  { "previous-hot-line", PLATEAU_NEEDS_FUNCTION, step, FALSE },
  { "open-in-editor", PLATEAU_NEEDS_SOURCE_FILE, open_editor },
  { "copy-location", PLATEAU_NEEDS_SOURCE_PLACE, copy_place },
  { "choose-source-folder", PLATEAU_NEEDS_PROFILE, choose_folder },
  { NULL },
};
