/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-json-scanner.h"

/* The steps through a container, inline for the loops of the reader's own files. */

static inline gboolean
take (PlateauJson *self, int c)
{
  if (plateau_json_look (self) != c)
    return FALSE;

  self->window->at++;
  return TRUE;
}

static inline gboolean
leave (PlateauJson *self, int closer)
{
  if (!take (self, closer))
    return FALSE;

  self->depth--;
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
next_member (PlateauJson *self, int closer)
{
  if (self->at_first)
    {
      gboolean in_null = self->in_null;

      self->at_first = self->in_null = FALSE;
      return !in_null && !leave (self, closer) && self->error == NULL;
    }

  if (take (self, ','))
    return TRUE;
  if (!leave (self, closer))
    plateau_json_fail_syntax (self, closer == '}' ? _ ("Expected “,” or “}”")
                                                  : _ ("Expected “,” or “]”"));
  return FALSE;
}
