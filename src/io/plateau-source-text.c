/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-source-text.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "plateau-embedded-source.h"

#define MAX_NAME_LENGTH 4096

static gboolean
check_file (int status, const GStatBuf *info, const char *name, goffset limit, GError **error)
{
  int code = errno;

  if (status != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot read “%s”: %s"), name,
                 g_strerror (code));
  else if (!S_ISREG (info->st_mode))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("“%s” is not a regular file"),
                 name);
  else if (info->st_size > limit)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _ ("“%s” is too large to read"), name);
  else
    return TRUE;
  return FALSE;
}

char *
plateau_read_text_file (const char *path, goffset limit, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char *data = NULL;
  GStatBuf info = { 0 };
  gsize length;
  int fd;

  /* Merely opening a device can have effects, so look first; and again, as it may be swapped. */
  if (!check_file (g_stat (path, &info), &info, name, limit, error))
    return NULL;
  fd = g_open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0);
  if (fd >= 0)
    stream = g_unix_input_stream_new (fd, TRUE);
  if (!check_file (fd >= 0 ? fstat (fd, &info) : -1, &info, name, limit, error))
    return NULL;

  /* No further than its size: some files of /proc claim to be empty and never end. */
  data = g_malloc0 ((gsize)info.st_size + 1);
  if (!g_input_stream_read_all (stream, data, (gsize)info.st_size, &length, NULL, error))
    return NULL;
  if (memchr (data, '\0', length) != NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not a text file"), name);
      return NULL;
    }
  return g_utf8_make_valid (data, -1);
}

/* Takes @text. */
static PlateauSourceText *
create (const char *path, char *text)
{
  PlateauSourceText *self = g_new (PlateauSourceText, 1);

  self->path = g_canonicalize_filename (path, NULL);
  self->text = text;
  self->ends = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 end = 1; text[end - 1] != '\0'; end++)
    if (text[end - 1] == '\n' || text[end] == '\0')
      g_array_append_val (self->ends, end);
  return self;
}

PlateauSourceText *
plateau_source_text_read (const char *path, GError **error)
{
  char *text = plateau_read_text_file (path, PLATEAU_MAX_SOURCE_SIZE, error);

  return text != NULL ? create (path, text) : NULL;
}

/* Vernier writes "gem:rack-2.2:lib/rack.rb" for a file in the folder "rack-2.2". Such a path is
 * @partial: it does not start from the current folder. */
static char *
dup_path (const char *name, gboolean *partial)
{
  *partial = g_str_has_prefix (name, "gem:") || g_str_has_prefix (name, "rubylib:");
  if (*partial)
    return g_strdelimit (g_strdup (strchr (name, ':') + 1), ":", '/');

  if (g_str_has_prefix (name, "file://"))
    {
      g_autofree char *uri = g_strndup (name, strcspn (name, "?#"));

      return g_filename_from_uri (uri, NULL, NULL);
    }
  return g_strdup (name);
}

char *
plateau_find_by_suffix (const char *path, const char *const *folders)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');
  /* This leaves no "..", so no suffix leads out of its folder. */
  g_autofree char *clean = g_canonicalize_filename (slashed, "/");

  for (const char *suffix = clean; suffix != NULL; suffix = strchr (suffix + 1, '/'))
    for (guint i = 0; folders[i] != NULL; i++)
      {
        g_autofree char *candidate = g_build_filename (folders[i], suffix, NULL);

        if (g_file_test (candidate, G_FILE_TEST_IS_REGULAR))
          return g_steal_pointer (&candidate);
      }
  return NULL;
}

PlateauSourceText *
plateau_source_text_find (const char *name, const char *const *folders, GError **error)
{
  gboolean partial = FALSE;
  g_autofree char *path = strlen (name) <= MAX_NAME_LENGTH ? dup_path (name, &partial) : NULL;
  g_autofree char *found = NULL;

  if (path != NULL && !partial && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return plateau_source_text_read (path, error);

  found = path != NULL ? plateau_find_by_suffix (path, folders) : NULL;
  if (found != NULL)
    return plateau_source_text_read (found, error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("The source file was not found"));
  return NULL;
}

PlateauSourceText *
plateau_source_text_find_for (const PlateauProfile *profile,
                              const char *name,
                              const char *const *folders,
                              GError **error)
{
  const char *embedded = plateau_profile_get_embedded_source (profile, name);
  g_autoptr (PlateauSourceText) found =
      plateau_source_text_find (name, folders, embedded == NULL ? error : NULL);

  if (embedded == NULL)
    return g_steal_pointer (&found);
  return create (found != NULL ? found->path : name, g_utf8_make_valid (embedded, -1));
}

char *
plateau_source_text_dup_line (const PlateauSourceText *self, guint32 line)
{
  guint32 start;
  guint32 end;

  if (line == 0 || line > self->ends->len)
    return NULL;

  start = line > 1 ? g_array_index (self->ends, guint32, line - 2) : 0;
  end = g_array_index (self->ends, guint32, line - 1);
  while (end > start && (self->text[end - 1] == '\n' || self->text[end - 1] == '\r'))
    end--;
  return g_strndup (self->text + start, end - start);
}

void
plateau_source_text_free (PlateauSourceText *self)
{
  if (self == NULL)
    return;
  g_free (self->path);
  g_free (self->text);
  g_array_unref (self->ends);
  g_free (self);
}
