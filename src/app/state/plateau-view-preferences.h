/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-view-state.h"

/* The choices that suit a user rather than a profile. Each is kept under the name of its action. */

/* Stores @value, the new state of the action @name. */
void plateau_view_preferences_remember (const char *name, GVariant *value);
/* A new tab's state: those choices as far as @profile allows, and from then on the modules that the
 * user marks. @unit, unless NULL, says what a bare count is; see plateau_unit_parse(). */
PlateauViewState *plateau_view_preferences_create_state (const PlateauProfile *profile,
                                                         const char *unit);
