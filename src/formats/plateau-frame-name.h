/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* The parts of "func (file:line)" or "func (file.py)". The name starts where the text does. */
typedef struct
{
  gsize name_length;
  const char *file;
  gsize file_length;
  guint32 line;
} PlateauFrameName;

/* Any other text, such as "operator() (int)", is all name. */
PlateauFrameName plateau_frame_name_split (const char *text, gsize length);
/* The frame that such a text names. */
guint32 plateau_frame_from_label (
    PlateauBuilder *builder, const char *text, gsize length, guint16 category, gboolean is_inlined);
