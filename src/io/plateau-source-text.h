/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

#define PLATEAU_MAX_SOURCE_SIZE (8 << 20)

/* The text of a source file that a profile names. All of this blocks. */
typedef struct
{
  char *path;   /* absolute; there may be no such file if the text is from a source map */
  char *text;   /* valid UTF-8 */
  GArray *ends; /* guint32 per line: the offset just after it */
} PlateauSourceText;

/* Valid UTF-8. Refuses all but a regular text file of at most @limit bytes. */
char *plateau_read_text_file (const char *path, goffset limit, GError **error);
/* The file under @folders that has the longest suffix of @path, or NULL. */
char *plateau_find_by_suffix (const char *path, const char *const *folders);

/* Refuses all but a regular text file of at most PLATEAU_MAX_SOURCE_SIZE. */
PlateauSourceText *plateau_source_text_read (const char *path, GError **error);
/* Looks for @name, a path or file URL as a profile gives it: as it is, then under @folders by its
 * longest suffix that exists. Of equal matches the first folder wins. Fails with
 * G_IO_ERROR_NOT_FOUND if it is nowhere. */
PlateauSourceText *
plateau_source_text_find (const char *name, const char *const *folders, GError **error);
/* The same for a file of @profile. A text that the profile took from a source map wins, since the
 * lines refer to that. */
PlateauSourceText *plateau_source_text_find_for (const PlateauProfile *profile,
                                                 const char *name,
                                                 const char *const *folders,
                                                 GError **error);
/* Without its line break. The first is 1; NULL if there is no such line. */
char *plateau_source_text_dup_line (const PlateauSourceText *source, guint32 line);
void plateau_source_text_free (PlateauSourceText *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSourceText, plateau_source_text_free)
