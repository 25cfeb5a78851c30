/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-meta.h"

/* A marker's `data`, as a run of a column of PlateauField. Fields have their JSON types only. */
typedef struct
{
  guint32 type;  /* string */
  guint32 cause; /* a row of the file's stack table, or PLATEAU_NONE */
  guint32 first_field;
  guint32 n_fields;
} FirefoxPayload;

/* Restarts @json to read with, and appends to @fields. @text may be NULL. FALSE if part of it could
 * not be understood. */
gboolean plateau_firefox_payload_parse (FirefoxPayload *payload,
                                        PlateauBuilder *builder,
                                        PlateauJson *json,
                                        const char *text,
                                        gsize length,
                                        PlateauColumn *fields);
/* The payload of a start and its end together; the end's values win. */
FirefoxPayload plateau_firefox_payload_merge (const FirefoxPayload *start,
                                              const FirefoxPayload *end,
                                              PlateauColumn *fields);
