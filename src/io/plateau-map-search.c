/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-map-search.h"

#include <glib/gi18n-lib.h>

#include "plateau-kit.h"
#include "plateau-source-text.h"

#define MAX_NAME_LENGTH 4096
#define URL_KEY "sourceMappingURL="

typedef struct
{
  const GArray *functions;
  const PlateauSymbolFolders *folders;
  char *path;        /* the script's, or the path in its URL */
  gboolean is_local; /* it was not on the web */
  GError *error;     /* why the first map would not do */
} Search;

void
plateau_found_map_free (PlateauFoundMap *self)
{
  if (self == NULL)
    return;
  plateau_bundle_free (self->bundle);
  plateau_script_free (self->script);
  plateau_source_map_free (self->map);
  g_free (self->folder);
  g_free (self);
}

/* Without the host, the query and the escapes. NULL if @url is damaged. */
static char *
dup_url_path (const char *url)
{
  char *path = NULL;

  g_uri_split (url, G_URI_FLAGS_PARSE_RELAXED, NULL, NULL, NULL, NULL, &path, NULL, NULL, NULL);
  return path;
}

/* Takes @path, which may be NULL. */
static void
add_file (GPtrArray *paths, char *path)
{
  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR)
      && !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, path);
  else
    g_free (path);
}

static void
add_from_folders (const Search *self, GPtrArray *paths, const char *path)
{
  for (const char *const *folder = self->folders->named; *folder != NULL; folder++)
    add_file (paths, plateau_find_by_suffix (path, (const char *[]){ *folder, NULL }));
  /* A package's "index.js" is not the one that happens to lie beside the profile. */
  if (strstr (path, "/node_modules/") == NULL)
    add_file (paths,
              plateau_find_by_suffix (path, (const char *[]){ self->folders->beside, NULL }));
}

/* From the last comment that has one. Only comments may follow it, else it is in a string. */
static char *
dup_map_url (const char *text)
{
  const char *key = g_strrstr (text, URL_KEY);
  const char *url;
  gsize length;

  if (key == NULL || key - text < 4 || key[-4] != '/' || strchr ("/*", key[-3]) == NULL
      || strchr ("#@", key[-2]) == NULL)
    return NULL;

  url = key + strlen (URL_KEY);
  length = strcspn (url, " \t\r\n*\"'`");
  for (const char *at = url + length; *(at += strspn (at, " \t\r\n")) != '\0';
       at += strcspn (at, "\n"))
    if (!g_str_has_prefix (at, "//") && !g_str_has_prefix (at, "/*")
        && !g_str_has_prefix (at, "*/"))
      return NULL;
  return length > 0 ? g_strndup (url, length) : NULL;
}

static PlateauSourceMap *
parse_data_url (const char *url, GError **error)
{
  const char *data = url + strcspn (url, ",");
  g_autofree char *text = NULL;
  gsize length = 0;

  if (*data == ',' && g_strstr_len (url, data - url, ";base64") != NULL)
    text = (char *)g_base64_decode (data + 1, &length);
  else if (*data == ',' && (text = g_uri_unescape_string (data + 1, NULL)) != NULL)
    length = strlen (text);
  return plateau_source_map_parse (text != NULL ? text : "", length, error);
}

static PlateauSourceMap *
parse_file (const char *path, GError **error)
{
  g_autofree char *text = plateau_read_text_file (path, PLATEAU_MAX_MAP_SIZE, error);

  return text != NULL ? plateau_source_map_parse (text, strlen (text), error) : NULL;
}

static gboolean
check_fit (const Search *self, const PlateauBundle *bundle, GError **error)
{
  if (!plateau_bundle_fits_map (bundle))
    return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                         _ ("The map does not fit the text of its script"));

  for (guint i = 0; i < self->functions->len; i++)
    {
      const PlateauScriptFunction *it = &g_array_index (self->functions, PlateauScriptFunction, i);

      if (!plateau_bundle_fits_function (bundle, it->name, it->line, it->column))
        return plateau_fail (
            error, PLATEAU_ERROR_MALFORMED,
            _ ("Another build was recorded, with a function at line %u, column %u"), it->line + 1,
            it->column + 1);
    }
  return TRUE;
}

/* The map is the file @path, or else @data_url within that. @text is the script's, or NULL. */
static PlateauFoundMap *
try_map (Search *self, const char *text, const char *path, const char *data_url)
{
  g_autoptr (PlateauFoundMap) found = g_new0 (PlateauFoundMap, 1);
  g_autoptr (GError) error = NULL;
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_name (absolute);

  found->folder = g_path_get_dirname (absolute);
  found->map = data_url != NULL ? parse_data_url (data_url, &error) : parse_file (path, &error);
  if (found->map != NULL)
    {
      found->script = text != NULL ? plateau_script_new (text, strlen (text)) : NULL;
      found->bundle = plateau_bundle_new (found->map, found->script);
      if (check_fit (self, found->bundle, &error))
        return g_steal_pointer (&found);
    }

  /* The errors of reading name the file already. */
  if (error->domain != G_IO_ERROR)
    g_prefix_error (&error, "%s: ", name);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
  return NULL;
}

/* @script is the path at which @text was found. Without those, only the map is looked for. */
static PlateauFoundMap *
try_script (Search *self, const char *script, const char *text)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *url = text != NULL ? dup_map_url (text) : NULL;
  g_autofree char *usual = g_strconcat (self->path, ".map", NULL);
  g_autofree char *named = NULL;
  PlateauFoundMap *found = NULL;

  if (url != NULL && g_str_has_prefix (url, "data:"))
    return try_map (self, text, script, url);

  if (url != NULL && (named = dup_url_path (url)) != NULL)
    {
      g_autofree char *folder = g_path_get_dirname (script);
      g_autofree char *absolute = g_canonicalize_filename (folder, NULL);

      if (g_uri_peek_scheme (url) == NULL || g_str_has_prefix (url, "file:"))
        add_file (paths, g_canonicalize_filename (named, absolute));
    }
  if (script != NULL || self->is_local)
    add_file (paths, g_strconcat (script != NULL ? script : self->path, ".map", NULL));
  add_from_folders (self, paths, usual);
  if (named != NULL && strlen (named) <= MAX_NAME_LENGTH)
    add_from_folders (self, paths, named);

  for (guint i = 0; i < paths->len && found == NULL; i++)
    found = try_map (self, text, paths->pdata[i], NULL);
  if (paths->len == 0 && url != NULL && self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, script);
  return found;
}

static PlateauFoundMap *
try_scripts (Search *self)
{
  g_autoptr (GPtrArray) scripts = g_ptr_array_new_with_free_func (g_free);
  PlateauFoundMap *found = NULL;

  if (self->is_local)
    add_file (scripts, g_strdup (self->path));
  add_from_folders (self, scripts, self->path);

  for (guint i = 0; i < scripts->len && found == NULL; i++)
    {
      g_autofree char *text =
          plateau_read_text_file (scripts->pdata[i], PLATEAU_MAX_MAP_SIZE, NULL);

      found = try_script (self, scripts->pdata[i], text);
    }
  return scripts->len > 0 ? found : try_script (self, NULL, NULL);
}

PlateauFoundMap *
plateau_map_search (const char *name,
                    const GArray *functions,
                    const PlateauSymbolFolders *folders,
                    GError **error)
{
  gboolean is_url = strstr (name, "://") != NULL;
  g_autofree char *path = is_url ? dup_url_path (name) : g_strdup (name);
  Search self = { functions, folders, path, !is_url || g_str_has_prefix (name, "file:") };
  PlateauFoundMap *found = NULL;

  if (path != NULL && *path != '\0' && strlen (path) <= MAX_NAME_LENGTH
      && !g_str_has_prefix (name, "node:"))
    found = try_scripts (&self);

  if (found == NULL && self.error != NULL)
    g_propagate_error (error, g_steal_pointer (&self.error));
  g_clear_error (&self.error);
  return found;
}
