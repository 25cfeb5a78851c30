/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-prefix.h"

static gsize
count_shared (const char *a, const char *b, gsize limit)
{
  gsize shared = 0;

  for (; shared + sizeof (guint64) <= limit; shared += sizeof (guint64))
    {
      guint64 first;
      guint64 second;

      memcpy (&first, a + shared, sizeof first);
      memcpy (&second, b + shared, sizeof second);
      if (first != second)
        return shared + __builtin_ctzll (GUINT64_FROM_LE (first ^ second)) / 8;
    }
  while (shared < limit && a[shared] == b[shared])
    shared++;
  return shared;
}

PlateauPrefixStep
plateau_prefix_resume (PlateauPrefix *self, const char *text, gsize length)
{
  gsize shared = count_shared (text, self->text.data, MIN (length, self->text.len));
  const PlateauPrefixStep *steps = self->steps.data;
  gsize depth = self->steps.len;

  while (depth > 0 && steps[depth - 1].next > shared)
    depth--;
  self->steps.len = depth;
  self->text.len = shared;
  plateau_column_append (&self->text, text + shared, length - shared);
  return depth > 0 ? steps[depth - 1] : (PlateauPrefixStep){ 0, PLATEAU_NONE, PLATEAU_NONE };
}

void
plateau_prefix_clear (PlateauPrefix *self)
{
  plateau_column_clear (&self->text);
  plateau_column_clear (&self->steps);
}
