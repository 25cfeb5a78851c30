/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Says how to read a flame graph, under a small one. */
#define PLATEAU_TYPE_HELP (plateau_help_get_type ())
G_DECLARE_FINAL_TYPE (PlateauHelp, plateau_help, PLATEAU, HELP, AdwBin)
