/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "plateau-error.h"
#include "plateau-format.h"
#include "plateau-load-job.h"

/* How long files must stay as they are, for a writer that opens them again and again. */
#define QUIET_MICROSECONDS 200000

/* What a snapshot means to the job. */
typedef struct
{
  GPtrArray *snapshot;
  PlateauRevision *revision;
  gboolean can_reload;
  gboolean has_missing;
  gboolean has_new;    /* a file is new or rewritten */
  gboolean is_writing; /* a program has one of the runs open for writing */
  gboolean is_awaited;
} Look;

static void
revision_clear (gpointer data)
{
  PlateauRevision *self = data;

  g_array_unref (self->runs);
  g_string_free (self->digest, TRUE);
  g_hash_table_unref (self->stamps);
}

void
plateau_revision_set (PlateauRevision **member, PlateauRevision *revision)
{
  PlateauRevision *old = *member;

  *member = revision != NULL ? g_atomic_rc_box_acquire (revision) : NULL;
  if (old != NULL)
    g_atomic_rc_box_release_full (old, revision_clear);
}

gboolean
plateau_revision_equal (const PlateauRevision *self, const PlateauRevision *other)
{
  return other != NULL && g_string_equal (self->digest, other->digest);
}

static void
add_run (PlateauRevision *self, const PlateauOrigin *origin)
{
  PlateauOrigin run = plateau_origin_copy (origin);
  g_autofree char *uri = run.file != NULL ? g_file_get_uri (run.file) : NULL;

  g_array_append_val (self->runs, run);
  if (uri != NULL)
    g_string_append_printf (self->digest, "%s %s\n", uri,
                            (char *)g_hash_table_lookup (self->stamps, run.file));
}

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

  /* A writer that comes during the lease raises a signal, and the default one would end the
   * process. */
  if (fcntl (fd, F_SETSIG, SIGURG) == 0)
    {
      refused = fcntl (fd, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
      fcntl (fd, F_SETLEASE, F_UNLCK);
    }
  close (fd);
#endif
  return refused;
}

/* A folder may hold logs and the like, whose changes must not cause a reload. */
static gboolean
may_be_profile (const PlateauEntry *entry, GCancellable *cancellable)
{
  g_autoptr (PlateauInput) input = NULL;
  g_autofree char *name = g_file_get_basename (entry->origin.file);

  if (plateau_format_for_file_name (name) != NULL)
    return TRUE;

  input = plateau_origin_open (&entry->origin, cancellable, NULL);
  return input == NULL || plateau_format_recognize (input);
}

/* Records the stamp of @entry. FALSE if the entry is not a candidate for a run. */
static gboolean
add_stamp (PlateauLoadJob *self,
           Look *look,
           const PlateauEntry *entry,
           gboolean *is_new,
           GCancellable *cancellable)
{
  GFile *file = entry->origin.file;
  const char *known = self->known != NULL ? g_hash_table_lookup (self->known->stamps, file) : NULL;
  g_autofree char *stamp = g_strdup_printf (
      "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %u", entry->stamp.inode,
      entry->stamp.size, entry->stamp.modified, entry->stamp.etag);

  if (entry->in_folder && known == NULL && !may_be_profile (entry, cancellable))
    return FALSE;

  *is_new = g_strcmp0 (stamp, known) != 0;
  if (*is_new && entry->stamp.can_reload && is_being_written (file))
    {
      /* A run that has begun must not hold up those that have ended. */
      if (entry->in_folder && self->newest)
        {
          look->is_awaited = TRUE;
          return FALSE;
        }
      look->is_writing = TRUE;
    }
  g_hash_table_insert (look->revision->stamps, g_object_ref (file), g_steal_pointer (&stamp));
  return TRUE;
}

static Look
take_look (PlateauLoadJob *self, GCancellable *cancellable)
{
  Look look = { plateau_snapshot_new (&g_array_index (self->origins, PlateauOrigin, 0),
                                      self->origins->len, cancellable),
                g_atomic_rc_box_new (PlateauRevision), .can_reload = TRUE };
  const PlateauEntry *newest = NULL;

  *look.revision =
      (PlateauRevision){ g_array_new (FALSE, FALSE, sizeof (PlateauOrigin)), g_string_new (NULL),
                         g_hash_table_new_full (g_file_hash, (GEqualFunc)g_file_equal,
                                                g_object_unref, g_free) };
  g_array_set_clear_func (look.revision->runs, plateau_origin_clear);

  for (guint i = 0; i < look.snapshot->len; i++)
    {
      const PlateauEntry *entry = look.snapshot->pdata[i];
      gboolean is_new = FALSE;

      look.can_reload &= entry->in_folder || entry->stamp.can_reload;
      look.has_missing |= !entry->in_folder && entry->stamp.type == G_FILE_TYPE_UNKNOWN;
      if (!plateau_entry_is_read (entry)
          || (entry->origin.file != NULL && !add_stamp (self, &look, entry, &is_new, cancellable)))
        continue;

      /* A new or rewritten file wins over any other, as a copy can keep an old time. */
      if (!self->newest)
        add_run (look.revision, &entry->origin);
      else if (newest == NULL
               || (is_new != look.has_new ? is_new
                                          : entry->stamp.modified >= newest->stamp.modified))
        newest = entry;
      look.has_new |= is_new;
    }
  if (newest != NULL)
    add_run (look.revision, &newest->origin);
  return look;
}

static gboolean
is_unchanged (PlateauLoadJob *self, const Look *before, GCancellable *cancellable)
{
  Look now = take_look (self, cancellable);
  gboolean unchanged = !before->is_writing && !now.is_writing
                       && plateau_revision_equal (now.revision, before->revision);

  g_ptr_array_unref (now.snapshot);
  plateau_revision_set (&now.revision, NULL);
  return unchanged;
}

static void
report_progress (double fraction, gpointer data)
{
  PlateauLoadJob *self = data;

  g_atomic_int_set (&self->progress, fraction < 0 ? -1 : (int)(fraction * 1000));
}

static void
load (PlateauLoadJob *self, const GPtrArray *snapshot, GCancellable *cancellable)
{
  const GArray *runs = self->revision->runs;
  const PlateauEntry *first = snapshot->pdata[0];

  if (!self->newest || first->error != NULL)
    self->profile =
        plateau_load_snapshot (snapshot, report_progress, self, cancellable, &self->error);
  else if (runs->len > 0)
    self->profile = plateau_load (&g_array_index (runs, PlateauOrigin, 0), 1, report_progress, self,
                                  cancellable, &self->error);
  else
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_PENDING,
                         _ ("The next profile that is saved in this folder will be shown here."));
}

/* Keeps a truncated file from replacing a profile. A truncated line may still parse, with a wrong
 * last number. */
static void
refuse_truncated (PlateauLoadJob *self)
{
  g_autofree char *title = plateau_profile_dup_title (self->profile);

  if (self->profile->partial)
    g_set_error (&self->error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
                 _ ("%s: The file ends early. Reload to open it anyway"), title);
  else if (plateau_profile_get_unended_run (self->profile) != NULL && !self->allows_unended)
    g_set_error (&self->error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
                 _ ("%s: The last line is cut off. Reload to open the file anyway"),
                 plateau_profile_get_unended_run (self->profile));
  if (self->error != NULL)
    g_clear_object (&self->profile);
}

static PlateauLoadOutcome
attempt (PlateauLoadJob *self, const Look *look, GCancellable *cancellable)
{
  gboolean is_empty = look->revision->runs->len == 0;

  if (!self->is_first)
    {
      if (self->replaces && (look->has_missing || (is_empty && !look->is_awaited)))
        return PLATEAU_LOAD_GONE;
      if (look->is_writing || (self->replaces && is_empty))
        return PLATEAU_LOAD_UNSETTLED;
      if (!self->forced
          && ((self->replaces && !look->has_new)
              || plateau_revision_equal (look->revision, self->rejected)))
        return PLATEAU_LOAD_UNCHANGED;

      g_usleep (QUIET_MICROSECONDS);
      if (!is_unchanged (self, look, cancellable))
        return PLATEAU_LOAD_UNSETTLED;
    }

  load (self, look->snapshot, cancellable);
  if (self->profile != NULL && self->replaces && !self->forced)
    refuse_truncated (self);
  self->was_writing = look->can_reload && !is_unchanged (self, look, cancellable);
  if (self->was_writing && !self->is_first)
    return PLATEAU_LOAD_UNSETTLED;
  return self->profile != NULL ? PLATEAU_LOAD_DONE : PLATEAU_LOAD_FAILED;
}

static void
drop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* Asking a server for a monitor blocks, so monitors are made here. A worker has no main context of
 * its own, so they report on the main thread. */
static void
update_monitors (PlateauLoadJob *self, const GPtrArray *snapshot, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GString) key = g_string_new (NULL);

  for (guint i = 0; i < snapshot->len; i += 1 + ((PlateauEntry *)snapshot->pdata[i])->n_children)
    {
      const PlateauEntry *entry = snapshot->pdata[i];
      const char *path =
          g_file_is_native (entry->origin.file) ? g_file_peek_path (entry->origin.file) : NULL;
      /* Writing to a link's target is no event for the link. */
      g_autofree char *target = path != NULL ? realpath (path, NULL) : NULL;

      g_string_append_printf (key, "%d %s\n", entry->stamp.type == G_FILE_TYPE_DIRECTORY,
                              target != NULL ? target : "");
      g_ptr_array_add (places, g_object_ref (entry->origin.file));
      if (target != NULL && !g_str_equal (target, path))
        g_ptr_array_add (places, g_file_new_for_path (target));
    }
  if (g_strcmp0 (key->str, self->watched) == 0)
    return;

  g_free (self->watched);
  self->watched = g_strdup (key->str);
  self->monitors = g_ptr_array_new_with_free_func (drop_monitor);
  for (guint i = 0; i < places->len; i++)
    {
      GFileMonitor *monitor =
          g_file_monitor (places->pdata[i], G_FILE_MONITOR_NONE, cancellable, NULL);

      if (monitor != NULL)
        g_ptr_array_add (self->monitors, monitor);
    }
}

void
plateau_load_job_run (PlateauLoadJob *self, GCancellable *cancellable)
{
  Look look = take_look (self, cancellable);

  self->revision = look.revision;
  self->can_reload = look.can_reload;
  self->is_awaited = look.is_awaited;
  self->outcome = attempt (self, &look, cancellable);
  if (self->following && look.can_reload)
    update_monitors (self, look.snapshot, cancellable);
  g_ptr_array_unref (look.snapshot);
}

void
plateau_load_job_free (gpointer job)
{
  PlateauLoadJob *self = job;

  g_array_unref (self->origins);
  plateau_revision_set (&self->known, NULL);
  plateau_revision_set (&self->rejected, NULL);
  plateau_revision_set (&self->revision, NULL);
  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  g_free (self->watched);
  g_clear_object (&self->profile);
  g_clear_error (&self->error);
  g_free (self);
}
