/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-suggestions.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"

#define MAX_NAMES 3
/* Slips further apart than this are not looked for, which bounds the work per name. */
#define MAX_SPAN 64

/* A distance is a number of slips, or one of these. */
enum
{
  MAX_SLIPS = 2,
  CONTAINS,
  LAST_PART_SLIPPED,
  FAR,
};

typedef struct
{
  char *name;
  double weight;
} Candidate;

struct _PlateauSuggestions
{
  char *typed; /* folded */
  guint allowed_slips;
  guint distance; /* of every one of the best */
  Candidate best[MAX_NAMES];
  guint n_best;
};

static char *
fold_case (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

PlateauSuggestions *
plateau_suggestions_new (const char *typed)
{
  PlateauSuggestions *self = g_new0 (PlateauSuggestions, 1);
  g_autofree char *valid = g_utf8_make_valid (typed, -1);

  self->typed = fold_case (valid);
  /* Two slips turn a short word into almost any other. */
  self->allowed_slips = (guint)MIN (strlen (self->typed) / 3, MAX_SLIPS);
  self->distance = FAR;
  return self;
}

static void
forget_best (PlateauSuggestions *self)
{
  while (self->n_best > 0)
    g_free (self->best[--self->n_best].name);
}

void
plateau_suggestions_free (PlateauSuggestions *self)
{
  forget_best (self);
  g_free (self->typed);
  g_free (self);
}

/* How many bytes must be inserted, removed, replaced or swapped with a neighbor; FAR if that is
 * over @limit. */
static guint
count_slips (const char *a, const char *b, guint limit)
{
  guint rows[3][MAX_SPAN + 1];
  gsize n_a;
  gsize n_b;

  for (; *a != '\0' && *a == *b; a++)
    b++;
  n_a = strlen (a);
  n_b = strlen (b);
  for (; n_a > 0 && n_b > 0 && a[n_a - 1] == b[n_b - 1]; n_a--)
    n_b--;
  if (n_a > n_b + limit || n_b > n_a + limit || n_b > MAX_SPAN)
    return FAR;

  for (guint k = 0; k <= n_b; k++)
    rows[0][k] = k;
  for (guint i = 1; i <= n_a; i++)
    {
      const guint *above = rows[(i - 1) % 3];
      guint *row = rows[i % 3];
      guint least = row[0] = i;

      for (guint k = 1; k <= n_b; k++)
        {
          row[k] = MIN (above[k - 1] + (a[i - 1] != b[k - 1]), MIN (above[k], row[k - 1]) + 1);
          if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
            row[k] = MIN (row[k], rows[(i - 2) % 3][k - 2] + 1);
          least = MIN (least, row[k]);
        }
      if (least > limit)
        return FAR;
    }
  return rows[n_a % 3][n_b] <= limit ? rows[n_a % 3][n_b] : FAR;
}

/* "select_all" of "Connection#select_all". */
static const char *
find_last_part (const char *name)
{
  const char *part = name;

  for (; *name != '\0'; name++)
    if (*name == '#' || *name == ':' || *name == '.' || *name == '/')
      part = name + 1;
  return part;
}

static guint
measure (const PlateauSuggestions *self, const char *name)
{
  g_autofree char *folded = fold_case (name);
  guint slips = count_slips (self->typed, folded, MIN (self->allowed_slips, self->distance));

  if (slips != FAR || self->distance < CONTAINS || strlen (self->typed) < 2)
    return slips;
  if (strstr (folded, self->typed) != NULL)
    return CONTAINS;
  slips = count_slips (self->typed, find_last_part (folded), self->allowed_slips);
  return slips != FAR ? LAST_PART_SLIPPED : FAR;
}

void
plateau_suggestions_consider_alias (PlateauSuggestions *self,
                                    const char *alias,
                                    const char *name,
                                    double weight)
{
  guint distance = *alias != '\0' ? measure (self, alias) : FAR;
  guint place;

  if (distance == FAR || distance > self->distance)
    return;
  if (distance < self->distance)
    forget_best (self);
  self->distance = distance;

  for (place = 0; place < self->n_best && !g_str_equal (self->best[place].name, name);)
    place++;
  if (place == self->n_best && place < MAX_NAMES)
    self->n_best++;
  else
    {
      /* It takes the place of its namesake, or else of the lightest. */
      place = MIN (place, MAX_NAMES - 1);
      if (weight <= self->best[place].weight)
        return;
      g_free (self->best[place].name);
    }

  for (; place > 0 && self->best[place - 1].weight < weight; place--)
    self->best[place] = self->best[place - 1];
  self->best[place] = (Candidate){ g_strdup (name), weight };
}

void
plateau_suggestions_consider (PlateauSuggestions *self, const char *name, double weight)
{
  plateau_suggestions_consider_alias (self, name, name, weight);
}

char *
plateau_suggestions_dup_message (const PlateauSuggestions *self, const char *message)
{
  g_auto (GStrv) names = g_new0 (char *, MAX_NAMES + 1);

  for (guint i = 0; i < self->n_best; i++)
    names[i] = plateau_escape_line (self->best[i].name);

  switch (self->n_best)
    {
    case 0:
      return g_strdup (message);
    case 1:
      /* Translators: in these three, the first %s is a sentence that says what is wrong. */
      return g_strdup_printf (_ ("%s. Did you mean “%s”?"), message, names[0]);
    case 2:
      return g_strdup_printf (_ ("%s. Did you mean “%s” or “%s”?"), message, names[0], names[1]);
    default:
      return g_strdup_printf (_ ("%s. Did you mean “%s”, “%s” or “%s”?"), message, names[0],
                              names[1], names[2]);
    }
}

void
plateau_suggestions_add_to_error (const PlateauSuggestions *self, GError **error)
{
  if (error != NULL)
    {
      g_autofree char *message = g_steal_pointer (&(*error)->message);

      (*error)->message = plateau_suggestions_dup_message (self, message);
    }
}
