/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-label.h"

#include "plateau-short-name.h"

#define DIGITS "0123456789"

/* Takes ":12" off the end of a text. */
static gboolean
take_number (const char *start, const char **end, guint32 *number)
{
  const char *digits = *end;

  while (digits > start && g_ascii_isdigit (digits[-1]))
    digits--;
  if (digits == *end || *end - digits > 9 || digits == start || digits[-1] != ':')
    return FALSE;
  *number = (guint32)g_ascii_strtoull (digits, NULL, 10);
  *end = digits - 1;
  return TRUE;
}

/* The space before the script. Both "get size" and a path may hold spaces of their own. */
static const char *
find_script (const char *text)
{
  for (const char *p = strchr (text, ' '); p != NULL; p = strchr (p + 1, ' '))
    if (p[1 + strcspn (p + 1, " /\\:")] != ' ')
      return p;
  return NULL;
}

gboolean
plateau_v8_name_parse (const char *name, PlateauV8Name *parts)
{
  /* Older versions of V8 call one function by any of the first four. */
  static const char *const kinds[][2] = {
    { "JS:", "JS:" },         { "LazyCompile:", "JS:" },
    { "Function:", "JS:" },   { "InterpretedFunction:", "JS:" },
    { "Script:", "Script:" }, { "Eval:", "Eval:" },
  };
  const char *rest = NULL;
  const char *space, *end;
  guint32 last;

  for (gsize i = 0; rest == NULL && i < G_N_ELEMENTS (kinds); i++)
    if (*name == *kinds[i][0] && strncmp (name, kinds[i][0], strlen (kinds[i][0])) == 0)
      {
        *parts = (PlateauV8Name){ .kind = kinds[i][1] };
        rest = name + strlen (kinds[i][0]);
      }
  if (rest == NULL || *rest == ':')
    return FALSE;

  /* Interpreted ~, baseline ^, Maglev + and TurboFan *. A ' marks specialized code. */
  if (*rest != '\0' && strchr ("~^+*", *rest) != NULL)
    rest += 1 + (rest[1] == '\'');
  space = find_script (rest);
  end = rest + strlen (rest);
  if (space == NULL || !take_number (space, &end, &parts->line))
    return FALSE;
  /* If there is another number, the last was the column. */
  last = parts->line;
  if (take_number (space, &end, &parts->line))
    parts->column = last;

  parts->function = rest;
  parts->function_length = space - rest;
  parts->file = space + 1;
  parts->file_length = end - parts->file;
  return TRUE;
}

/* Rails compiles a template to a method "_PATH__HASH_ID", and writes a minus as one more "_".
 * Returns the end of PATH, or NULL. */
static const char *
find_template_numbers (const char *name)
{
  const char *p = name + strlen (name);

  for (int i = 0; i < 2; i++)
    {
      const char *end = p;

      while (p > name && g_ascii_isdigit (p[-1]))
        p--;
      if (end - p < (i == 0 ? 1 : 6) || p == name || *--p != '_')
        return NULL;
    }
  if (p == name || p[-1] != '_')
    return NULL;
  while (p > name && p[-1] == '_')
    p--;
  return p;
}

/* The path that Rails renders a template by or, outside a folder of views, its last two parts. */
static const char *
find_template_path (const char *file)
{
  const char *views = g_strrstr (file, "app/views/");
  const char *start = strrchr (file, '/');

  if (views != NULL)
    return views + strlen ("app/views/");
  while (start != NULL && start > file && start[-1] != '/')
    start--;
  return start != NULL ? start : file;
}

static gboolean
label_template (const char *name, const char *file, GString *out)
{
  const char *numbers = find_template_numbers (name);
  const char *end = numbers != NULL ? numbers : name + strlen (name);
  const char *method = end;
  const char *block;

  while (method > name && (g_ascii_isalnum (method[-1]) || method[-1] == '_'))
    method--;
  if (*method != '_' || method == end)
    return FALSE;
  /* Some profilers and frameworks leave the numbers out. Then only the folder of views tells. */
  if (numbers == NULL
      && (strstr (method, "_app_views_") == NULL
          || (*file != '\0' && strstr (file, "app/views/") == NULL)))
    return FALSE;

  block = g_str_has_prefix (name, "block ") ? g_strstr_len (name, method - name, " in ") : NULL;
  g_string_truncate (out, 0);
  if (block != NULL)
    g_string_append_len (out, name, block + strlen (" in ") - name);
  if (strchr (file, '.') != NULL)
    g_string_append (out, find_template_path (file));
  else
    {
      /* Without the file, a "_" could stand for a slash, a dot or itself. */
      if (strncmp (method, "_app_views_", strlen ("_app_views_")) == 0)
        method = MIN (method + strlen ("_app_views_"), end - 1);
      g_string_append_len (out, method, end - method);
    }
  return TRUE;
}

/* Ruby names what has no name by its address, which differs in every run. */
static gboolean
label_ruby_owner (const char *name, GString *out)
{
  const char *owner = strstr (name, "#<");
  const char *address = owner != NULL ? strstr (owner, ":0x") : NULL;
  const char *end = address != NULL ? address + 3 + strspn (address + 3, DIGITS "abcdef") : NULL;

  if (end == NULL || *end != '>')
    return FALSE;
  g_string_assign (out, name);
  g_string_erase (out, address - name, end - address);
  g_string_replace (out, "#<Class>", "(anonymous class)", 1);
  g_string_replace (out, "#<Module>", "(anonymous module)", 1);
  return TRUE;
}

gboolean
plateau_function_label_derive (const char *name, const char *file, GString *out)
{
  g_autofree char *rust = NULL;
  PlateauV8Name parts;

  if (plateau_v8_name_parse (name, &parts))
    {
      g_string_append_len (g_string_truncate (out, 0), parts.function,
                           (gssize)parts.function_length);
      return TRUE;
    }
  if (label_template (name, file, out) || label_ruby_owner (name, out))
    return TRUE;
  rust = plateau_tidy_rust_name (name);
  if (rust != NULL)
    g_string_assign (out, rust);
  return rust != NULL;
}
