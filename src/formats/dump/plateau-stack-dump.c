/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"
#include "plateau-importers.h"

/* Finds the tool that wrote a dump. Prompts, banners and logs may come before its first stack. */

#define HEAD_SIZE ((gsize)64 << 10)

typedef struct
{
  const char *producer;
  PlateauDumpReader *read;
  const char *hint; /* part of every match, which spares most files the pattern */
  const char *pattern;
} Dialect;

static const Dialect dialects[] = {
  { "bpftrace", plateau_dump_read_bpftrace, "]: ",
    "^@\\w*+\\[.*+(?:\\R,.*+)*+\\R[ \\t]++\\S.*+(?:\\R[ "
    "\\t].*+|\\R,(?!.*\\]:).*+)*+\\R(?:,.*)?\\]: " },
  { "bcc", plateau_dump_read_bcc, " -  ", "^ ++- {2,}+.*\\(\\d++\\) *+\\R ++\\d++ *+$" },
  { "DTrace", plateau_dump_read_dtrace, "`",
    "^ ++[\\w.+-]++`[^`\\s][^`\\r\\n]*+\\R(?: ++0x[0-9a-f]++\\R){0,64}+"
    "(?:\\R?  \\S++)? ++\\d++ *+$" },
  { "jstack", plateau_dump_read_jstack, "Full thread dump ", "^Full thread dump .*: *+$" },
  { "jstack", plateau_dump_read_jstack,
    "java.lang.Thread.State: ", "^\".*+\\R[ \\t]*+java\\.lang\\.Thread\\.State: " },
  { "gdb", plateau_dump_read_gdb, "#0  ",
    "^#0  (?:0x[0-9a-f]++ in \\S|\\S.* \\((?:\\)|\\w++[=@]|$))" },
  { "Go", plateau_dump_read_go, "goroutine ",
    "^goroutine (?:profile: total \\d++|\\d++ [^[\\r\\n]*+\\[.*\\]:) *+$" },
  { "sample", plateau_dump_read_sample, "Call graph:", "^Call graph: *+\\R ++\\d++ Thread_" },
};

/* Text that was converted twice ends its lines with "\r\r\n". */
static char *
dup_head (const char *bytes, gsize length)
{
  char *head = g_strndup (bytes, MIN (length, HEAD_SIZE));
  char *end = head;

  for (const char *at = head; *at != '\0'; at++)
    {
      while (*at == '\n' && end > head && end[-1] == '\r')
        end--;
      *end++ = *at;
    }
  *end = '\0';
  return head;
}

/* The dialect whose mark comes first, or NULL. */
static const Dialect *
find_dialect (const char *bytes, gsize length)
{
  g_autofree char *head = dup_head (bytes, length);
  const Dialect *found = NULL;
  int first = G_MAXINT;

  for (const Dialect *row = dialects; row < dialects + G_N_ELEMENTS (dialects); row++)
    if (strstr (head, row->hint) != NULL)
      {
        g_autoptr (GRegex) regex =
            g_regex_new (row->pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF,
                         G_REGEX_MATCH_DEFAULT, NULL);
        g_autoptr (GMatchInfo) match = NULL;
        int start;

        if (g_regex_match (regex, head, G_REGEX_MATCH_DEFAULT, &match)
            && g_match_info_fetch_pos (match, 0, &start, NULL) && start < first)
          {
            found = row;
            first = start;
          }
      }
  return found;
}

gboolean
plateau_sniff_stack_dump (const PlateauProbe *probe)
{
  /* A log above the dump may be JSON. The head is the same after each of its keys. */
  return g_hash_table_size (probe->paths) == 0 && find_dialect (probe->head, probe->length) != NULL;
}

gboolean
plateau_import_stack_dump (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  gsize length;
  const char *head = plateau_input_peek (input, HEAD_SIZE, &length);
  const Dialect *dialect = length > 0 ? find_dialect (head, length) : NULL;

  if (dialect == NULL)
    return plateau_fail (error, PLATEAU_ERROR_UNKNOWN_FORMAT,
                         _ ("This is not a profile in a format that Plateau reads"));

  plateau_builder_set_producer (builder, dialect->producer);
  dialect->read (plateau_dump_new (pool, input));
  return TRUE;
}
