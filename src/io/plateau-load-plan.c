/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-load-plan.h"

static PlateauLoadStep *
get_step (const PlateauLoadPlan *self, guint index)
{
  return &g_array_index (self->steps, PlateauLoadStep, index);
}

static void
clear_step (gpointer data)
{
  PlateauLoadStep *step = data;

  plateau_origin_clear (&step->origin);
  g_free (step->name);
  g_free (step->folder);
}

static void
add_step (PlateauLoadPlan *self, const PlateauOrigin *origin, const char *folder, guint group)
{
  PlateauLoadStep step = { .name = plateau_origin_dup_name (origin),
                           .folder = g_strdup (folder),
                           .group = group };

  g_set_object (&step.origin.file, origin->file);
  g_set_object (&step.origin.stream, origin->stream);
  g_array_append_val (self->steps, step);
}

static gboolean
refuse_folder (const char *name, gboolean has_folders, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, "%s: %s", name,
               has_folders ? _ ("This folder holds no profiles. The folders in it are not searched")
                           : _ ("This folder holds no profiles"));
  return FALSE;
}

static gboolean
add_folder (PlateauLoadPlan *self,
            const PlateauOrigin *origin,
            guint group,
            GCancellable *cancellable,
            GError **error)
{
  g_autofree char *name = plateau_origin_dup_name (origin);
  g_autoptr (GArray) skipped = NULL;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GArray) entries = plateau_folder_list (origin->file, &skipped, cancellable, &cause);
  gboolean has_folders = FALSE;

  if (entries == NULL)
    {
      g_set_error (error, cause->domain, cause->code, "%s: %s", name,
                   g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED)
                       ? _ ("You do not have permission to read this folder")
                       : cause->message);
      return FALSE;
    }

  for (guint i = 0; i < skipped->len; i++)
    {
      const PlateauFolderEntry *entry = &g_array_index (skipped, PlateauFolderEntry, i);

      has_folders |= entry->skip == PLATEAU_SKIP_FOLDER;
      g_ptr_array_add (self->skipped[entry->skip],
                       plateau_origin_dup_name (&(PlateauOrigin){ .file = entry->file }));
    }
  for (guint i = 0; i < entries->len; i++)
    add_step (self, &(PlateauOrigin){ .file = g_array_index (entries, PlateauFolderEntry, i).file },
              name, group);
  return entries->len > 0 || refuse_folder (name, has_folders, error);
}

/* Replaces *@folder with the nearest folder that also holds @file, or with NULL. */
static void
widen (GFile **folder, GFile *file)
{
  while (*folder != NULL && !g_file_has_prefix (file, *folder))
    {
      g_autoptr (GFile) inner = *folder;

      *folder = g_file_get_parent (inner);
    }
}

/* Profilers give all their files one name. Then every run is named by its path from the folder
 * that holds them all. */
static void
tell_namesakes_apart (PlateauLoadPlan *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GFile) common = NULL;
  guint n_files = 0;

  for (guint i = 0; i < self->steps->len; i++)
    if (get_step (self, i)->origin.file != NULL)
      {
        if (n_files++ == 0)
          common = g_file_get_parent (get_step (self, i)->origin.file);
        widen (&common, get_step (self, i)->origin.file);
        g_hash_table_add (names, get_step (self, i)->name);
      }
  if (common == NULL || g_hash_table_size (names) == n_files)
    return;

  for (guint i = 0; i < self->steps->len; i++)
    if (get_step (self, i)->origin.file != NULL)
      {
        PlateauLoadStep *step = get_step (self, i);
        g_autofree char *path = g_file_get_relative_path (common, step->origin.file);
        g_autofree char *shown = g_filename_display_name (path);

        g_free (step->name);
        step->name = plateau_escape_line (shown);
      }
}

gboolean
plateau_load_plan_init (PlateauLoadPlan *self,
                        const PlateauOrigin *origins,
                        guint n_origins,
                        GCancellable *cancellable,
                        GError **error)
{
  self->steps = g_array_new (FALSE, FALSE, sizeof (PlateauLoadStep));
  g_array_set_clear_func (self->steps, clear_step);
  for (guint i = 0; i < PLATEAU_N_SKIPS; i++)
    self->skipped[i] = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < n_origins; i++)
    if (origins[i].file == NULL
        || g_file_query_file_type (origins[i].file, G_FILE_QUERY_INFO_NONE, cancellable)
               != G_FILE_TYPE_DIRECTORY)
      add_step (self, &origins[i], NULL, i);
    else if (!add_folder (self, &origins[i], i, cancellable, error))
      return FALSE;

  tell_namesakes_apart (self);
  return TRUE;
}

void
plateau_load_plan_clear (PlateauLoadPlan *self)
{
  g_clear_pointer (&self->steps, g_array_unref);
  for (guint i = 0; i < PLATEAU_N_SKIPS; i++)
    g_clear_pointer (&self->skipped[i], g_ptr_array_unref);
}

/* What the files of one series share: the extension, or else the name, without numbers. */
static char *
dup_series (const PlateauLoadStep *step)
{
  g_autofree char *name = g_file_get_basename (step->origin.file);
  const char *dot = strrchr (name, '.');
  GString *series = g_string_new (NULL);

  for (const char *p = dot != NULL ? dot : name; *p != '\0'; p++)
    if (!g_ascii_isdigit (*p))
      g_string_append_c (series, *p);
  return g_string_free (series, FALSE);
}

/* Whether @step is named after one of @profiles, as run.json.meta.json is after run.json. */
static gboolean
is_companion (const PlateauLoadStep *step, GHashTable *profiles)
{
  g_autofree char *name = g_strdup (step->name);
  char *dot = strrchr (name, '.');

  if (dot != NULL && g_ascii_isdigit (dot[1]))
    return FALSE;
  for (; dot != NULL; dot = strrchr (name, '.'))
    {
      *dot = '\0';
      if (g_hash_table_contains (profiles, name))
        return TRUE;
    }
  return FALSE;
}

/* The steps from @first up to @end are those of one folder. */
static gboolean
settle_folder (PlateauLoadPlan *self, guint first, guint end, GError **error)
{
  g_autoptr (GHashTable) read = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) profiles = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = first; i < end; i++)
    if (get_step (self, i)->skip == PLATEAU_SKIP_NONE)
      {
        g_hash_table_add (read, dup_series (get_step (self, i)));
        g_hash_table_add (profiles, get_step (self, i)->name);
      }
  if (g_hash_table_size (read) == 0)
    return refuse_folder (get_step (self, first)->folder, FALSE, error);

  for (guint i = first; i < end; i++)
    {
      const PlateauLoadStep *step = get_step (self, i);
      g_autofree char *series = dup_series (step);

      if (step->skip == PLATEAU_SKIP_NONE)
        continue;
      if (g_hash_table_contains (read, series) && !is_companion (step, profiles))
        {
          g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED, "%s: %s", step->name,
                       _ ("This file is named like the profiles beside it, but is not in a format "
                          "that Plateau reads"));
          return FALSE;
        }
      g_ptr_array_add (self->skipped[step->skip], g_strdup (step->name));
    }
  return TRUE;
}

static const char *
describe_skip (PlateauSkip skip, guint n)
{
  if (skip == PLATEAU_SKIP_HIDDEN)
    return g_dngettext (GETTEXT_PACKAGE, "A hidden, temporary or backup file was left out",
                        "Hidden, temporary or backup files were left out", n);
  if (skip == PLATEAU_SKIP_FOLDER)
    return g_dngettext (GETTEXT_PACKAGE, "A subfolder was left out", "Subfolders were left out", n);
  if (skip == PLATEAU_SKIP_LINK)
    return g_dngettext (GETTEXT_PACKAGE, "A link to a file in the same folder was left out",
                        "Links to files in the same folder were left out", n);
  if (skip == PLATEAU_SKIP_SIDECAR)
    return g_dngettext (GETTEXT_PACKAGE, "A symbol file serves only to name functions",
                        "Symbol files serve only to name functions", n);
  return g_dngettext (GETTEXT_PACKAGE, "A file that is not a profile was left out",
                      "Files that are not profiles were left out", n);
}

gboolean
plateau_load_plan_settle (PlateauLoadPlan *self, PlateauBuilder *builder, GError **error)
{
  for (guint first = 0, end = 0; first < self->steps->len; first = end)
    {
      while (end < self->steps->len && get_step (self, end)->group == get_step (self, first)->group)
        end++;
      if (get_step (self, first)->folder != NULL && !settle_folder (self, first, end, error))
        return FALSE;
    }

  for (PlateauSkip skip = PLATEAU_SKIP_NONE + 1; skip < PLATEAU_N_SKIPS; skip++)
    plateau_builder_warn_of_files (builder, describe_skip (skip, self->skipped[skip]->len),
                                   self->skipped[skip]);
  return TRUE;
}
