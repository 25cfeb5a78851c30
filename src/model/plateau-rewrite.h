/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* The pass that gives a file's frames better names, files and lines, and their inlined calls. It
 * works on a builder with one run, so strings and mappings keep their ids and no sample is copied.
 */

/* A builder's functions and frames as the file gave them. */
typedef struct
{
  const char *format;
  const PlateauStrings *strings;
  const PlateauFunction *functions;
  const PlateauMapping *mappings;
  const PlateauFrame *frames;
  guint32 n_functions;
  guint32 n_mappings;
  guint32 n_frames;
} PlateauCode;

/* One of the frames that a frame becomes. It keeps the category, the mapping and the address. */
typedef struct
{
  PlateauFunction function; /* its module and label are worked out again */
  guint32 line;
  guint16 inlined;
  guint16 repeat; /* for the rewriter: how often this inlined frame is around itself already */
} PlateauNewFrame;

/* Changes @frames, which holds @frame as it is, to what should stand for it: one PlateauNewFrame or
 * more, outermost first. @is_caller says that the frame was waiting for a call to return, and was
 * not interrupted. A frame that occurs in both ways is asked for twice, and any other once,
 * unless it is inlined in itself.
 * It may add strings and warnings to the builder, and nothing else. */
typedef void (*PlateauFrameRewriter) (const PlateauCode *code,
                                      const PlateauFrame *frame,
                                      gboolean is_caller,
                                      GArray *frames,
                                      gpointer user_data);

/* For seeing whether there is anything to rewrite. Good until functions or frames are added. */
PlateauCode plateau_builder_get_code (PlateauBuilder *builder);
/* Samples, markers' causes, slices and corrections follow their frames. */
void plateau_builder_rewrite_frames (PlateauBuilder *builder,
                                     PlateauFrameRewriter rewriter,
                                     gpointer user_data);
