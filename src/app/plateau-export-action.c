/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-dialogs.h"
#include "plateau-escape.h"
#include "plateau-export-action.h"
#include "plateau-widgets.h"

typedef struct
{
  GWeakRef page; /* the tab may close first */
  GPtrArray *inputs;
  PlateauPicture *picture;
  PlateauViewport viewport;
  PlateauExportFormat format;
  char *font_family;
  GFile *file; /* NULL for the clipboard */
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_weak_ref_clear (&export->page);
  g_ptr_array_unref (export->inputs);
  plateau_picture_free (export->picture);
  g_free (export->font_family);
  g_clear_object (&export->file);
  g_free (export);
}

static Export *
export_new (PlateauPage *page, PlateauExportFormat format, int scale)
{
  PlateauCanvas *canvas = plateau_explorer_get_canvas (plateau_page_get_explorer (page));
  const PlateauViewport *viewport = plateau_camera_get_target (plateau_canvas_get_camera (canvas));
  Export *export;

  if (viewport == NULL)
    return NULL;

  export = g_new0 (Export, 1);
  g_weak_ref_init (&export->page, page);
  export->inputs = plateau_source_dup_files (plateau_page_get_source (page));
  export->picture = plateau_picture_copy (plateau_canvas_get_picture (canvas));
  export->viewport = *viewport;
  export->viewport.scale = scale;
  export->format = format;
  export->font_family = plateau_canvas_dup_font_family (canvas);
  return export;
}

static void
export_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  GPtrArray *inputs = export->inputs;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = plateau_export_to_bytes (export->picture, &export->viewport,
                                                      export->format, export->font_family, &error);
  GdkTexture *texture = NULL;

  if (bytes != NULL && export->file != NULL)
    plateau_export_write (export->file, bytes, (GFile **)inputs->pdata, inputs->len, NULL, &error);
  else if (bytes != NULL)
    texture = gdk_texture_new_from_bytes (bytes, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, texture, texture != NULL ? g_object_unref : NULL);
}

static void
report_failure (const GError *error)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());

  plateau_dialog_error (gtk_application_get_active_window (application), _ ("Could Not Export"),
                        error->message);
}

static void
on_exported (GObject *object, GAsyncResult *result, gpointer data)
{
  Export *export = g_task_get_task_data (G_TASK (result));
  g_autoptr (PlateauPage) page = g_weak_ref_get (&export->page);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *message = NULL;

  if (error != NULL)
    report_failure (error);
  else if (texture != NULL)
    {
      gdk_clipboard_set_texture (gdk_display_get_clipboard (gdk_display_get_default ()), texture);
      message = g_strdup (_ ("Image copied"));
    }
  else
    {
      g_autofree char *name = plateau_origin_dup_name (&(PlateauOrigin){ export->file });

      message = g_strdup_printf (_ ("Saved “%s”"), name);
    }

  if (page != NULL && message != NULL)
    plateau_widget_show_toast (page, message);
  g_application_release (g_application_get_default ());
}

static void
start (Export *export)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_exported, NULL);

  /* Closing the window must not cut a file short. */
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, export, export_free);
  g_task_run_in_thread (task, export_in_thread);
}

static void
on_file_chosen (GListModel *files, gpointer data)
{
  Export *export = data;
  g_autofree char *name = NULL;

  if (files == NULL)
    {
      export_free (export);
      return;
    }

  export->file = g_list_model_get_item (files, 0);
  name = g_file_get_basename (export->file);
  /* With any other ending, the format stays the one that was asked for. */
  plateau_export_format_from_name (name, &export->format, NULL);
  start (export);
}

static char *
suggest_name (Export *export)
{
  static const char *const views[] = { "flame", "chart", "markers", "callers" };
  g_autofree char *stem = plateau_escape_line (export->picture->result->profile->runs[0]);
  char *dot = *stem != '\0' ? strchr (stem + 1, '.') : NULL;

  if (dot != NULL)
    *dot = '\0';
  return g_strdup_printf ("%s-%s%s.%s", g_strdelimit (stem, "/", '-'), views[export->picture->view],
                          export->viewport.scale > 1 ? "@2x" : "",
                          export->format == PLATEAU_EXPORT_SVG ? "svg" : "png");
}

void
plateau_page_export (PlateauPage *page, PlateauExportFormat format, int scale)
{
  g_autoptr (GPtrArray) inputs = plateau_source_dup_files (plateau_page_get_source (page));
  Export *export = export_new (page, format, scale);
  g_autoptr (GFile) folder = NULL;
  g_autofree char *name = NULL;

  if (export == NULL)
    return;

  if (inputs->len > 0 && g_file_is_native (inputs->pdata[0]))
    folder = g_file_get_parent (inputs->pdata[0]);
  name = suggest_name (export);
  plateau_dialog_save (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))), _ ("Export Picture"),
                       folder, name, on_file_chosen, export);
}

void
plateau_page_copy_image (PlateauPage *page)
{
  Export *export =
      export_new (page, PLATEAU_EXPORT_PNG, gtk_widget_get_scale_factor (GTK_WIDGET (page)));

  if (export != NULL)
    start (export);
}
