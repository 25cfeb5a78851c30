/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-perf-line.h"

/* What a recording says about its binaries: their build ids, and where they were loaded. Paths are
 * the builder's strings. */
typedef struct _PlateauPerfMappings PlateauPerfMappings;

PlateauPerfMappings *plateau_perf_mappings_new (PlateauBuilder *builder);
void plateau_perf_mappings_free (PlateauPerfMappings *mappings);
/* @build_id is in hexadecimal. */
void plateau_perf_mappings_add_build_id (PlateauPerfMappings *mappings,
                                         const char *path,
                                         const char *build_id);
/* @record is what follows "PERF_RECORD_". All but those of --show-mmap-events are ignored. */
void plateau_perf_mappings_read_record (PlateauPerfMappings *mappings, PlateauPerfText record);
/* Call it for each address of a call chain, after the last record and before describing any. */
void
plateau_perf_mappings_note_chain (PlateauPerfMappings *mappings, guint32 path, guint64 address);
/* @base is what the place of @address in the text suggests. */
PlateauMapping plateau_perf_mappings_describe (PlateauPerfMappings *mappings,
                                               guint32 path,
                                               guint64 address,
                                               PlateauAddressBase base);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauPerfMappings, plateau_perf_mappings_free)
