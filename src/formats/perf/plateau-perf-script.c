/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-importers.h"
#include "plateau-perf-samples.h"
#include "plateau-perf-stacks.h"

#define SIDE_RECORD "PERF_RECORD_"
#define COLUMN_WIDTH 16 /* of an address, and of a command where there are no call chains */
#define MAX_ENDINGS_SIZE (8 << 20)

typedef PlateauPerfText Text;

/* The columns that all of a file's headers have in common. */
typedef enum
{
  HAS_THREAD = 1 << 0,
  HAS_TIME = 1 << 1,
  HAS_EVENT = 1 << 2,
} Columns;

typedef enum
{
  BETWEEN_SAMPLES,
  AFTER_HEADER, /* which may have brought a frame, in case no call chain follows */
  IN_CHAIN,
  SKIPPING, /* the frames of a sample that cannot be used */
} State;

/* What follows the event on a header's line. */
typedef struct
{
  gboolean has_frame;
  PlateauPerfFrame frame;
} Ending;

typedef struct
{
  PlateauBuilder *builder;
  PlateauPerfStacks *stacks;
  PlateauPerfSamples *samples;
  Columns columns;
  State state;
  gboolean is_indented; /* the header, as it is when there are no call chains */
  gboolean has_stacks;
  gsize line_number;
  gsize header_line_number;
  PlateauStrings *ending_texts;
  PlateauColumn endings; /* by the id of the text that they point into */
  gsize endings_size;
} Reader;

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->ending_texts, plateau_strings_free);
  plateau_column_clear (&self->endings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static Columns
get_columns (const PlateauPerfHeader *header)
{
  return (header->tid >= 0 ? HAS_THREAD : 0) | (header->time >= 0 ? HAS_TIME : 0)
         | (header->event.start < header->event.end ? HAS_EVENT : 0);
}

static gboolean
is_empty (Text line)
{
  return plateau_perf_text_length (plateau_perf_text_trim (line)) == 0;
}

static gboolean
is_indented (Text line)
{
  return line.start < line.end && (*line.start == ' ' || *line.start == '\t');
}

static void
warn (Reader *self, const char *message, gsize line_number)
{
  plateau_builder_warn (self->builder, message, _ ("line %zu"), line_number);
}

static gboolean
is_in_sample (const Reader *self)
{
  return self->state == AFTER_HEADER || self->state == IN_CHAIN;
}

static void
end_sample (Reader *self)
{
  guint32 stack = plateau_perf_stacks_end_chain (self->stacks);

  if (stack != PLATEAU_NONE)
    plateau_perf_samples_end (self->samples, stack);
  else if (is_in_sample (self))
    warn (self, _ ("A sample without a stack was left out"), self->header_line_number);
  self->has_stacks |= stack != PLATEAU_NONE;
  self->state = BETWEEN_SAMPLES;
}

static void
skip_line (Reader *self)
{
  warn (self, _ ("A line that is neither a sample nor a frame was skipped"), self->line_number);
}

/* Options such as --show-task-events put these between the samples. */
static gboolean
read_side_record (Reader *self, Text line)
{
  if (!plateau_perf_text_has (line, SIDE_RECORD))
    return FALSE;

  end_sample (self);
  self->state = SKIPPING;
  if (plateau_perf_text_has (line, SIDE_RECORD "LOST"))
    warn (self, _ ("perf lost samples while it was recording"), self->line_number);
  return TRUE;
}

/* Without call chains, most samples end as an earlier one did, at the same hot address. The fields
 * of a tracepoint may never repeat, so only so many are remembered. */
static void
read_ending (Reader *self, Text text)
{
  const Ending *known;
  guint32 id;

  if (self->endings.len == 0 || self->endings_size > MAX_ENDINGS_SIZE)
    {
      reader_clear (self);
      self->endings_size = 0;
      self->ending_texts = plateau_strings_new (NULL);
      plateau_column_resize (&self->endings, 1);
    }

  id = plateau_strings_intern (self->ending_texts, text.start, plateau_perf_text_length (text));
  if (id == self->endings.len)
    {
      const char *kept = plateau_strings_get (self->ending_texts, id);
      Ending ending = { FALSE };

      ending.has_frame =
          plateau_perf_read_lone_frame ((Text){ kept, kept + strlen (kept) }, &ending.frame);
      plateau_column_push (&self->endings, Ending, ending);
      self->endings_size += sizeof ending + plateau_perf_text_length (text);
    }

  known = &plateau_column_at (&self->endings, Ending, id);
  if (known->has_frame)
    plateau_perf_stacks_push (self->stacks, &known->frame);
}

static gboolean
read_header (Reader *self, Text line)
{
  PlateauPerfHeader header;
  Columns columns;

  plateau_perf_read_header (line, &header);
  columns = get_columns (&header);
  if ((columns == 0 && is_indented (line))
      || (self->header_line_number > 0 && columns != self->columns)
      || (*line.start == '#' && columns != (HAS_THREAD | HAS_TIME | HAS_EVENT))
      || (header.time < 0 && is_indented (line) && is_in_sample (self) && !self->is_indented))
    return FALSE;

  end_sample (self);
  if (!plateau_perf_samples_begin (self->samples, &header))
    return FALSE;

  self->columns = columns;
  self->state = AFTER_HEADER;
  self->is_indented = is_indented (line);
  self->header_line_number = self->line_number;
  read_ending (self, header.rest);
  return TRUE;
}

static gboolean
read_frame (Reader *self, Text line)
{
  PlateauPerfSource source;
  PlateauPerfFrame frame;

  /* With only "-F ip,sym", the header is an empty line. */
  if (self->state == BETWEEN_SAMPLES && self->columns == 0)
    read_header (self, (Text){ line.start, line.start });
  if (!is_in_sample (self))
    return self->state == SKIPPING;

  if (!plateau_perf_read_frame (line, &frame))
    return plateau_perf_read_source (line, &source)
           && plateau_perf_stacks_set_source (self->stacks, &source);

  if (self->state == AFTER_HEADER)
    plateau_perf_stacks_drop_chain (self->stacks);
  self->state = IN_CHAIN;
  plateau_perf_stacks_push (self->stacks, &frame);
  return TRUE;
}

/* What "-F +srccode" and "-F +insn" put after a sample. */
static gboolean
is_code (Text line)
{
  Text start = { line.start, line.start + MIN (line.end - line.start, (gssize)strlen (" insn:")) };

  return (line.end - line.start > 1 && *line.start == '|' && g_ascii_isdigit (line.start[1]))
         || plateau_perf_text_has (start, " insn:") || plateau_perf_text_has (start, " ilen:");
}

static void
read_line (Reader *self, Text line)
{
  if (is_empty (line) || is_code (line))
    end_sample (self);
  else if (*line.start != '\t' && (read_side_record (self, line) || read_header (self, line)))
    return;
  else if (is_indented (line))
    {
      if (!read_frame (self, line))
        skip_line (self);
    }
  else if (*line.start != '#')
    {
      /* It may be a damaged header, whose frames must not join the sample before. */
      skip_line (self);
      end_sample (self);
      self->state = SKIPPING;
    }
}

/* perf ends every line. A last one that closes its module has at most lost its line break. */
static void
read_unended_line (Reader *self, Text line)
{
  if (line.end[-1] == ')' || *line.start == '#')
    {
      read_line (self, line);
      return;
    }

  if (is_indented (line) && !self->is_indented)
    {
      plateau_perf_stacks_drop_chain (self->stacks);
      self->state = SKIPPING;
    }
  warn (self, _ ("The text is cut short, so its last sample was left out"), self->line_number);
}

gboolean
plateau_import_perf_script (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPerfStacks) stacks = plateau_perf_stacks_new (builder);
  g_autoptr (PlateauPerfSamples) samples = plateau_perf_samples_new (builder);
  g_auto (PlateauColumn) map = PLATEAU_COLUMN (guint32, plateau_builder_get_budget (builder));
  g_auto (Reader) reader = { builder, stacks, samples, .endings = PLATEAU_COLUMN (Ending, NULL) };
  guint64 offset = plateau_input_get_offset (input);
  const char *line;
  gsize length;

  while ((line = plateau_input_read_line (input, &length)) != NULL)
    {
      reader.line_number = plateau_input_get_line_number (input);
      if (offset + length == plateau_input_get_offset (input))
        read_unended_line (&reader, (Text){ line, line + length });
      else
        read_line (&reader, (Text){ line, line + length });
      offset = plateau_input_get_offset (input);
    }
  end_sample (&reader);
  if (!plateau_input_check (input, error))
    return FALSE;

  if (reader.header_line_number > 0 && !reader.has_stacks)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                           _ ("None of perf’s samples has a stack. Record with “perf record -g”, "
                              "and keep the fields ip, sym and dso in “perf script”"));
      return FALSE;
    }

  plateau_perf_stacks_finish (stacks, &map);
  plateau_perf_samples_finish (samples, &map);
  return TRUE;
}

static Text
take_line (Text *text)
{
  const char *newline = memchr (text->start, '\n', text->end - text->start);
  Text line = { text->start, newline != NULL ? newline : text->end };

  text->start = newline != NULL ? newline + 1 : text->end;
  if (line.start < line.end && line.end[-1] == '\r')
    line.end--;
  return line;
}

/* A tab, then an address that fills its column. */
static gboolean
is_aligned_frame (Text line)
{
  PlateauPerfFrame frame;

  return is_indented (line) && *line.start == '\t' && plateau_perf_read_frame (line, &frame)
         && frame.symbol.start - line.start == COLUMN_WIDTH + 2;
}

/* The fewer columns a header has, the more its frame must look like perf's. */
static gboolean
is_sample (Text line, Text next)
{
  PlateauPerfHeader header;
  PlateauPerfFrame frame;
  Columns columns;

  plateau_perf_read_header (line, &header);
  columns = get_columns (&header);
  if (columns == (HAS_THREAD | HAS_TIME | HAS_EVENT) || is_aligned_frame (line)
      || is_aligned_frame (next))
    return TRUE;
  if (columns == 0)
    return FALSE;

  if (is_indented (line) && plateau_perf_read_lone_frame (header.rest, &frame))
    return columns != HAS_THREAD || frame.module.start < frame.module.end
           || header.command.end - line.start == COLUMN_WIDTH;
  return columns != HAS_THREAD && is_indented (next) && plateau_perf_read_frame (next, &frame)
         && frame.module.start < frame.module.end;
}

gboolean
plateau_sniff_perf_script (const PlateauProbe *probe)
{
  Text text = { probe->head, probe->head + strlen (probe->head) };

  if (probe->is_json)
    return FALSE;
  if (plateau_probe_starts_with (probe, "# ========\n# captured on"))
    return TRUE;

  while (text.start < text.end)
    {
      Text line = take_line (&text);

      if (!is_empty (line) && *line.start != '#' && !plateau_perf_text_has (line, SIDE_RECORD))
        return is_sample (line, take_line (&text));
    }
  return FALSE;
}
