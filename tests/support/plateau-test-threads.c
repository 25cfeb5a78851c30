/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells ThreadSanitizer how GLib hands memory from one thread to another, which it cannot see in a
 * library that is not instrumented. The linker sends only Plateau's own calls here, so a lock that
 * GLib takes for itself orders nothing and hides no race. */
#include <gio/gio.h>

#include "plateau-profile.h"

/* Not every compiler comes with their header. */
void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define WRAP(name) __typeof__ (name) __real_##name, __wrap_##name

WRAP (g_mutex_lock);
WRAP (g_mutex_unlock);
WRAP (g_cond_wait);
WRAP (g_once_init_leave);
WRAP (g_atomic_rc_box_release_full);
WRAP (g_object_unref);
WRAP (g_task_new);
WRAP (g_task_set_task_data);
WRAP (g_task_run_in_thread);
WRAP (g_task_return_boolean);
WRAP (g_task_return_error);
WRAP (g_task_return_pointer);

void
__wrap_g_mutex_lock (GMutex *mutex)
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

void
__wrap_g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

void
__wrap_g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  __real_g_cond_wait (cond, mutex);
  __tsan_acquire (mutex);
}

/* g_once_init_enter() begins with an atomic load in the caller's own code. */
void
__wrap_g_once_init_leave (volatile void *location, gsize result)
{
  __tsan_release ((void *)location);
  __real_g_once_init_leave (location, result);
}

/* Only the last reference's owner comes after the others. */

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

void
__wrap_g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  __tsan_release (box);
  clear_box = clear;
  __real_g_atomic_rc_box_release_full (box, acquire_and_clear);
}

/* A profile is the one GObject of ours that threads share. */

static void (*dispose_profile) (GObject *object);

static void
acquire_and_dispose (GObject *profile)
{
  __tsan_acquire (profile);
  dispose_profile (profile);
}

__attribute__ ((constructor)) static void
watch_profiles (void)
{
  GObjectClass *klass = g_type_class_ref (PLATEAU_TYPE_PROFILE);

  dispose_profile = klass->dispose;
  klass->dispose = acquire_and_dispose;
}

void
__wrap_g_object_unref (gpointer object)
{
  if (PLATEAU_IS_PROFILE (object))
    __tsan_release (object);
  __real_g_object_unref (object);
}

/* A task's worker comes after its start, its callback after its return, and the freeing of its data
 * after both. Each of the three members is the address of one such order. */
typedef struct
{
  GTaskThreadFunc work;
  GAsyncReadyCallback callback;
  struct
  {
    GDestroyNotify destroy;
    gpointer data;
  } end;
} Handover;

static Handover *
get_handover (gpointer task)
{
  return g_object_get_data (task, "handover");
}

static void
end_task (gpointer data)
{
  Handover *handover = data;

  __tsan_acquire (&handover->end);
  if (handover->end.destroy != NULL)
    handover->end.destroy (handover->end.data);
  g_free (handover);
}

static void
call_back (GObject *source, GAsyncResult *task, gpointer data)
{
  Handover *handover = get_handover (task);

  __tsan_acquire (&handover->callback);
  handover->callback (source, task, data);
  __tsan_release (&handover->end);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Handover *handover = get_handover (task);

  __tsan_acquire (&handover->work);
  handover->work (task, source, data, cancellable);
  __tsan_release (&handover->end);
}

GTask *
__wrap_g_task_new (gpointer source,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer data)
{
  GTask *task = __real_g_task_new (source, cancellable, callback != NULL ? call_back : NULL, data);
  Handover *handover = g_new0 (Handover, 1);

  handover->callback = callback;
  g_object_set_data_full (G_OBJECT (task), "handover", handover, end_task);
  return task;
}

void
__wrap_g_task_set_task_data (GTask *task, gpointer data, GDestroyNotify destroy)
{
  get_handover (task)->end.destroy = destroy;
  get_handover (task)->end.data = data;
  __real_g_task_set_task_data (task, data, NULL);
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  get_handover (task)->work = func;
  __tsan_release (&get_handover (task)->work);
  __real_g_task_run_in_thread (task, work);
}

void
__wrap_g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (&get_handover (task)->callback);
  __real_g_task_return_boolean (task, result);
}

void
__wrap_g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (&get_handover (task)->callback);
  __real_g_task_return_error (task, error);
}

void
__wrap_g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy)
{
  __tsan_release (&get_handover (task)->callback);
  __real_g_task_return_pointer (task, result, destroy);
}
