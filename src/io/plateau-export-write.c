/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "plateau-error.h"
#include "plateau-export.h"
#include "plateau-sandbox.h"
#include "plateau-snapshot.h"

#define MAX_LINKS 40 /* as in Linux */

static const int stop_signals[] = { SIGHUP, SIGINT, SIGTERM };
static volatile sig_atomic_t pending_signal;
G_LOCK_DEFINE_STATIC (signals);

/* An id that is the same for every name of a file, through hard and symbolic links. */
static char *
dup_identity (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  char *likeness = plateau_sandbox_is_active () ? plateau_sandbox_dup_likeness (file) : NULL;

  /* The portal gives a file that is already open another name and another id. */
  if (likeness != NULL)
    return likeness;
  return info != NULL && g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_ID_FILE)
             ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE)
             : g_file_get_uri (file);
}

/* The identities of @inputs, and of the profiles in those that are folders. */
static GHashTable *
identify_inputs (GFile *const *inputs, guint n_inputs, GCancellable *cancellable)
{
  GHashTable *identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < n_inputs; i++)
    {
      g_autoptr (GPtrArray) snapshot =
          plateau_snapshot_new (&(PlateauOrigin){ inputs[i] }, 1, cancellable);

      for (guint j = 0; j < snapshot->len; j++)
        {
          const PlateauEntry *entry = snapshot->pdata[j];

          if (entry->skip == PLATEAU_SKIP_NONE)
            g_hash_table_add (identities, dup_identity (entry->origin.file, cancellable));
        }
    }
  return identities;
}

static gboolean
is_input (GFile *file, GHashTable *inputs, GCancellable *cancellable)
{
  g_autofree char *identity = dup_identity (file, cancellable);

  return g_hash_table_contains (inputs, identity);
}

/* In a folder that is being read, a new file would be taken for another run. */
static gboolean
joins_input (GFile *file, GHashTable *inputs, GCancellable *cancellable)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);

  return folder != NULL && plateau_folder_takes_name (name)
         && is_input (folder, inputs, cancellable);
}

/* A link is written through, not replaced, even if its target does not exist yet. */
static GFile *
resolve_links (GFile *file)
{
  g_autofree char *path = g_file_is_native (file) ? g_file_get_path (file) : NULL;

  for (guint i = 0; path != NULL && i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);
      g_autofree char *real_folder = realpath (folder, NULL);

      if (link == NULL || real_folder == NULL)
        return g_file_new_for_path (path);
      g_free (path);
      path = g_canonicalize_filename (link, real_folder);
    }
  return g_object_ref (file);
}

static void
note_signal (int number)
{
  pending_signal = number;
}

/* GLib writes a temporary file, syncs it and renames it; g_file_replace() would write a new or
 * hard-linked file in place. A signal to stop waits for the rename, so that no temporary file stays
 * behind. */
static gboolean
set_contents (const char *path, GBytes *bytes, int mode, GError **error)
{
  struct sigaction hold = { .sa_handler = note_signal, .sa_flags = SA_RESTART };
  struct sigaction usual[G_N_ELEMENTS (stop_signals)];
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  gboolean written;

  G_LOCK (signals);
  pending_signal = 0;
  for (guint i = 0; i < G_N_ELEMENTS (stop_signals); i++)
    sigaction (stop_signals[i], &hold, &usual[i]);
  written = g_file_set_contents_full (path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                      mode, error);
  for (guint i = 0; i < G_N_ELEMENTS (stop_signals); i++)
    sigaction (stop_signals[i], &usual[i], NULL);
  if (pending_signal != 0)
    kill (getpid (), pending_signal);
  G_UNLOCK (signals);
  return written;
}

static gboolean
write_local (const char *path, GBytes *bytes, GError **error)
{
  GStatBuf old;
  int failure = g_stat (path, &old) == 0 ? 0 : errno;

  if (failure == ENOENT)
    return set_contents (path, bytes, 0666, error);
  if (failure == 0 && (old.st_mode & 0222) != 0 && g_access (path, W_OK) == 0)
    {
      if (!set_contents (path, bytes, (int)(old.st_mode & 0777), error))
        return FALSE;
      /* The umask may have taken some of the old file's permissions. */
      g_chmod (path, old.st_mode & 0777);
      return TRUE;
    }
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (failure != 0 ? failure : EACCES),
                       failure != 0 ? g_strerror (failure) : _ ("The file is read-only"));
  return FALSE;
}

static gboolean
write_target (GFile *file, GFile *target, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  GFileType type = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable);
  g_autoptr (GOutputStream) stream = NULL;
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (type == G_FILE_TYPE_DIRECTORY)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _ ("It is a folder"));
      return FALSE;
    }
  if (!g_file_is_native (file))
    return g_file_replace_contents (file, data, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                    cancellable, error);
  if (type != G_FILE_TYPE_SPECIAL)
    return write_local (g_file_peek_path (target), bytes, error);

  /* A pipe or a device is written in place, not replaced. */
  stream = G_OUTPUT_STREAM (g_file_append_to (file, G_FILE_CREATE_NONE, cancellable, error));
  return stream != NULL && g_output_stream_write_all (stream, data, size, NULL, cancellable, error)
         && g_output_stream_close (stream, cancellable, error);
}

gboolean
plateau_export_write (GFile *file,
                      GBytes *bytes,
                      GFile *const *inputs,
                      guint n_inputs,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GHashTable) identities = identify_inputs (inputs, n_inputs, cancellable);
  g_autoptr (GFile) target = resolve_links (file);
  g_autofree char *shown = plateau_sandbox_dup_shown_name (file);
  g_autoptr (GError) cause = NULL;

  if (is_input (file, identities, cancellable))
    g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                 _ ("“%s” is the profile itself. Choose another name."), shown);
  else if (joins_input (file, identities, cancellable)
           || joins_input (target, identities, cancellable))
    g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                 _ ("“%s” is in the folder of profiles that is being read, and would be taken "
                    "for one of them. Choose another folder."),
                 shown);
  else if (write_target (file, target, bytes, cancellable, &cause))
    return TRUE;
  else
    {
      /* GLib's message names the temporary file, and ends with the system's reason. */
      const char *reason = g_strrstr (cause->message, ": ");

      g_set_error (error, cause->domain, cause->code,
                   plateau_sandbox_is_active () && !plateau_sandbox_is_document (file)
                       ? _ ("Could not write “%s”: %s. A Flatpak saves only through a dialog, "
                            "or to standard output.")
                       : _ ("Could not write “%s”: %s"),
                   shown, reason != NULL ? reason + 2 : cause->message);
    }
  return FALSE;
}
