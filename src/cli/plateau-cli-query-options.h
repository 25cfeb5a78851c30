/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* A main group of the options that need no profile to be understood. Parsing them changes @query,
 * which must outlive that. */
GOptionGroup *plateau_cli_query_options_new (PlateauQuery *query);
