/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-module.h"

#include "plateau-binary.h"
#include "plateau-module-private.h"

static gboolean
is_go_file (const char *file)
{
  return g_str_has_suffix (file, ".go") || g_str_has_suffix (file, ".s");
}

/* "<string>", "(eval)" and "???" are no paths, and Java's have no folder. */
static gboolean
is_project_path (const char *file)
{
  return *file != '\0' && strchr ("<([?", *file) == NULL && !g_str_has_suffix (file, ".java");
}

/* FALSE if the module depends on @name, and that is NULL. */
static gboolean
derive (const char *name, const char *file, const char *library, Module *module)
{
  Module binary = *library != '\0' ? plateau_module_from_library (library) : unknown;

  /* A program's own binary also holds whatever was linked into it, so it tells the least. */
  *module = binary;
  if (binary.kind != OWN)
    return TRUE;

  *module = unknown;
  if (is_go_file (file))
    {
      if (name == NULL)
        return FALSE;
      *module = plateau_module_from_go_name (name, file);
    }
  if (module->length == 0 && *file != '\0')
    *module = plateau_module_from_installed_path (file);
  if (module->length > 0)
    return TRUE;

  if (binary.length == 0 && is_project_path (file))
    {
      *module = plateau_module_from_project_path (file);
      return TRUE;
    }
  if (name == NULL)
    return FALSE;

  if (plateau_module_is_nameless (name))
    *module = binary.length > 0 && plateau_binary_classify (library) == PLATEAU_BINARY_FILE
                  ? binary
                  : named (PLATEAU_MODULE_UNKNOWN, RUNTIME);
  else
    *module = plateau_module_from_name (name);
  /* Programs use reserved names too, so a known binary tells more. */
  if (binary.length > 0 && g_str_equal (module->text, PLATEAU_MODULE_RESERVED)
      && module->kind == RUNTIME)
    *module = binary;
  /* .NET's "Benchmark.Program.Main" only looks like a method of one of Ruby's classes. */
  if (binary.length > 0 && g_str_equal (module->text, "ruby") && g_ascii_isupper (*name)
      && name[strcspn (name, ".:#")] == '.')
    *module = binary;
  /* A binary's namespaces are one module. Go's packages are modules of their own. */
  if (module->length == 0
      || (binary.length > 0 && module->kind == OWN && strstr (name, "::") != NULL))
    *module = binary;
  return TRUE;
}

/* The script that holds a function, where that is not its @file. NULL for most. */
static char *
dup_script (const char *name, const char *file)
{
  const char *start;

  /* Ruby names the caller of eval, whose code this is. */
  if (g_str_has_prefix (file, "(eval at "))
    {
      start = file + strlen ("(eval at ");
      return g_strndup (start, strcspn (start, ":)"));
    }
  /* Python writes "py::parse:/srv/app.py" for perf. */
  if (*file == '\0' && name != NULL && g_str_has_prefix (name, "py::")
      && (start = strchr (name + strlen ("py::"), ':')) != NULL)
    return g_strdup (start + 1);
  return NULL;
}

/* Older demanglers leave Rust's escapes, as in "_$LT$T$u20$as$u20$core..Any$GT$::type_id". */
static char *
dup_unescaped (const char *name)
{
  static const char *const escapes[][2] = {
    { "$LT$", "<" }, { "$GT$", ">" },  { "$u20$", " " },
    { "$RF$", "&" }, { "$u5b$", "[" }, { "..", "::" },
  };
  GString *text = g_string_new (NULL);

  /* Each replacement moves the rest of the text. */
  g_string_append_len (text, name + 1, (gssize)strnlen (name + 1, 1000));
  for (gsize i = 0; i < G_N_ELEMENTS (escapes); i++)
    g_string_replace (text, escapes[i][0], escapes[i][1], 0);
  return g_string_free (text, FALSE);
}

gboolean
plateau_module_derive (const char *name,
                       const char *file,
                       const char *library,
                       GString *module,
                       PlateauModuleKind *kind)
{
  g_autofree char *script = dup_script (name, file);
  g_autofree char *unescaped =
      name != NULL && g_str_has_prefix (name, "_$LT$") ? dup_unescaped (name) : NULL;
  gboolean ignored = g_str_equal (library, PLATEAU_LIBRARY_IGNORED);
  Module found;

  if (!derive (unescaped != NULL ? unescaped : name, script != NULL ? script : file,
               ignored ? "" : library, &found))
    return FALSE;
  if (ignored && (found.kind == OWN || found.kind == LOCAL))
    found.kind = DEPENDENCY;

  g_string_append_len (g_string_truncate (module, 0), found.text, (gssize)found.length);
  /* Go escapes the dots in the last part of a package's path. */
  if (memchr (found.text, '%', found.length) != NULL)
    g_string_replace (module, "%2e", ".", 0);
  if (kind != NULL)
    *kind = found.length > 0 ? found.kind : OWN;
  return TRUE;
}
