/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-binary.h"
#include "plateau-module-private.h"
#include "plateau-module-words.h"

#define SLASHES "/\\"

typedef struct
{
  const char *text;
  const char *module; /* NULL: the package whose folder comes next */
  PlateauModuleKind kind;
} PathRule;

static const PathRule path_prefixes[] = {
  { "gem:", NULL, DEPENDENCY },
  { "rubylib:", "ruby", RUNTIME },
  { "<cfunc>", "ruby", RUNTIME },
  { "<internal:", "ruby", RUNTIME },
  { "<frozen ", "python", RUNTIME },
  { "<built-in", "python", RUNTIME },
  { "node:", "node", RUNTIME },
  { "node_modules/", NULL, DEPENDENCY },
  { "deps/", NULL, DEPENDENCY },
  { "/rustc/", "std", RUNTIME },
  { "library/core/", "std", RUNTIME },
  { "library/alloc/", "std", RUNTIME },
  { "library/std/", "std", RUNTIME },
  { "resource://", "firefox", RUNTIME },
  { "chrome://", "firefox", RUNTIME },
  { "self-hosted", "firefox", RUNTIME },
  { "native ", "v8", RUNTIME },
  { "extensions::", "chrome", RUNTIME },
  /* Generated code, such as a dataclass's methods. */
  { "<string>", "python", RUNTIME },
  { "<attrs generated", "attr", DEPENDENCY },
  { "(eval)", "ruby", RUNTIME },
};

/* The first that matches wins: packages are installed inside their runtime's folder. */
static const PathRule path_parts[] = {
  { "/gems/", NULL, DEPENDENCY },
  { "site-packages/", NULL, DEPENDENCY },
  { "site-packages\\", NULL, DEPENDENCY },
  { "dist-packages/", NULL, DEPENDENCY },
  { "/node_modules/", NULL, DEPENDENCY },
  { "\\node_modules\\", NULL, DEPENDENCY },
  { "/git/checkouts/", NULL, DEPENDENCY },
  { "/third_party/", NULL, DEPENDENCY },
  { "/deps/", NULL, DEPENDENCY },
  { "/vendor_ruby/", NULL, DEPENDENCY },
  { "/lib/ruby/", "ruby", RUNTIME },
  { "/lib/python2", "python", RUNTIME },
  { "/lib/python3", "python", RUNTIME },
  { "/lib64/python", "python", RUNTIME },
  { "/lib/erlang/", "erlang", RUNTIME },
  { "/rustlib/", "std", RUNTIME },
  { "/include/c++/", "std", RUNTIME },
  { "/sysdeps/", "libc", RUNTIME },
  { "/glibc-", "libc", RUNTIME },
  { "/eglibc-", "libc", RUNTIME },
  { "/usr/lib/gcc/", "std", RUNTIME },
  { "/usr/include/boost/", "boost", DEPENDENCY },
  { "/usr/include/", "libc", RUNTIME },
  { "/src/libcore/", "std", RUNTIME },
  { "/src/liballoc/", "std", RUNTIME },
  { "/src/libstd/", "std", RUNTIME },
  { "/src/runtime/asm_", "runtime", RUNTIME },
  { "/src/internal/bytealg/", "runtime", RUNTIME },
  { "/vendor/", NULL, DEPENDENCY },
  /* Profilers that run inside the program, from a checkout. */
  { "/lib/vernier", "vernier", DEPENDENCY },
  { "/lib/stackprof", "stackprof", DEPENDENCY },
};

/* "rack-2.2.22/lib/…" is rack, "six.py" is six, "@babel/core/…" is @babel/core. */
static Module
from_package_folder (const char *folder)
{
  gsize length = strcspn (folder, SLASHES ":");

  if (*folder == '@')
    length = measure_parts (folder, strlen (folder), SLASHES, 2);
  else if (folder[length] == '\0')
    length = strcspn (folder, ".");

  for (gsize i = 1; i < length; i++)
    if (folder[i] == '-' && g_ascii_isdigit (folder[i + 1])
        && folder[i + 1 + strspn (folder + i + 1, "0123456789")] == '.')
      return (Module){ folder, i, DEPENDENCY };
  return (Module){ folder, length, DEPENDENCY };
}

static Module
apply_path_rule (const PathRule *rule, const char *match)
{
  if (rule->module != NULL)
    return named (rule->module, rule->kind);
  return from_package_folder (match + strlen (rule->text));
}

/* glibc is compiled in each of its folders, which gives "./elf/./elf/rtld.c" or "./csu/../csu/…".
 */
static gboolean
is_glibc_path (const char *file)
{
  gsize length;

  if (!g_str_has_prefix (file, "./"))
    return FALSE;

  file += strlen ("./");
  length = strcspn (file, "/");
  /* gdb gives the folder once, so it must be one that hardly any other project has. */
  if (file[length] == '/'
      && (is_one_of (file, length, " csu dlfcn libio nptl stdio-common ")
          || g_str_equal (file, "malloc/malloc.c")))
    return TRUE;
  return is_one_of (file, length, glibc_folders)
         && (g_str_has_prefix (file + length, "/./") || g_str_has_prefix (file + length, "/../"));
}

/* Valgrind leaves the folders out. */
static Module
from_bare_file (const char *file)
{
  if (is_one_of (file, strlen (file), std_files)
      || (g_str_has_prefix (file, "stl_") && g_str_has_suffix (file, ".h")))
    return named ("std", RUNTIME);
  if (is_one_of (file, strlen (file), glibc_files)
      || (g_str_has_prefix (file, "dl-") && g_str_has_suffix (file, ".c")))
    return named ("libc", RUNTIME);
  return unknown;
}

Module
plateau_module_from_installed_path (const char *file)
{
  const char *library;
  const char *match = strstr (file, "/registry/src/");

  /* Cargo keeps crates in a folder per registry. */
  if (match != NULL && (match = strchr (match + strlen ("/registry/src/"), '/')) != NULL)
    return from_package_folder (match + 1);

  for (gsize i = 0; i < G_N_ELEMENTS (path_prefixes); i++)
    if (*file == *path_prefixes[i].text && g_str_has_prefix (file, path_prefixes[i].text))
      return apply_path_rule (&path_prefixes[i], file);

  /* The last match, as packages nest. */
  for (gsize i = 0; i < G_N_ELEMENTS (path_parts); i++)
    if (strstr (file, path_parts[i].text) != NULL)
      return apply_path_rule (&path_parts[i], g_strrstr (file, path_parts[i].text));

  if (is_glibc_path (file))
    return named ("libc", RUNTIME);

  /* On Windows, Python's library is in a folder "Lib", wherever it is installed. */
  if (g_str_has_suffix (file, ".py") && (library = g_strrstr (file, "\\Lib\\")) != NULL
      && is_one_of (library + 5, strcspn (library + 5, SLASHES "."), python_library))
    return named ("python", RUNTIME);

  /* py-spy writes paths relative to the entry of sys.path that holds them. */
  if (g_str_has_suffix (file, ".py")
      && is_one_of (file, strcspn (file, SLASHES "."), python_library))
    return named ("python", RUNTIME);

  if (g_str_has_suffix (file, ".py")
      && is_one_of (file, strcspn (file, SLASHES "."), python_packages))
    return from_package_folder (file);

  /* Before it had "node:", Node gave its own scripts relative paths. */
  if (g_str_has_prefix (file, "internal/") && g_str_has_suffix (file, ".js"))
    return named ("node", RUNTIME);
  return strpbrk (file, SLASHES) == NULL ? from_bare_file (file) : unknown;
}

/* An absolute path does not say where the project starts: take its last conventional folder, else
 * the file's own. A Python file is a module itself, and its folder may be anything. */
static const char *
find_project_folder (const char *path)
{
  const char *conventional = NULL;
  const char *whole = path;
  const char *parent = path;
  gboolean at_home = g_str_has_prefix (path, "home/") || g_str_has_prefix (path, "Users/");
  guint depth = 0;
  gboolean python = g_str_has_suffix (path, ".py") && !g_str_has_suffix (path, "__.py");

  for (gsize length; path[length = strcspn (path, SLASHES)] != '\0'; path += length + 1)
    {
      parent = length > 0 ? path : path + 1;
      /* ~/src holds projects, and is not a part of one. */
      if (is_one_of (path, length, at_home && depth == 2 ? " app lib " : " app lib src "))
        conventional = path;
      depth++;
    }
  if (conventional != NULL)
    return conventional;
  if (g_str_has_suffix (path, ".rb") && strstr (whole, "/config/") != NULL)
    return g_strrstr (whole, "/config/") + 1;
  return python ? path : parent;
}

Module
plateau_module_from_project_path (const char *path)
{
  const char *inner;
  gsize length;

  /* The folders of a script on the web are often hashes and versions; its host tells more. */
  if ((g_str_has_prefix (path, "http://") || g_str_has_prefix (path, "https://"))
      && strstr (path, "/src/") == NULL)
    {
      inner = strstr (path, "//") + strlen ("//");
      return (Module){ inner, strcspn (inner, "/?"), OWN };
    }

  if (strchr (SLASHES ".", *path) != NULL || strstr (path, ":/") != NULL || path[1] == ':')
    path = find_project_folder (path + strspn (path, "./"));

  length = strcspn (path, SLASHES);
  if (path[length] == '\0')
    return (Module){ path, strcspn (path, "?"), OWN };

  inner = path + length + 1;
  if (is_one_of (path, length, " lib "))
    return (Module){ path, length + 1 + strcspn (inner, SLASHES "."), LOCAL };
  if (is_one_of (path, length, " src apps crates packages ") && strpbrk (inner, SLASHES) != NULL)
    length += 1 + strcspn (inner, SLASHES);
  return (Module){ path, length, OWN };
}

Module
plateau_module_from_library (const char *library)
{
  PlateauBinaryKind kind = plateau_binary_classify (library);
  const char *base = plateau_binary_get_name (library);
  const char *shared = strstr (base, ".so");
  gsize stem = strcspn (base, ".-");
  gsize letters = stem;

  /* Version 0.1 exported a module's name as the binary. */
  if (kind == PLATEAU_BINARY_KERNEL || g_str_equal (library, "kernel"))
    return named ("kernel", KERNEL);
  if (kind == PLATEAU_BINARY_UNKNOWN || kind == PLATEAU_BINARY_JIT)
    return unknown;

  while (letters > 0 && g_ascii_isdigit (base[letters - 1]))
    letters--;
  for (const NamespaceRule *rule = runtime_binaries; rule->words != NULL; rule++)
    if (is_one_of (base, letters, rule->words))
      return named (rule->module, rule->kind);

  if ((shared != NULL && (shared[3] == '\0' || shared[3] == '.'))
      || g_str_has_suffix (base, ".dylib") || g_str_has_suffix (base, ".dll"))
    {
      /* The compiled parts of a standard library. */
      if (strstr (library, "/lib-dynload/") != NULL)
        return named ("python", RUNTIME);
      if (strstr (library, "/ruby/") != NULL && strstr (library, "/gems/") == NULL)
        return named ("ruby", RUNTIME);
      return (Module){ base, strcspn (base, "."), DEPENDENCY };
    }
  return named (base, OWN);
}
