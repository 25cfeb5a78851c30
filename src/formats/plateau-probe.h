/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-input.h"

/* What is known so far about an input of unknown format. */
typedef struct
{
  char *head; /* the first bytes, NUL-terminated; at least a whole line, within reason */
  gsize length;
  gboolean is_whole; /* the head is all there is */
  gboolean is_json;  /* it starts like JSON */
  char *schema;      /* the value of a top-level "$schema", or NULL */
  GHashTable *paths;
  const struct _PlateauFormat *format; /* NULL until one fits */
} PlateauProbe;

typedef gboolean PlateauSniffer (const PlateauProbe *probe);
typedef const struct _PlateauFormat *PlateauMatcher (const PlateauProbe *probe);

/* Whether the walk over the JSON has met @path: "meta" is a top-level key, "meta.version" a key of
 * its value (or of the first element, if that is an array), and "meta." says that all such keys
 * have been met. A top-level array counts as the value of the key "". */
gboolean plateau_probe_has (const PlateauProbe *probe, const char *path);
gboolean plateau_probe_starts_with (const PlateauProbe *probe, const char *magic);

/* The start of the first of the top few lines that looks like JSON, or NULL. */
const char *plateau_probe_find_json_line (const PlateauProbe *probe, gsize *line_number);

/* Asks @match about the head, and again after each JSON key, until it names a format. Fails only if
 * the input or its JSON is broken before that. Leaves @input anywhere. */
gboolean
plateau_probe_run (PlateauProbe *probe, PlateauInput *input, PlateauMatcher *match, GError **error);
void plateau_probe_clear (PlateauProbe *probe);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauProbe, plateau_probe_clear)
