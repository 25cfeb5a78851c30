/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-probe.h"

/* Reads @input from its start into the builder's current run. A message names the cause and the
 * place; the caller adds the file. */
typedef gboolean PlateauImporter (PlateauInput *input, PlateauBuilder *builder, GError **error);

PlateauSniffer plateau_sniff_perf_script;
PlateauImporter plateau_import_perf_script;
/* The same. @build_ids is from plateau_perf_read_build_ids(), and @unnamed gets the path of each
 * binary that lacks symbols. Either may be NULL. */
gboolean plateau_import_perf_output (PlateauInput *input,
                                     PlateauBuilder *builder,
                                     GPtrArray *build_ids,
                                     GPtrArray *unnamed,
                                     GError **error);
/* Runs the `perf script` on PATH, which alone can put names to a recording's addresses. */
PlateauImporter plateau_import_perf_data;
PlateauSniffer plateau_sniff_stack_dump;
PlateauImporter plateau_import_stack_dump;
PlateauSniffer plateau_sniff_instruments;
PlateauImporter plateau_import_instruments;
PlateauSniffer plateau_sniff_xctrace;
PlateauImporter plateau_import_xctrace;
PlateauSniffer plateau_sniff_folded_header;
PlateauSniffer plateau_sniff_folded;
PlateauImporter plateau_import_folded;
PlateauImporter plateau_import_nettrace;
PlateauImporter plateau_import_speedscope;
PlateauImporter plateau_import_firefox;
PlateauSniffer plateau_sniff_heaptrack;
PlateauImporter plateau_import_heaptrack;
PlateauSniffer plateau_sniff_massif;
PlateauImporter plateau_import_massif;
PlateauSniffer plateau_sniff_async_profiler_html;
PlateauImporter plateau_import_async_profiler_html;
PlateauSniffer plateau_sniff_d3;
PlateauImporter plateau_import_d3;
PlateauImporter plateau_import_stackprof_rows;
/* A page's data decides its format: this one may change it to d3-flame-graph. */
PlateauSniffer plateau_sniff_flamegraph_page;
PlateauImporter plateau_import_flamegraph_page;

PlateauSniffer plateau_sniff_callgrind;
PlateauImporter plateau_import_callgrind;
PlateauSniffer plateau_sniff_fprof;
PlateauImporter plateau_import_fprof;
PlateauSniffer plateau_sniff_pstats;
PlateauImporter plateau_import_pstats;
PlateauImporter plateau_import_jfr;
PlateauSniffer plateau_sniff_pprof;
PlateauImporter plateau_import_pprof;
PlateauSniffer plateau_sniff_stackprof;
PlateauImporter plateau_import_stackprof;
PlateauImporter plateau_import_sysprof;
PlateauSniffer plateau_sniff_cpuprofile;
PlateauImporter plateau_import_cpuprofile;
PlateauSniffer plateau_sniff_heapprofile;
PlateauImporter plateau_import_heapprofile;
PlateauSniffer plateau_sniff_trace_event;
PlateauImporter plateau_import_trace_event;
