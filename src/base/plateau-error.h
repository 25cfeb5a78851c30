/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#define PLATEAU_ERROR (plateau_error_quark ())

/* Messages in this domain are translated and meant for the user. */
typedef enum
{
  PLATEAU_ERROR_UNKNOWN_FORMAT,
  PLATEAU_ERROR_UNSUPPORTED, /* recognised, but not something that Plateau reads */
  PLATEAU_ERROR_MALFORMED,
  PLATEAU_ERROR_TRUNCATED, /* the file ends early, and may still be growing */
  PLATEAU_ERROR_EMPTY,     /* no samples and no markers */
  PLATEAU_ERROR_TOO_LARGE,
  PLATEAU_ERROR_OUTPUT_TOO_LARGE, /* for its format, whatever the memory */
  PLATEAU_ERROR_USAGE, /* the question does not fit the profile: no such metric, a bad regex */
} PlateauError;

GQuark plateau_error_quark (void);
