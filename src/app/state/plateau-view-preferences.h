/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-view-state.h"

/* The choices that suit a user rather than a profile. Each is kept under the name of its action. */

/* Stores @value, the new state of the action @name. */
void plateau_view_preferences_remember (const char *name, GVariant *value);
/* Gives them to the new @state, as far as @profile allows. */
void plateau_view_preferences_apply (PlateauViewState *state, const PlateauProfile *profile);
