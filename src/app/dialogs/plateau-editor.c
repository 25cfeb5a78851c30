/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <gio/gdesktopappinfo.h>

#include "plateau-editor.h"

typedef struct
{
  const char *programs; /* each between spaces */
  const char *option;
  gboolean in_name; /* the line follows the file's name, and not the option */
} Syntax;

/* The desktop has no standard for this. */
static const Syntax syntaxes[] = {
  { " emacs emacsclient geany gedit gnome-text-editor gvim nano nvim pluma vim xed ", "+" },
  { " kate kwrite mousepad ", "--line=" },
  { " code code-oss codium ", "--goto", TRUE },
  { " subl sublime_text zed zeditor ", "", TRUE },
};

static const Syntax *
find_syntax (const char *program)
{
  g_autofree char *name = g_path_get_basename (program);
  g_autofree char *word = g_strconcat (" ", name, " ", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (syntaxes); i++)
    if (strstr (syntaxes[i].programs, word) != NULL)
      return &syntaxes[i];
  return NULL;
}

PlateauEditorCall
plateau_editor_call_new (GAppInfo *editor, const char *path, guint32 line)
{
  const char *exec = g_app_info_get_commandline (editor);
  g_autoptr (GString) command = g_string_new (NULL);
  g_autofree char *place = g_strdup_printf ("%s:%u", path, line);
  g_auto (GStrv) words = NULL;
  const Syntax *syntax = NULL;
  GAppInfoCreateFlags flags = G_APP_INFO_CREATE_SUPPORTS_STARTUP_NOTIFICATION;

  if (line > 0 && exec != NULL && g_shell_parse_argv (exec, NULL, &words, NULL))
    syntax = find_syntax (words[0]);
  if (syntax == NULL)
    return (PlateauEditorCall){ g_object_ref (editor), g_file_new_for_path (path) };

  /* Up to where the files go. GIO appends the file as one more argument. */
  for (char **word = words; *word != NULL && **word != '%' && !g_str_equal (*word, "--"); word++)
    {
      g_autofree char *quoted = g_shell_quote (*word);

      g_string_append_printf (command, "%s ", quoted);
    }
  g_string_append (command, syntax->option);
  if (!syntax->in_name)
    g_string_append_printf (command, "%u", line);
  if (G_IS_DESKTOP_APP_INFO (editor) && g_desktop_app_info_get_filename ((gpointer)editor) != NULL
      && g_desktop_app_info_get_boolean (G_DESKTOP_APP_INFO (editor), "Terminal"))
    flags = G_APP_INFO_CREATE_NEEDS_TERMINAL;

  return (PlateauEditorCall){ g_app_info_create_from_commandline (
                                  command->str, g_app_info_get_name (editor), flags, NULL),
                              g_file_new_for_path (syntax->in_name ? place : path), TRUE };
}

void
plateau_editor_call_clear (PlateauEditorCall *call)
{
  g_clear_object (&call->app);
  g_clear_object (&call->file);
}
