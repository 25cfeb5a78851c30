/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* Members of a JSON object that may be missing or of the wrong type. @object may be NULL, or no
 * object. */
JsonNode *plateau_firefox_node_get (JsonNode *object, const char *key);
/* "" if there is none. */
const char *plateau_firefox_node_get_string (JsonNode *object, const char *key);
/* NAN if there is none. A boolean is 0 or 1. */
double plateau_firefox_node_get_number (JsonNode *object, const char *key);
/* Element @index of the array at @key; NULL past its end. */
JsonNode *plateau_firefox_node_get_element (JsonNode *object, const char *key, guint index);
