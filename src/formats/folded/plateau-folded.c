/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-early-end.h"
#include "plateau-error.h"
#include "plateau-folded-header.h"
#include "plateau-folded-title.h"
#include "plateau-frame-name.h"
#include "plateau-importers.h"
#include "plateau-prefix.h"
#include "plateau-split-sides.h"

#define QUICK_SURVEY_LINES 100
/* After so many lines with two counts, a last one with a single count has lost the other. */
#define CONVINCING_LINES 3
/* Leaves room for any sum of counts. */
#define MAX_COUNT 1e90
#define SUFFIX_LENGTH 4 /* of _[k] */

/* A frame as it is written. */
typedef struct
{
  const char *text; /* NULL until it is met */
  gsize length;
  guint32 frame;
  guint32 callee; /* the label that followed it last, or PLATEAU_NONE */
} Label;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauSampleWriter *writer;
  guint n_counts;
  PlateauSide side; /* which of two counts is read */
  gboolean is_erlang;
  gboolean has_header;
  PlateauFoldedTitles titles;
  char decimal_mark; /* 0 until a count shows it */
  gboolean mark_is_sought;
  gsize spaced_line; /* the first that ends like "1 234" */
  gboolean has_no_spaced_thousands;
  PlateauStrings *texts;
  PlateauColumn labels; /* by text */
  PlateauPrefix prefix; /* keyed on labels */
} Reader;

static void
reader_clear (Reader *self)
{
  plateau_strings_free (self->texts);
  plateau_column_clear (&self->labels);
  plateau_prefix_clear (&self->prefix);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Returns the category that a suffix such as _[k] names, and takes the suffix off. */
static guint16
take_annotation (PlateauBuilder *builder, const char *label, gsize *length)
{
  static const struct
  {
    const char *suffix;
    const char *name;
    PlateauCategoryKind kind;
  } annotations[] = {
    { "_[k]", "Kernel", PLATEAU_CATEGORY_KERNEL },     { "_[j]", "JIT", PLATEAU_CATEGORY_JIT },
    { "_[i]", "Inlined", PLATEAU_CATEGORY_OTHER },     { "_[w]", "Waker", PLATEAU_CATEGORY_OTHER },
    { "_[0]", "Interpreted", PLATEAU_CATEGORY_OTHER }, { "_[1]", "C1", PLATEAU_CATEGORY_JIT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (annotations) && *length > SUFFIX_LENGTH; i++)
    if (memcmp (label + *length - SUFFIX_LENGTH, annotations[i].suffix, SUFFIX_LENGTH) == 0)
      {
        *length -= SUFFIX_LENGTH;
        return plateau_builder_category (builder, annotations[i].name, annotations[i].kind);
      }
  return 0;
}

static gboolean
is_sleep (const Reader *self, const char *label, gsize length)
{
  return self->is_erlang && length == strlen ("sleep") && memcmp (label, "sleep", length) == 0;
}

static guint32
make_frame (Reader *self, const char *label, gsize length)
{
  PlateauBuilder *builder = self->builder;
  guint16 category = is_sleep (self, label, length)
                         ? plateau_builder_category (builder, "Idle", PLATEAU_CATEGORY_IDLE)
                         : take_annotation (builder, label, &length);
  PlateauFrameName parts = plateau_frame_name_split (label, length);
  guint32 name = plateau_builder_string (builder, label, (gssize)parts.name_length);
  guint32 file = plateau_builder_string (builder, parts.file, (gssize)parts.file_length);
  guint32 function = plateau_builder_function (builder, name, file, 0, parts.line);
  gboolean annotated = category != 0 && !is_sleep (self, label, length);

  return plateau_builder_frame (builder, function, parts.line, category,
                                annotated && label[length + strlen ("_[")] == 'i');
}

static guint32
unescape (const Reader *self, const char *text, gsize length)
{
  g_autofree char *plain = plateau_folded_unescape (text, length);

  return plateau_builder_string (self->builder, plain, -1);
}

/* Its line is where the function starts, not the one that ran. */
static guint32
make_own_frame (const Reader *self, const char *label, gsize length)
{
  PlateauBuilder *builder = self->builder;
  guint32 twin = plateau_folded_take_twin (label, &length);
  PlateauFrameName parts = plateau_frame_name_split (label, length);
  guint32 name = unescape (self, label, parts.name_length);
  guint32 file = unescape (self, parts.file, parts.file_length);
  guint32 function = twin > 0 ? plateau_builder_function_at (builder, name, file, parts.line, twin)
                              : plateau_builder_function (builder, name, file, 0, parts.line);

  return plateau_builder_frame (builder, function, 0, 0, FALSE);
}

/* PLATEAU_NONE once the budget is spent. */
static guint32
intern_label (Reader *self, const char *text, gsize length)
{
  guint32 key = plateau_strings_intern (self->texts, text, (gssize)length);
  Label *label;

  if (key >= self->labels.len && !plateau_column_resize (&self->labels, (gsize)key + 1))
    return PLATEAU_NONE;

  label = &plateau_column_at (&self->labels, Label, key);
  if (label->text == NULL)
    {
      label->text = plateau_strings_get (self->texts, key);
      label->length = strlen (label->text);
      label->frame =
          self->has_header ? make_own_frame (self, text, length) : make_frame (self, text, length);
      label->callee = PLATEAU_NONE;
    }
  return key;
}

/* Finds the label that starts @text, and its length there. A function mostly calls what it called
 * last time, and checking that takes neither a search for the semicolon nor a hash. */
static guint32
find_label (Reader *self, guint32 caller, const char *text, gsize available, gsize *length)
{
  const Label *labels = self->labels.data;
  guint32 key = caller != PLATEAU_NONE ? labels[caller].callee : PLATEAU_NONE;
  const char *semicolon;

  if (key != PLATEAU_NONE)
    {
      *length = labels[key].length;
      if ((*length < available ? text[*length] == ';' : *length == available)
          && memcmp (text, labels[key].text, *length) == 0)
        return key;
    }

  semicolon = memchr (text, ';', available);
  *length = semicolon != NULL ? (gsize)(semicolon - text) : available;
  key = intern_label (self, text, *length);
  if (caller != PLATEAU_NONE)
    plateau_column_at (&self->labels, Label, caller).callee = key;
  return key;
}

static guint32
read_stack (Reader *self, const char *text, gsize length)
{
  PlateauPrefixStep step = plateau_prefix_resume (&self->prefix, text, length);

  while (step.next < length)
    {
      gsize taken;

      step.key = find_label (self, step.key, text + step.next, length - step.next, &taken);
      if (step.key == PLATEAU_NONE)
        return PLATEAU_NONE;

      step.stack = plateau_builder_stack (self->builder, step.stack,
                                          plateau_column_at (&self->labels, Label, step.key).frame);
      step.next += taken + 1;
      if (step.next <= length)
        plateau_prefix_add_step (&self->prefix, step);
    }
  return step.stack;
}

static void
warn (const Reader *self, const char *message, gsize line_number)
{
  plateau_builder_warn (self->builder, message, _ ("line %zu"), line_number);
}

/* NULL at the end. @text is empty for a line that holds no stack. */
static const char *
read_line (Reader *self, PlateauFoldedText *text, gboolean *is_unended)
{
  gsize length;
  const char *line = plateau_input_read_line (self->input, &length);

  if (line != NULL)
    {
      *text = plateau_folded_trim (line, length);
      *is_unended = plateau_line_is_unended (self->input, line, length);
    }
  return line;
}

static gboolean
is_title (const Reader *self)
{
  return self->titles.titles != 0
         && plateau_folded_lines_have (self->titles.titles,
                                       plateau_input_get_line_number (self->input));
}

/* Takes the line's counts off, and gives that of the side being read. */
static gboolean
take_counts (Reader *self, PlateauFoldedText *text, PlateauNumeral *count)
{
  *count = (PlateauNumeral){ .value = 1 };
  for (guint i = 0; i < self->n_counts; i++)
    {
      PlateauNumeral numeral = { 0 };

      if (!(self->has_header ? plateau_folded_take_signed_count (text, &numeral.value)
                             : plateau_folded_take_numeral (text, &numeral))
          || !(fabs (numeral.value) < MAX_COUNT))
        return FALSE;

      if (self->decimal_mark == 0)
        self->decimal_mark = numeral.decimal_mark;
      if (i == 0 || self->side == PLATEAU_BEFORE)
        *count = numeral;
    }
  return TRUE;
}

/* Looks ahead for a count that shows whether 1,234 or 1.234 has a fraction, and comes back to just
 * before the current line. */
static gboolean
seek_decimal_mark (Reader *self, char mark, GError **error)
{
  gsize line_number = plateau_input_get_line_number (self->input);
  gboolean has_small = FALSE;
  gboolean has_large = FALSE;
  PlateauFoldedText text;
  PlateauNumeral count;
  gboolean is_unended;

  self->mark_is_sought = TRUE;
  plateau_input_rewind (self->input);
  while (self->decimal_mark == 0 && read_line (self, &text, &is_unended) != NULL)
    if (!is_title (self) && take_counts (self, &text, &count) && count.doubtful_mark == 0)
      {
        has_small |= count.value < 1000;
        has_large |= count.value >= 1000;
      }

  if (self->decimal_mark == 0 && mark == ',')
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                   _ ("Line %zu: the comma in the count may separate thousands or start a "
                      "fraction. Write it as in 1234 or 1.234"),
                   line_number);
      return FALSE;
    }
  if (self->decimal_mark == 0 && has_small && !has_large)
    warn (self,
          _ ("The point in a count such as 1.234 was read as a decimal point; if it separates "
             "thousands, remove it"),
          line_number);

  plateau_input_rewind (self->input);
  while (plateau_input_get_line_number (self->input) + 1 < line_number
         && read_line (self, &text, &is_unended) != NULL)
    continue;
  return TRUE;
}

/* In "parse 1 234", the 1 may belong to the name, as in "worker 1", or to the count. */
static void
note_spaced_thousands (Reader *self, PlateauFoldedText stack, const char *line_end, double count)
{
  const char *end = stack.end;
  double thousands;

  if (count >= 1000)
    self->has_no_spaced_thousands = TRUE;
  else if (g_ascii_isdigit (end[-1]) && plateau_folded_take_count (&stack, &thousands))
    {
      if (line_end - end != (gssize)strlen (" 000") || *end != ' ' || thousands >= 1000)
        self->has_no_spaced_thousands = TRUE;
      else if (self->spaced_line == 0)
        self->spaced_line = plateau_input_get_line_number (self->input);
    }
}

static void
add_sample (Reader *self, PlateauFoldedText text, double count)
{
  if (count == 0)
    return;

  plateau_sample_writer_add (self->writer, read_stack (self, text.start, text.end - text.start), 0,
                             0, &count);
  if (self->is_erlang)
    {
      const char *leaf = text.end;

      while (leaf > text.start && leaf[-1] != ';')
        leaf--;
      plateau_sample_writer_set_running (self->writer, !is_sleep (self, leaf, text.end - leaf));
    }
}

/* The dialect is chosen once per file, or "main;worker 2 40" would pass for two counts. The first
 * lines can settle on the usual one; the others take the whole file. */
static void
survey_dialect (Reader *self)
{
  PlateauFoldedSurvey survey = { 0 };
  PlateauFoldedText text;
  gboolean is_unended;

  while (read_line (self, &text, &is_unended) != NULL)
    {
      if (is_title (self) || (is_unended && survey.counted_twice >= CONVINCING_LINES))
        continue;

      self->is_erlang |= plateau_folded_is_erlang (text);
      plateau_folded_survey_add (&survey, text);
      if (survey.lines == QUICK_SURVEY_LINES && plateau_folded_survey_get_n_counts (&survey) == 1)
        break;
    }
  self->n_counts = plateau_folded_survey_get_n_counts (&survey);
  if (self->n_counts == 1 && survey.counted_twice >= CONVINCING_LINES
      && survey.counted_twice * 10 >= survey.counted * 9)
    plateau_builder_warn (self->builder,
                          _ ("Most lines end in two numbers, but not all, so the first was read as "
                             "a part of the name"),
                          NULL);
  plateau_input_rewind (self->input);
}

static void
choose_dialect (Reader *self)
{
  gboolean estimated;
  gsize length;
  const char *head = plateau_input_peek (self->input, PLATEAU_FOLDED_TITLES_HEAD, &length);

  self->n_counts = plateau_folded_header_read (head, length, &estimated);
  self->has_header = self->n_counts > 0;
  self->has_no_spaced_thousands = self->has_header;
  if (plateau_folded_header_is_partial (head, length))
    plateau_builder_set_partial (self->builder, NULL);
  if (!self->has_header)
    {
      self->titles = plateau_folded_find_titles (head, length);
      survey_dialect (self);
    }
  if (estimated)
    plateau_builder_set_estimated (self->builder);

  if (self->n_counts == 2 && self->side == PLATEAU_AFTER)
    plateau_builder_warn (
        self->builder, _ ("Each line has two counts, before and after; the second is shown"), NULL);
  else if (self->n_counts == 0 && !self->is_erlang)
    plateau_builder_warn (self->builder,
                          _ ("The lines have no counts, so each is taken as one sample"), NULL);
}

/* A last line without its line break may be whole or not. One that lacks its count is cut. */
static gboolean
read_lines (Reader *self, GError **error)
{
  PlateauFoldedText text;
  gboolean is_unended;

  while (read_line (self, &text, &is_unended) != NULL)
    {
      gsize line_number = plateau_input_get_line_number (self->input);
      const char *line_end = text.end;
      PlateauNumeral count;

      if (text.start == text.end)
        continue;
      if (is_title (self))
        {
          warn (self, _ ("A line of text above the stacks was skipped"), line_number);
          continue;
        }
      if (!take_counts (self, &text, &count))
        {
          if (is_unended)
            return (self->side == PLATEAU_BEFORE && !plateau_builder_run_has_data (self->builder))
                   || plateau_end_early (self->builder, line_number, error);
          warn (self, _ ("A line that is not a stack and a count was skipped"), line_number);
          continue;
        }

      if (count.doubtful_mark != 0 && self->decimal_mark == 0
          && (!self->mark_is_sought || count.doubtful_mark == ','))
        {
          if (!seek_decimal_mark (self, count.doubtful_mark, error))
            return FALSE;
          continue;
        }
      if (count.doubtful_mark != 0 && self->decimal_mark != 0
          && count.doubtful_mark != self->decimal_mark)
        count.value = count.grouped;

      if (!self->has_no_spaced_thousands && self->n_counts == 1)
        note_spaced_thousands (self, text, line_end, count.value);
      if (plateau_folded_lines_have (self->titles.doubtful, line_number))
        warn (self, _ ("A line that may be a title was counted as a stack"), line_number);
      if (is_unended)
        warn (self,
              _ ("The last line has no line break. It was counted as it stands, but the file may "
                 "have been cut off there"),
              line_number);
      add_sample (self, text, count.value);
    }

  if (self->spaced_line > 0 && !self->has_no_spaced_thousands)
    warn (self,
          _ ("Where a line ends like “1 234”, only the last number was read as the count; if the "
             "space separates thousands, remove it"),
          self->spaced_line);
  return TRUE;
}

static gboolean
read_side (PlateauInput *input,
           PlateauBuilder *builder,
           PlateauSide side,
           gboolean *has_two,
           GError **error)
{
  PlateauBudget *budget = plateau_builder_get_budget (builder);
  g_auto (Reader) reader = {
    .input = input,
    .builder = builder,
    .side = side,
    .texts = plateau_strings_new (budget),
    .labels = PLATEAU_COLUMN (Label, budget),
    .prefix = PLATEAU_PREFIX (budget),
  };
  guint32 track = plateau_builder_add_track (builder, NULL, NULL);
  guint32 metric;

  plateau_input_read_plain_here (input);
  choose_dialect (&reader);
  metric = plateau_builder_samples_metric (builder, reader.is_erlang ? PLATEAU_CLOCK_SPLIT
                                                                     : PLATEAU_CLOCK_NONE);
  reader.writer = plateau_builder_add_table (builder, track, PLATEAU_ORDER_FILE, &metric, 1);

  *has_two = reader.n_counts == 2;
  return read_lines (&reader, error) && plateau_input_check (input, error);
}

gboolean
plateau_import_folded (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  return plateau_import_sides (input, builder, "folded", read_side, error);
}
