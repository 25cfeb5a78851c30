/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

/* bpftrace, bcc and DTrace print each stack of a map, and then its value. */

/* DTrace indents frames by this much, and other keys by two. */
#define DTRACE_INDENT 14

static gboolean
has_any_prefix (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (g_str_has_prefix (text, *prefixes))
      return TRUE;
  return FALSE;
}

/* Whether a frame can only be the kernel's, which makes its callees so too. */
static gboolean
enters_kernel (PlateauDump *self, const PlateauDumpFrame *frame)
{
  static const char *const entries[] = {
    "entry_SYSCALL_",
    "entry_SYSENTER_",
    "asm_sysvec_",
    "asm_exc_",
    "asm_common_interrupt",
    "ret_from_fork",
    "el0t_",
    "secondary_startup_64",
    "common_startup_64",
    NULL,
  };
  static const char *const kernels[] = {
    "unix", "genunix", "kernel", "mach_kernel", "vmlinux", NULL
  };
  const char *library = plateau_text (self->builder, frame->library);

  return g_strv_contains (kernels, library) || g_str_has_prefix (library, "kernel.")
         || has_any_prefix (plateau_text (self->builder, frame->name), entries);
}

static void
reverse (PlateauDumpFrame *frames, gsize n_frames)
{
  for (gsize i = 0; i < n_frames / 2; i++)
    {
      PlateauDumpFrame frame = frames[i];

      frames[i] = frames[n_frames - 1 - i];
      frames[n_frames - 1 - i] = frame;
    }
}

static void
mark_kernel (PlateauDump *self, gsize start, gsize end)
{
  for (gsize i = start; i < end; i++)
    plateau_column_at (&self->frames, PlateauDumpFrame, i).library =
        plateau_dump_string (self, PLATEAU_KERNEL_BINARY);
}

/* Ends the stack that a key printed from frame @start on. Returns where the next one starts. */
static gsize
end_part (PlateauDump *self, gsize start)
{
  PlateauDumpFrame *frames = self->frames.data;
  gsize end = self->frames.len;

  while (end > start && !enters_kernel (self, &frames[end - 1]))
    end--;
  mark_kernel (self, start, end);
  /* The keys were "ustack, kstack", but it is the program that calls the kernel. */
  if (start > 0 && end > start
      && plateau_builder_classify_binary (self->builder, frames[0].library)
             != PLATEAU_BINARY_KERNEL)
    {
      reverse (frames, start);
      reverse (frames + start, self->frames.len - start);
      reverse (frames, self->frames.len);
    }
  return self->frames.len;
}

/* "name+12", or in perf's style "55f3f25452bb name+12 (/bin/app)". */
static void
push_symbol (PlateauDump *self, char *line)
{
  char *name = plateau_dump_skip_blanks (line);
  gsize n_digits = strspn (name, "0123456789abcdef");
  PlateauDumpFrame frame = { 0 };

  if (name[n_digits] == ' ' && n_digits >= (*line == '\t' ? 1 : 6))
    {
      char *open;

      name = plateau_dump_skip_blanks (name + n_digits);
      open = g_strrstr (name, " (");
      if (open != NULL && (open[2] == '/' || open[2] == '[') && g_str_has_suffix (open, ")"))
        {
          frame.library =
              plateau_builder_string (self->builder, open + 2, (gssize)strlen (open) - 3);
          *open = '\0';
        }
    }
  plateau_dump_cut_offset (name);
  frame.name = plateau_dump_string (self, name);
  plateau_dump_push (self, frame);
}

static void
skip_stack (PlateauDump *self)
{
  if (self->frames.len > 0)
    plateau_warn_at_line (self->input, self->builder,
                          _ ("A stack whose value is not one number was skipped"));
  self->frames.len = 0;
}

/* An empty stack leaves only its comma. */
static void
append_keys (GString *keys, char *text)
{
  for (char *next; text != NULL; text = next)
    {
      next = strchr (text, ',');
      if (next != NULL)
        *next++ = '\0';
      if (*g_strstrip (text) != '\0')
        g_string_append_printf (keys, "%s%s", keys->len > 0 ? ", " : "", text);
    }
}

/* What follows "@name[", or NULL. */
static char *
find_keys (char *line)
{
  if (*line++ != '@')
    return NULL;
  while (g_ascii_isalnum (*line) || *line == '_')
    line++;
  return *line == '[' ? line + 1 : NULL;
}

void
plateau_dump_read_bpftrace (PlateauDump *self)
{
  g_auto (PlateauMap) stackless = PLATEAU_MAP (self->pool->budget); /* entries, by map */
  g_auto (PlateauMap) metrics = PLATEAU_MAP (self->pool->budget);
  GString *keys = plateau_pool_text (self->pool);
  guint32 map = 0; /* the name of the open entry's */
  gsize part = 0;

  for (char *line; (line = plateau_dump_read_line (self)) != NULL;)
    {
      char *text = find_keys (line);
      char *close;
      double value;

      if (text != NULL)
        {
          skip_stack (self);
          map = plateau_builder_string (self->builder, line, text - 1 - line);
          g_string_truncate (keys, 0);
          part = 0;
        }
      else if (map != 0 && (*line == ',' || *line == ']'))
        text = line;
      else
        {
          if (map != 0 && g_ascii_isspace (*line))
            push_symbol (self, line);
          continue;
        }

      part = end_part (self, part);
      close = g_strrstr (text, "]:");
      if (close != NULL)
        *close = '\0';
      append_keys (keys, text);
      if (close == NULL)
        continue;

      if (!plateau_dump_parse_number (plateau_dump_skip_blanks (close + 2), &value))
        {
          if (self->is_unended)
            break;
          skip_stack (self);
        }
      else if (self->frames.len == 0)
        plateau_map_set (&stackless, map, plateau_map_get_or_zero (&stackless, map) + 1);
      else
        {
          self->target.thread = plateau_dump_string (self, keys->str);
          self->target.metric =
              plateau_builder_metric (self->builder, plateau_text (self->builder, map), NULL,
                                      PLATEAU_UNIT_COUNT, PLATEAU_CLOCK_NONE);
          plateau_map_set (&metrics, map, self->target.metric);
          plateau_dump_add_stack (self, value);
        }
      /* A map that has no stacks at all is no part of the profile. */
      if (plateau_map_get (&metrics, map) != PLATEAU_NONE
          && plateau_map_get_or_zero (&stackless, map) > 0)
        plateau_builder_warn_once (self->builder, _ ("Entries with an empty stack were left out"));
      map = 0;
    }
  if (map != 0)
    plateau_dump_set_cut (self);
}

static void
add_counted (PlateauDump *self, double count)
{
  plateau_dump_count_samples (self, PLATEAU_CLOCK_NONE);
  if (self->frames.len == 0 && count > 0)
    plateau_builder_count_stackless (self->builder, count);
  plateau_dump_add_stack (self, count);
}

void
plateau_dump_read_bcc (PlateauDump *self)
{
  gboolean has_banner = FALSE, is_off_cpu = FALSE, awaits_value = FALSE;

  for (char *line; (line = plateau_dump_read_line (self)) != NULL;)
    {
      char *text = plateau_dump_skip_blanks (line);
      gboolean follows_thread = awaits_value;
      double value;

      awaits_value = FALSE;
      if (follows_thread && plateau_dump_parse_number (text, &value))
        {
          end_part (self, 0);
          if (is_off_cpu)
            {
              self->target.metric =
                  plateau_builder_metric (self->builder, "off-cpu", _ ("Off-CPU Time"),
                                          PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_WALL);
              plateau_dump_add_stack (self, value * 1000);
            }
          else
            add_counted (self, value);
        }
      else if (follows_thread && !self->is_unended)
        skip_stack (self);
      else if (*line == '\0' && !self->is_unended)
        self->frames.len = 0;
      else if (strstr (line, "Tracing off-CPU time (us)") != NULL
               || strstr (line, "Sampling at ") != NULL)
        {
          has_banner = TRUE;
          is_off_cpu = strstr (line, "(us)") != NULL;
        }
      else if (g_str_equal (text, "--"))
        mark_kernel (self, 0, self->frames.len);
      else if (g_str_has_prefix (text, "-  "))
        {
          self->target.thread = plateau_dump_string (self, plateau_dump_skip_blanks (text + 1));
          awaits_value = TRUE;
        }
      else if (text > line)
        push_symbol (self, line);
    }
  if (!has_banner)
    plateau_builder_warn_once (self->builder, _ ("The file does not say what it counts. If it is "
                                                 "from offcputime, each sample is a microsecond"));
  if (awaits_value || self->frames.len > 0)
    plateau_dump_set_cut (self);
}

void
plateau_dump_read_dtrace (PlateauDump *self)
{
  gsize part = 0;

  for (char *line; (line = plateau_dump_read_line (self)) != NULL;)
    {
      char *text = plateau_dump_skip_blanks (line);
      char *gap = g_strrstr (text, "  ");
      char *quote = strchr (text, '`');
      double value;

      if (*text == '\0')
        part = end_part (self, part);
      /* The value stands alone, or after a last key that is no stack. */
      else if (text > line && plateau_dump_parse_number (gap != NULL ? gap + 2 : text, &value))
        {
          end_part (self, part);
          if (gap != NULL)
            {
              *gap = '\0';
              self->target.thread = plateau_dump_string (self, g_strchomp (text));
            }
          if (gap == NULL || self->frames.len > 0)
            add_counted (self, value);
          self->target.thread = 0;
          part = 0;
        }
      /* A heading, a histogram, or the line of a probe: "0  64091  :tick-60s". */
      else if (text == line || strstr (text, "- Distribution -") != NULL
               || (quote == NULL && strstr (text, " |") != NULL)
               || (gap != NULL && quote == NULL && g_ascii_isdigit (*text)))
        {
          skip_stack (self);
          self->target.thread = 0;
          part = 0;
        }
      else if (quote != NULL || text - line >= DTRACE_INDENT || plateau_parse_address (text, NULL))
        {
          char *name = quote != NULL ? quote + 1 : text;
          guint32 library =
              plateau_builder_string (self->builder, text, quote != NULL ? quote - text : 0);

          plateau_dump_cut_offset (name);
          plateau_dump_push (
              self, (PlateauDumpFrame){ plateau_dump_string (self, name), .library = library });
        }
      else
        self->target.thread = plateau_dump_string (self, text);
    }
  if (self->frames.len > 0)
    plateau_dump_set_cut (self);
}
