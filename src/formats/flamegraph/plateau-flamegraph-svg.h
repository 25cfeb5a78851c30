/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-flamegraph-markup.h"

/* Reads from an <svg> tag to its end. If that is a flame graph, it adds a track and counts it in
 * @n_graphs; any other picture is passed over. @name, for the track, may be NULL. */
gboolean plateau_flamegraph_read_svg (PlateauMarkup *markup,
                                      PlateauBuilder *builder,
                                      const char *name,
                                      guint *n_graphs,
                                      gboolean *is_truncated,
                                      GError **error);
