/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

#define PAGER_END "to continue without paging--"

typedef struct
{
  PlateauDump *dump;
  PlateauColumn text; /* char: the frame being read, which a terminal may wrap */
  guint64 n_frames;   /* the number of the next frame; 0 between stacks */
  gboolean has_heading;
  gboolean has_address;
  gboolean follows_signal;
} Reader;

/* A C++ name has parentheses too, but no "name=" in them. */
static char *
find_arguments (char *text)
{
  for (char *open = text; (open = strstr (open, " (")) != NULL; open++)
    {
      char *end = open + 2;

      while (g_ascii_isalnum (*end) || *end == '_' || *end == '$' || *end == '~'
             || (guchar)*end > 127)
        end++;
      if (end > open + 2 && (*end == '=' || g_str_has_prefix (end, "@entry=")))
        return open;
    }
  return g_strrstr (text, " (...)") != NULL ? g_strrstr (text, " (...)") : g_strrstr (text, " ()");
}

/* "0x1a2b in name (arguments) at file:line". FALSE if it is not whole. */
static gboolean
push_frame (Reader *self, char *text)
{
  PlateauDump *dump = self->dump;
  char *name = g_str_has_prefix (text, "0x") ? strstr (text, " in ") : NULL;
  gboolean has_address = name != NULL;
  gboolean is_label = *text == '<' && g_str_has_suffix (text, ">");
  PlateauDumpFrame frame = { 0 };
  char *arguments;

  name = has_address ? name + strlen (" in ") : text;
  arguments = find_arguments (name);
  if (arguments == NULL && !is_label)
    return FALSE;

  if (arguments != NULL && !g_str_has_suffix (arguments, ")"))
    {
      char *file = g_strrstr (arguments, ") at ");
      char *library = g_strrstr (arguments, ") from ");

      if (library != NULL && (file == NULL || library > file))
        frame.library = plateau_dump_string (dump, library + strlen (") from "));
      else if ((file == NULL || !plateau_dump_take_place (dump, file + strlen (") at "), &frame))
               && dump->is_unended)
        return FALSE;
    }
  if (arguments != NULL)
    *arguments = '\0';
  frame.name = g_str_equal (name, "??")
                   ? plateau_builder_name_unknown (dump->builder, frame.library, NULL)
                   : plateau_dump_string (dump, name);

  /* A caller has no address of its own if its callee was inlined. */
  if (!has_address && !is_label && !self->follows_signal && dump->frames.len > 0)
    plateau_column_at (&dump->frames, PlateauDumpFrame, dump->frames.len - 1).is_inlined = TRUE;
  self->has_address |= has_address;
  self->follows_signal = is_label;
  plateau_dump_push (dump, frame);
  return TRUE;
}

static void
end_frame (Reader *self, gboolean is_last)
{
  PlateauDump *dump = self->dump;

  if (self->text.len > 0 && plateau_column_append (&self->text, "", 1)
      && !push_frame (self, plateau_dump_skip_blanks (self->text.data)))
    {
      if (is_last)
        plateau_dump_set_cut (dump);
      else
        plateau_warn_at_line (dump->input, dump->builder,
                              _ ("A frame that cannot be read was skipped"));
    }
  self->text.len = 0;
}

static void
end_stack (Reader *self, gboolean is_last)
{
  PlateauDump *dump = self->dump;

  if (self->n_frames == 0)
    return;

  /* gdb also prints frame 0 alone, on loading a core or switching threads. */
  if (self->n_frames == 1 && !self->has_heading && (!is_last || dump->tables.len > 0))
    dump->frames.len = 0;
  /* With "set print address off", nothing shows inlining. */
  for (gsize i = 0; !self->has_address && i < dump->frames.len; i++)
    plateau_column_at (&dump->frames, PlateauDumpFrame, i).is_inlined = FALSE;
  plateau_dump_add_stack (dump, 1);
  dump->target.thread = 0;
  self->n_frames = 0;
  self->has_heading = self->has_address = FALSE;
}

/* 'Thread 2 (Thread 0x7f5e (LWP 20651) "worker"):' */
static void
begin_thread (Reader *self, char *line)
{
  char *open = strchr (line, '"');
  char *close = strrchr (line, '"');
  gboolean is_named = open != close;

  *(is_named ? close : strstr (line, " (")) = '\0';
  self->dump->target.thread = plateau_dump_string (self->dump, is_named ? open + 1 : line);
  self->has_heading = TRUE;
}

static void
read_line (Reader *self, char *line)
{
  guint64 number = 0;
  const char *rest = *line == '#' ? plateau_scan_digits (line + 1, NULL, 10, &number) : NULL;

  /* The locals of "bt full" are indented further. */
  if (self->text.len > 0 && strspn (line, " ") == 4)
    {
      line += plateau_column_at (&self->text, char, self->text.len - 1) == '(' ? 4 : 3;
      plateau_column_append (&self->text, line, strlen (line));
      return;
    }

  end_frame (self, FALSE);
  if (rest != NULL && *rest == ' ')
    {
      if (number == 0)
        end_stack (self, FALSE);
      /* Any other is the answer to "up" or "frame". */
      if (number == 0 || (self->n_frames > 0 && number >= self->n_frames && number < G_MAXUINT32))
        {
          plateau_column_append (&self->text, rest, strlen (rest));
          self->n_frames = number + 1;
        }
    }
  else if (*line == '#' && self->dump->is_unended)
    plateau_dump_set_cut (self->dump);
  else if (g_str_has_prefix (line, "Thread ") && g_str_has_suffix (line, "):")
           && strstr (line, " (") != NULL)
    {
      end_stack (self, FALSE);
      begin_thread (self, line);
    }
  else if (g_str_has_prefix (line, "(More stack frames follow"))
    plateau_warn_at_line (self->dump->input, self->dump->builder,
                          _ ("The dump leaves out frames of a deep stack"));
  else if (g_str_has_prefix (line, "(gdb)")
           && (self->n_frames > 1 || line[strlen ("(gdb)")] != '\0'))
    end_stack (self, FALSE);
}

void
plateau_dump_read_gdb (PlateauDump *dump)
{
  Reader *self = plateau_pool_alloc (dump->pool, sizeof *self);

  self->dump = dump;
  plateau_pool_column (dump->pool, &self->text, char);
  plateau_dump_count_samples (dump, PLATEAU_CLOCK_WALL);
  for (char *line; (line = plateau_dump_read_line (dump)) != NULL;)
    {
      char *pager = g_str_has_prefix (line, "--Type <") ? strstr (line, PAGER_END) : NULL;

      if (pager == NULL)
        read_line (self, line);
      else if (strlen (pager) > strlen (PAGER_END "c"))
        read_line (self, pager + strlen (PAGER_END));
    }
  end_frame (self, TRUE);
  if (self->has_heading && self->n_frames == 0)
    plateau_dump_set_cut (dump);
  end_stack (self, TRUE);
}
