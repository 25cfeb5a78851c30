/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-variants.h"

#include "plateau-map.h"
#include "plateau-short-name.h"
#include "plateau-variant.h"

#define MAX_WORD 24

/* A function that loses something when it is shortened. Those that look alike form a group. */
typedef struct
{
  guint32 function;
  guint32 first; /* the group's first member */
  guint32 last;  /* in the first member: the latest so far */
  gsize shared;  /* in the first member: how many bytes all the group's labels start with */
  gsize nearest; /* how many it shares with the label that is most like it */
  gboolean repeats_label;
} Member;

static guint64
hash_text (guint64 hash, const char *text)
{
  for (; *text != '\0'; text++)
    hash = (hash ^ (guchar)*text) * G_GUINT64_CONSTANT (0x100000001b3);
  return hash;
}

/* 0 for a function that is always shown by its own name. */
static guint64
hash_appearance (const PlateauProfile *profile, const PlateauFunction *function)
{
  const char *label = plateau_profile_string (profile, function->label);
  g_autofree char *plain =
      strpbrk (label, "<([") != NULL ? plateau_shorten_name (label, PLATEAU_NAME_PLAIN) : NULL;

  if (plain != NULL && !g_str_equal (plain, label))
    return hash_text (G_MAXINT64, plain);
  if (function->label == function->name)
    return 0;
  /* Equal labels in different places are told apart by those, as equal names are. */
  return hash_text (PLATEAU_PAIR (function->file + 1, function->line), label) + function->module;
}

static void
join_group (const PlateauProfile *profile, Member *members, guint32 index)
{
  Member *member = &members[index];
  Member *first = &members[member->first];
  Member *previous = &members[first->last];
  const PlateauFunction *a = &profile->functions[previous->function];
  const PlateauFunction *b = &profile->functions[member->function];
  const char *left = plateau_profile_string (profile, a->label);
  const char *right = plateau_profile_string (profile, b->label);
  gsize length = 0;

  first->last = index;
  if (a->label == b->label)
    {
      member->repeats_label = a->name != b->name;
      member->nearest = previous->nearest;
      return;
    }
  while (left[length] == right[length])
    length++;
  first->shared = MIN (first->shared, length);
  previous->nearest = MAX (previous->nearest, length);
  member->nearest = length;
}

static gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar)c >= 0x80;
}

static gboolean
is_qualifier (const char *text)
{
  return strncmp (text, "dyn ", 4) == 0 || strncmp (text, "mut ", 4) == 0;
}

/* The type or number at @offset, without its namespaces. */
static char *
dup_word (const char *label, gsize offset)
{
  const char *start = label + offset;
  const char *end;

  if (*start != '*' && *start != '&')
    start += strspn (start, ", <([{");
  else if (offset == 0 || !is_word (start[-1]))
    start += strspn (start, "*&([{");
  while (start > label && is_word (start[-1]))
    start--;
  for (end = start;
       is_word (*end) || *end == ':' || (*end == ' ' && is_word (end[1]) && is_qualifier (start));
       end++)
    if (!is_word (*end))
      start = end + 1;
  end += strspn (end, "*&");
  if (g_utf8_strlen (start, end - start) > MAX_WORD)
    end = g_utf8_offset_to_pointer (start, MAX_WORD);
  return g_strndup (start, end - start);
}

/* The words at which its label leaves the others. A number follows where those are taken. */
static PlateauVariant *
describe (const PlateauProfile *profile, const Member *members, guint32 index, PlateauMap *taken)
{
  const Member *member = &members[index];
  const char *label = plateau_profile_get_function_label (profile, member->function);
  gsize shared = members[member->first].shared;
  g_autoptr (GString) text = g_string_new (NULL);
  PlateauVariant *variant;
  guint32 count;
  guint64 key;

  if (shared != G_MAXSIZE)
    {
      g_autofree char *outer = dup_word (label, shared);
      g_autofree char *inner = dup_word (label, MAX (member->nearest, shared));

      g_string_append (text, outer);
      if (*inner != '\0' && !g_str_equal (inner, outer))
        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", inner);
    }
  key = hash_text (PLATEAU_PAIR (member->first + 1, 0), text->str);
  count = plateau_map_intern (taken, key, 0) + 1;
  plateau_map_set (taken, key, count);
  if (count > 1 && (shared != G_MAXSIZE || member->repeats_label))
    g_string_append_printf (text, "%s%u", text->len > 0 ? " " : "", count);

  variant = g_malloc (sizeof *variant + text->len + 1);
  variant->repeats_label = member->repeats_label;
  memcpy (variant->text, text->str, text->len + 1);
  return variant;
}

void
plateau_profile_find_variants (PlateauProfile *profile, const guint32 *order, GCancellable *cancel)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (Member));
  g_auto (PlateauMap) groups = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) taken = PLATEAU_MAP (NULL);
  const Member *members;

  for (guint32 i = 0; i < profile->n_functions && !g_cancellable_is_cancelled (cancel); i++)
    {
      guint64 key = hash_appearance (profile, &profile->functions[order[i]]);
      Member member = { order[i], .last = array->len, .shared = G_MAXSIZE };

      member.first = key != 0 ? plateau_map_intern (&groups, key, array->len) : PLATEAU_NONE;
      if (member.first == PLATEAU_NONE)
        continue;
      g_array_append_val (array, member);
      if (member.first != member.last)
        join_group (profile, &g_array_index (array, Member, 0), member.last);
    }

  members = (const Member *)(gpointer)array->data;
  profile->variants = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint32 i = 0; i < array->len && !g_cancellable_is_cancelled (cancel); i++)
    if (members[members[i].first].last != members[i].first)
      g_hash_table_insert (profile->variants, GUINT_TO_POINTER (members[i].function),
                           describe (profile, members, i, &taken));
}
