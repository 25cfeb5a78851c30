/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-source-file.h"

#include "plateau-module.h"

static PlateauModuleKind
derive_kind (const char *name, const char *library, const char *file)
{
  g_autoptr (GString) module = g_string_new (NULL);
  PlateauModuleKind kind;

  plateau_module_derive (name, file, library, module, &kind);
  return kind;
}

/* Whether a folder or the file is called as the outermost namespace of @name is. */
static gboolean
is_namesake (const char *name, const char *file)
{
  gsize length = strcspn (name, ":");

  for (const char *part = file; name[length] == ':' && *part != '\0'; part++)
    if ((part == file || part[-1] == '/') && strcspn (part, "/.-") == length
        && g_ascii_strncasecmp (part, name, length) == 0)
      return TRUE;
  return FALSE;
}

/* Without --full-source-path, only their names tell the headers of libstdc++ and glibc. */
static gboolean
is_standard_header (const char *file)
{
  static const char *const prefixes[] = { "stl_",       "std_",    "shared_ptr",
                                          "hashtable_", "regex_",  "alloc_traits",
                                          "atomic_",    "ranges_", "gthr-" };
  static const char *const names[] = {
    "allocator.h",
    "atomicity.h",
    "basic_string.h",
    "char_traits.h",
    "charconv.h",
    "functional_hash.h",
    "hashtable.h",
    "invoke.h",
    "locale_facets.h",
    "move.h",
    "new_allocator.h",
    "predefined_ops.h",
    "regex.h",
    "stdio2.h",
    "string_fortified.h",
    "unique_ptr.h",
    "unordered_map.h",
    "unordered_set.h",
    NULL,
  };

  if (strchr (file, '/') != NULL)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (file, prefixes[i]) && g_str_has_suffix (file, ".h"))
      return TRUE;
  return strchr (file, '.') == NULL || g_str_has_suffix (file, ".tcc")
         || g_strv_contains (names, file);
}

/* What is inlined from another file mostly comes from a header, or in Rust from a library. */
static gboolean
is_translation_unit (const char *file)
{
  static const char *const suffixes[] = { ".c", ".cc", ".cpp", ".cxx", "main.rs", "lib.rs" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (file, suffixes[i]))
      return TRUE;
  return FALSE;
}

PlateauPerfFileFit
plateau_perf_judge_file (const char *name, const char *library, const char *file)
{
  PlateauModuleKind by_path;
  gboolean standard;

  if (is_namesake (name, file))
    return PLATEAU_PERF_FILE_NAMESAKE;

  by_path = derive_kind ("main", "main", file);
  standard = by_path == PLATEAU_MODULE_RUNTIME || is_standard_header (file);
  /* A template such as std::sort holds the program's comparison. */
  if (derive_kind (name, "", "") == PLATEAU_MODULE_RUNTIME && strstr (name, "::") != NULL)
    return standard ? PLATEAU_PERF_FILE_LIKELY : PLATEAU_PERF_FILE_POSSIBLE;
  if (standard && derive_kind (name, library, "") != PLATEAU_MODULE_RUNTIME)
    return PLATEAU_PERF_FILE_FOREIGN;
  return is_translation_unit (file) && by_path == PLATEAU_MODULE_OWN ? PLATEAU_PERF_FILE_LIKELY
                                                                     : PLATEAU_PERF_FILE_POSSIBLE;
}
