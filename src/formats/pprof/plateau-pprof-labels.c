/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-pprof-labels.h"

#define MAX_TRACKS 500
/* Trying a key takes a pass over all sets. */
#define MAX_KEYS 32
/* Naming a set takes a step per label. */
#define MAX_NAME_STEPS 1024
#define NUMERIC 0x80000000U

typedef struct
{
  guint32 key;
  guint32 value; /* a string, or NUMERIC and a row of the numbers */
} Label;

typedef struct
{
  guint64 key;
  gint64 value;
} Number;

typedef struct
{
  guint32 name;
  guint32 n_values;
} Key;

PprofLabels *
plateau_pprof_labels_new (PlateauPool *pool)
{
  PprofLabels *self = plateau_pool_alloc (pool, sizeof *self);

  plateau_pool_column (pool, &self->labels, Label);
  plateau_pool_map (pool, &self->label_index);
  plateau_pool_map (pool, &self->chosen_keys);
  plateau_pool_column (pool, &self->numbers, Number);
  plateau_pool_map (pool, &self->number_index);
  plateau_pool_map (pool, &self->number_counts);
  plateau_pool_map (pool, &self->admitted_keys);
  plateau_pool_stacks (pool, &self->sets);
  return self;
}

/* The value of a numeric label, or 0 if it is to be in no set. One with a unit is a measure. */
static guint32
note_number (PprofLabels *self, Number number, gboolean has_unit)
{
  guint32 count = plateau_map_intern (&self->number_counts, number.key, 0);
  gsize n_known = self->numbers.len;
  guint32 row;

  if (count > MAX_TRACKS)
    return 0;
  row = plateau_map_intern_row (&self->number_index, &self->numbers, &number);
  if (has_unit || row == n_known)
    plateau_map_set (&self->number_counts, number.key, has_unit ? MAX_TRACKS + 1 : count + 1);
  return row < NUMERIC && plateau_map_get (&self->admitted_keys, number.key) != PLATEAU_NONE
             ? NUMERIC | row
             : 0;
}

gboolean
plateau_pprof_labels_extend (PprofLabels *self, PlateauMessage label, guint32 *set)
{
  guint64 n[5] = { 0 }; /* fields 1 to 4: the key, the text, the number and its unit */
  guint32 index;

  if (!plateau_message_read_numbers (label, n, G_N_ELEMENTS (n)) || MAX (n[1], n[2]) > G_MAXINT32)
    return FALSE;
  if (n[2] == 0)
    n[2] = note_number (self, (Number){ n[1], (gint64)n[3] }, n[4] != 0);
  if (n[2] == 0)
    return TRUE;

  index = plateau_map_intern (&self->label_index, PLATEAU_PAIR (n[1], n[2]), self->labels.len);
  if (index == self->labels.len)
    plateau_column_push (&self->labels, Label, ((Label){ n[1], n[2] }));
  if (index < self->labels.len)
    *set = plateau_stack_table_intern (&self->sets, *set, index);
  return TRUE;
}

gboolean
plateau_pprof_labels_lack_strings (const PprofLabels *self, const PprofDocument *document)
{
  const Label *labels = self->labels.data;

  for (gsize i = 0; i < self->labels.len; i++)
    if (MAX (labels[i].key, labels[i].value) >= document->strings.len)
      return TRUE;
  return FALSE;
}

guint64
plateau_pprof_labels_find_base_key (const PprofLabels *self, const PprofDocument *document)
{
  const Label *labels = self->labels.data;

  for (gsize i = 0; i < self->labels.len; i++)
    if (MAX (labels[i].key, labels[i].value) < document->strings.len
        && g_str_equal (plateau_pprof_text (document, labels[i].key), PPROF_BASE_KEY)
        && g_str_equal (plateau_pprof_text (document, labels[i].value), "true"))
      return labels[i].key;
  return 0;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer unused)
{
  return PLATEAU_COMPARE (((const Key *)a)->n_values, ((const Key *)b)->n_values);
}

/* Lists the label keys, those with the fewest values first. */
static void
list_keys (const PprofLabels *self, PlateauColumn *keys)
{
  g_auto (PlateauMap) by_name = PLATEAU_MAP (keys->budget);

  for (gsize i = 0; i < self->labels.len; i++)
    {
      guint32 name = plateau_column_at (&self->labels, Label, i).key;
      guint32 index;

      /* The text keys have been tried by the time that numeric ones are admitted. */
      if (self->admitted_keys.len > 0
          && plateau_map_get (&self->admitted_keys, name) == PLATEAU_NONE)
        continue;
      index = plateau_map_intern (&by_name, name, keys->len);
      if (index == keys->len)
        plateau_column_push (keys, Key, ((Key){ name, 0 }));
      if (index < keys->len)
        plateau_column_at (keys, Key, index).n_values++;
    }
  g_qsort_with_data (keys->data, (int)MIN (keys->len, G_MAXINT), sizeof (Key), compare_keys, NULL);
}

static gboolean
is_chosen (const PprofLabels *self, guint32 key)
{
  return plateau_map_get (&self->chosen_keys, key) != PLATEAU_NONE;
}

/* Reduces each set to the chosen keys and @key, and counts the distinct ones that were not merely
 * a step towards a larger set. Sets that are both go uncounted, a few per track at most. */
static gsize
count_tracks (const PprofLabels *self, guint32 key)
{
  PlateauBudget *budget = self->labels.budget;
  g_auto (PlateauColumn) map = PLATEAU_COLUMN (guint32, budget);
  g_auto (PlateauMap) parents = PLATEAU_MAP (budget);
  g_auto (PlateauStackTable) reduced;

  plateau_stack_table_init (&reduced, budget);
  for (gsize i = 0; i < self->sets.rows.len && !budget->exhausted; i++)
    {
      PlateauStack row = plateau_column_at (&self->sets.rows, PlateauStack, i);
      guint32 own_key = plateau_column_at (&self->labels, Label, row.frame).key;
      guint32 set = row.parent < i ? plateau_column_at (&map, guint32, row.parent) : PLATEAU_NONE;

      if (own_key == key || is_chosen (self, own_key))
        {
          if (set != PLATEAU_NONE)
            plateau_map_set (&parents, set, TRUE);
          set = plateau_stack_table_intern (&reduced, set, row.frame);
        }
      plateau_column_push (&map, guint32, set);
    }
  return reduced.rows.len - parents.len;
}

void
plateau_pprof_labels_choose_keys (PprofLabels *self, const PprofDocument *document)
{
  g_auto (PlateauColumn) keys = PLATEAU_COLUMN (Key, self->labels.budget);

  list_keys (self, &keys);
  for (gsize i = 0; i < keys.len; i++)
    {
      Key key = plateau_column_at (&keys, Key, i);

      if (i < MAX_KEYS && key.n_values <= MAX_TRACKS && count_tracks (self, key.name) <= MAX_TRACKS)
        plateau_map_set (&self->chosen_keys, key.name, TRUE);
      else
        plateau_builder_warn (document->builder,
                              _ ("A label with too many values for a track each was left out; its "
                                 "samples still count"),
                              _ ("label “%s”"), plateau_pprof_text (document, key.name));
    }
}

gboolean
plateau_pprof_labels_admit_numbers (PprofLabels *self, const PprofDocument *document)
{
  /* pprof takes these for sizes in bytes even without a unit. */
  static const char *const sizes[] = { "bytes", "request", "alignment", NULL };

  for (gsize i = 0; self->chosen_keys.len == 0 && i < self->numbers.len; i++)
    {
      guint32 key = plateau_column_at (&self->numbers, Number, i).key;
      guint32 count = plateau_map_get (&self->number_counts, key);

      if (count > 1 && count <= MAX_TRACKS && key < document->strings.len
          && !g_strv_contains (sizes, plateau_pprof_text (document, key))
          && !g_str_has_prefix (plateau_pprof_text (document, key), "pprof::"))
        plateau_map_set (&self->admitted_keys, key, TRUE);
    }
  return self->admitted_keys.len > 0;
}

static char *
dup_label (const PprofLabels *self, const PprofDocument *document, Label label)
{
  const char *key = plateau_pprof_text (document, label.key);

  if (label.value & NUMERIC)
    return g_strdup_printf (
        "%s=%" G_GINT64_FORMAT, key,
        plateau_column_at (&self->numbers, Number, label.value & ~NUMERIC).value);
  return g_strconcat (key, "=", plateau_pprof_text (document, label.value), NULL);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

char *
plateau_pprof_labels_dup_name (const PprofLabels *self, const PprofDocument *document, guint32 set)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < MAX_NAME_STEPS && set != PLATEAU_NONE; i++)
    {
      PlateauStack row = plateau_column_at (&self->sets.rows, PlateauStack, set);
      Label label = plateau_column_at (&self->labels, Label, row.frame);

      if (is_chosen (self, label.key))
        g_ptr_array_add (parts, dup_label (self, document, label));
      set = row.parent;
    }

  g_ptr_array_sort (parts, compare_texts);
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (", ", (char **)parts->pdata);
}
