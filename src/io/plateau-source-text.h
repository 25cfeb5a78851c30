/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#define PLATEAU_MAX_SOURCE_SIZE (8 << 20)

/* The text of a source file that a profile names. All of this blocks. */
typedef struct
{
  char *path;   /* absolute */
  char *text;   /* valid UTF-8 */
  GArray *ends; /* guint32 per line: the offset just after it */
} PlateauSourceText;

/* Refuses all but a regular text file of at most PLATEAU_MAX_SOURCE_SIZE. */
PlateauSourceText *plateau_source_text_read (const char *path, GError **error);
/* Looks for @name, a path or file URL as a profile gives it: as it is, then under @folders by its
 * longest suffix that exists. Of equal matches the first folder wins. Fails with
 * G_IO_ERROR_NOT_FOUND if it is nowhere. */
PlateauSourceText *
plateau_source_text_find (const char *name, const char *const *folders, GError **error);
/* Without its line break. The first is 1; NULL if there is no such line. */
char *plateau_source_text_dup_line (const PlateauSourceText *source, guint32 line);
void plateau_source_text_free (PlateauSourceText *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSourceText, plateau_source_text_free)
