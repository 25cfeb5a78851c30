/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* The one description of a table, which the terminal, JSON, the window's lists and Copy Table all
 * render. A row is only an index, its "item"; cells are computed when they are asked for. */
typedef struct PlateauTable PlateauTable;

/* Says which members of its cells a column fills, and how they read. */
typedef enum
{
  PLATEAU_CELL_TEXT,     /* text */
  PLATEAU_CELL_FUNCTION, /* index; text stands in where that is PLATEAU_NONE */
  PLATEAU_CELL_LOCATION, /* index: that function's file and line; text is a remark after it */
  PLATEAU_CELL_MARKER,   /* index: the marker's name; text may say where it is */
  PLATEAU_CELL_CODE,     /* text: a line of source code */
  PLATEAU_CELL_LABEL,    /* index: the marker's label */
  PLATEAU_CELL_FIELDS,   /* index: the marker's payload; for JSON only */
  PLATEAU_CELL_BOOLEAN,  /* integer in JSON; text elsewhere */

  /* The rest are aligned right. */
  PLATEAU_CELL_NUMBER,   /* integer: an id or a line number; or a formatted one as text */
  PLATEAU_CELL_FIGURE,   /* value and unit */
  PLATEAU_CELL_WEIGHT,   /* the same, followed by its share of the table's whole */
  PLATEAU_CELL_TIME,     /* the same: a place on the time axis */
  PLATEAU_CELL_DURATION, /* the same, and marker_flags: an instant has none, or it is "≥" */

  /* The rest have unit, delta and total. */
  PLATEAU_CELL_CHANGE,   /* a copy spells it out in five columns */
  PLATEAU_CELL_RELATIVE, /* the change in percent, "new" or "gone" */
  PLATEAU_CELL_BEFORE,
  PLATEAU_CELL_AFTER,
  PLATEAU_CELL_SIDES, /* "before → after", with text as a remark */
} PlateauCellType;

typedef struct
{
  gboolean empty; /* the row has nothing in this column */
  guint32 index;
  char *text; /* unescaped; may be NULL */
  char *tooltip;
  double value;
  gint64 integer; /* of a figure: its exact value, if it has one; else 0 */
  PlateauUnit unit;
  guint marker_flags;
  PlateauDelta delta;
  PlateauDelta total; /* the change with all that is called, which decides "new" and "gone" */
} PlateauCell;

typedef enum
{
  PLATEAU_SHOW_TERMINAL = 1 << 0, /* the command line's text and Markdown */
  PLATEAU_SHOW_JSON = 1 << 1,
  PLATEAU_SHOW_COPY = 1 << 2,
  PLATEAU_SHOW_WINDOW = 1 << 3,
  PLATEAU_SHOW_BELOW = 1 << 4,   /* in the window, as a second line with no heading */
  PLATEAU_SHOW_HEADING = 1 << 5, /* in the window, as a heading that sorts and has no cells */
  PLATEAU_SHOW_BARE = 1 << 6,    /* in the window, a change without its percentage */

  PLATEAU_SHOW_TEXT = PLATEAU_SHOW_TERMINAL | PLATEAU_SHOW_COPY,
  PLATEAU_SHOW_ALL = PLATEAU_SHOW_TEXT | PLATEAU_SHOW_JSON | PLATEAU_SHOW_WINDOW,
} PlateauShow;

typedef enum
{
  PLATEAU_UNSORTED,
  PLATEAU_ASCENDING,
  PLATEAU_DESCENDING,
} PlateauDirection;

typedef struct
{
  const char *title; /* untranslated; may be NULL */
  PlateauCellType type;
  PlateauCell (*get) (const PlateauTable *table, guint32 item);
  guint shows;                /* PlateauShow */
  const char *key;            /* its key in JSON, and its name in a sort order */
  PlateauDirection direction; /* of the first sort by it */
  const char *hint;           /* its heading's tooltip, untranslated; may be NULL */
  int min_width;              /* a list of fewer pixels leaves it out */
} PlateauTableColumn;

/* How the window shows a row, beside its cells. All zero is a plain row. */
typedef struct
{
  guint depth; /* in a tree, from 1 */
  gboolean expandable;
  gboolean expanded;
  const char *section; /* the title of its run of rows; may be NULL */
  gboolean first;      /* it begins a run, under that title or else under a line */
  gboolean context;    /* it is only there to show what surrounds the others */
  guint32 node;        /* in a tree, that of the table's result */
  guint n_more;        /* it has no cells, and offers this many rows that are left out */
} PlateauRowStyle;

/* In nanoseconds. Most markers are short, so their durations take no larger unit than this does. */
#define PLATEAU_MARKER_SCALE 1e9

/* Reference counted, and immutable once its maker returns it, so threads may share it. */
struct PlateauTable
{
  const PlateauTableColumn *columns; /* static; the last one has no getter */
  PlateauProfile *profile;           /* borrowed; NULL if no cell has an index */
  PlateauResult *result;             /* may be NULL */
  GArray *records;                   /* what the getters read beside those; may be NULL */
  GArray *rows;                      /* guint32: each row's item */
  guint n_omitted;                   /* rows that a limit left out */
  double whole;                      /* what shares are of */
  double largest;                    /* figures take the unit that suits this; if 0, each its own */
  PlateauUnit unit;                  /* of that */
  gboolean normalized;               /* BEFORE's figures are scaled to AFTER's total */
  /* Whether the row comes after the others in every sort order; may be NULL. */
  gboolean (*is_last) (const PlateauTable *table, guint32 item);
  PlateauRowStyle (*get_style) (const PlateauTable *table, guint32 item); /* may be NULL */
  double full_bar;      /* what fills a figure's bar; if 0, the whole or the column's largest */
  PlateauTable *source; /* the table that this one is a sorted or shortened form of, or NULL */
};

/* Takes @records and @rows. Without @rows, there is one for each record. With a @result, figures
 * are in proportion to its whole. */
PlateauTable *plateau_table_new (const PlateauTableColumn *columns,
                                 PlateauResult *result,
                                 GArray *records,
                                 GArray *rows);
/* The items 0, 1, 2 and so on. */
GArray *plateau_table_count_rows (guint32 n_rows);
PlateauTable *plateau_table_ref (PlateauTable *table);
void plateau_table_unref (PlateauTable *table);

/* The sortable column of that @key, or NULL. */
const PlateauTableColumn *plateau_table_find_column (const PlateauTable *table, const char *key);
/* A table of the same rows in another order. Figures go by their size, whatever their sign, and
 * equals keep the order that the table was made with. Blocks. */
PlateauTable *plateau_table_sort (PlateauTable *table,
                                  const PlateauTableColumn *column,
                                  PlateauDirection direction);
/* A table of the first @limit rows. */
PlateauTable *plateau_table_limit (PlateauTable *table, guint limit);
/* A table of some of the rows. Takes @items. */
PlateauTable *plateau_table_pick (PlateauTable *table, GArray *items);

/* Of a column's values, or of the sizes of its changes. All are 0 without rows. */
typedef struct
{
  double lowest;  /* at most 0 */
  double highest; /* at least 0 */
  double finest;  /* the smallest size that is not 0 */
} PlateauRange;

/* Blocks. */
PlateauRange plateau_table_measure (const PlateauTable *table, const PlateauTableColumn *column);

static inline guint32
plateau_table_get_item (const PlateauTable *table, guint row)
{
  return g_array_index (table->rows, guint32, row);
}

#define plateau_table_get_record(table, Type, item) (&g_array_index ((table)->records, Type, item))

/* For getters: a weight of the table's result, an exact figure, and a change of such a weight. */
PlateauCell plateau_cell_of_weight (const PlateauTable *table, double value);
PlateauCell plateau_cell_of_integer (gint64 value, PlateauUnit unit);
PlateauCell
plateau_cell_of_change (const PlateauTable *table, PlateauDelta delta, PlateauDelta total);
PlateauCell plateau_cell_of_string (const PlateauTable *table, guint32 string);
void plateau_cell_clear (PlateauCell *cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTable, plateau_table_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauCell, plateau_cell_clear)
