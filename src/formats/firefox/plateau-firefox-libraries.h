/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-table.h"

/* Members marked "string" are the builder's. */
typedef struct
{
  guint32 path;       /* string; the bare name if there is no path */
  guint32 debug_name; /* string */
  guint32 debug_id;   /* string */
  guint32 build_id;   /* string */
  double start;
  double end;
  double bias; /* from an address to its file offset */
} FirefoxLibrary;

typedef struct
{
  PlateauColumn list;     /* FirefoxLibrary */
  PlateauColumn mappings; /* FirefoxLibrary: those with addresses, in order and without overlap */
  gboolean is_whole;      /* the list was read to its end */
} FirefoxLibraries;

/* What identifies a build, as a string that is equal for each way to write it; 0 if unknown. */
guint32 plateau_firefox_read_debug_id (PlateauBuilder *builder, PlateauJson *json);
/* Reads the value of "libs" into @libraries. */
void plateau_firefox_read_libraries (PlateauBuilder *builder,
                                     PlateauJson *json,
                                     FirefoxLibraries *libraries);
/* The library that was mapped at @address; without a path if none was. */
PlateauMapping plateau_firefox_find_mapping (const FirefoxLibraries *libraries, double address);
