/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-annotation.h"
#include "plateau-disassembly.h"
#include "plateau-line-table.h"
#include "plateau-source-text.h"

static double
get_size (const PlateauLine *line)
{
  return fmax (fabs (line->total), fabs (line->total_before));
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  double left = get_size (a);
  double right = get_size (b);

  return (left < right) - (left > right);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const PlateauLine *)a)->line;
  guint32 right = ((const PlateauLine *)b)->line;

  return (left > right) - (left < right);
}

static char *
dup_source_line (gconstpointer source, guint32 number)
{
  return plateau_source_text_dup_line (source, number);
}

static void
add_note (PlateauAnnotation *self, const char *text)
{
  g_autofree char *old = self->note;

  self->note = old != NULL ? g_strconcat (old, " ", text, NULL) : g_strdup (text);
}

const char *
plateau_explain_no_lines (const PlateauProfile *profile, guint32 function)
{
  const PlateauFunction *it = &profile->functions[function];
  gboolean others_have = FALSE;

  if (g_strcmp0 (profile->format, "cpuprofile") == 0 && it->column != 0 && it->file != 0)
    return _ ("No lines are known for this function. V8 records them only for self time, and they "
              "cannot be told apart in a minified script.");

  for (const PlateauFrame *f = profile->frames; f < profile->frames + profile->n_frames; f++)
    if (f->function == function && f->address != 0)
      return _ ("No lines are known for this machine code. They come from debug information: build "
                "with -g and keep the binary, or install the library’s debug package.");
    else if (f->line != 0)
      others_have = TRUE;

  return others_have ? _ ("No lines were recorded for this function. It may be built into the "
                          "runtime: its caller has the line of the call.")
                     : _ ("This profile records no lines. Record with the profiler’s option for "
                          "line numbers, and save in its own format.");
}

static PlateauSourceText *
find_source (PlateauAnnotation *self,
             const PlateauProfile *profile,
             const char *file,
             const char *const *folders)
{
  g_autoptr (GError) error = NULL;
  PlateauSourceText *source = plateau_source_text_find_for (profile, file, folders, &error);
  g_autofree char *sentence = NULL;

  self->wants_folder = source == NULL;
  if (source != NULL)
    {
      self->path = g_strdup (source->path);
      self->language = g_path_get_basename (source->path);
    }
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    add_note (self, _ ("The source file was not found. Choose the project’s folder, and all its "
                       "files are looked for there."));
  else
    add_note (self, sentence = g_strconcat (error->message, ".", NULL));
  return source;
}

static guint32
choose_first_row (const PlateauListing *listing, guint32 line, guint32 start)
{
  guint32 row = line != 0 ? plateau_listing_find_line (listing, line) : PLATEAU_NONE;

  for (guint i = 0; row == PLATEAU_NONE && i < listing->hot->len; i++)
    if (plateau_listing_get_line (listing, g_array_index (listing->hot, guint32, i)) != 0)
      row = g_array_index (listing->hot, guint32, i);
  if (row == PLATEAU_NONE)
    row = plateau_listing_find_line (listing, start);
  return row != PLATEAU_NONE ? row : 0;
}

PlateauAnnotation
plateau_annotate_source (PlateauResult *result,
                         guint32 function,
                         guint32 line,
                         const char *const *folders)
{
  const PlateauProfile *profile = result->profile;
  const char *file = plateau_profile_string (profile, profile->functions[function].file);
  PlateauLine start = { .line = MAX (profile->functions[function].line, 1) };
  g_autoptr (GArray) lines = plateau_list_lines (result, function);
  guint32 last = lines->len > 0 ? g_array_index (lines, PlateauLine, lines->len - 1).line : 0;
  g_autoptr (PlateauSourceText) source = NULL;
  g_autoptr (PlateauTable) table = NULL;
  PlateauLineTexts texts = { .dup_line = dup_source_line };
  PlateauAnnotation self = { 0 };

  if (lines->len == 0)
    add_note (&self, _ ("It has no samples in what is shown."));
  else if (last == 0)
    add_note (&self, plateau_explain_no_lines (profile, function));

  /* Names such as "<cfunc>" and "<string>" stand for no file. */
  if (*file != '\0' && *file != '<')
    source = find_source (&self, profile, file, folders);
  else if (last > 0)
    add_note (&self, _ ("The profile names no source file for this function."));

  if (lines->len > PLATEAU_MAX_LISTED_LINES)
    {
      add_note (&self, _ ("The lightest lines are left out."));
      g_array_sort (lines, compare_totals);
      g_array_set_size (lines, PLATEAU_MAX_LISTED_LINES);
      g_array_sort (lines, compare_numbers);
    }
  if (source != NULL)
    {
      texts.data = source;
      texts.n_lines = source->ends->len;
      if (last > texts.n_lines)
        add_note (&self, _ ("This file is shorter than the one that was profiled."));
      if (last == 0)
        g_array_append_val (lines, start);
      texts.context = texts.n_lines <= PLATEAU_MAX_LISTED_LINES
                          ? texts.n_lines
                          : PLATEAU_MAX_LISTED_LINES / (2 * lines->len);
    }
  if (lines->len == 0)
    return self;

  if (last > 0 && result->comparison != NULL)
    add_note (&self, _ ("The sides are paired by line number, which an edit may have moved."));
  table = plateau_line_table_new (result, function, lines, source != NULL ? &texts : NULL);
  self.listing = plateau_listing_new (table);
  self.first_row = choose_first_row (self.listing, line, start.line);
  return self;
}

/* The hottest of those that come from @line, or else of all. */
static guint32
choose_first_instruction (const PlateauListing *listing, const GArray *rows, guint32 line)
{
  guint32 hottest = PLATEAU_NONE;

  for (guint i = 0; i < listing->hot->len; i++)
    {
      guint32 index = g_array_index (listing->hot, guint32, i);
      const PlateauCodeRow *row = &g_array_index (rows, PlateauCodeRow, index);

      if (line != 0 && row->line.line == line)
        return index;
      if (hottest == PLATEAU_NONE && row->kind == PLATEAU_CODE_INSTRUCTION)
        hottest = index;
    }
  return hottest != PLATEAU_NONE ? hottest : 0;
}

PlateauAnnotation
plateau_annotate_instructions (PlateauResult *result,
                               guint32 function,
                               guint32 line,
                               const char *const *folders,
                               const GArray *origins,
                               GCancellable *cancellable)
{
  const PlateauProfile *profile = result->profile;
  const char *file = plateau_profile_string (profile, profile->functions[function].file);
  g_autoptr (GError) error = NULL;
  g_autofree char *note = NULL;
  g_autoptr (GArray) rows = plateau_disassemble (
      result, function, origins, PLATEAU_MAX_LISTED_LINES, &note, cancellable, &error);
  g_autoptr (PlateauSourceText) source = NULL;
  g_autoptr (PlateauTable) table = NULL;
  PlateauAnnotation self = { 0 };

  if (rows == NULL || note != NULL)
    self.note = g_strconcat (rows != NULL ? note : error->message, ".", NULL);
  if (rows == NULL)
    return self;

  /* An editor can still go to an instruction's line. */
  source = plateau_source_text_find (file, folders, NULL);
  self.path = source != NULL ? g_strdup (source->path) : NULL;
  table = plateau_code_table_new (result, function, rows);
  self.listing = plateau_listing_new (table);
  self.first_row = choose_first_instruction (self.listing, rows, line);
  return self;
}

void
plateau_annotation_clear (PlateauAnnotation *self)
{
  g_clear_pointer (&self->listing, plateau_listing_free);
  g_clear_pointer (&self->language, g_free);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->note, g_free);
}
