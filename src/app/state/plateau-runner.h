/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Runs one owner's jobs on a worker, one at a time; the newest wins.
 *
 * A job that has only just begun may finish and deliver before its successor starts, so a stream of
 * requests, as from typing or dragging, still shows progress. Older ones are cancelled. */
typedef struct _PlateauRunner PlateauRunner;

typedef struct
{
  /* On the main thread, just before the job starts: collects its inputs. NULL: nothing to do. */
  gpointer (*prepare) (gpointer owner);
  /* On the worker. It sees only the job, and leaves its outputs there. */
  void (*work) (gpointer job, GCancellable *cancellable);
  /* On the main thread, unless the job was cancelled. */
  void (*deliver) (gpointer owner, gpointer job);
  GDestroyNotify free_job;
} PlateauJobType;

/* @type is static. @owner frees the runner before it goes, and is not called after that. */
PlateauRunner *plateau_runner_new (const PlateauJobType *type, gpointer owner);
void plateau_runner_free (PlateauRunner *runner);
/* Says that the inputs have changed. */
void plateau_runner_request (PlateauRunner *runner);
