/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-export-data.h"
#include "plateau-output.h"

/* @data has a track at least. The same data gives the same bytes. */
typedef void PlateauWriter (const PlateauExportData *data, PlateauOutput *output);

PlateauWriter plateau_write_folded;
PlateauWriter plateau_write_speedscope;
PlateauWriter plateau_write_pprof;
