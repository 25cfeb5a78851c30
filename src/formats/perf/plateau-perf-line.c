/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-line.h"

#define ADDRESS_WIDTH 16
#define PERIOD_WIDTH 10
#define NANOSECOND_DIGITS 9
/* Leaves room to add a duration to a time. */
#define MAX_SECONDS G_GINT64_CONSTANT (4000000000)

typedef PlateauPerfText Text;

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

Text
plateau_perf_text_trim (Text text)
{
  while (text.start < text.end && is_blank (*text.start))
    text.start++;
  while (text.start < text.end && is_blank (text.end[-1]))
    text.end--;
  return text;
}

const char *
plateau_perf_text_find (Text text, const char *part)
{
  gssize length = (gssize)strlen (part);

  for (const char *p = text.start;
       text.end - p >= length && (p = memchr (p, *part, text.end - p - length + 1)) != NULL; p++)
    if (memcmp (p, part, length) == 0)
      return p;
  return text.end;
}

gboolean
plateau_perf_text_has (Text text, const char *part)
{
  return plateau_perf_text_find (text, part) < text.end;
}

/* Empty at the end of @text. */
static Text
first_word (Text text)
{
  const char *end;

  while (text.start < text.end && is_blank (*text.start))
    text.start++;
  for (end = text.start; end < text.end && !is_blank (*end); end++)
    continue;
  return (Text){ text.start, end };
}

static Text
next_word (Text word, Text text)
{
  return first_word ((Text){ word.end, text.end });
}

static Text
last_word (Text text)
{
  const char *start;

  text = plateau_perf_text_trim (text);
  for (start = text.end; start > text.start && !is_blank (start[-1]); start--)
    continue;
  return (Text){ start, text.end };
}

/* With the blanks before it. */
static gssize
get_column_width (Text word, Text text)
{
  while (word.start > text.start && is_blank (word.start[-1]))
    word.start--;
  return word.end - word.start;
}

static gboolean
take_suffix (Text *text, const char *suffix)
{
  gssize length = (gssize)strlen (suffix);

  if (text->end - text->start < length || memcmp (text->end - length, suffix, length) != 0)
    return FALSE;
  text->end -= length;
  return TRUE;
}

static gboolean
read_decimal (Text word, guint64 limit, guint64 *value)
{
  return plateau_scan_digits (word.start, word.end, 10, value) == word.end && *value <= limit;
}

static gboolean
read_address (Text word, guint64 *value)
{
  return word.end - word.start <= ADDRESS_WIDTH
         && plateau_scan_digits (word.start, word.end, 16, value) == word.end;
}

/* perf writes -1 for a task that has already exited. */
static gboolean
read_id (Text word, gint64 *id)
{
  guint64 value = G_MAXINT32;

  if (!(word.end - word.start == 2 && memcmp (word.start, "-1", 2) == 0)
      && !read_decimal (word, G_MAXINT32, &value))
    return FALSE;
  *id = (gint64)value;
  return TRUE;
}

static gboolean
read_thread (Text word, PlateauPerfHeader *header)
{
  const char *slash = memchr (word.start, '/', word.end - word.start);
  gint64 pid = -1;

  if ((slash != NULL && !read_id ((Text){ word.start, slash }, &pid))
      || !read_id ((Text){ slash != NULL ? slash + 1 : word.start, word.end }, &header->tid))
    return FALSE;
  header->pid = pid;
  return TRUE;
}

static gboolean
read_cpu (Text word, gint64 *cpu)
{
  /* perf's way to write that the CPU was not recorded. */
  if (word.end - word.start == 5 && memcmp (word.start, "[-01]", 5) == 0)
    return TRUE;
  return take_suffix (&word, "]") && word.start < word.end && *word.start++ == '['
         && read_id (word, cpu);
}

static gboolean
read_time (Text word, gint64 *time)
{
  const char *point = memchr (word.start, '.', word.end - word.start);
  guint64 seconds, fraction;

  if (point == NULL)
    point = memchr (word.start, ',', word.end - word.start);
  if (point == NULL || !take_suffix (&word, ":") || word.end - point > NANOSECOND_DIGITS + 1
      || !read_decimal ((Text){ word.start, point }, MAX_SECONDS, &seconds)
      || !read_decimal ((Text){ point + 1, word.end }, G_MAXINT64, &fraction))
    return FALSE;

  for (gssize digits = word.end - point - 1; digits < NANOSECOND_DIGITS; digits++)
    fraction *= 10;
  *time = (gint64)(seconds * 1000000000 + fraction);
  return TRUE;
}

/* "perf record --off-cpu" puts its sums after all samples, with a time of ~0 << 32 ns. */
static gboolean
read_dummy_time (Text word, Text line, gint64 *time)
{
  if (plateau_perf_text_find (word, "18446744069") != word.start
      || !plateau_perf_text_has (line, PLATEAU_PERF_OFF_CPU))
    return FALSE;
  *time = MAX_SECONDS * 1000000000;
  return TRUE;
}

/* The letters of "-F +misc", such as K for kernel mode. */
static gboolean
is_mode (Text word, Text text)
{
  PlateauPerfHeader header;
  Text before;

  for (const char *p = word.start; p < word.end; p++)
    if (g_ascii_isdigit (*p) || strchr ("KUHGgMESp", *p) == NULL)
      return FALSE;

  before = last_word ((Text){ text.start, word.start });
  return read_cpu (before, &header.cpu) || read_thread (before, &header);
}

/* A command may hold spaces and numbers, so the columns after it are read from the right. */
static void
read_task (Text text, PlateauPerfHeader *header)
{
  Text word = last_word (text);

  if (is_mode (word, text))
    word = last_word ((Text){ text.start, word.start });
  if (read_cpu (word, &header->cpu))
    word = last_word ((Text){ text.start, word.start });
  text.end = read_thread (word, header) ? word.start : word.end;
  header->command = plateau_perf_text_trim (text);
}

/* Where the last address column starts, or NULL. A data address may come before it. */
static const char *
find_address_column (Text text)
{
  const char *found = NULL;
  guint64 address;

  for (Text word = first_word (text); word.start < word.end; word = next_word (word, text))
    if (get_column_width (word, text) >= ADDRESS_WIDTH && read_address (word, &address)
        && (found == NULL || next_word (word, text).start < text.end))
      found = word.end - get_column_width (word, text);
  return found;
}

static void
read_after_time (Text text, PlateauPerfHeader *header)
{
  Text word = first_word (text);
  Text event = next_word (word, text);
  guint64 period;

  if (read_decimal (word, G_MAXUINT64, &period)
      && (take_suffix (&event, ":") || get_column_width (word, text) < ADDRESS_WIDTH))
    {
      header->period = (double)period;
      text.start = word.end;
    }

  event = first_word (text);
  if (take_suffix (&event, ":"))
    {
      header->event = event;
      text.start = event.end + 1;
    }
  header->rest = text;
}

static void
read_without_time (Text line, PlateauPerfHeader *header)
{
  const char *address = find_address_column (line);
  Text task = { line.start, address != NULL ? address : line.end };
  Text word = last_word (task);
  guint64 period;

  header->rest = (Text){ task.end, line.end };
  for (Text event = first_word (task); event.start < event.end; event = next_word (event, task))
    {
      PlateauPerfHeader before = { 0 };

      word = last_word ((Text){ line.start, event.start });
      if (event.end[-1] == ':'
          && (read_thread (word, &before) || read_cpu (word, &before.cpu)
              || read_decimal (word, G_MAXUINT64, &period)))
        {
          header->event = (Text){ event.start, event.end - 1 };
          header->rest.start = event.end;
          task.end = event.start;
          break;
        }
    }

  /* Only its width tells a period from the id of a thread whose name ends in a number. */
  word = last_word (task);
  if (get_column_width (word, task) > PERIOD_WIDTH && read_decimal (word, G_MAXUINT64, &period))
    {
      header->period = (double)period;
      task.end = word.start;
    }
  read_task (task, header);
}

void
plateau_perf_read_header (Text line, PlateauPerfHeader *header)
{
  Text none = { line.end, line.end };

  *header = (PlateauPerfHeader){ none, -1, -1, -1, -1, -1, none, none };
  for (Text word = first_word (line); word.start < word.end; word = next_word (word, line))
    if (word.end[-1] == ':'
        && (read_time (word, &header->time) || read_dummy_time (word, line, &header->time)))
      {
        read_task ((Text){ line.start, word.start }, header);
        read_after_time ((Text){ word.end, line.end }, header);
        return;
      }
  read_without_time (line, header);
}

/* The parenthesis that opens the group with which @text ends, or NULL. */
static const char *
find_last_group (Text text)
{
  gsize depth = 0;

  if (text.start == text.end || text.end[-1] != ')')
    return NULL;

  for (const char *p = text.end; p-- > text.start;)
    if (*p == ')')
      depth++;
    else if (*p == '(' && --depth == 0)
      return p == text.start || is_blank (p[-1]) ? p : NULL;
  return NULL;
}

/* Takes the module off, with any columns after it, such as a branch stack. */
static Text
take_module (Text *text)
{
  const char *open = find_last_group (*text);
  const char *close = text->end - 1;
  Text module;

  for (const char *p = text->start; open == NULL && text->end - p > 2; p++)
    if (p[0] == ' ' && p[1] == '(' && (p[2] == '/' || p[2] == '[')
        && (close = memchr (p, ')', text->end - p)) != NULL)
      open = p + 1;
    else if (close == NULL)
      break;
  if (open == NULL)
    return (Text){ text->end, text->end };

  *text = plateau_perf_text_trim ((Text){ text->start, open });
  module = (Text){ open + 1, close };
  take_suffix (&module, " (deleted)");
  return module;
}

gboolean
plateau_perf_read_frame (Text line, PlateauPerfFrame *frame)
{
  Text address = first_word (line);
  Text symbol, offset;

  if (!read_address (address, &frame->address))
    return FALSE;

  symbol = (Text){ address.end, line.end };
  symbol = plateau_perf_text_trim (symbol);
  frame->inlined = take_suffix (&symbol, " (inlined)");
  frame->module = frame->inlined ? (Text){ line.end, line.end } : take_module (&symbol);

  for (offset = symbol; offset.end > offset.start && g_ascii_isxdigit (offset.end[-1]);)
    offset.end--;
  address = (Text){ offset.end, symbol.end };
  frame->symbol = take_suffix (&offset, "+0x") ? offset : symbol;
  frame->has_offset = frame->symbol.end != symbol.end && read_address (address, &frame->offset);
  return TRUE;
}

gboolean
plateau_perf_read_lone_frame (Text rest, PlateauPerfFrame *frame)
{
  const char *address = find_address_column (rest);

  /* The fields of a tracepoint may start with a number too, but end with no module. */
  return plateau_perf_read_frame ((Text){ address != NULL ? address : rest.start, rest.end }, frame)
         && (address != NULL || frame->module.start < frame->module.end);
}

gboolean
plateau_perf_read_source (Text line, PlateauPerfSource *source)
{
  Text text = plateau_perf_text_trim (line);
  const char *digits;
  guint64 number;

  *source = (PlateauPerfSource){ .file = { text.start, text.start } };
  source->inlined = take_suffix (&text, " (inlined)");
  text.end = plateau_perf_text_find (text, " (discriminator ");

  /* Without debug information, perf writes "module[address]", "symbol+offset" or "??:0". */
  for (digits = text.end; digits > text.start && g_ascii_isdigit (digits[-1]);)
    digits--;
  if (digits == text.start || digits[-1] != ':')
    return digits > text.start && strchr ("]+?", digits[-1]) != NULL;

  if (*text.start != '?' && read_decimal ((Text){ digits, text.end }, G_MAXINT32, &number))
    {
      source->file.end = digits - 1;
      source->line = number;
    }
  return TRUE;
}
