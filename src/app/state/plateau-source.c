/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-source.h"
#include "plateau-escape.h"
#include "plateau-join.h"

#define POLL_MILLISECONDS 80
#define PROGRESS_STEPS 1000

struct _PlateauSource
{
  GObject parent_instance;

  GArray *origins;
  GPtrArray *files;
  GFile *baseline;
  char *title;

  GCancellable *cancellable; /* while loading */
  int progress;              /* written by the worker */
  guint poll_id;
  PlateauProfile *profile;
  GError *error;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlateauSource, plateau_source, G_TYPE_OBJECT)

static void
plateau_source_finalize (GObject *object)
{
  PlateauSource *self = PLATEAU_SOURCE (object);

  g_array_unref (self->origins);
  g_ptr_array_unref (self->files);
  g_free (self->title);
  g_clear_object (&self->baseline);
  g_clear_object (&self->profile);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (plateau_source_parent_class)->finalize (object);
}

static void
plateau_source_class_init (PlateauSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_source_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_source_init (PlateauSource *self)
{
  self->origins = g_array_new (FALSE, FALSE, sizeof (PlateauOrigin));
  g_array_set_clear_func (self->origins, plateau_origin_clear);
  self->files = g_ptr_array_new ();
}

PlateauSource *
plateau_source_new (const PlateauOrigin *origins, guint n_origins)
{
  PlateauSource *self = g_object_new (PLATEAU_TYPE_SOURCE, NULL);
  g_autofree char *first = plateau_origin_dup_name (&origins[0]);

  g_array_append_vals (self->origins, origins, n_origins);
  for (guint i = 0; i < n_origins; i++)
    if (origins[i].file != NULL)
      g_ptr_array_add (self->files, g_object_ref (origins[i].file));
    else
      g_object_ref (origins[i].stream);

  self->title = plateau_escape_line (first);
  return self;
}

static void
report_progress (double fraction, gpointer data)
{
  PlateauSource *self = data;

  g_atomic_int_set (&self->progress, fraction < 0 ? -1 : (int)(fraction * PROGRESS_STEPS));
}

static gboolean
poll_progress (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  PlateauSource *self = object;
  GError *error = NULL;
  PlateauProfile *profile =
      plateau_load (&g_array_index (self->origins, PlateauOrigin, 0), self->origins->len,
                    report_progress, self, cancellable, &error);

  if (profile != NULL && self->baseline != NULL)
    {
      g_autoptr (PlateauProfile) after = profile;
      g_autoptr (PlateauProfile) before = plateau_load_file (self->baseline, cancellable, &error);

      profile = before != NULL ? plateau_profile_join (before, after, cancellable, &error) : NULL;
    }
  else if (profile != NULL && profile->baseline != NULL)
    {
      g_autoptr (PlateauProfile) after = profile;

      profile = plateau_profile_join (after->baseline, after, cancellable, &error);
    }

  if (profile != NULL)
    g_task_return_pointer (task, profile, g_object_unref);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  PlateauSource *self = PLATEAU_SOURCE (object);

  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_clear_object (&self->cancellable);

  self->profile = g_task_propagate_pointer (G_TASK (result), &self->error);
  if (self->profile != NULL)
    {
      g_free (self->title);
      self->title = plateau_profile_dup_title (self->profile);
    }
  g_signal_emit (self, changed_signal, 0);
}

void
plateau_source_load (PlateauSource *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->cancellable != NULL)
    return;

  g_clear_object (&self->profile);
  g_clear_error (&self->error);
  self->progress = -1;
  self->cancellable = g_cancellable_new ();
  self->poll_id = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);

  task = g_task_new (self, self->cancellable, on_loaded, NULL);
  g_task_run_in_thread (task, load_in_thread);
  g_signal_emit (self, changed_signal, 0);
}

void
plateau_source_set_baseline (PlateauSource *self, GFile *file)
{
  g_set_object (&self->baseline, file);
}

void
plateau_source_cancel (PlateauSource *self)
{
  g_cancellable_cancel (self->cancellable);
}

const char *
plateau_source_get_title (PlateauSource *self)
{
  return self->title;
}

GPtrArray *
plateau_source_get_files (PlateauSource *self)
{
  return self->files;
}

gboolean
plateau_source_can_reload (PlateauSource *self)
{
  return self->files->len == self->origins->len;
}

double
plateau_source_get_progress (PlateauSource *self)
{
  return (double)g_atomic_int_get (&self->progress) / PROGRESS_STEPS;
}

PlateauProfile *
plateau_source_get_profile (PlateauSource *self)
{
  return self->profile;
}

const GError *
plateau_source_get_error (PlateauSource *self)
{
  return self->error;
}
