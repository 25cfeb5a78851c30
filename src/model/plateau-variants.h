/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

/* Sets @profile->variants. @order lists its functions by label. */
void
plateau_profile_find_variants (PlateauProfile *profile, const guint32 *order, GCancellable *cancel);
