/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list-layout.h"
#include "plateau-pane.h"

/* The one list widget, which shows any PlateauTable. Its owner says what the items mean.
 *
 * Signals:
 *   chosen (guint item)     a row was clicked, or reached with a key; the owner may select it
 *   activated (guint item)  Enter or a double click
 *   toggled (guint item)    a click on an expander
 *   updated ()              a requested table is shown, with nothing selected
 * Actions:
 *   table.move (i rows), table.move-page (i pages), table.select, table.activate, table.menu
 *   table.extend (i rows), table.extend-page (i pages), table.move-focus (i rows), table.toggle,
 *   table.select-all        these select several rows, for copying; the owner is not told
 *   table.sort (s key), table.copy-all (s format)
 *   table.copy (s format)   the selected rows if there are several, else all
 */
#define PLATEAU_TYPE_LIST (plateau_list_get_type ())
G_DECLARE_FINAL_TYPE (PlateauList, plateau_list, PLATEAU, LIST, PlateauPane)

/* What a table is made from. */
typedef struct
{
  PlateauResult *result;
  PlateauMatches *matches; /* NULL without a search */
  GVariant *options;
  GError **error; /* for why no table could be made, which the list then says */
} PlateauListInput;

typedef struct
{
  /* Runs on a worker. NULL leaves the list empty. */
  PlateauTable *(*make) (const PlateauListInput *input, GCancellable *cancellable);
  const char *title;        /* the accessible name, untranslated */
  const char *id;           /* names its sort order in the view state; NULL if it has none */
  const char *sort;         /* the default order's key; else it is the first column that sorts */
  gboolean eager;           /* it is made even while the list is off screen */
  gboolean click_activates; /* one click is enough */
} PlateauListSource;

/* A list begins as those of the side panel are. Call these before it is shown. */
void plateau_list_set_style (PlateauList *self, PlateauListStyle style);
/* @suffix goes at the end of the headings, and @menu into the context menu. */
void plateau_list_set_extras (PlateauList *self, GtkWidget *suffix, GMenuModel *menu);

/* Makes and sorts a table for the present answers on a worker, and shows it. @source is static;
 * @options is floating or NULL. */
void plateau_list_request (PlateauList *self, const PlateauListSource *source, GVariant *options);
/* Whether the table of the last request is shown. */
gboolean plateau_list_is_current (PlateauList *self);
/* Shows @table at once, where the list is scrolled to. It and @matches may be NULL. */
void plateau_list_set_table (PlateauList *self,
                             const char *title,
                             PlateauTable *table,
                             PlateauMatches *matches);
/* NULL without one, and while the one on screen is of a profile that has been replaced. */
const PlateauTable *plateau_list_get_table (PlateauList *self);

/* The parent of the rows that have a widget. */
GtkWidget *plateau_list_get_body (PlateauList *self);
/* The position of the selected row, or PLATEAU_NONE. */
guint32 plateau_list_get_selected (PlateauList *self);
/* Highlights the row of @item, if there is one. The focus follows if it is on another row. */
void plateau_list_select (PlateauList *self, guint32 item, gboolean scroll);
void plateau_list_scroll_to (PlateauList *self, guint32 position);
/* Gives the focus to the row at @position, if the list has it. */
void plateau_list_move_focus (PlateauList *self, guint32 position);
