/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-listing.h"

/* The most lines that are shown of a file, and that have figures. */
#define PLATEAU_MAX_LISTED_LINES 4000

/* What the source pane shows of a function: a text with its weights, and what is amiss. */
typedef struct
{
  PlateauListing *listing; /* NULL if there is neither text nor weight */
  guint32 first_row;       /* the one to open at */
  char *language;          /* a file name that says it; may be NULL */
  char *path;              /* of the source file, if it was found */
  char *note;              /* may be NULL */
  gboolean wants_folder;   /* choosing a source folder may help */
} PlateauAnnotation;

/* The source of @function, which is looked for under @folders too. It opens at @line, or if that is
 * 0 at the hottest. Of a long file, only the surroundings of the function's lines are kept. Blocks.
 */
PlateauAnnotation plateau_annotate_source (PlateauResult *result,
                                           guint32 function,
                                           guint32 line,
                                           const char *const *folders);
/* The same for its instructions, or a note on why there are none; see plateau_disassemble(). */
PlateauAnnotation plateau_annotate_instructions (PlateauResult *result,
                                                 guint32 function,
                                                 guint32 line,
                                                 const char *const *folders,
                                                 const GArray *origins,
                                                 GCancellable *cancellable);
void plateau_annotation_clear (PlateauAnnotation *annotation);
/* Why @function has no lines, and how to get them. */
const char *plateau_explain_no_lines (const PlateauProfile *profile, guint32 function);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauAnnotation, plateau_annotation_clear)
