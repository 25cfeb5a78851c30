/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-payload.h"

/* What a label can speak of. */
typedef struct
{
  const FirefoxMeta *meta;
  const PlateauMarker *marker;
  const PlateauColumn *fields;
  const char *category;
} FirefoxLabelSource;

/* Fills the holes of @template, such as "{marker.data.sql}", and writes the result over @label. */
void plateau_firefox_expand_label (const FirefoxLabelSource *source,
                                   const char *template,
                                   GString *label);
/* For a marker without a template: the string that most likely says what happened, or 0. */
guint32 plateau_firefox_guess_label (const FirefoxLabelSource *source, gboolean in_schema_order);
