/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* How to have a text editor open a file at a line. */
typedef struct
{
  GAppInfo *app;
  GFile *file; /* for some editors, its name ends in the line */
  gboolean at_line;
} PlateauEditorCall;

/* @path is absolute, so it reads as no option, and is never part of a command line's text. An
 * @editor whose options are not known gets the file alone, as does any if @line is 0. */
PlateauEditorCall plateau_editor_call_new (GAppInfo *editor, const char *path, guint32 line);
void plateau_editor_call_clear (PlateauEditorCall *call);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauEditorCall, plateau_editor_call_clear)
