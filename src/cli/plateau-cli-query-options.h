/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* Adds the options that need no profile to be understood. Parsing them changes @query, which must
 * be the user data of @group. */
void plateau_cli_query_options_add (GOptionGroup *group, PlateauQuery *query);
