/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The text of JavaScript or TypeScript in UTF-16, by which V8 and source maps count columns. It is
 * not parsed: the few tokens around the start of a function tell its name. */
typedef struct
{
  gunichar2 *text;
  int length;
  GArray *lines; /* int: where each starts */
} PlateauScript;

/* The tokens that start a function or a class. Members are offsets, or -1. */
typedef struct
{
  int start;      /* of its first keyword, its name or else its parameters */
  int name;       /* its own, or the last part of what it is assigned to */
  int name_end;   /* likewise */
  int owner;      /* where "a.b.name" starts; else the same as `name` */
  gboolean named; /* the name is its own */
} PlateauScriptHead;

PlateauScript *plateau_script_new (const char *text, gsize length);
void plateau_script_free (PlateauScript *script);
/* Both count from 0. The result is -1 if there is no such place. */
int plateau_script_get_offset (const PlateauScript *script, guint32 line, guint32 column);
void
plateau_script_get_place (const PlateauScript *script, int offset, guint32 *line, guint32 *column);
gboolean plateau_script_is_inside_word (const PlateauScript *script, int offset);
/* Whether the whole word at @offset is @word, which is ASCII. */
gboolean plateau_script_has_word (const PlateauScript *script, int offset, const char *word);
/* Whether that @word is followed by a single "=". */
gboolean plateau_script_is_assignment (const PlateauScript *script, int offset, const char *word);
/* @offset is at one of the tokens up to the parameters. FALSE if nothing starts there. */
gboolean
plateau_script_read_head (const PlateauScript *script, int offset, PlateauScriptHead *head);
/* The keyword of the class that has a member at @offset, or -1. */
int plateau_script_find_class (const PlateauScript *script, int offset);
/* NULL if the text is not valid. */
char *plateau_script_dup_text (const PlateauScript *script, int start, int end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauScript, plateau_script_free)
