/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-node.h"

JsonNode *
plateau_firefox_node_get (JsonNode *object, const char *key)
{
  return object != NULL && JSON_NODE_HOLDS_OBJECT (object)
             ? json_object_get_member (json_node_get_object (object), key)
             : NULL;
}

const char *
plateau_firefox_node_get_string (JsonNode *object, const char *key)
{
  JsonNode *node = plateau_firefox_node_get (object, key);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : "";
}

double
plateau_firefox_node_get_number (JsonNode *object, const char *key)
{
  JsonNode *node = plateau_firefox_node_get (object, key);

  if (node == NULL || !JSON_NODE_HOLDS_VALUE (node)
      || json_node_get_value_type (node) == G_TYPE_STRING)
    return (double)NAN;
  return json_node_get_double (node);
}

JsonNode *
plateau_firefox_node_get_element (JsonNode *object, const char *key, guint index)
{
  JsonNode *node = plateau_firefox_node_get (object, key);

  if (node == NULL || !JSON_NODE_HOLDS_ARRAY (node)
      || index >= json_array_get_length (json_node_get_array (node)))
    return NULL;
  return json_array_get_element (json_node_get_array (node), index);
}
