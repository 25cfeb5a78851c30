/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

/* The call graph of macOS's `sample`: a tree for each thread, with inclusive counts. */

#define HEADING "Analysis of sampling "

/* "name  (in library) + 12  [0x1a2b]  file.c:3" */
static PlateauDumpFrame
parse_frame (PlateauDump *self, char *text)
{
  char *library = strstr (text, "  (in ");
  char *addresses = g_strrstr (text, "  [0x");
  char *place = addresses != NULL ? strstr (addresses, "]  ") : NULL;
  PlateauDumpFrame frame = { 0 };

  if (place != NULL)
    plateau_dump_take_place (self, place + strlen ("]  "), &frame);
  if (addresses != NULL)
    *addresses = '\0';
  if (library != NULL)
    {
      char *close;

      *library = '\0';
      library += strlen ("  (in ");
      close = strrchr (library, ')');
      frame.library =
          plateau_builder_string (self->builder, library, close != NULL ? close - library : -1);
    }
  frame.name = g_str_equal (text, "???")
                   ? plateau_builder_name_unknown (self->builder, frame.library, NULL)
                   : plateau_dump_string (self, text);
  return frame;
}

static gboolean
read_row (PlateauDump *self, char *line)
{
  PlateauDumpRow row = { strspn (line, " +!:|"), self->target, PLATEAU_NONE, .has_callees = TRUE };
  guint64 count;
  const char *end = plateau_scan_digits (line + row.indent, NULL, 10, &count);
  const PlateauDumpRow *parent;
  char *text;

  if (end == NULL || *end != ' ' || row.indent == 0)
    return FALSE;

  text = plateau_dump_skip_blanks (line + (end - line));
  row.self = (double)count;
  parent = plateau_dump_close_rows (self, row.indent);
  if (parent == NULL)
    row.target.thread = plateau_dump_string (self, text);
  else
    {
      if (row.self > parent->self)
        plateau_warn_at_line (self->input, self->builder,
                              _ ("Callees have more samples than their caller"));
      row.target = parent->target;
      row.stack = plateau_dump_extend_stack (self, parent->stack, parse_frame (self, text));
    }
  plateau_dump_open_row (self, row);
  return TRUE;
}

void
plateau_dump_read_sample (PlateauDump *self)
{
  gboolean in_graph = FALSE;

  plateau_dump_count_samples (self, PLATEAU_CLOCK_WALL);
  for (char *line; (line = plateau_dump_read_line (self)) != NULL && !self->is_unended;)
    if (g_str_has_prefix (line, HEADING))
      {
        char *pid = strstr (line + strlen (HEADING), " (pid ");

        if (pid != NULL)
          *pid = '\0';
        self->target.process = plateau_dump_string (self, line + strlen (HEADING));
      }
    else if (*line == '\0' || g_str_equal (line, "Call graph:"))
      {
        plateau_dump_close_rows (self, 0);
        in_graph = *line != '\0';
      }
    else if (in_graph && !read_row (self, line))
      plateau_warn_at_line (self->input, self->builder,
                            _ ("A frame that cannot be read was skipped"));

  if (in_graph)
    plateau_dump_set_cut (self);
  plateau_dump_close_rows (self, 0);
}
