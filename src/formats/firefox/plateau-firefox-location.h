/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* A function before it is given to the builder (three strings and a line), and a place in it. */
typedef struct
{
  guint32 name;
  guint32 file;
  guint32 library;
  guint32 line;
  PlateauMapping mapping;
  guint64 address;
} FirefoxLocation;

/* Splits "name (in library)", "name (url:line:column)" or "url:line"; all else is just a name. */
FirefoxLocation plateau_firefox_parse_location (PlateauBuilder *builder, const char *text);
/* Takes a final ":N" off the file, and makes it the line. */
void plateau_firefox_move_line_from_file (PlateauBuilder *builder, FirefoxLocation *location);
