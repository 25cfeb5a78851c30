/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-input.h"

/* A lenient scanner for the tags of HTML and XML. It ignores declarations, so the only entities
 * that it decodes are the five predefined ones and numbers. GMarkup refuses real HTML pages, and
 * loading libxml2 with ICU would add 3 ms to every start. */
typedef struct
{
  PlateauInput *input;
  PlateauInputWindow *window;
  gsize line;
  guint64 line_offset;
  gboolean is_empty;  /* the tag ends as <g/> does */
  PlateauColumn text; /* char: a text, or a tag's name, keys and values, each NUL-terminated */
} PlateauMarkup;

void plateau_markup_init (PlateauMarkup *self, PlateauInput *input);
void plateau_markup_clear (PlateauMarkup *self);

/* Consumes a byte; -1 at the end. */
int plateau_markup_next_byte (PlateauMarkup *self);
/* Whether @word, which has no line break, comes next in any case. Taking it consumes it. */
gboolean plateau_markup_sees (PlateauMarkup *self, const char *word);
gboolean plateau_markup_take (PlateauMarkup *self, const char *word);
void plateau_markup_skip_space (PlateauMarkup *self);
void plateau_markup_skip_past (PlateauMarkup *self, const char *word);
/* The decoded text up to the next tag, valid until the next tag. It replaces the current tag. */
char *plateau_markup_read_text (PlateauMarkup *self);

/* FALSE at the end. */
gboolean plateau_markup_next_tag (PlateauMarkup *self);
/* @name is "g" for an opening tag and "/g" for a closing one. */
gboolean plateau_markup_tag_is (const PlateauMarkup *self, const char *name);
/* The decoded value, or NULL. */
const char *plateau_markup_get_attribute (const PlateauMarkup *self, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauMarkup, plateau_markup_clear)
