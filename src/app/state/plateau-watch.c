/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-watch.h"

struct _PlateauWatch
{
  PlateauWatchFunc stirred;
  gpointer user_data;
  /* GFile to GFileMonitor, or to NULL where none can be had. */
  GHashTable *files;
  GHashTable *folders;
};

static void
drop_monitor (gpointer monitor)
{
  if (monitor == NULL)
    return;
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
create_table (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc)g_file_equal, g_object_unref,
                                drop_monitor);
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
      gpointer monitor;

      /* Asking a server for a monitor would block. */
      if (!g_file_is_native (place) || g_hash_table_contains (*table, place))
        continue;

      if (!g_hash_table_steal_extended (old, places->pdata[i], &place, &monitor))
        {
          place = g_object_ref (places->pdata[i]);
          monitor = folders ? g_file_monitor_directory (place, G_FILE_MONITOR_NONE, NULL, NULL)
                            : g_file_monitor_file (place, G_FILE_MONITOR_NONE, NULL, NULL);
          if (monitor != NULL)
            g_signal_connect_swapped (monitor, "changed", G_CALLBACK (self->stirred),
                                      self->user_data);
          added = TRUE;
        }
      g_hash_table_insert (*table, place, monitor);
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
