/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

#define PLATEAU_TYPE_APPLICATION (plateau_application_get_type ())
G_DECLARE_FINAL_TYPE (PlateauApplication, plateau_application, PLATEAU, APPLICATION, AdwApplication)

PlateauApplication *plateau_application_new (void);
