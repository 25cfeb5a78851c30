/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-read-ahead.h"

#define N_BLOCKS 12
/* The reader holds its current block and the one before. */
#define N_HELD 2
/* Waking a thread for every block would cost as much as reading it. */
#define N_WORTH_WAKING 5

struct _PlateauReadAhead
{
  PlateauReadFunc read;
  gpointer source;
  gsize block_size;
  char *memory;
  GThread *thread;

  GMutex mutex; /* guards the rest */
  GCond changed;
  gssize counts[N_BLOCKS];
  guint64 n_filled;
  guint64 n_taken;
  gboolean stopping;
  GError *error;
};

static char *
get_block (const PlateauReadAhead *self, guint64 number)
{
  return self->memory + number % N_BLOCKS * (PLATEAU_READ_AHEAD_MARGIN + self->block_size)
         + PLATEAU_READ_AHEAD_MARGIN;
}

static guint64
count_free (const PlateauReadAhead *self)
{
  return N_BLOCKS - N_HELD - (self->n_filled - self->n_taken);
}

static gboolean
wait_for_room (PlateauReadAhead *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (count_free (self) == 0 && !self->stopping)
    g_cond_wait (&self->changed, &self->mutex);
  return !self->stopping;
}

static gpointer
fill_blocks (gpointer data)
{
  PlateauReadAhead *self = data;
  gssize count = 1;

  for (guint64 number = 0; count > 0 && wait_for_room (self); number++)
    {
      GError *error = NULL;

      count =
          self->read (self->source, (guint8 *)get_block (self, number), self->block_size, &error);

      g_mutex_lock (&self->mutex);
      self->counts[self->n_filled++ % N_BLOCKS] = count;
      self->error = error;
      g_mutex_unlock (&self->mutex);
      g_cond_signal (&self->changed);
    }
  return NULL;
}

PlateauReadAhead *
plateau_read_ahead_new (PlateauReadFunc read, gpointer source, gsize block_size)
{
  PlateauReadAhead *self = g_new0 (PlateauReadAhead, 1);

  self->read = read;
  self->source = source;
  self->block_size = block_size;
  self->memory = g_malloc_n (N_BLOCKS, PLATEAU_READ_AHEAD_MARGIN + block_size);
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
  self->thread = g_thread_try_new ("plateau-read", fill_blocks, self, NULL);
  if (self->thread == NULL)
    g_clear_pointer (&self, plateau_read_ahead_free);
  return self;
}

void
plateau_read_ahead_free (PlateauReadAhead *self)
{
  g_mutex_lock (&self->mutex);
  self->stopping = TRUE;
  g_mutex_unlock (&self->mutex);
  g_cond_signal (&self->changed);
  if (self->thread != NULL)
    g_thread_join (self->thread);

  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->changed);
  g_clear_error (&self->error);
  g_free (self->memory);
  g_free (self);
}

gssize
plateau_read_ahead_next (PlateauReadAhead *self, char **bytes, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gssize count;

  while (self->n_taken == self->n_filled)
    g_cond_wait (&self->changed, &self->mutex);

  *bytes = get_block (self, self->n_taken);
  count = self->counts[self->n_taken++ % N_BLOCKS];
  if (count < 0)
    g_propagate_error (error, g_steal_pointer (&self->error));
  if (count_free (self) >= N_WORTH_WAKING)
    g_cond_signal (&self->changed);
  return count;
}
