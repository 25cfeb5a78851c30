/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-probe.h"

/* For a file that is known but not read: what it is and how to convert it, translated. Otherwise
 * NULL. */
const char *plateau_foreign_describe (const PlateauProbe *probe);
