/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What tells a function from other instantiations or overloads, which shorten to the same name. */
typedef struct
{
  gboolean repeats_label; /* not even the whole label tells it apart */
  char text[];            /* such as "Route", "int, Route" or "2"; may be empty */
} PlateauVariant;
