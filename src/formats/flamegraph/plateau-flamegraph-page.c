/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-flamegraph-d3.h"
#include "plateau-flamegraph-svg.h"
#include "plateau-importers.h"

#define INCENDIUM_ANCHOR "var data_"

/* An SVG file, an HTML page or a script. All are searched as text; nothing in them is run. */
typedef struct
{
  PlateauMarkup markup;
  PlateauD3 d3;
  PlateauBuilder *builder;
  char *heading;  /* names the next graph */
  double average; /* of its runs, in nanoseconds; 0 unless the heading gives it */
  gboolean in_heading;
  guint n_pictures;
  guint n_scenarios;
  gboolean is_open;      /* within <html> */
  gboolean is_truncated; /* within a picture, a tree or a script */
} Page;

static void
page_clear (Page *self)
{
  plateau_markup_clear (&self->markup);
  plateau_d3_clear (&self->d3);
  g_free (self->heading);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

/* A library's code has the same anchors, with something other than a tree after them. */
static gboolean
read_tree (Page *self, double average, GError **error)
{
  PlateauMarkup *markup = &self->markup;
  g_autoptr (PlateauJson) json = NULL;
  gsize n_before = self->d3.graphs.len;
  gboolean is_tree;

  plateau_markup_skip_space (markup);
  if (!plateau_markup_sees (markup, "{"))
    return TRUE;

  json = plateau_json_new (markup->input);
  plateau_json_set_place (json, markup->line, markup->line_offset);
  is_tree = plateau_d3_read (&self->d3, json, self->heading, average);
  plateau_json_get_place (json, &markup->line, &markup->line_offset);
  if (!is_tree)
    return TRUE;

  g_clear_pointer (&self->heading, g_free);
  self->average = 0;
  self->is_truncated = plateau_json_is_truncated (json);
  if (self->is_truncated)
    self->d3.graphs.len = n_before;
  return plateau_json_check (json, error);
}

/* Whether the rest of a variable's name and an equals sign came next. */
static gboolean
take_assignment (PlateauMarkup *markup)
{
  const char *next;
  gsize length;

  while ((next = plateau_input_peek (markup->input, 1, &length)) != NULL && length > 0
         && (g_ascii_isalnum (*next) || *next == '_'))
    plateau_markup_next_byte (markup);

  plateau_markup_skip_space (markup);
  return plateau_markup_take (markup, "=");
}

static void
skip_comment_line (PlateauMarkup *markup)
{
  plateau_markup_skip_space (markup);
  if (plateau_markup_take (markup, "//"))
    while (!plateau_markup_sees (markup, "\n") && !plateau_markup_sees (markup, "</script"))
      if (plateau_markup_next_byte (markup) < 0)
        return;
}

static gboolean
read_script (Page *self, gboolean has_tags, GError **error)
{
  PlateauMarkup *markup = &self->markup;
  gboolean ok = TRUE;
  int c = 0;

  while (ok && c >= 0 && !plateau_markup_take (markup, "</script"))
    {
      gsize n_before = self->d3.graphs.len;

      if (plateau_markup_take (markup, ".datum(")
          || plateau_markup_take (markup, "const stacks = ["))
        ok = read_tree (self, 0, error);
      else if (plateau_markup_take (markup, INCENDIUM_ANCHOR))
        {
          ok = !take_assignment (markup) || read_tree (self, self->average, error);
          self->n_scenarios += self->d3.graphs.len - n_before;
        }
      else if (plateau_markup_take (markup, ".selfValue(true)"))
        self->d3.values = PLATEAU_D3_VALUES_SELF;
      else if (plateau_markup_take (markup, ".selfValue(false)"))
        self->d3.values = PLATEAU_D3_VALUES_INCLUSIVE;
      else if ((c = plateau_markup_next_byte (markup)) == '\n')
        skip_comment_line (markup);
    }
  self->is_truncated |= has_tags && c < 0;
  return ok;
}

static void
read_title (Page *self)
{
  const char *title = g_strstrip (plateau_markup_read_text (&self->markup));

  if (g_str_equal (title, "stackprof (mode: cpu)"))
    self->d3.clock = PLATEAU_CLOCK_CPU;
  else if (g_str_equal (title, "stackprof (mode: wall)"))
    self->d3.clock = PLATEAU_CLOCK_WALL;
}

/* Benchee writes "272.96 μs (±52.35 μs)". 0 for anything else. */
static double
parse_average (const char *text)
{
  char *rest;
  double number = g_ascii_strtod (text, &rest);
  g_autofree char *symbol = g_strstrip (g_strndup (rest, strcspn (rest, "(")));
  double factor = g_str_equal (symbol, "min") ? 60e9 : g_str_equal (symbol, "h") ? 3600e9 : 0;
  PlateauUnit unit = PLATEAU_UNIT_NANOSECONDS;

  if (factor == 0)
    plateau_unit_parse_word (symbol, &unit, &factor);
  return unit == PLATEAU_UNIT_NANOSECONDS && number > 1e-9 && number < 1e18 ? number * factor : 0;
}

static gboolean
read_element (Page *self, GError **error)
{
  PlateauMarkup *markup = &self->markup;

  if (markup->is_empty)
    return TRUE;
  if (plateau_markup_tag_is (markup, "script"))
    return read_script (self, TRUE, error);

  if (plateau_markup_tag_is (markup, "svg"))
    {
      guint n_before = self->n_pictures;

      if (!plateau_flamegraph_read_svg (markup, self->builder, self->heading, &self->n_pictures,
                                        &self->is_truncated, error))
        return FALSE;
      if (self->n_pictures > n_before)
        g_clear_pointer (&self->heading, g_free);
    }
  else if (plateau_markup_tag_is (markup, "html") || plateau_markup_tag_is (markup, "/html"))
    self->is_open = plateau_markup_tag_is (markup, "html");
  else if (plateau_markup_tag_is (markup, "style"))
    plateau_markup_skip_past (markup, "</style");
  else if (plateau_markup_tag_is (markup, "title"))
    read_title (self);
  else if (plateau_markup_tag_is (markup, "h3"))
    {
      g_free (self->heading);
      self->heading = g_strdup (g_strstrip (plateau_markup_read_text (markup)));
      self->average = 0;
      self->in_heading = TRUE;
    }
  else if (plateau_markup_tag_is (markup, "/h3"))
    self->in_heading = FALSE;
  else if (plateau_markup_tag_is (markup, "small") && self->in_heading)
    self->average = parse_average (plateau_markup_read_text (markup));
  return TRUE;
}

static gboolean
has_graphs (const Page *self)
{
  return self->d3.graphs.len > 0 || self->n_pictures > 0;
}

static gboolean
finish (Page *self, GError **error)
{
  gboolean ends_early = self->is_truncated || self->is_open;

  if (!has_graphs (self) && ends_early)
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT,
                   _ ("This page or picture is cut short at line %zu, and has no flame graph up to "
                      "there"),
                   self->markup.line);
      return FALSE;
    }
  if (!has_graphs (self))
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT,
          _ ("There is no flame graph in this page or picture. Plateau reads those "
             "of flamegraph.pl, inferno and d3-flame-graph, if the data is in the "
             "file itself"));
      return FALSE;
    }

  if (self->n_pictures == 0)
    {
      plateau_builder_set_format (self->builder, "d3-flame-graph");
      plateau_builder_set_producer (self->builder,
                                    self->n_scenarios > 0 ? "Incendium" : "d3-flame-graph");
    }
  if (ends_early)
    plateau_builder_set_partial (self->builder, _ ("line %zu"), self->markup.line);
  if (self->n_scenarios > 1)
    plateau_builder_warn (self->builder,
                          _ ("Each scenario’s samples add up all of its runs, so the totals do not "
                             "tell which scenario is faster"),
                          NULL);
  plateau_d3_finish (&self->d3);
  return TRUE;
}

gboolean
plateau_sniff_flamegraph_page (const PlateauProbe *probe)
{
  static const char *const tags[] = { "<?xml", "<!doctype", "<!--", "<svg",   "<html",
                                      "<head", "<body",     "<div", "<script" };
  const char *start = probe->head + strspn (probe->head, " \t\r\n");

  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    if (g_ascii_strncasecmp (start, tags[i], strlen (tags[i])) == 0)
      {
        const char *after = start + strlen (tags[i]);

        /* Folded stacks can start with a frame such as <script>. */
        return tags[i][1] == '!' || g_ascii_isspace (*after)
               || (after[0] == '>' && after[1] != ';');
      }
  return g_str_has_prefix (start, INCENDIUM_ANCHOR);
}

gboolean
plateau_import_flamegraph_page (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_auto (Page) page = { .builder = builder };
  g_autoptr (GError) cause = NULL;

  plateau_markup_init (&page.markup, input);
  plateau_d3_init (&page.d3, builder);

  plateau_markup_skip_space (&page.markup);
  if (!plateau_markup_sees (&page.markup, "<"))
    read_script (&page, FALSE, &cause);
  while (cause == NULL && plateau_markup_next_tag (&page.markup))
    read_element (&page, &cause);

  /* The graphs before the point of truncation are whole. */
  if (cause == NULL || (page.is_truncated && has_graphs (&page)))
    return finish (&page, error);

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
