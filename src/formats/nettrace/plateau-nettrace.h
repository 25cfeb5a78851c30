/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"
#include "plateau-protobuf.h"

/* .NET's EventPipe. plateau-nettrace.c takes the file apart, and plateau-nettrace-events.c makes a
 * profile of its events. */
typedef struct _PlateauNettraceEvents PlateauNettraceEvents;

typedef struct
{
  guint32 kind;  /* from plateau_nettrace_classify() */
  guint32 stack; /* from plateau_nettrace_add_frame(), or PLATEAU_NONE */
  guint64 thread;
  gint64 time;
  gboolean follows_loss; /* the runtime dropped the events just before it */
  PlateauMessage payload;
} PlateauNettraceEvent;

/* @pool owns the result. @interval is the time that the sampler sleeps. */
PlateauNettraceEvents *plateau_nettrace_events_new (PlateauPool *pool, guint32 interval);
/* Reads the provider and the id of a kind of event. */
guint32 plateau_nettrace_classify (PlateauNettraceEvents *self, PlateauMessage *metadata);
guint32 plateau_nettrace_add_frame (PlateauNettraceEvents *self, guint32 parent, guint64 address);
/* FALSE if the payload is too short. */
gboolean plateau_nettrace_add_event (PlateauNettraceEvents *self, PlateauNettraceEvent *event);
/* Names the samples' frames, which the file does last. */
void plateau_nettrace_finish (PlateauNettraceEvents *self);

/* The next @length bytes. If there are fewer, both messages are broken. */
static inline PlateauMessage
plateau_nettrace_take (PlateauMessage *message, guint64 length)
{
  const guint8 *start = message->at;

  message->broken |= length > (guint64)(message->end - start);
  message->at = message->broken ? message->end : start + length;
  return (PlateauMessage){ message->broken ? message->end : start, message->at, message->broken };
}

/* A little-endian number of up to 8 bytes, or 0 if @message breaks. */
static inline guint64
plateau_nettrace_read (PlateauMessage *message, gsize size)
{
  PlateauMessage bytes = plateau_nettrace_take (message, size);
  guint64 value = 0;

  memcpy (&value, bytes.at, bytes.end - bytes.at);
  return GUINT64_FROM_LE (value);
}
