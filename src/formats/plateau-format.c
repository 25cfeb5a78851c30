/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-folded-header.h"
#include "plateau-foreign.h"
#include "plateau-format.h"
#include "plateau-importers.h"
#include "plateau-limits.h"
#include "plateau-probe.h"

typedef struct
{
  const char *id;
  const char *title; /* stands for the producer until the importer names one */
  PlateauSniffer *sniff;
  PlateauImporter *import;
} Format;

static gboolean
sniff_firefox (const PlateauProbe *probe)
{
  return plateau_probe_starts_with (probe, "\xdc\xdfJSLB")
         || plateau_probe_has (probe, "meta.preprocessedProfileVersion")
         || plateau_probe_has (probe, "threads.stringArray")
         || plateau_probe_has (probe, "threads.funcTable");
}

/* Only the lack of those keys tells it from a processed profile. */
static gboolean
sniff_gecko (const PlateauProbe *probe)
{
  return plateau_probe_has (probe, "profile.meta")
         || (plateau_probe_has (probe, "meta.") && plateau_probe_has (probe, "threads."));
}

static gboolean
sniff_speedscope (const PlateauProbe *probe)
{
  return (probe->schema != NULL && strstr (probe->schema, "speedscope") != NULL)
         || (plateau_probe_has (probe, "profiles") && plateau_probe_has (probe, "shared.frames"));
}

static gboolean
sniff_folded (const PlateauProbe *probe)
{
  return !probe->is_json && plateau_folded_recognize (probe->head, probe->length, probe->is_whole);
}

static gboolean
sniff_folded_header (const PlateauProbe *probe)
{
  return !probe->is_json
         && (plateau_folded_header_read (probe->head, probe->length).comments
             & (PLATEAU_FOLDED_OWN | PLATEAU_FOLDED_OWN_PAIRS | PLATEAU_FOLDED_AUSTIN))
                != 0;
}

/* The first row that fits wins, so the loosest test comes last. */
static const Format formats[] = {
  { "folded", N_ ("Folded stacks"), sniff_folded_header, plateau_import_folded },
  { "firefox", N_ ("Firefox Profiler"), sniff_firefox, plateau_import_firefox },
  { "gecko", N_ ("Firefox"), sniff_gecko, plateau_import_gecko },
  { "stackprof", N_ ("StackProf"), plateau_sniff_stackprof, plateau_import_stackprof },
  { "speedscope", N_ ("speedscope"), sniff_speedscope, plateau_import_speedscope },
  { "cpuprofile", N_ ("V8 CPU profile"), plateau_sniff_cpuprofile, plateau_import_cpuprofile },
  { "heapprofile", N_ ("V8 heap profile"), plateau_sniff_heapprofile, plateau_import_heapprofile },
  { "trace-event", N_ ("Trace events"), plateau_sniff_trace_event, plateau_import_trace_event },
  { "d3-flame-graph", N_ ("d3-flame-graph"), plateau_sniff_d3, plateau_import_d3 },
  { "d3-flame-graph", N_ ("StackProf"), plateau_sniff_stackprof_rows,
    plateau_import_stackprof_rows },
  { "flamegraph-svg", N_ ("Flame graph"), plateau_sniff_flamegraph_page,
    plateau_import_flamegraph_page },
  { "callgrind", N_ ("Callgrind"), plateau_sniff_callgrind, plateau_import_callgrind },
  { "fprof", N_ ("fprof"), plateau_sniff_fprof, plateau_import_fprof },
  { "perf-script", "perf", plateau_sniff_perf_script, plateau_import_perf_script },
  { "pprof", N_ ("pprof"), plateau_sniff_pprof, plateau_import_pprof },
  { "folded", N_ ("Folded stacks"), sniff_folded, plateau_import_folded },
};

typedef struct
{
  const Format *format;
  const char *foreign; /* what it is instead */
  gboolean is_json;
  gboolean is_blank;
  gboolean is_endless_line;
  gsize json_offset; /* of JSON that stands below other text, or 0 */
  gsize json_line;
} Verdict;

static gboolean
decide (const PlateauProbe *probe, gpointer data)
{
  Verdict *verdict = data;
  const char *json =
      probe->is_json ? NULL : plateau_probe_find_json_line (probe, &verdict->json_line);

  verdict->json_offset = json != NULL ? json - probe->head : 0;
  verdict->is_json = probe->is_json;
  verdict->is_blank = probe->is_whole && strspn (probe->head, " \t\r\n") == probe->length;
  verdict->is_endless_line =
      probe->length > PLATEAU_MAX_LINE_LENGTH && memchr (probe->head, '\n', probe->length) == NULL;
  verdict->foreign = plateau_foreign_describe (probe);
  if (verdict->foreign != NULL)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (formats) && verdict->format == NULL; i++)
    if (formats[i].sniff (probe))
      verdict->format = &formats[i];
  return verdict->format != NULL;
}

/* As when a program's output and its profile went to one file. */
static gboolean
has_profile_at (PlateauInput *input, gsize offset)
{
  Verdict verdict = { 0 };

  plateau_input_rewind (input);
  plateau_input_consume (input, offset);
  return plateau_probe_run (input, decide, &verdict, NULL) && verdict.format != NULL;
}

static const Format *
detect (PlateauInput *input, GError **error)
{
  Verdict verdict = { 0 };

  if (!plateau_probe_run (input, decide, &verdict, error))
    return NULL;

  if (verdict.is_blank)
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY, _ ("The file is empty"));
  else if (verdict.foreign != NULL)
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED, verdict.foreign);
  else if (verdict.format == NULL && verdict.is_endless_line)
    plateau_set_line_length_error (error, 1);
  else if (verdict.format == NULL && verdict.json_offset > 0
           && has_profile_at (input, verdict.json_offset))
    g_set_error (
        error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
        _ ("A JSON profile starts at line %zu, below other text. Remove the text around it"),
        verdict.json_line);
  else if (verdict.format == NULL)
    g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT,
                         verdict.is_json
                             ? _ ("This is JSON, but not a profile in a format that Plateau reads")
                             : _ ("This is not a profile in a format that Plateau reads"));
  return verdict.is_blank ? NULL : verdict.format;
}

gboolean
plateau_format_recognize (PlateauInput *input)
{
  return detect (input, NULL) != NULL;
}

const char *
plateau_format_identify (const char *data, gsize length)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, length);
  g_autoptr (PlateauInput) input = plateau_input_new_for_bytes (bytes);
  const Format *format = detect (input, NULL);

  return format != NULL ? format->id : NULL;
}

/* The builder does not know where the input is. */
static void
add_place (PlateauInput *input, GError **error)
{
  gsize line_number = plateau_input_get_line_number (input);
  g_autoptr (GError) cause = g_steal_pointer (error);

  if (line_number > 0)
    g_set_error (error, cause->domain, cause->code, _ ("%s (line %zu)"), cause->message,
                 line_number);
  else
    g_set_error (error, cause->domain, cause->code, _ ("%s (before byte %llu)"), cause->message,
                 (unsigned long long)plateau_input_get_offset (input));
}

static gboolean
run_importer (const Format *format, PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (GError) own_error = NULL;
  gboolean imported;

  plateau_builder_set_format (builder, format->id);
  plateau_builder_set_producer (builder, _ (format->title));
  plateau_input_rewind (input);
  plateau_input_set_builder (input, builder);
  imported = format->import (input, builder, &own_error);
  plateau_input_set_builder (input, NULL);
  if (imported && plateau_builder_check (builder, NULL))
    plateau_input_finish (input);
  if (plateau_input_has_unended_line (input))
    plateau_builder_set_unended (builder);

  /* These two are the cause of whatever the importer saw after them. */
  if (!plateau_input_check (input, error) || !plateau_builder_check (builder, error))
    {
      if (plateau_builder_get_budget (builder)->passed != PLATEAU_LIMIT_MEMORY)
        add_place (input, error);
      return FALSE;
    }

  if (!imported)
    g_propagate_error (error, g_steal_pointer (&own_error));
  return imported;
}

/* Or it would pass for the sound profile of an idle program. */
static gboolean
check_data_before_cut (PlateauBuilder *builder, GError **error)
{
  const char *place = plateau_builder_get_cut (builder);

  if (place == NULL || *place == '\0' || plateau_builder_run_has_data (builder))
    return TRUE;

  g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
               _ ("The file is truncated: it is cut short before its first sample (%s)"), place);
  return FALSE;
}

gboolean
plateau_format_import (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (GError) cause = NULL;
  const Format *format = detect (input, &cause);
  gboolean imported = format != NULL && run_importer (format, input, builder, &cause);
  guint64 cut = plateau_input_get_cut (input);

  if (cut > 0 && imported && plateau_builder_run_has_data (builder))
    plateau_builder_set_partial (builder, _ ("byte %llu"), (unsigned long long)cut);
  /* What is left of a file that was cut may look empty, damaged or like no profile at all. */
  else if (cut > 0
           && (imported
               || (cause->domain == PLATEAU_ERROR && cause->code != PLATEAU_ERROR_TOO_LARGE
                   && (format != NULL || cause->code != PLATEAU_ERROR_UNSUPPORTED))))
    return plateau_input_check_whole (input, error);

  if (!imported)
    g_propagate_error (error, g_steal_pointer (&cause));
  return imported && check_data_before_cut (builder, error);
}
