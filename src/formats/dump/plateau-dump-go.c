/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

/* Goroutines, counted by stack (debug=1) or one by one (debug=2, and panics). */

#define TOTAL "goroutine profile: total "
#define LABELS "# labels: "

typedef struct
{
  PlateauDump *dump;
  double count;   /* of the open stack; 0 if there is none */
  double awaited; /* what a profile's total has yet to account for */
  gboolean is_counted;
  guint32 name; /* of a call whose place comes next */
} Reader;

static void
end_stack (Reader *self)
{
  if (self->count > 0 && self->dump->frames.len == 0)
    plateau_builder_count_stackless (self->dump->builder, self->count);
  plateau_dump_add_stack (self->dump, self->count);
  self->dump->target.thread = 0;
  self->count = 0;
  self->name = 0;
}

/* Ends the word that @text starts with, and returns the next. */
static char *
split_word (char *text)
{
  text += strcspn (text, " \t");
  if (*text != '\0')
    *text++ = '\0';
  return plateau_dump_skip_blanks (text);
}

/* "#  0x4de05d  main.worker+0x1d  shop/main.go:21", or only the address. */
static void
read_counted_line (Reader *self, char *line)
{
  PlateauDump *dump = self->dump;
  PlateauDumpFrame frame = { 0 };
  char *address, *name;

  if (g_str_has_prefix (line, LABELS))
    dump->target.thread = plateau_dump_string (dump, line + strlen (LABELS));
  else if (*line == '#')
    {
      address = split_word (line);
      name = split_word (address);
      if (!plateau_dump_take_place (dump, split_word (name), &frame) && dump->is_unended)
        {
          plateau_dump_set_cut (dump);
          self->count = 0;
        }
      else if (plateau_parse_address (address, NULL))
        {
          plateau_dump_cut_offset (name);
          frame.name = plateau_dump_string (dump, *name != '\0' ? name : address);
          plateau_dump_push (dump, frame);
        }
    }
}

/* "main.(*Queue).Take(0x0?)", and then "shop/main.go:14 +0x25". */
static void
read_traceback_line (Reader *self, char *line)
{
  PlateauDump *dump = self->dump;
  char *text = plateau_dump_skip_blanks (line);
  char *open = strrchr (text, '(');
  PlateauDumpFrame frame = { self->name };

  if (g_str_has_prefix (text, "created by "))
    end_stack (self);
  else if (g_str_has_prefix (text, "...") && g_str_has_suffix (text, " frames elided..."))
    plateau_warn_at_line (dump->input, dump->builder,
                          _ ("The dump leaves out frames of a deep stack"));
  else if (open != NULL && g_str_has_suffix (text, ")") && open < text + strcspn (text, " "))
    self->name = plateau_builder_string (dump->builder, text, open - text);
  else if (self->name != 0)
    {
      char *offset = strstr (text, " +0x");

      if (offset != NULL || (offset = strstr (text, " fp=")) != NULL
          || (offset = strstr (text, " pc=")) != NULL)
        *offset = '\0';
      if (plateau_dump_take_place (dump, text, &frame))
        {
          plateau_dump_push (dump, frame);
          self->name = 0;
        }
    }
  /* The start of a call, and not "exit status 2". */
  else if (dump->is_unended && (open != NULL || strchr (text, ' ') == NULL))
    self->name = plateau_dump_string (dump, text);
}

/* The state in "goroutine 7 [chan receive, 2 minutes]:", or NULL. */
static char *
find_state (char *line)
{
  char *open = strchr (line, '[');

  return open != NULL && g_str_has_prefix (line, "goroutine ")
                 && g_ascii_isdigit (line[strlen ("goroutine ")]) && g_str_has_suffix (line, "]:")
             ? open + 1
             : NULL;
}

static void
end_profile (Reader *self)
{
  end_stack (self);
  if (self->awaited > 0)
    plateau_warn_at_line (self->dump->input, self->dump->builder,
                          _ ("A dump starts before the last one has ended"));
  self->awaited = 0;
}

void
plateau_dump_read_go (PlateauDump *dump)
{
  Reader self = { dump };

  plateau_dump_count_samples (dump, PLATEAU_CLOCK_WALL);
  for (char *line; (line = plateau_dump_read_line (dump)) != NULL;)
    {
      char *state = find_state (line);
      guint64 count;
      const char *rest = plateau_scan_digits (line, NULL, 10, &count);

      if (*line == '\0')
        {
          if (!dump->is_unended)
            end_stack (&self);
        }
      else if (g_str_has_prefix (line, TOTAL))
        {
          end_profile (&self);
          plateau_dump_parse_number (line + strlen (TOTAL), &self.awaited);
        }
      else if (state != NULL)
        {
          end_profile (&self);
          dump->target.thread =
              plateau_builder_string (dump->builder, state, (gssize)strcspn (state, ",]"));
          self.count = 1;
          self.is_counted = FALSE;
        }
      else if (self.awaited > 0 && rest != NULL && count > 0 && g_str_has_prefix (rest, " @"))
        {
          end_stack (&self);
          self.count = (double)count;
          self.awaited -= self.count;
          self.is_counted = TRUE;
        }
      else if (self.count > 0)
        (self.is_counted ? read_counted_line : read_traceback_line) (&self, line);
    }

  if (self.awaited > 0 || self.name != 0 || (self.count > 0 && dump->frames.len == 0))
    plateau_dump_set_cut (dump);
  else
    end_stack (&self);
}
