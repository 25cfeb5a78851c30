/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-scene-private.h"

/* Shapes labels, fits them to their boxes and caches them. For one thread. */
typedef struct _PlateauLabels PlateauLabels;
typedef struct _PlateauLabel PlateauLabel;

/* The part of a label that fits. Valid until the next plateau_labels_begin(). */
typedef struct
{
  PlateauLabel *label;
  const char *text;       /* one printable line */
  int length;             /* of the part, in bytes */
  int width;              /* of the part, in device pixels */
  int baseline;           /* device pixels under the element's top */
  PlateauLabel *ellipsis; /* follows the part; NULL if nothing needs to */
} PlateauFit;

PlateauLabels *plateau_labels_new (const char *family);
void plateau_labels_free (PlateauLabels *labels);
/* Takes the sizes from @scene, and forgets old labels if there are too many. */
void plateau_labels_begin (PlateauLabels *labels, const PlateauScene *scene);
/* FALSE if there is no text, or no room for a useful part of it. */
gboolean plateau_labels_fit (PlateauLabels *labels, const PlateauElement *element, PlateauFit *fit);
/* In logical pixels, with the padding that an element needs to show all of @text. */
double plateau_labels_measure (PlateauLabels *labels, const char *text, PlateauTextStyle style);
/* An A8 image of the label, whose baseline is @ascent rows down. */
cairo_surface_t *plateau_labels_get_mask (PlateauLabels *labels, PlateauLabel *label, int *ascent);
/* In logical pixels. */
double plateau_text_style_get_size (PlateauTextStyle style, double text_scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauLabels, plateau_labels_free)
