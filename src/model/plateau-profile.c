/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-binary.h"
#include "plateau-escape.h"
#include "plateau-function-label.h"
#include "plateau-profile.h"
#include "plateau-variant.h"

G_DEFINE_FINAL_TYPE (PlateauProfile, plateau_profile, G_TYPE_OBJECT)

static void
clear_samples (PlateauSamples *samples)
{
  for (guint32 i = 0; i < samples->n_weights; i++)
    g_free (samples->weights[i].values);
  g_free (samples->weights);
  g_free (samples->stack);
  g_free (samples->start);
  g_free (samples->duration);
  g_free (samples->running);
  g_free (samples->blocked);
}

void
plateau_run_clear (PlateauRun *run)
{
  g_free (run->name);
  g_free (run->functions);
  g_free (run->metadata);
}

static void
plateau_profile_finalize (GObject *object)
{
  PlateauProfile *self = PLATEAU_PROFILE (object);
  gpointer blocks[] = { self->warning_rows, self->producer, self->modules,     self->functions,
                        self->categories,   self->frames,   self->stacks,      self->metrics,
                        self->tracks,       self->markers,  self->fields,      self->counters,
                        self->name_rank,    self->totals,   self->corrections, self->mappings,
                        self->slices };

  g_clear_pointer (&self->variants, g_hash_table_unref);
  for (guint32 i = 0; i < self->n_tracks; i++)
    {
      for (guint32 t = 0; t < self->tracks[i].n_tables; t++)
        clear_samples (&self->tracks[i].tables[t]);
      g_free (self->tracks[i].tables);
    }
  for (guint32 i = 0; i < self->n_counters; i++)
    {
      g_free (self->counters[i].time);
      g_free (self->counters[i].value);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    g_free (blocks[i]);

  g_clear_object (&self->baseline);
  for (guint32 i = 0; i < self->n_runs; i++)
    plateau_run_clear (&self->runs[i]);
  g_free (self->runs);
  g_free (self->empty_run);
  g_strfreev (self->warnings);
  g_free (self->titles[PLATEAU_BEFORE]);
  g_free (self->titles[PLATEAU_AFTER]);
  g_clear_pointer (&self->strings, plateau_strings_free);

  G_OBJECT_CLASS (plateau_profile_parent_class)->finalize (object);
}

static void
plateau_profile_class_init (PlateauProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_profile_finalize;
}

static void
plateau_profile_init (PlateauProfile *self)
{
}

const char *
plateau_profile_string (const PlateauProfile *self, guint32 id)
{
  return plateau_strings_get (self->strings, id);
}

const char *
plateau_profile_get_function_name (const PlateauProfile *self, guint32 function)
{
  g_return_val_if_fail (function < plateau_profile_count_with_roots (self), "");

  return plateau_profile_string (self, self->functions[function].name);
}

const char *
plateau_profile_get_function_label (const PlateauProfile *self, guint32 function)
{
  g_return_val_if_fail (function < plateau_profile_count_with_roots (self), "");

  return plateau_profile_string (self, self->functions[function].label);
}

guint32
plateau_function_get_symbol (const PlateauFunction *function, const PlateauStrings *strings)
{
  return function->label != function->name
                 && plateau_parse_address (plateau_strings_get (strings, function->name), NULL)
             ? function->label
             : function->name;
}

gboolean
plateau_profile_function_is_called (const PlateauProfile *self, guint32 function, const char *text)
{
  const char *name = plateau_profile_get_function_name (self, function);
  PlateauV8Name parts;

  if (plateau_v8_name_parse (text, &parts) && g_str_has_prefix (name, parts.kind))
    return g_str_equal (name + strlen (parts.kind), parts.function);
  return g_str_equal (name, text)
         || g_str_equal (plateau_profile_get_function_label (self, function), text);
}

static char *
dup_printable_label (const PlateauProfile *self, guint32 function)
{
  const char *label = plateau_profile_get_function_label (self, function);

  return plateau_escape_line (*label != '\0' ? label : _ ("(anonymous)"));
}

/* @shown is @label or a shorter form of it. */
static char *
add_variant (const PlateauProfile *self, guint32 function, const char *label, const char *shown)
{
  const PlateauVariant *variant =
      self->variants != NULL ? g_hash_table_lookup (self->variants, GUINT_TO_POINTER (function))
                             : NULL;
  g_autofree char *text = NULL;

  if (variant == NULL || *variant->text == '\0'
      || (!variant->repeats_label && g_str_equal (label, shown)))
    return g_strdup (shown);
  text = plateau_escape_line (variant->text);
  return g_strdup_printf ("%s ‹%s›", shown, text);
}

char *
plateau_profile_dup_function_title (const PlateauProfile *self, guint32 function)
{
  return plateau_profile_dup_function_short (self, function, PLATEAU_NAME_WHOLE);
}

char *
plateau_profile_dup_function_short (const PlateauProfile *self,
                                    guint32 function,
                                    PlateauNameForm form)
{
  g_autofree char *label = dup_printable_label (self, function);
  g_autofree char *shorter = plateau_shorten_name (
      label, plateau_profile_is_root (self, function) ? PLATEAU_NAME_WHOLE : form);

  return add_variant (self, function, label, shorter);
}

char *
plateau_profile_dup_function_cell (const PlateauProfile *self, guint32 function)
{
  g_autofree char *label = dup_printable_label (self, function);
  g_autofree char *shorter = plateau_shorten_long_name (label);

  return add_variant (self, function, label, shorter);
}

char *
plateau_profile_dup_function_place (const PlateauProfile *self, guint32 index)
{
  const PlateauFunction *function = &self->functions[index];
  guint32 place = function->file != 0 ? function->file : self->modules[function->module].name;
  g_autofree char *text = plateau_escape_line (
      plateau_profile_string (self, plateau_profile_is_root (self, index) ? 0 : place));

  if (function->file != 0 && function->line != 0)
    return g_strdup_printf ("%s:%u", text, function->line);
  return g_steal_pointer (&text);
}

static gboolean
is_alone_in_run (const PlateauProfile *self, guint32 index)
{
  guint32 run = self->tracks[index].run;

  return (index == 0 || self->tracks[index - 1].run != run)
         && (index + 1 == self->n_tracks || self->tracks[index + 1].run != run);
}

char *
plateau_profile_dup_track_title (const PlateauProfile *self, guint32 index)
{
  const PlateauTrack *track = &self->tracks[index];
  const char *run = self->runs[track->run].name;
  g_autoptr (GString) title = g_string_new (plateau_profile_string (self, track->name));

  if (title->len == 0 && is_alone_in_run (self, index) && *run != '\0')
    g_string_assign (title, run);
  else if (title->len == 0)
    g_string_printf (title, _ ("Track %u"), index);
  else if (track->has_namesake)
    g_string_append_printf (title, " #%u", index);
  if (track->process != 0 && track->process != track->name && track->among_processes)
    g_string_append_printf (title, " · %s", plateau_profile_string (self, track->process));
  if (self->n_runs > 1 && !g_str_equal (title->str, run))
    g_string_append_printf (title, " · %s", run);

  return plateau_escape_line (title->str);
}

char *
plateau_profile_dup_title (const PlateauProfile *self)
{
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  if (!plateau_profile_is_comparison (self))
    return plateau_profile_dup_side_title (self, PLATEAU_AFTER);
  before = plateau_profile_dup_side_title (self, PLATEAU_BEFORE);
  after = plateau_profile_dup_side_title (self, PLATEAU_AFTER);
  return g_strdup_printf ("%s → %s", before, after);
}

const char *
plateau_profile_get_unended_run (const PlateauProfile *self)
{
  for (guint32 i = self->n_runs; i-- > 0;)
    if (self->runs[i].unended)
      return self->runs[i].name;
  return NULL;
}

gboolean
plateau_profile_is_comparison (const PlateauProfile *self)
{
  return self->runs[0].side == PLATEAU_BEFORE;
}

PlateauSide
plateau_profile_get_track_side (const PlateauProfile *self, guint32 track)
{
  return self->runs[self->tracks[track].run].side;
}

guint32
plateau_profile_count_runs (const PlateauProfile *self, PlateauSide side)
{
  guint32 count = 0;

  for (guint32 i = 0; i < self->n_runs; i++)
    count += self->runs[i].side == side;
  return count;
}

char *
plateau_profile_dup_side_title (const PlateauProfile *self, PlateauSide side)
{
  guint32 n_runs = plateau_profile_count_runs (self, side);
  g_autofree char *first =
      plateau_escape_line (self->runs[side == PLATEAU_BEFORE ? 0 : self->n_runs - n_runs].name);

  if (self->titles[side] != NULL)
    return g_strdup (self->titles[side]);
  if (n_runs <= 1)
    return g_steal_pointer (&first);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s and %u more file", "%s and %u more files", n_runs - 1),
      first, n_runs - 1);
}

gboolean
plateau_profile_side_has_metric (const PlateauProfile *self, PlateauSide side, guint32 metric)
{
  const double *values;

  for (guint32 track = 0; track < self->n_tracks; track++)
    if (plateau_profile_get_track_side (self, track) == side
        && plateau_profile_get_samples (self, track, metric, &values) != NULL)
      return TRUE;
  return FALSE;
}

gboolean
plateau_profile_can_compare (const PlateauProfile *self, guint32 metric)
{
  return !plateau_profile_is_comparison (self)
         || (plateau_profile_side_has_metric (self, PLATEAU_BEFORE, metric)
             && plateau_profile_side_has_metric (self, PLATEAU_AFTER, metric));
}

guint32
plateau_profile_find_metric (const PlateauProfile *self, const char *name)
{
  for (guint32 i = 0; i < self->n_metrics; i++)
    if (g_str_equal (plateau_profile_string (self, self->metrics[i].name), name))
      return i;
  return PLATEAU_NONE;
}

const PlateauSamples *
plateau_profile_get_samples (const PlateauProfile *self,
                             guint32 track,
                             guint32 metric,
                             const double **values)
{
  g_return_val_if_fail (track < self->n_tracks, NULL);

  for (guint32 t = 0; t < self->tracks[track].n_tables; t++)
    {
      const PlateauSamples *table = &self->tracks[track].tables[t];

      for (guint32 w = 0; w < table->n_weights; w++)
        if (table->weights[w].metric == metric)
          {
            if (values != NULL)
              *values = table->weights[w].values;
            return table;
          }
    }

  if (values != NULL)
    *values = NULL;
  return NULL;
}

double
plateau_profile_get_track_total (const PlateauProfile *self, guint32 track, guint32 metric)
{
  g_return_val_if_fail (track < self->n_tracks && metric < self->n_metrics, 0);

  return self->totals[(gsize)track * self->n_metrics + metric];
}

char *
plateau_field_format (const PlateauField *field, const PlateauStrings *strings)
{
  double number = field->number;

  switch (field->type)
    {
    case PLATEAU_FIELD_STRING:
    case PLATEAU_FIELD_JSON:
      return g_strdup (plateau_strings_get (strings, field->text));
    case PLATEAU_FIELD_BOOLEAN:
      return g_strdup (number != 0 ? "true" : "false");
    case PLATEAU_FIELD_MILLISECONDS:
      return plateau_format_value (number * 1e6, PLATEAU_UNIT_NANOSECONDS);
    case PLATEAU_FIELD_MICROSECONDS:
      return plateau_format_value (number * 1e3, PLATEAU_UNIT_NANOSECONDS);
    case PLATEAU_FIELD_NANOSECONDS:
      return plateau_format_value (number, PLATEAU_UNIT_NANOSECONDS);
    case PLATEAU_FIELD_BYTES:
      return plateau_format_value (number, PLATEAU_UNIT_BYTES);
    case PLATEAU_FIELD_FRACTION:
      return plateau_format_percent (number, 1);
    case PLATEAU_FIELD_HEXADECIMAL:
      if (number >= 0 && number < 0x1p64)
        return g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", (guint64)number);
      break;
    case PLATEAU_FIELD_NUMBER:
      break;
    }

  /* Often an id, so its digits are not grouped. */
  if (number == floor (number) && fabs (number) < 0x1p63)
    return g_strdup_printf ("%" G_GINT64_FORMAT, (gint64)number);
  return g_strdup_printf ("%.15g", number);
}
