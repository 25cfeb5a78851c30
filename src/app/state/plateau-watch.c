/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-watch.h"

struct _PlateauWatch
{
  PlateauWatchFunc stirred;
  gpointer user_data;
  /* GFile to Post. */
  GHashTable *files;
  GHashTable *folders;
};

typedef struct
{
  PlateauWatch *watch;
  GFileMonitor *monitor; /* NULL where none can be had, */
  GCancellable *asking;  /* and while a server is being asked for one */
} Post;

static void
drop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
post_free (gpointer data)
{
  Post *post = data;

  g_cancellable_cancel (post->asking);
  g_clear_object (&post->asking);
  g_clear_pointer (&post->monitor, drop_monitor);
  g_free (post);
}

static GFileMonitor *
create_monitor (GFile *place, gboolean folder, GCancellable *cancellable)
{
  return folder ? g_file_monitor_directory (place, G_FILE_MONITOR_NONE, cancellable, NULL)
                : g_file_monitor_file (place, G_FILE_MONITOR_NONE, cancellable, NULL);
}

static void
take_monitor (Post *post, GFileMonitor *monitor)
{
  post->monitor = monitor;
  if (monitor != NULL)
    g_signal_connect_swapped (monitor, "changed", G_CALLBACK (post->watch->stirred),
                              post->watch->user_data);
}

/* The worker has no main context of its own, so the monitor reports on the main thread. */
static void
ask_server (GTask *task, gpointer place, gpointer folder, GCancellable *cancellable)
{
  GFileMonitor *monitor = create_monitor (place, GPOINTER_TO_INT (folder), cancellable);

  g_task_return_pointer (task, monitor, monitor != NULL ? drop_monitor : NULL);
}

static void
on_server_answered (GObject *place, GAsyncResult *result, gpointer data)
{
  /* NULL too once the post is freed, which cancels the task. */
  GFileMonitor *monitor = g_task_propagate_pointer (G_TASK (result), NULL);
  Post *post = data;

  if (monitor == NULL)
    return;

  take_monitor (post, monitor);
  /* A change may have come before the monitor did. */
  post->watch->stirred (post->watch->user_data);
}

static Post *
post_new (PlateauWatch *watch, GFile *place, gboolean folder)
{
  Post *post = g_new0 (Post, 1);
  g_autoptr (GTask) task = NULL;

  post->watch = watch;
  if (g_file_is_native (place))
    {
      take_monitor (post, create_monitor (place, folder, NULL));
      return post;
    }

  post->asking = g_cancellable_new ();
  task = g_task_new (place, post->asking, on_server_answered, post);
  g_task_set_task_data (task, GINT_TO_POINTER (folder), NULL);
  g_task_run_in_thread (task, ask_server);
  return post;
}

static GHashTable *
create_table (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, post_free);
}

PlateauWatch *
plateau_watch_new (PlateauWatchFunc stirred, gpointer user_data)
{
  PlateauWatch watch = { stirred, user_data, create_table (), create_table () };

  return g_memdup2 (&watch, sizeof watch);
}

void
plateau_watch_free (PlateauWatch *self)
{
  g_hash_table_unref (self->files);
  g_hash_table_unref (self->folders);
  g_free (self);
}

static gboolean
replace (PlateauWatch *self, GHashTable **table, const GPtrArray *places, gboolean folders)
{
  g_autoptr (GHashTable) old = *table;
  gboolean added = FALSE;

  *table = create_table ();
  for (guint i = 0; places != NULL && i < places->len; i++)
    {
      gpointer place = places->pdata[i];
      gpointer post;

      if (g_hash_table_contains (*table, place))
        continue;

      if (!g_hash_table_steal_extended (old, places->pdata[i], &place, &post))
        {
          place = g_object_ref (places->pdata[i]);
          post = post_new (self, place, folders);
          added = TRUE;
        }
      g_hash_table_insert (*table, place, post);
    }
  return added;
}

gboolean
plateau_watch_set (PlateauWatch *self, const PlateauSurvey *survey)
{
  gboolean files = replace (self, &self->files, survey != NULL ? survey->files : NULL, FALSE);
  gboolean folders = replace (self, &self->folders, survey != NULL ? survey->folders : NULL, TRUE);

  return files || folders;
}
