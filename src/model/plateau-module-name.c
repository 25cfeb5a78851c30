/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-binary.h"
#include "plateau-module-private.h"
#include "plateau-module-words.h"
#include "plateau-module.h"

/* The package in "net/http.(*conn).serve". */
Module
plateau_module_from_go_name (const char *name, const char *file)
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

/* By the first three parts of the @length bytes of a package's name, then two, then one. */
static Module
from_known_java_package (const char *name, gsize length)
{
  char dotted[40];

  g_strlcpy (dotted, name, MIN (length + 1, sizeof dotted));
  g_strdelimit (dotted, "/", '.');
  for (guint n_parts = 3; n_parts > 0; n_parts--)
    {
      gsize start = measure_parts (dotted, strlen (dotted), ".", n_parts);

      for (const NamespaceRule *rule = java_packages; rule->words != NULL; rule++)
        if (is_one_of (dotted, start, rule->words))
          return rule->module != NULL ? named (rule->module, rule->kind)
                                      : (Module){ name, start, rule->kind };
    }
  return unknown;
}

/* The start of the package in "org.apache.kafka.Producer.send" or "com/shop/Cart.add". Go's
 * packages start with "net" and "io" too, but never lead to a class two parts down. */
static Module
from_java_name (const char *name, gsize word)
{
  const char *vendor = name + word + 1;
  const char *type = vendor;
  Module known;
  gsize length;

  while (g_ascii_islower (*type) && type[length = strcspn (type, "./( ")] == name[word])
    type += length + 1;
  /* Generated classes, such as $Proxy12, start with a dollar. */
  if (!g_ascii_isupper (*type) && *type != '$')
    return unknown;

  length = type - name - 1;
  known = from_known_java_package (name, length);
  /* Otherwise it must start with a domain, which may be a country's. */
  if (known.length > 0 || type == vendor
      || (word != 2 && !is_one_of (name, word, " com org net edu dev ")))
    return known;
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
  /* ASP.NET Core, Entity Framework and the like are each a module. */
  if (g_str_has_prefix (name, "Microsoft."))
    return (Module){ name, word + 1 + measure_word (name + word + 1), DEPENDENCY };
  if (g_ascii_isupper (*name))
    return from_known_namespace (name, word, scoped_namespaces);

  module = from_java_name (name, word);
  return module.length > 0 ? module : plateau_module_from_go_name (name, "");
}

/* Whether @name starts with one of @words. */
static gboolean
starts_with_one_of (const char *name, const char *words)
{
  const char start[] = { ' ', name[0], name[0] != '\0' ? name[1] : '\0', '\0' };

  for (const char *word = words; start[2] != '\0' && (word = strstr (word, start)) != NULL;)
    {
      word++;
      if (strncmp (name, word, strcspn (word, " ")) == 0)
        return TRUE;
    }
  return FALSE;
}

static Module
from_symbol (const char *name)
{
  gsize length = strcspn (name, "@.:");

  for (const NamespaceRule *rule = symbol_prefixes; rule->words != NULL; rule++)
    if (starts_with_one_of (name, rule->words))
      /* Not a class such as Handler::run. */
      return name[length] == ':' && name[length + 1] == ':' && name[measure_word (name)] == ':'
                 ? unknown
                 : named (rule->module, rule->kind);

  if (strstr (name, "@GLIBC_") != NULL
      || (is_one_of (name, length, libc_functions) && plateau_is_symbol (name)
          && name[length] != ':'))
    return named ("libc", RUNTIME);
  if (g_str_has_prefix (name, "operator new") || g_str_has_prefix (name, "operator delete"))
    return named ("std", RUNTIME);
  return unknown;
}

static Module
from_namespace (const char *name)
{
  gsize word;

  name = find_qualified_name (name);
  /* The JVM's own spelling, as in "Ljava/util/HashMap;.get". */
  if (name[0] == 'L' && g_ascii_islower (name[1]) && name[measure_word (name)] == '/')
    name++;
  if (g_str_has_prefix (name, "Elixir."))
    name += strlen ("Elixir.");
  word = measure_word (name);
  /* Erlang's process ids, such as <0.82.0>, only look qualified. */
  if (word == 0 || name[word] == '\0' || g_ascii_isdigit (*name))
    return unknown;

  /* Active Record writes these methods into the model's namespace. */
  if (strstr (name, "::GeneratedA") != NULL || strstr (name, "::GeneratedRelationMethods") != NULL
      || strstr (name, "::ActiveRecord_") != NULL)
    return named ("ActiveRecord", DEPENDENCY);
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

/* Rust's "<Type as Trait>::method". An impl is in the crate of its type or of its trait, whichever
 * depends on the other. That of a primitive or generic type is in the trait's. */
static Module
from_rust_impl (const char *name)
{
  const char *type = name + 1;
  Module module = unknown;
  gsize depth = 0;
  gsize word;

  while (word = measure_word (type += strspn (type, "&*[( ")),
         is_one_of (type, word, " const dyn mut "))
    type += word;
  if (type[word] == ':')
    module = from_known_namespace (type, word, scoped_namespaces);

  for (const char *p = name + 1; *p != '\0'; p++)
    if (*p == '<')
      depth++;
    else if (*p == '>' && p[-1] != '-' && depth-- == 0)
      /* Only the standard library gives a primitive type methods without a trait. */
      return module.length == 0
                     && (name[1] == '[' || name[1] == '*'
                         || is_one_of (type, word, rust_primitives))
                 ? named ("std", RUNTIME)
                 : module;
    else if (depth == 0 && g_str_has_prefix (p, " as "))
      {
        Module trait = from_namespace (p + strlen (" as "));

        return trait.length > 0 && (module.length == 0 || trait.kind < module.kind) ? trait
                                                                                    : module;
      }
  return module;
}

/* C and C++ keep names with two underscores, or one and a capital, for the implementation. */
static Module
from_reserved_name (const char *name)
{
  gsize word = measure_word (name += *name == '~');
  gboolean underscores = g_str_has_prefix (name, "__");

  if (name[word] == '<' && (underscores || is_one_of (name, word, cxx_templates)))
    return named ("std", RUNTIME);
  if (name[0] == '_' && g_ascii_isupper (name[1]) && g_ascii_islower (name[2])
      && strchr ("RZ", name[1]) == NULL
      && (name[word] == '<' || memchr (name + 1, '_', word - 1) != NULL))
    return named ("std", RUNTIME);
  /* Python, PHP, Cython and Fortran give such names to the program's functions. */
  if (underscores && plateau_is_symbol (name) && name[word - 1] != '_'
      && !g_str_has_prefix (name, "__pyx_") && strstr (name, "_MOD_") == NULL
      && !is_one_of (name, word, " __call __construct __get __invoke __set "))
    return named (PLATEAU_MODULE_RESERVED, RUNTIME);
  return unknown;
}

static gboolean
is_listed (const char *name, const char *const *names, gsize n_names)
{
  for (gsize i = 0; i < n_names; i++)
    if (*name == *names[i] && strcmp (name, names[i]) == 0)
      return TRUE;
  return FALSE;
}

gboolean
plateau_module_is_nameless (const char *name)
{
  return is_listed (name, unknown_functions, G_N_ELEMENTS (unknown_functions))
         || plateau_parse_address (name, NULL)
         || (*name == '[' && g_str_has_suffix (name, ".map]"));
}

static gboolean
is_interpreter (const char *name)
{
  gsize letters = strcspn (name, "0123456789");

  return is_one_of (name, letters, " java node python ruby ")
         && name[letters + strspn (name + letters, "0123456789.")] == '\0';
}

/* Folded stacks give a binary in place of a name: "[libz.so.1]", "libz.so.1+0x1a2b", and the
 * process at the root. */
static Module
from_binary_in_name (const char *name)
{
  const char *start = name + (*name == '[');
  gsize length = *name == '[' ? strcspn (start, "]") : strcspn (start, "+`");
  char binary[64];
  Module module;

  if (length >= sizeof binary
      || (start == name && !g_str_has_prefix (name + length, "+0x") && name[length] != '`'
          && !is_interpreter (name)))
    return unknown;

  g_strlcpy (binary, start, length + 1);
  module = plateau_module_from_library (g_str_equal (binary, "vdso") ? "[vdso]" : binary);
  if (module.kind == DEPENDENCY)
    module.text = start + (module.text - binary);
  return module.kind != OWN ? module : unknown;
}

Module
plateau_module_from_name (const char *name)
{
  Module module;

  /* A module of its own, so that it can be read where library frames are folded. */
  if (g_str_equal (name, "(truncated)"))
    return named ("(truncated)", RUNTIME);
  if (is_listed (name, pseudo_functions, G_N_ELEMENTS (pseudo_functions)))
    return named ("runtime", RUNTIME);
  if (*name == '<' && (module = from_rust_impl (name)).length > 0)
    return module;
  if ((module = from_symbol (name)).length > 0 || (module = from_binary_in_name (name)).length > 0)
    return module;
  if (g_str_has_suffix (name, "@plt"))
    return named ("plt", RUNTIME);
  module = from_namespace (name);
  return module.length > 0 ? module : from_reserved_name (name);
}

gboolean
plateau_is_symbol (const char *name)
{
  gsize word = measure_word (name += *name == '~');
  const char *rest = name + word;

  if (word == 0)
    return FALSE;
  if (*rest == '.')
    return g_ascii_isdigit (rest[1])
           || is_one_of (rest + 1, measure_word (rest + 1),
                         " cold constprop isra llvm localalias lto_priv part ");
  /* Not Ruby's "Shop::Cart#total" or "Shop::Cart.find". */
  if (g_str_has_prefix (rest, "::"))
    return strchr ("#.", rest[strcspn (rest, "#.<({")]) == NULL
           || rest[strcspn (rest, "#.<({")] == '\0';
  return *rest == '\0' || strchr ("<([@", *rest) != NULL || g_str_has_prefix (name, "operator");
}
