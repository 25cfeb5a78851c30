/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <math.h>

#include "plateau-palette.h"

static inline double
plateau_test_get_luminance (PlateauColor color)
{
  static const double shares[] = { 0.0722, 0.7152, 0.2126 };
  double sum = 0.05;

  for (int i = 0; i < 3; i++)
    {
      double value = (color >> 8 * i & 0xff) / 255.0;

      sum += shares[i] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
    }
  return sum;
}

/* As WCAG defines it, from 1 to 21. */
static inline double
plateau_test_get_contrast (PlateauColor a, PlateauColor b)
{
  double ratio = plateau_test_get_luminance (a) / plateau_test_get_luminance (b);

  return fmax (ratio, 1 / ratio);
}
