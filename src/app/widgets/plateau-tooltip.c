/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define LINE_CHARS 70

char *
plateau_tooltip_wrap (const char *text)
{
  GString *lines = g_string_new (NULL);

  for (const char *start = text; *start != '\0';)
    {
      const char *end = start;
      const char *space = NULL;

      for (int i = 0; i < LINE_CHARS && *end != '\0' && *end != '\n'; i++)
        {
          end = g_utf8_next_char (end);
          space = *end == ' ' ? end : space;
        }
      if (*end != '\0' && *end != '\n' && space != NULL)
        end = space;
      g_string_append_len (lines, start, end - start);
      start = *end == ' ' || *end == '\n' ? end + 1 : end;
      if (*start != '\0')
        g_string_append_c (lines, '\n');
    }
  return g_string_free (lines, FALSE);
}

static gboolean
on_query_tooltip (GObject *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text = plateau_tooltip_wrap (g_object_get_data (widget, "plateau-tooltip"));

  gtk_tooltip_set_text (tooltip, text);
  return *text != '\0';
}

void
plateau_tooltip_set (gpointer widget, const char *text)
{
  if (g_object_get_data (widget, "plateau-tooltip") == NULL)
    {
      gtk_widget_set_has_tooltip (widget, TRUE);
      g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
    }
  g_object_set_data_full (widget, "plateau-tooltip",
                          plateau_clip_text (text != NULL ? text : "", PLATEAU_PARAGRAPH_CHARS),
                          g_free);
}
