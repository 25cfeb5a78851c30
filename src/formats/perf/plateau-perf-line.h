/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* The three kinds of line that `perf script` writes. Its options choose their columns. */

#define PLATEAU_PERF_OFF_CPU "offcpu-time"

typedef struct
{
  const char *start;
  const char *end;
} PlateauPerfText;

/* "COMM PID/TID [CPU] TIME: PERIOD EVENT: REST". Each part may be missing: a number is then -1. */
typedef struct
{
  PlateauPerfText command;
  gint64 pid;
  gint64 tid;
  gint64 cpu;
  gint64 time; /* nanoseconds */
  double period;
  PlateauPerfText event;
  PlateauPerfText rest;
} PlateauPerfHeader;

/* "ADDRESS SYMBOL+0xOFFSET (MODULE)", and what a source line under it adds. */
typedef struct
{
  guint64 address;
  PlateauPerfText symbol;
  PlateauPerfText module;
  gboolean has_offset;
  guint64 offset; /* from the start of the symbol */
  gboolean inlined;
} PlateauPerfFrame;

typedef struct
{
  PlateauPerfText file; /* empty if perf did not find it */
  guint32 line;
  gboolean inlined;
} PlateauPerfSource;

static inline gssize
plateau_perf_text_length (PlateauPerfText text)
{
  return text.end - text.start;
}

static inline guint32
plateau_perf_text_intern (PlateauBuilder *builder, PlateauPerfText text)
{
  return plateau_builder_string (builder, text.start, text.end - text.start);
}

PlateauPerfText plateau_perf_text_trim (PlateauPerfText text);
/* The end of @text if @part is not in it. */
const char *plateau_perf_text_find (PlateauPerfText text, const char *part);
gboolean plateau_perf_text_has (PlateauPerfText text, const char *part);

/* Any line passes for a command, so the caller judges by which parts were found. */
void plateau_perf_read_header (PlateauPerfText line, PlateauPerfHeader *header);
gboolean plateau_perf_read_frame (PlateauPerfText line, PlateauPerfFrame *frame);
/* The frame that ends a header's line when no call graph was recorded. */
gboolean plateau_perf_read_lone_frame (PlateauPerfText rest, PlateauPerfFrame *frame);
gboolean plateau_perf_read_source (PlateauPerfText line, PlateauPerfSource *source);
