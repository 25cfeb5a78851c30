/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-lines.h"
#include "plateau-table.h"

/* A source file, as far as the table needs it. */
typedef struct
{
  guint32 n_lines;
  char *(*dup_line) (gconstpointer data, guint32 number); /* from 1; NULL if there is none */
  gconstpointer data;
  guint32 context; /* how many lines to add on either side of one with weight */
} PlateauLineTexts;

/* The @lines of @function, which are PlateauLine in ascending order. With a @source, each has its
 * text, and its context. In a comparison it has the figures of both sides. */
PlateauTable *plateau_line_table_new (PlateauResult *result,
                                      guint32 function,
                                      const GArray *lines,
                                      const PlateauLineTexts *source);

typedef enum
{
  PLATEAU_CODE_INSTRUCTION,
  PLATEAU_CODE_HEADING, /* names the symbol whose instructions follow */
  PLATEAU_CODE_REST,    /* has the weight of code that is not shown */
} PlateauCodeKind;

/* A row of a disassembly. */
typedef struct
{
  PlateauLine line; /* its number is that of the function's source; known only with weight */
  guint64 address;  /* in the binary */
  char *text;       /* one printable line */
  char *symbol;     /* of a heading: its whole name */
  guint32 binary;   /* of a heading: a string, the recorded path */
  PlateauCodeKind kind;
  gboolean after_gap;
} PlateauCodeRow;

/* An array of those, which owns their texts. */
GArray *plateau_code_rows_new (void);
PlateauTable *plateau_code_table_new (PlateauResult *result, guint32 function, const GArray *code);
