/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-module.h"

#include "plateau-binary.h"
#include "plateau-module-names.h"

#define OWN PLATEAU_MODULE_OWN
#define LOCAL PLATEAU_MODULE_LOCAL
#define DEPENDENCY PLATEAU_MODULE_DEPENDENCY
#define RUNTIME PLATEAU_MODULE_RUNTIME
#define KERNEL PLATEAU_MODULE_KERNEL

#define SLASHES "/\\"

/* A module's name is a piece of the input or a constant, so nothing is allocated. */
typedef struct
{
  const char *text;
  gsize length; /* 0: nothing tells */
  PlateauModuleKind kind;
} Module;

typedef struct
{
  const char *text;
  const char *module; /* NULL: the package whose folder comes next */
  PlateauModuleKind kind;
} PathRule;

static const Module unknown = { "", 0, OWN };

static const PathRule path_prefixes[] = {
  { "gem:", NULL, DEPENDENCY },        { "rubylib:", "ruby", RUNTIME },
  { "<cfunc>", "ruby", RUNTIME },      { "<internal:", "ruby", RUNTIME },
  { "<frozen ", "python", RUNTIME },   { "<built-in", "python", RUNTIME },
  { "node:", "node", RUNTIME },        { "node_modules/", NULL, DEPENDENCY },
  { "deps/", NULL, DEPENDENCY },       { "/rustc/", "std", RUNTIME },
  { "library/core/", "std", RUNTIME }, { "library/alloc/", "std", RUNTIME },
  { "library/std/", "std", RUNTIME },  { "resource://", "firefox", RUNTIME },
  { "chrome://", "firefox", RUNTIME }, { "self-hosted", "firefox", RUNTIME },
  { "native ", "v8", RUNTIME },        { "extensions::", "chrome", RUNTIME },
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
  { "/lib/ruby/", "ruby", RUNTIME },
  { "/lib/python2", "python", RUNTIME },
  { "/lib/python3", "python", RUNTIME },
  { "/lib64/python", "python", RUNTIME },
  { "/lib/erlang/", "erlang", RUNTIME },
  { "/rustlib/", "std", RUNTIME },
  { "/include/c++/", "std", RUNTIME },
  { "/sysdeps/", "libc", RUNTIME },
  { "/glibc-", "libc", RUNTIME },
  { "/src/runtime/asm_", "runtime", RUNTIME },
  { "/src/internal/bytealg/", "runtime", RUNTIME },
  { "/vendor/", NULL, DEPENDENCY },
};

static Module
named (const char *name, PlateauModuleKind kind)
{
  return (Module){ name, strlen (name), kind };
}

static gboolean
is_one_of (const char *word, gsize length, const char *words)
{
  char spaced[40] = " ";

  if (length == 0 || length > sizeof spaced - 3 || memchr (word, ' ', length) != NULL)
    return FALSE;

  memcpy (spaced + 1, word, length);
  spaced[length + 1] = ' ';
  return strstr (words, spaced) != NULL;
}

/* The length of the first @count parts of the @length bytes at @text. */
static gsize
measure_parts (const char *text, gsize length, const char *separators, guint count)
{
  for (gsize i = 0; i < length; i++)
    if (strchr (separators, text[i]) != NULL && --count == 0)
      return i;
  return length;
}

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
  return is_one_of (file, length, glibc_folders)
         && (g_str_has_prefix (file + length, "/./") || g_str_has_prefix (file + length, "/../"));
}

static Module
from_installed_path (const char *file)
{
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

  /* py-spy writes paths relative to the entry of sys.path that holds them. */
  if (g_str_has_suffix (file, ".py")
      && is_one_of (file, strcspn (file, SLASHES "."), python_library))
    return named ("python", RUNTIME);

  /* Before it had "node:", Node gave its own scripts relative paths. */
  if (g_str_has_prefix (file, "internal/") && g_str_has_suffix (file, ".js"))
    return named ("node", RUNTIME);
  return unknown;
}

/* An absolute path does not say where the project starts: take its last conventional folder, else
 * the file's own. A Python file is a module itself, and its folder may be anything. */
static const char *
find_project_folder (const char *path)
{
  const char *conventional = NULL;
  const char *parent = path;
  gboolean python = g_str_has_suffix (path, ".py") && !g_str_has_suffix (path, "__.py");

  for (gsize length; path[length = strcspn (path, SLASHES)] != '\0'; path += length + 1)
    {
      parent = length > 0 ? path : path + 1;
      if (is_one_of (path, length, " app lib src "))
        conventional = path;
    }
  if (conventional != NULL)
    return conventional;
  return python ? path : parent;
}

static Module
from_project_path (const char *path)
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

/* The package in "net/http.(*conn).serve". */
static Module
from_go_name (const char *name, const char *file)
{
  gsize end = strcspn (name, "([ ");
  gsize first = strcspn (name, "/.");
  gsize length = end;

  while (length > 0 && name[length - 1] != '/')
    length--;
  length += strcspn (name + length, ".");
  if (length >= end)
    return unknown;

  if (is_one_of (name, first, " runtime internal vendor "))
    return named ("runtime", RUNTIME);
  if (is_one_of (name, first, go_library) && (name[first] == '/' || first == length))
    return (Module){ name, measure_parts (name, length, "/", 2), RUNTIME };
  if (strstr (file, "@v") != NULL || strstr (file, "/vendor/") != NULL
      || (*file == '\0' && first < length && name[first] == '.'))
    return (Module){ name, measure_parts (name, length, "/", 3), DEPENDENCY };
  return (Module){ name, length, OWN };
}

/* The start of the package in "org.apache.kafka.Producer.send" or "com/shop/Cart.add". Go's
 * packages start with "net" and "io" too, but never lead to a class two parts down. */
static Module
from_java_name (const char *name, gsize word)
{
  const char *vendor = name + word + 1;
  const char *type = vendor;
  gsize length;

  while (g_ascii_islower (*type) && type[length = strcspn (type, "./( ")] == name[word])
    type += length + 1;
  if (type == vendor || !g_ascii_isupper (*type))
    return unknown;

  length = type - name - 1;
  if (is_one_of (vendor, strcspn (vendor, "./"), java_vendors))
    return (Module){ name, measure_parts (name, length, "./", 2), DEPENDENCY };
  return (Module){ name, measure_parts (name, length, "./", 3), OWN };
}

static Module
from_known_namespace (const char *word, gsize length, const NamespaceRule *rules)
{
  for (; rules->words != NULL; rules++)
    if (is_one_of (word, length, rules->words))
      return rules->module != NULL ? named (rules->module, rules->kind)
                                   : (Module){ word, length, rules->kind };
  return (Module){ word, length, OWN };
}

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  while (g_ascii_isalnum (text[length]) || text[length] == '_' || (guchar)text[length] >= 0x80)
    length++;
  return length;
}

/* Past a C++ return type, Ruby's "block in", Rust's "<" and Erlang's quotes. */
static const char *
find_qualified_name (const char *name)
{
  const char *start = name;
  gsize depth = 0;

  if (g_str_has_prefix (name, "block ") && strstr (name, " in ") != NULL)
    return strstr (name, " in ") + strlen (" in ");

  for (const char *p = name; *p != '\0' && (depth > 0 || *p != '('); p++)
    if (*p == '<')
      depth++;
    else if (*p == '>' && depth > 0)
      depth--;
    else if (*p == ' ' && depth == 0 && p[1] != '(' && strchr (p, '(') != NULL)
      {
        if (p - name >= 8 && strncmp (p - 8, "operator", 8) == 0)
          break;
        start = p + 1;
      }
    else if (*p == ' ' && depth == 0)
      break;
  return start + strspn (start, "<&':");
}

static gboolean
has_arity (const char *name)
{
  const char *slash = strrchr (name, '/');

  return slash != NULL && slash[1] != '\0' && slash[1 + strspn (slash + 1, "0123456789")] == '\0';
}

static Module
from_dotted_name (const char *name, gsize word)
{
  Module module = from_known_namespace (name, word, dotted_namespaces);

  if (module.kind != OWN)
    return module;
  if (g_ascii_isupper (*name))
    return from_known_namespace (name, word, scoped_namespaces);

  module =
      is_one_of (name, word, " com org net io edu dev ") ? from_java_name (name, word) : unknown;
  return module.length > 0 ? module : from_go_name (name, "");
}

static gboolean
is_libc_symbol (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (libc_prefixes); i++)
    if (*name == *libc_prefixes[i] && g_str_has_prefix (name, libc_prefixes[i]))
      return TRUE;
  return strstr (name, "@GLIBC_") != NULL
         || (name[strcspn (name, "@.:")] != ':'
             && is_one_of (name, strcspn (name, "@."), libc_functions));
}

static Module
from_name (const char *name)
{
  gsize word;

  for (gsize i = 0; i < G_N_ELEMENTS (pseudo_functions); i++)
    if (*name == *pseudo_functions[i] && strcmp (name, pseudo_functions[i]) == 0)
      return named ("runtime", RUNTIME);

  if (is_libc_symbol (name))
    return named ("libc", RUNTIME);

  name = find_qualified_name (name);
  if (g_str_has_prefix (name, "Elixir."))
    name += strlen ("Elixir.");
  word = measure_word (name);
  /* Erlang's process ids, such as <0.82.0>, only look qualified. */
  if (word == 0 || name[word] == '\0' || g_ascii_isdigit (*name))
    return unknown;

  if (has_arity (name) && strchr (".:'", name[word]) != NULL)
    return from_known_namespace (name, word, beam_namespaces);
  if (name[word] == '#' || (name[word] == ':' && name[word + 1] == ':'))
    return from_known_namespace (name, word, scoped_namespaces);
  if (name[word] == '.' || name[word] == '/')
    {
      gsize next = measure_word (name + word + 1);

      if (next == 0 ? name[word + 1] == '(' : !is_one_of (name + word + 1, next, not_members))
        return from_dotted_name (name, word);
    }
  return unknown;
}

static Module
from_library (const char *library)
{
  PlateauBinaryKind kind = plateau_binary_classify (library);
  const char *base = plateau_binary_get_name (library);
  const char *shared = strstr (base, ".so");
  gsize stem = strcspn (base, ".-");
  gsize letters = stem;

  if (kind == PLATEAU_BINARY_KERNEL)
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
    return (Module){ base, strcspn (base, "."), DEPENDENCY };
  return named (base, OWN);
}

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
  Module binary = *library != '\0' ? from_library (library) : unknown;

  /* A program's own binary also holds whatever was linked into it, so it tells the least. */
  *module = binary;
  if (binary.kind != OWN)
    return TRUE;

  *module = unknown;
  if (is_go_file (file))
    {
      if (name == NULL)
        return FALSE;
      *module = from_go_name (name, file);
    }
  if (module->length == 0 && *file != '\0')
    *module = from_installed_path (file);
  if (module->length > 0)
    return TRUE;

  if (binary.length == 0 && is_project_path (file))
    {
      *module = from_project_path (file);
      return TRUE;
    }
  if (name == NULL)
    return FALSE;

  *module = from_name (name);
  if (module->length == 0)
    *module = binary;
  return TRUE;
}

gboolean
plateau_module_derive (const char *name,
                       const char *file,
                       const char *library,
                       GString *module,
                       PlateauModuleKind *kind)
{
  Module found;

  if (!derive (name, file, library, &found))
    return FALSE;

  g_string_append_len (g_string_truncate (module, 0), found.text, (gssize)found.length);
  /* Go escapes the dots in the last part of a package's path. */
  if (memchr (found.text, '%', found.length) != NULL)
    g_string_replace (module, "%2e", ".", 0);
  if (kind != NULL)
    *kind = found.length > 0 ? found.kind : OWN;
  return TRUE;
}
