/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-json.h"

/* Reads the next value as that of a marker's @field. FALSE if it has none to show, as for null. */
gboolean plateau_json_read_field (PlateauJson *json, PlateauBuilder *builder, PlateauField *field);
