/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-runner.h"

/* How long a superseded job may go on, in milliseconds. */
#define GRACE 120

struct _PlateauRunner
{
  const PlateauJobType *type;
  gpointer owner;            /* NULL once the owner has let go */
  GCancellable *cancellable; /* of the running job */
  gpointer job;
  gboolean requested;
  guint grace_id;
};

PlateauRunner *
plateau_runner_new (const PlateauJobType *type, gpointer owner)
{
  PlateauRunner *self = g_rc_box_new0 (PlateauRunner);

  self->type = type;
  self->owner = owner;
  return self;
}

void
plateau_runner_free (PlateauRunner *self)
{
  self->owner = NULL;
  g_clear_handle_id (&self->grace_id, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_rc_box_release (self);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  PlateauRunner *self = data;

  self->type->work (self->job, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  PlateauRunner *self = data;
  gpointer job = g_steal_pointer (&self->job);
  gboolean cancelled = g_cancellable_is_cancelled (self->cancellable);

  g_clear_handle_id (&self->grace_id, g_source_remove);
  g_clear_object (&self->cancellable);

  if (!cancelled)
    self->type->deliver (self->owner, job);
  self->type->free_job (job);

  if (self->owner != NULL && self->requested && self->job == NULL)
    plateau_runner_request (self);
  g_rc_box_release (self);
}

static void
on_grace_over (gpointer data)
{
  PlateauRunner *self = data;

  self->grace_id = 0;
  g_cancellable_cancel (self->cancellable);
}

void
plateau_runner_request (PlateauRunner *self)
{
  g_autoptr (GTask) task = NULL;

  self->requested = self->job != NULL;
  if (self->requested)
    {
      if (self->grace_id == 0)
        self->grace_id = g_timeout_add_once (GRACE, on_grace_over, self);
      return;
    }

  self->job = self->type->prepare (self->owner);
  if (self->job == NULL)
    return;

  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_job_done, g_rc_box_acquire (self));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_job);
}
