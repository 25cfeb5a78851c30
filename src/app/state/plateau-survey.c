/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "plateau-folder.h"
#include "plateau-format.h"
#include "plateau-perf-data.h"
#include "plateau-survey.h"

#define ATTRIBUTES                                                                                 \
  "standard::type,standard::size,etag::value,unix::inode,time::modified,time::modified-usec"

typedef struct
{
  PlateauSurvey *survey;
  const PlateauSurvey *known;
  gboolean newest;
  GCancellable *cancellable;

  GFile *best; /* with @newest */
  gboolean best_is_fresh;
  guint64 best_time;
} Walk;

/* Linux refuses a read lease on a file that is open for writing. A file monitor cannot tell: it
 * also calls a change done when the writer merely pauses. Only the file's owner gets an answer. */
static gboolean
is_being_written (GFile *file)
{
  gboolean refused = FALSE;
#ifdef F_SETLEASE
  const char *path = g_file_is_native (file) ? g_file_peek_path (file) : NULL;
  int fd = path != NULL ? open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;

  if (fd < 0)
    return FALSE;

  /* A writer that comes during the lease raises a signal, and the default one would end us. */
  if (fcntl (fd, F_SETSIG, SIGURG) == 0)
    {
      refused = fcntl (fd, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
      fcntl (fd, F_SETLEASE, F_UNLCK);
    }
  close (fd);
#endif
  return refused;
}

/* The example never changes, and names such as /dev/fd/63 mean something else later. */
static gboolean
is_lasting (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return !g_file_has_uri_scheme (file, "resource")
         && (path == NULL
             || !(g_str_has_prefix (path, "/proc/") || g_str_has_prefix (path, "/dev/fd/")
                  || g_str_equal (path, "/dev/stdin")));
}

static GFileInfo *
query (Walk *walk, GFile *file)
{
  return g_file_query_info (file, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, walk->cancellable, NULL);
}

static guint64
get_time (GFileInfo *info)
{
  return g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC
         + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

static char *
make_stamp (GFileInfo *info)
{
  const char *etag = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE);

  return g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %s",
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE),
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                          get_time (info), etag != NULL ? etag : "");
}

static void
choose (PlateauSurvey *self, GFile *file)
{
  const char *stamp = g_hash_table_lookup (self->stamps, file);
  g_autofree char *uri = g_file_get_uri (file);
  PlateauOrigin origin = { g_object_ref (file) };

  g_array_append_val (self->origins, origin);
  g_string_append_printf (self->digest, "%s %s\n", uri, stamp != NULL ? stamp : "");
}

/* A folder may hold logs and the like, which change all the time. */
static gboolean
may_be_profile (Walk *walk, const PlateauFolderEntry *entry)
{
  g_autoptr (PlateauInput) input = NULL;

  if (plateau_folder_is_profile_name (entry->name)
      || (walk->known != NULL && g_hash_table_contains (walk->known->stamps, entry->file)))
    return TRUE;

  input = plateau_input_new_for_file (entry->file, walk->cancellable, NULL);
  return input == NULL || plateau_perf_data_recognize (input) || plateau_format_recognize (input);
}

static void
add_file (Walk *walk, GFile *file, GFileInfo *info, gboolean in_folder)
{
  PlateauSurvey *self = walk->survey;
  g_autofree char *stamp = make_stamp (info);
  const char *old = walk->known != NULL ? g_hash_table_lookup (walk->known->stamps, file) : NULL;
  gboolean fresh = g_strcmp0 (stamp, old) != 0;

  if (fresh && is_being_written (file))
    {
      /* A run that has begun must not hold up those that have ended. */
      if (in_folder && walk->newest)
        {
          self->awaited = TRUE;
          return;
        }
      self->writing = TRUE;
    }

  self->fresh |= fresh;
  g_hash_table_insert (self->stamps, g_object_ref (file), g_steal_pointer (&stamp));
  if (!walk->newest)
    choose (self, file);
  else if (fresh != walk->best_is_fresh ? fresh : get_time (info) >= walk->best_time)
    {
      g_set_object (&walk->best, file);
      walk->best_is_fresh = fresh;
      walk->best_time = get_time (info);
    }
}

static void
add_folder (Walk *walk, GFile *folder)
{
  PlateauSurvey *self = walk->survey;
  g_autoptr (GArray) entries = plateau_folder_list (folder, NULL, walk->cancellable,
                                                    self->error == NULL ? &self->error : NULL);

  g_ptr_array_add (self->folders, g_object_ref (folder));
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const PlateauFolderEntry *entry = &g_array_index (entries, PlateauFolderEntry, i);
      g_autoptr (GFileInfo) info = query (walk, entry->file);

      if (info != NULL && may_be_profile (walk, entry))
        add_file (walk, entry->file, info, TRUE);
    }
}

/* Writing to a link's target is no event for the link. */
static void
watch_file (PlateauSurvey *self, GFile *file)
{
  char *target = g_file_is_native (file) ? realpath (g_file_peek_path (file), NULL) : NULL;

  g_ptr_array_add (self->files, g_object_ref (file));
  if (target != NULL && !g_str_equal (target, g_file_peek_path (file)))
    g_ptr_array_add (self->files, g_file_new_for_path (target));
  free (target);
}

static void
add_origin (Walk *walk, const PlateauOrigin *origin)
{
  PlateauSurvey *self = walk->survey;
  gboolean lasting = origin->file != NULL && is_lasting (origin->file);
  g_autoptr (GFileInfo) info = lasting ? query (walk, origin->file) : NULL;
  guint32 type = info != NULL
                     ? g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE)
                     : G_FILE_TYPE_UNKNOWN;

  if (origin->file == NULL)
    {
      PlateauOrigin copy = { NULL, g_object_ref (origin->stream), origin->stream_name };

      g_array_append_val (self->origins, copy);
      self->lasting = FALSE;
    }
  else if (!lasting || type == G_FILE_TYPE_SPECIAL)
    {
      choose (self, origin->file);
      self->lasting = FALSE;
    }
  else if (type == G_FILE_TYPE_DIRECTORY)
    add_folder (walk, origin->file);
  else
    {
      watch_file (self, origin->file);
      self->missing |= info == NULL;
      if (info != NULL)
        add_file (walk, origin->file, info, FALSE);
      else if (!walk->newest || walk->best == NULL)
        choose (self, origin->file);
    }
}

PlateauSurvey *
plateau_survey_new (const GArray *origins,
                    gboolean newest,
                    const PlateauSurvey *known,
                    GCancellable *cancellable)
{
  PlateauSurvey *self = g_atomic_rc_box_new0 (PlateauSurvey);
  Walk walk = { self, known, newest, cancellable };

  self->origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  g_array_set_clear_func (self->origins, plateau_origin_clear);
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  self->folders = g_ptr_array_new_with_free_func (g_object_unref);
  self->stamps =
      g_hash_table_new_full (g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, g_free);
  self->digest = g_string_new (NULL);
  self->lasting = TRUE;

  for (guint i = 0; i < origins->len; i++)
    add_origin (&walk, &g_array_index (origins, PlateauOrigin, i));
  if (walk.best != NULL)
    choose (self, walk.best);
  g_clear_object (&walk.best);
  return self;
}

PlateauSurvey *
plateau_survey_ref (PlateauSurvey *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
survey_clear (gpointer data)
{
  PlateauSurvey *self = data;

  g_array_unref (self->origins);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->folders);
  g_hash_table_unref (self->stamps);
  g_string_free (self->digest, TRUE);
  g_clear_error (&self->error);
}

void
plateau_survey_unref (PlateauSurvey *self)
{
  g_atomic_rc_box_release_full (self, survey_clear);
}

gboolean
plateau_survey_equal (const PlateauSurvey *self, const PlateauSurvey *other)
{
  return other != NULL && g_string_equal (self->digest, other->digest);
}
