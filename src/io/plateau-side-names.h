/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* Profilers give all their files one name. If the sides of @joined, which is not yet shared, have
 * the same, this adds the folder that tells them apart, or marks BEFORE as the @previous content of
 * AFTER's file. The files may be NULL. */
void
plateau_name_sides_apart (PlateauProfile *joined, GFile *before, GFile *after, gboolean previous);
