/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A number without a sign, as any locale writes it: 1234.5, 1,234.5, 1.234,5, 1'234 or 1.2e+06. */
typedef struct
{
  double value;       /* with its doubtful mark taken for a decimal one */
  double grouped;     /* and with that mark taken to separate thousands */
  char doubtful_mark; /* the '.' or ',' of 1.234 or 1,234; otherwise 0 */
  char decimal_mark;  /* the one that its writer must use, if it shows that; otherwise 0 */
} PlateauNumeral;

/* Whether all from @start to @end is one. */
gboolean plateau_numeral_read (const char *start, const char *end, PlateauNumeral *numeral);
