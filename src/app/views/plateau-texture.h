/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gdk/gdk.h>

/* Shows an opaque image surface without copying it. */
GdkTexture *plateau_texture_new_take_surface (cairo_surface_t *surface);
