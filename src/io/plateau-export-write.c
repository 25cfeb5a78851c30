/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-folder.h"

/* The same for every name of a file, through links of either kind. NULL if it does not exist. */
static char *
dup_identity (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, cancellable, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE))
                      : NULL;
}

static gboolean
is_input (GFile *file, GFile *const *inputs, guint n_inputs, GCancellable *cancellable)
{
  g_autofree char *identity = dup_identity (file, cancellable);

  for (guint i = 0; i < n_inputs; i++)
    {
      g_autofree char *other = dup_identity (inputs[i], cancellable);

      if (g_file_equal (file, inputs[i]) || (identity != NULL && g_strcmp0 (identity, other) == 0))
        return TRUE;
    }
  return FALSE;
}

/* There, a file would replace one of the runs, or be read as another. */
static gboolean
joins_input (GFile *file, GFile *const *inputs, guint n_inputs, GCancellable *cancellable)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);

  return folder != NULL && plateau_folder_takes_name (name)
         && is_input (folder, inputs, n_inputs, cancellable);
}

/* A link is written through, not replaced. */
static GFile *
resolve_links (GFile *file)
{
  const char *path = g_file_peek_path (file);
  char *real = path != NULL ? realpath (path, NULL) : NULL;
  GFile *target = real != NULL ? g_file_new_for_path (real) : g_object_ref (file);

  free (real);
  return target;
}

static gboolean
write_and_close (GFileOutputStream *opened,
                 GBytes *bytes,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GOutputStream) stream = G_OUTPUT_STREAM (opened);

  return stream != NULL
         && g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), NULL, cancellable, error)
         && g_output_stream_close (stream, cancellable, error);
}

/* g_file_replace() writes a new file in place, and would leave a part of it behind. */
static gboolean
write_beside_and_move (GFile *target, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (target);
  g_autofree char *name = g_strdup_printf (".plateau-%08x%08x", g_random_int (), g_random_int ());
  g_autoptr (GFile) draft = g_file_get_child (folder, name);
  g_autoptr (GError) failure = NULL;
  GFileOutputStream *stream = g_file_create (draft, G_FILE_CREATE_NONE, cancellable, &failure);
  g_autofree char *shown = g_file_get_parse_name (target);
  g_autoptr (GString) message = NULL;
  g_autofree char *final_name = g_filename_display_basename (shown);

  /* An existing file keeps its permissions. */
  if (stream != NULL)
    g_file_copy_attributes (target, draft, G_FILE_COPY_NONE, cancellable, NULL);
  if (write_and_close (stream, bytes, cancellable, &failure)
      && g_file_move (draft, target, G_FILE_COPY_OVERWRITE | G_FILE_COPY_NO_FALLBACK_FOR_MOVE,
                      cancellable, NULL, NULL, &failure))
    return TRUE;
  g_file_delete (draft, NULL, NULL);
  /* The draft's name would mean nothing to the user. */
  message = g_string_new (failure->message);
  if (g_string_replace (message, name, final_name, 0) == 0)
    g_string_printf (message, _ ("Could not write “%s”. %s"), shown, failure->message);
  g_set_error_literal (error, failure->domain, failure->code, message->str);
  return FALSE;
}

gboolean
plateau_export_write (GFile *file,
                      GBytes *bytes,
                      GFile *const *inputs,
                      guint n_inputs,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GFile) target = resolve_links (file);
  g_autofree char *shown = g_file_get_parse_name (file);
  GFileType type = g_file_query_file_type (target, G_FILE_QUERY_INFO_NONE, cancellable);

  if (is_input (file, inputs, n_inputs, cancellable))
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                   _ ("“%s” is the profile itself. Choose another name."), shown);
      return FALSE;
    }
  if (joins_input (file, inputs, n_inputs, cancellable)
      || joins_input (target, inputs, n_inputs, cancellable))
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                   _ ("“%s” is in the folder of profiles that is being read, and would be taken "
                      "for one of them. Choose another folder."),
                   shown);
      return FALSE;
    }
  if (type == G_FILE_TYPE_DIRECTORY || !g_file_has_parent (target, NULL))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("“%s” is a folder"), shown);
      return FALSE;
    }
  /* A pipe or a device must stay what it is. */
  if (type == G_FILE_TYPE_SPECIAL)
    return write_and_close (g_file_append_to (target, G_FILE_CREATE_NONE, cancellable, error),
                            bytes, cancellable, error);
  return write_beside_and_move (target, bytes, cancellable, error);
}
