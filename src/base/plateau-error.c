/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"

GQuark
plateau_error_quark (void)
{
  return g_quark_from_static_string ("plateau-error");
}
