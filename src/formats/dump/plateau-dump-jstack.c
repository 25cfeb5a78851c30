/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

#define STATE "java.lang.Thread.State: "

/* "pkg.Class.method(module@17/File.java:12)". The JVM's own API puts the loader and the module
 * first instead: "app//pkg.Class.method(File.java:12)". FALSE if it is not whole. */
static gboolean
push_frame (PlateauDump *self, char *text)
{
  char *open = strchr (text, '(');
  char *close = strrchr (text, ')');
  PlateauDumpFrame frame = { 0 };
  char *place;

  if (open == NULL || close == NULL || close < open)
    return FALSE;

  *open = *close = '\0';
  /* The slash in "Shop$$Lambda/0x0d04.run" is part of the name. */
  for (char *slash; (slash = strchr (text, '/')) != NULL && !g_ascii_isdigit (slash[1]);)
    text = slash + 1;
  frame.name = plateau_dump_string (self, text);

  place = strrchr (open + 1, '/');
  place = place != NULL ? place + 1 : open + 1;
  if (!plateau_dump_take_place (self, place, &frame) && strchr (place, '.') != NULL)
    frame.file = plateau_dump_string (self, place);
  plateau_dump_push (self, frame);
  return TRUE;
}

void
plateau_dump_read_jstack (PlateauDump *self)
{
  GString *name = plateau_pool_text (self->pool);
  gboolean in_thread = FALSE, in_dump = FALSE, in_report = FALSE;
  gboolean awaits_end = FALSE; /* only HotSpot's own dumps, with their "nid=", have a last line */

  plateau_dump_count_samples (self, PLATEAU_CLOCK_WALL);
  for (char *line; (line = plateau_dump_read_line (self)) != NULL;)
    {
      char *text = plateau_dump_skip_blanks (line);
      char *quote = *line == '"' ? strrchr (line + 1, '"') : NULL;
      gboolean starts_dump = g_str_has_prefix (line, "Full thread dump ");
      gboolean is_virtual = in_thread && g_str_has_prefix (text, "Mounted virtual thread ");

      if (*line == '\0' && self->is_unended && in_thread)
        plateau_dump_set_cut (self);
      if (*line == '\0' || quote != NULL || starts_dump || is_virtual)
        {
          plateau_dump_add_stack (self, 1);
          in_thread = FALSE;
        }

      if (starts_dump)
        {
          if (awaits_end)
            plateau_warn_at_line (self->input, self->builder,
                                  _ ("A dump starts before the last one has ended"));
          in_dump = TRUE;
          in_report = awaits_end = FALSE;
        }
      else if (g_str_has_prefix (line, "JNI global ref"))
        in_dump = awaits_end = FALSE;
      /* The report repeats the stacks of the threads involved, under their bare names. */
      else if (g_str_has_prefix (line, "Found one Java-level deadlock"))
        in_report = TRUE;
      else if (is_virtual || (quote != NULL && !(in_report && quote[1] == ':')))
        {
          g_string_assign (name, is_virtual ? text + strlen ("Mounted ") : line + 1);
          if (!is_virtual)
            g_string_truncate (name, quote - line - 1);
          self->target.thread = plateau_dump_string (self, name->str);
          awaits_end |= in_dump && !is_virtual && strstr (quote, " nid=") != NULL;
          in_thread = TRUE;
        }
      else if (in_thread && g_str_has_prefix (text, STATE))
        {
          g_autofree char *title = NULL;

          text += strlen (STATE);
          text[strcspn (text, " ")] = '\0';
          title = g_strdup_printf ("%s (%s)", name->str, text);
          self->target.thread = plateau_dump_string (self, title);
        }
      else if (in_thread && g_str_has_prefix (text, "at ")
               && !push_frame (self, text + strlen ("at ")))
        {
          if (self->is_unended)
            plateau_dump_set_cut (self);
          else
            plateau_warn_at_line (self->input, self->builder,
                                  _ ("A frame that cannot be read was skipped"));
        }
    }
  if (awaits_end)
    plateau_dump_set_cut (self);
  plateau_dump_add_stack (self, 1);
}
