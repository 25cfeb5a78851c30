/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-export-data-build.h"

#include "plateau-binary.h"
#include "plateau-module.h"
#include "plateau-stack-table.h"
#include "plateau-transforms.h"
#include "plateau-weights.h"

typedef struct
{
  PlateauExportData *data;
  const PlateauProfile *profile;
  PlateauStackTable stacks;
  PlateauMap functions; /* the export's, by the profile's */
  PlateauMap frames;    /* by function and line */
  GHashTable *namesakes;
  GString *scratch;
  GArray *pending;

  /* For the current side, per stack of the profile. */
  const guint8 *flags;
  guint8 *is_mapped;
  guint32 *mapped;
} Build;

static const char *
get_symbol (const PlateauProfile *profile, const PlateauFunction *function)
{
  return plateau_profile_string (profile, plateau_function_get_symbol (function, profile->strings));
}

static const char *
find_binary (Build *self, const PlateauFunction *function)
{
  const PlateauProfile *profile = self->profile;
  const char *module = plateau_profile_string (profile, profile->modules[function->module].name);

  if (function->file != 0 || function->library == 0)
    return "";
  plateau_module_derive (get_symbol (profile, function), "", "", self->scratch, NULL);
  return g_str_equal (self->scratch->str, module)
             ? ""
             : plateau_binary_get_name (plateau_profile_string (profile, function->library));
}

/* How often these three were seen together before. */
static guint32
count_namesakes (Build *self, const char *name, const char *file, const char *binary)
{
  /* The separator is in no valid UTF-8. */
  char *key = g_strjoin ("\xff", name, file, binary, NULL);
  guint32 count = GPOINTER_TO_UINT (g_hash_table_lookup (self->namesakes, key));

  g_hash_table_insert (self->namesakes, key, GUINT_TO_POINTER (count + 1));
  return count;
}

static guint32
map_function (Build *self, guint32 index)
{
  const PlateauFunction *source = &self->profile->functions[index];
  GArray *functions = self->data->functions;
  guint32 mapped = plateau_map_intern (&self->functions, index, functions->len);
  PlateauExportFunction function;

  if (mapped < functions->len)
    return mapped;

  function = (PlateauExportFunction){
    .name = source->name != 0 ? get_symbol (self->profile, source) : "(anonymous)",
    .file = plateau_profile_string (self->profile, source->file),
    .binary = find_binary (self, source),
    .line = source->line,
  };
  function.twin = count_namesakes (self, function.name, function.file, NULL);
  if (count_namesakes (self, function.name, function.file, function.binary) > 0)
    function.twin_in_binary = function.twin;
  g_array_append_val (functions, function);
  return mapped;
}

static guint32
map_frame (Build *self, guint32 index)
{
  const PlateauFrame *source = &self->profile->frames[index];
  GArray *frames = self->data->frames;
  guint32 mapped = plateau_map_intern (&self->frames, PLATEAU_PAIR (source->function, source->line),
                                       frames->len);

  if (mapped == frames->len)
    {
      PlateauFrame frame = { map_function (self, source->function), source->line };

      g_array_append_val (frames, frame);
    }
  return mapped;
}

static guint32
map_stack (Build *self, guint32 stack)
{
  const PlateauStack *stacks = self->profile->stacks;
  guint32 mapped;

  for (; stack != PLATEAU_NONE && !self->is_mapped[stack]; stack = stacks[stack].parent)
    g_array_append_val (self->pending, stack);
  mapped = stack != PLATEAU_NONE ? self->mapped[stack] : PLATEAU_NONE;

  for (guint i = self->pending->len; i-- > 0;)
    {
      stack = g_array_index (self->pending, guint32, i);
      if (!(self->flags[stack] & PLATEAU_STACK_HIDDEN))
        mapped = plateau_stack_table_intern (&self->stacks, mapped,
                                             map_frame (self, stacks[stack].frame));
      self->mapped[stack] = mapped;
      self->is_mapped[stack] = TRUE;
    }
  g_array_set_size (self->pending, 0);
  return mapped;
}

static GArray *
list_rows (Build *self, const PlateauResult *result, PlateauTrackWeights *weights, double scale)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PlateauExportRow));
  const PlateauSamples *table = weights->table;
  gint64 origin = result->query->has_range ? MAX (result->query->range_start, 0) : 0;

  for (guint32 i = weights->first_row; i < weights->end_row; i++)
    {
      PlateauWeight weight = plateau_track_weights_weigh (weights, i);
      PlateauExportRow row = { table->stack[i], weight.value * scale, weight.samples };

      if (row.stack == PLATEAU_NONE || row.weight == 0 || result->stacks_left_out[row.stack])
        continue;
      row.stack = map_stack (self, row.stack);
      if (table->order == PLATEAU_ORDER_TIME)
        row.start = MAX (table->start[i] - origin, 0);
      g_array_append_val (rows, row);
    }
  return rows;
}

static gboolean
add_side (Build *self,
          const PlateauResult *result,
          PlateauSide side,
          double scale,
          GCancellable *cancellable,
          GError **error)
{
  const PlateauProfile *profile = self->profile;
  g_autofree guint8 *is_mapped = g_new0 (guint8, (gsize)profile->n_stacks + 1);
  g_autofree guint32 *mapped = g_new0 (guint32, (gsize)profile->n_stacks + 1);
  g_autofree guint8 *flags =
      plateau_apply_transforms (profile, result->query, result->own_modules, cancellable, error);

  if (flags == NULL)
    return FALSE;
  self->flags = flags;
  self->is_mapped = is_mapped;
  self->mapped = mapped;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      PlateauExportTrack track = { .side = side };
      PlateauTrackWeights weights;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (!plateau_track_weights_init (&weights, profile, result->query, result->metric,
                                       result->intervals, i))
        continue;
      /* An array grows to a power of two. */
      if (!plateau_budget_require ((guint64)(weights.end_row - weights.first_row) * 2
                                       * sizeof (PlateauExportRow),
                                   error))
        return FALSE;

      track.rows = list_rows (self, result, &weights, scale);
      if (track.rows->len == 0)
        {
          g_array_unref (track.rows);
          continue;
        }
      track.title = plateau_profile_dup_track_title (profile, i);
      track.order = weights.table->order;
      g_array_append_val (self->data->tracks, track);
      self->data->counted |=
          weights.counted && profile->metrics[result->metric].counted_by != result->metric;
    }
  return TRUE;
}

static const char *
name_metric (const PlateauResult *result)
{
  if (result->query->count_unit != PLATEAU_UNIT_COUNT)
    return result->unit == PLATEAU_UNIT_BYTES ? "bytes" : "time";
  return plateau_result_get_metric_name (result);
}

PlateauExportData *
plateau_export_data_build (const PlateauResult *result, GCancellable *cancellable, GError **error)
{
  const PlateauComparison *comparison = result->comparison;
  g_autoptr (PlateauExportData) data = plateau_export_data_new (result->profile);
  g_autoptr (GHashTable) namesakes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));
  Build build = { data, result->profile, .namesakes = namesakes, .scratch = scratch,
                  .pending = pending };
  gboolean done;

  data->metric = name_metric (result);
  data->unit = result->unit;
  data->inverted = result->query->invert;
  data->is_comparison = comparison != NULL;

  plateau_stack_table_init (&build.stacks, NULL);
  if (comparison != NULL)
    done = add_side (&build, comparison->sides[PLATEAU_BEFORE], PLATEAU_BEFORE, comparison->scale,
                     cancellable, error)
           && add_side (&build, comparison->sides[PLATEAU_AFTER], PLATEAU_AFTER, 1, cancellable,
                        error);
  else
    done = add_side (&build, result, PLATEAU_AFTER, 1, cancellable, error);

  g_array_append_vals (data->stacks, build.stacks.rows.data, build.stacks.rows.len);
  plateau_stack_table_clear (&build.stacks);
  plateau_map_clear (&build.functions);
  plateau_map_clear (&build.frames);
  return done ? g_steal_pointer (&data) : NULL;
}
