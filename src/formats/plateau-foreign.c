/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-foreign.h"

#include <glib/gi18n-lib.h>

/* A pprof file starts with the same field as a Perfetto trace, but none of its own is this long. */
#define PERFETTO_PACKET_LENGTH 16
#define PERFETTO_PACKETS 64

typedef struct
{
  gsize offset;
  const char *magic;
  gsize length;
  PlateauSniffer *confirm; /* where the magic is not enough */
  const char *message;
} Foreign;

#define MAGIC(offset, bytes) (offset), (bytes), sizeof (bytes) - 1

static gboolean
has_bytes (const PlateauProbe *probe, gsize offset, const char *bytes, gsize length)
{
  return probe->length >= offset + length && memcmp (probe->head + offset, bytes, length) == 0;
}

static gboolean
is_heap_snapshot (const PlateauProbe *probe)
{
  return plateau_probe_has (probe, "snapshot.node_count");
}

static gboolean
is_bzip2 (const PlateauProbe *probe)
{
  return has_bytes (probe, MAGIC (4, "1AY&SY"));
}

static gboolean
is_core_dump (const PlateauProbe *probe)
{
  return has_bytes (probe, MAGIC (16, "\4\0")) || has_bytes (probe, MAGIC (16, "\0\4"));
}

/* A marshalled dictionary whose first key is a triple. The top bit of a type is a flag. */
static gboolean
is_pstats (const PlateauProbe *probe)
{
  return (probe->head[0] & 0x7f) == '{'
         && ((probe->head[1] & 0x7f) == ')' || (probe->head[1] & 0x7f) == '(');
}

/* The first buffer starts with a system event, of 32 or 64 bits, that describes the log. */
static gboolean
is_etl (const PlateauProbe *probe)
{
  return probe->head[0] == 0 && has_bytes (probe, MAGIC (78, "\0\0"))
         && (has_bytes (probe, MAGIC (74, "\1\xc0")) || has_bytes (probe, MAGIC (74, "\2\xc0")));
}

/* A zero, a length and a tuple in the external term format, in either encoding of its atom. */
static gboolean
is_erlang_trace (const PlateauProbe *probe)
{
  return probe->head[0] == 0
         && (has_bytes (probe, MAGIC (10, "trace")) || has_bytes (probe, MAGIC (11, "trace")));
}

/* Nothing but packets, each of them field 1 with a length, and not text that happens to fit. */
static gboolean
is_perfetto (const PlateauProbe *probe)
{
  const guchar *bytes = (const guchar *)probe->head;
  gboolean is_binary = FALSE;
  gsize at = 0, longest = 0;
  guint n_packets = 0;

  for (; at < probe->length && n_packets < PERFETTO_PACKETS; n_packets++)
    {
      gsize length = 0;

      if (bytes[at++] != '\n')
        return FALSE;
      for (guint shift = 0; at < probe->length && shift < 28; shift += 7)
        {
          length |= (gsize)(bytes[at] & 0x7f) << shift;
          if (bytes[at++] < 0x80)
            break;
        }
      at += length;
      longest = MAX (longest, length);
    }

  for (gsize i = 0; i < MIN (at, probe->length) && !is_binary; i++)
    is_binary = bytes[i] < '\t';
  return is_binary && n_packets > 1 && longest >= PERFETTO_PACKET_LENGTH;
}

/* The first line is "heap profile: 1: 8 [1: 8] @ heap/1048576" or "goroutine profile: total 4". */
static gboolean
is_pprof_text (const PlateauProbe *probe)
{
  return g_regex_match_simple ("heap profile: *\\d+: *\\d+ \\[|\\w+ profile: total \\d+\\R",
                               probe->head, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static const Foreign table[] = {
  { MAGIC (0, "FLR\0"), NULL,
    N_ ("This is a Java Flight Recorder file, which Plateau does not read. Convert it with "
        "async-profiler’s “jfrconv -o collapsed recording.jfr stacks.txt”") },
  { MAGIC (0, "JAVA PROFILE 1.0"), NULL,
    N_ ("This is a Java heap dump (HPROF), which holds objects rather than samples. Open it in "
        "VisualVM or Eclipse Memory Analyzer") },
  { MAGIC (0, ""), is_heap_snapshot,
    N_ ("This is a V8 heap snapshot, which holds objects rather than samples. Open it in Chrome’s "
        "developer tools, or record allocations for Plateau with “node --heap-prof”") },
  { MAGIC (0, "\x5e\x97\xca\xfd"), NULL,
    N_ ("This is a Sysprof capture, which Plateau does not read. Open it in Sysprof, or record "
        "with “perf record -g” instead") },
  { MAGIC (0, "\n"), is_perfetto,
    N_ ("This is a Perfetto trace in protobuf form, which Plateau does not read. Convert it with "
        "“traceconv json trace.pftrace trace.json”") },
  { MAGIC (2, "\3"), is_pstats,
    N_ ("This is a Python pstats file from cProfile, which Plateau does not read. Convert it with "
        "“pyprof2calltree -i program.prof -o callgrind.out”") },
  { MAGIC (0, "gmon\1\0\0\0"), NULL,
    N_ ("This is gprof’s gmon.out, which holds no names and no stacks. Read it with “gprof PROGRAM "
        "gmon.out”, or record with “perf record -g” instead") },
  { MAGIC (0, "Nettrace\x14\0"), NULL,
    N_ ("This is a .NET trace, which Plateau does not read. Convert it with “dotnet-trace convert "
        "trace.nettrace --format Speedscope”") },
  { MAGIC (0, "Nettrace\0"), NULL,
    N_ ("This is a .NET trace, which Plateau does not read. Convert it with “dotnet-trace convert "
        "trace.nettrace --format Speedscope”") },
  { MAGIC (73, "\0"), is_etl,
    N_ ("This is a Windows event trace log (ETL), which Plateau does not read. Convert it on "
        "Windows with “samply import --save-only trace.etl”") },
  { MAGIC (5, "\x83h"), is_erlang_trace,
    N_ ("This is a raw Erlang trace such as fprof.trace. In an Erlang shell, run "
        "“fprof:profile(file, \"fprof.trace\"), fprof:analyse(dest, \"fprof.analysis\").” and open "
        "fprof.analysis") },
  { MAGIC (0, "PK\3\4"), NULL,
    N_ ("This is a zip archive. Unpack it with “unzip” and open the profile inside") },
  { MAGIC (257, "ustar\0"), NULL,
    N_ ("This is a tar archive. Unpack it with “tar -xf” and open the profile inside") },
  { MAGIC (257, "ustar  \0"), NULL,
    N_ ("This is a tar archive. Unpack it with “tar -xf” and open the profile inside") },
  { MAGIC (0, "7z\xbc\xaf\x27\x1c"), NULL,
    N_ ("This is a 7z archive. Unpack it with “7z x” and open the profile inside") },
  { MAGIC (0, "\3757zXZ\0"), NULL,
    N_ ("This file is compressed with xz, and Plateau undoes only gzip and zstd. Unpack it with "
        "“xz -dk”") },
  { MAGIC (0, "BZh"), is_bzip2,
    N_ ("This file is compressed with bzip2, and Plateau undoes only gzip and zstd. Unpack it with "
        "“bzip2 -dk”") },
  { MAGIC (0, "\177ELF"), is_core_dump,
    N_ ("This is a core dump, not a profile. Open it in a debugger such as gdb") },
  { MAGIC (0, "\177ELF"), NULL,
    N_ ("This is a program or a library, not a profile. Record one with “perf record -g PROGRAM” "
        "and open perf.data") },
  { MAGIC (0, "\x89PNG\r\n"), NULL,
    N_ ("This is a PNG image, which holds no samples. Open the profile or the SVG flame graph "
        "that it was made from") },
  { MAGIC (0, "<!DOCTYPE html>\n<html data-generator=\"Plateau\""), NULL,
    N_ ("This is a page that Plateau exported, which may not hold every stack. Open it in a web "
        "browser, or open the profile that it was made from") },
  { MAGIC (0, "%PDF-"), NULL,
    N_ ("This is a PDF document, which holds no samples. Open the profile that it was made from") },
  { MAGIC (0, ""), is_pprof_text,
    N_ ("This is a pprof profile in text form, which Plateau does not read. Record it without "
        "“debug=1”, or convert it with “pprof -proto PROGRAM FILE”") },
};

const char *
plateau_foreign_describe (const PlateauProbe *probe)
{
  for (const Foreign *row = table; row < table + G_N_ELEMENTS (table); row++)
    if (has_bytes (probe, row->offset, row->magic, row->length)
        && (row->confirm == NULL || row->confirm (probe)))
      return _ (row->message);
  return NULL;
}
