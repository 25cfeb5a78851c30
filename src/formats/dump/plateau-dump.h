/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* What the readers of text with a line for each frame share. */

typedef struct
{
  guint32 name; /* these three are strings */
  guint32 file;
  guint32 library;
  guint32 line;
  gboolean is_inlined;
} PlateauDumpFrame;

/* Where a weight goes. */
typedef struct
{
  guint32 thread; /* these two are strings */
  guint32 process;
  guint32 metric;
} PlateauDumpTarget;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauPool *pool;
  gboolean is_unended;  /* the line read last */
  PlateauColumn frames; /* PlateauDumpFrame: the stack being read, leaf first */
  PlateauDumpTarget target;

  PlateauColumn line; /* char */
  PlateauMap tracks;
  PlateauMap table_index;
  PlateauColumn tables; /* PlateauSampleWriter * */
  PlateauColumn rows;   /* the open rows of a tree */
} PlateauDump;

/* A row of a tree that is printed root first. */
typedef struct
{
  gsize indent;
  PlateauDumpTarget target;
  guint32 stack; /* PLATEAU_NONE for a process or a thread */
  double self;
  gboolean has_callees; /* in @self, so that they must be taken off */
} PlateauDumpRow;

PlateauDump *plateau_dump_new (PlateauPool *pool, PlateauInput *input);
/* A copy that the caller may change, without blanks at its end. NULL at the end. */
char *plateau_dump_read_line (PlateauDump *self);
/* Makes `samples` the metric. */
void plateau_dump_count_samples (PlateauDump *self, PlateauClock clock);
void plateau_dump_push (PlateauDump *self, PlateauDumpFrame frame);
guint32 plateau_dump_extend_stack (PlateauDump *self, guint32 stack, PlateauDumpFrame frame);
/* The stack of the frames, which are then forgotten. */
guint32 plateau_dump_take_stack (PlateauDump *self);
/* Adds that stack as a sample, if it has frames. */
void plateau_dump_add_stack (PlateauDump *self, double weight);
/* Forgets the frames, as the file ends before their stack does. */
void plateau_dump_set_cut (PlateauDump *self);

/* Adds the rows that are indented by @indent or more. Returns the innermost one left, or NULL. */
PlateauDumpRow *plateau_dump_close_rows (PlateauDump *self, gsize indent);
/* After closing the rows that are not above @row. */
void plateau_dump_open_row (PlateauDump *self, PlateauDumpRow row);

static inline guint32
plateau_dump_string (PlateauDump *self, const char *text)
{
  return plateau_builder_string (self->builder, text, -1);
}

static inline char *
plateau_dump_skip_blanks (char *text)
{
  return text + strspn (text, " \t");
}

/* Whether all of @text is a whole number. */
gboolean plateau_dump_parse_number (const char *text, double *number);
/* Takes "+12" or "+0x1c" off the end. */
void plateau_dump_cut_offset (char *name);
/* Gives @frame the file and line of "file:line", which it changes. FALSE for any other text. */
gboolean plateau_dump_take_place (PlateauDump *self, char *text, PlateauDumpFrame *frame);

typedef void PlateauDumpReader (PlateauDump *self);

PlateauDumpReader plateau_dump_read_bpftrace;
PlateauDumpReader plateau_dump_read_bcc;
PlateauDumpReader plateau_dump_read_dtrace;
PlateauDumpReader plateau_dump_read_jstack;
PlateauDumpReader plateau_dump_read_gdb;
PlateauDumpReader plateau_dump_read_go;
PlateauDumpReader plateau_dump_read_sample;
