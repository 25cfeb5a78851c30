/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-document.h"
#include "plateau-pane.h"

/* The selected function's code under the graph. It is hidden at first, and shows itself only when a
 * line is selected, which a click in the graph never does.
 *
 * Signals:
 *   changed ()  the answer of a getter below may be another
 */
#define PLATEAU_TYPE_SOURCE_PANE (plateau_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSourcePane, plateau_source_pane, PLATEAU, SOURCE_PANE, PlateauPane)

/* @document says where binaries may be. */
void plateau_source_pane_set_document (PlateauSourcePane *self, PlateauDocument *document);
/* Whether it shows machine code in place of source. */
gboolean plateau_source_pane_get_instructions (PlateauSourcePane *self);
void plateau_source_pane_set_instructions (PlateauSourcePane *self, gboolean instructions);

/* Whether it shows a file that it found, and whether it can name a file at all. */
gboolean plateau_source_pane_has_file (PlateauSourcePane *self);
gboolean plateau_source_pane_has_place (PlateauSourcePane *self);
/* "file:line" of the cursor. */
char *plateau_source_pane_dup_place (PlateauSourcePane *self);

/* Goes to the next lighter or heavier line. A hidden pane opens at the hottest. */
void plateau_source_pane_step (PlateauSourcePane *self, gboolean lighter);
void plateau_source_pane_open_editor (PlateauSourcePane *self);
