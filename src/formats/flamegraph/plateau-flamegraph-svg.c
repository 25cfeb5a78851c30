/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#include "plateau-error.h"
#include "plateau-flamegraph-svg.h"
#include "plateau-flamegraph-tree.h"
#include "plateau-folded-line.h"

#define MAX_NUMBER 1e30
/* How far rounding can move an edge. */
#define PIXEL_SLACK 0.1
#define PERCENT_SLACK 0.0002
/* At most this many boxes that rounding puts in one place are tried as a parent. */
#define MAX_CANDIDATES 256
/* How far a count may differ from its box's width, as a share of the root. */
#define COUNT_SLACK 0.02

typedef struct
{
  double x;
  double width;
  double y;     /* later, the distance from the root's row */
  double count; /* NAN if the title has none */
  gsize line;
  guint32 label;
  guint32 node;      /* PLATEAU_NONE until it is placed */
  gboolean is_whole; /* its share is 100% */
} Box;

typedef struct
{
  PlateauMarkup *markup;
  PlateauBuilder *builder;
  PlateauColumn boxes;
  PlateauColumn nodes;

  Box box; /* the one being read */
  gboolean has_title;
  gboolean has_hover; /* the title came from onmouseover */
  gboolean has_rect;
  gboolean is_root;

  Box root;
  guint n_roots;
  gsize n_counted;
  double slack;
  char *unit;
  char *heading;
  gboolean is_inferno;
  gboolean is_comparison;
} Reader;

static void
reader_clear (Reader *self)
{
  plateau_column_clear (&self->boxes);
  plateau_column_clear (&self->nodes);
  g_free (self->unit);
  g_free (self->heading);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* The bracket before the count, sought from @share leftwards, as a name can hold anything. */
static const char *
find_count (const char *text, const char *share, PlateauFoldedText *count)
{
  for (const char *at = share; at > text; at--)
    if (at[0] == '(' && at[-1] == ' ')
      {
        *count = (PlateauFoldedText){ at + 1, at + 1 + strspn (at + 1, "0123456789,.") };
        if (count->end > count->start && count->end < share && *count->end == ' ')
          return at;
      }
  return NULL;
}

/* "NAME (COUNT UNIT, 12.50%)", which ends "12.50%; +1.20%)" in a comparison. */
static void
set_title (Reader *self, const char *text)
{
  const char *share = g_strrstr (text, ", ");
  gboolean has_share = share != NULL && g_str_has_suffix (share, "%)")
                       && share[strspn (share, "0123456789.,;%+- ") + 1] == '\0';
  PlateauFoldedText count;
  const char *bracket = has_share ? find_count (text, share, &count) : NULL;
  Box *box = &self->box;

  self->has_title = TRUE;
  self->is_root = box->is_whole = FALSE;
  box->line = self->markup->line;
  box->count = bracket != NULL ? plateau_folded_read_number (count, '.') : (double)NAN;
  if (bracket == NULL || !(box->count <= MAX_NUMBER))
    {
      box->count = NAN;
      box->label = plateau_builder_string (self->builder, text, -1);
      return;
    }

  box->label = plateau_builder_string (self->builder, text, bracket - 1 - text);
  box->is_whole = g_ascii_strtod (share + 1, NULL) == 100;
  self->is_comparison |= strchr (share, ';') != NULL;
  /* The root has "100%", and a function called "all" has "100.00%" at most. */
  self->is_root = g_str_equal (share, ", 100%)")
                  && (g_str_has_prefix (text, "all (") || g_str_has_prefix (text, "all samples ("));
  if (self->is_root || (box->is_whole && self->unit == NULL))
    {
      const char *unit = count.end + 1;
      /* npm's flamegraph writes "(70 samples), 70%)". */
      gboolean has_bracket = share[-1] == ')' && memchr (unit, '(', share - unit) == NULL;

      g_free (self->unit);
      self->unit = g_utf8_make_valid (unit, share - unit - has_bracket);
    }
}

/* Leaves @value as it is unless the attribute is a number, and returns what follows that. */
static const char *
read_number (Reader *self, const char *name, double *value)
{
  const char *text = plateau_markup_get_attribute (self->markup, name);
  char *end = NULL;
  double number = text != NULL ? g_ascii_strtod (text, &end) : 0;

  if (end == text || !(fabs (number) <= MAX_NUMBER))
    return NULL;

  *value = number;
  return end;
}

static void
read_rect (Reader *self)
{
  Box *box = &self->box;
  double slack = 0;

  if (read_number (self, "fg:x", &box->x) == NULL
      || read_number (self, "fg:w", &box->width) == NULL)
    {
      const char *unit = read_number (self, "width", &box->width);

      if (unit == NULL || read_number (self, "x", &box->x) == NULL)
        return;
      slack = *unit == '%' ? PERCENT_SLACK : PIXEL_SLACK;
    }

  self->has_rect = read_number (self, "y", &box->y) != NULL && box->width >= 0;
  if (self->has_rect && self->has_title)
    {
      self->slack = slack;
      self->is_inferno |= slack < PIXEL_SLACK;
    }
}

static void
end_box (Reader *self)
{
  self->box.node = PLATEAU_NONE;
  if (self->has_title && self->has_rect && self->is_root)
    {
      self->root = self->box;
      self->n_roots++;
    }
  else if (self->has_title && self->has_rect)
    {
      self->n_counted += !isnan (self->box.count);
      plateau_column_append (&self->boxes, &self->box, 1);
    }
  else if (self->has_title && !isnan (self->box.count))
    plateau_builder_warn (self->builder, _ ("A box without a position was skipped"), _ ("line %zu"),
                          self->box.line);
  self->has_title = self->has_hover = self->has_rect = FALSE;
}

/* Early flamegraph.pl wrote no groups and no titles, only onmouseover="s('TITLE')". */
static void
read_hover (Reader *self)
{
  const char *script = plateau_markup_get_attribute (self->markup, "onmouseover");
  const char *start =
      script != NULL && g_str_has_prefix (script, "s('") ? script + strlen ("s('") : NULL;
  const char *end = start != NULL ? g_strrstr (start, "')") : NULL;
  g_autofree char *title = end != NULL ? g_strndup (start, end - start) : NULL;

  if (title == NULL)
    return;

  end_box (self);
  set_title (self, title);
  self->has_hover = TRUE;
}

static void
read_element (Reader *self)
{
  PlateauMarkup *markup = self->markup;

  if (plateau_markup_tag_is (markup, "g") || plateau_markup_tag_is (markup, "/g")
      || plateau_markup_tag_is (markup, "/a")
      || (plateau_markup_tag_is (markup, "a") && !self->has_title))
    end_box (self);
  else if (plateau_markup_tag_is (markup, "rect"))
    {
      if (!self->has_title || self->has_hover)
        read_hover (self);
      if (!self->has_rect)
        read_rect (self);
    }
  else if (markup->is_empty)
    return;
  else if (plateau_markup_tag_is (markup, "title"))
    set_title (self, g_strchomp (plateau_markup_read_text (markup)));
  else if (plateau_markup_tag_is (markup, "script"))
    plateau_markup_skip_past (markup, "</script");
  else if (plateau_markup_tag_is (markup, "style"))
    plateau_markup_skip_past (markup, "</style");
  else if (self->heading == NULL && self->boxes.len == 0 && plateau_markup_tag_is (markup, "text")
           && g_strcmp0 (plateau_markup_get_attribute (markup, "id"), "title") == 0)
    self->heading = g_strdup (g_strstrip (plateau_markup_read_text (markup)));
}

/* FALSE if the input ends before the picture does. */
static gboolean
read_elements (Reader *self)
{
  PlateauMarkup *markup = self->markup;
  gsize depth = !markup->is_empty;

  while (depth > 0 && plateau_markup_next_tag (markup))
    if (plateau_markup_tag_is (markup, "svg"))
      depth += !markup->is_empty;
    else if (plateau_markup_tag_is (markup, "/svg"))
      depth--;
    else
      read_element (self);

  end_box (self);
  return depth == 0;
}

static gboolean
is_named_as_root (Reader *self, const Box *box)
{
  static const char *const names[] = { "all", "all samples", "root", "(root)", "", NULL };

  return g_strv_contains (
      names, plateau_strings_get (plateau_builder_get_strings (self->builder), box->label));
}

/* The box of the bottom row (@side 1) or the top row (-1), if it is alone there and has 100%. */
static Box *
find_outer_box (Reader *self, int side)
{
  Box *boxes = self->boxes.data;
  Box *outer = boxes;
  gboolean is_alone = TRUE;

  for (gsize i = 1; i < self->boxes.len; i++)
    if (side * boxes[i].y >= side * outer->y)
      {
        is_alone = boxes[i].y != outer->y;
        outer = &boxes[i];
      }
  return self->boxes.len > 0 && is_alone && outer->is_whole ? outer : NULL;
}

/* Without flamegraph.pl's "all", the root is known by its place. It stays a frame as well, unless
 * its name says that it is none. */
static void
find_root (Reader *self)
{
  Box *bottom = find_outer_box (self, 1);
  Box *top = find_outer_box (self, -1);
  Box *root = bottom == NULL || (top != NULL && is_named_as_root (self, top)) ? top : bottom;

  if (root == NULL)
    return;

  self->root = *root;
  self->n_roots = 1;
  if (is_named_as_root (self, root))
    *root = plateau_column_at (&self->boxes, Box, --self->boxes.len);
}

static int
compare_boxes (const void *first, const void *second)
{
  const Box *a = first;
  const Box *b = second;

  if (a->y != b->y)
    return a->y < b->y ? -1 : 1;
  if (a->x != b->x)
    return a->x < b->x ? -1 : 1;
  return (a->width > b->width) - (a->width < b->width);
}

/* The box of @row that holds the middle of @box. Where that lies on an edge, as in a box that was
 * rounded to no width, the one with weight to spare. */
static guint32
choose_parent (Reader *self, const Box *box, const Box *row, const Box *row_end)
{
  const PlateauFlamegraphNode *nodes = self->nodes.data;
  double middle = box->x + box->width / 2;
  double margin = self->slack / 100;
  guint32 parent = PLATEAU_NONE;
  int best = -1;

  for (int i = 0; i < MAX_CANDIDATES && row < row_end && row->x - self->slack <= middle; i++, row++)
    {
      double inside = MIN (middle - row->x, row->x + row->width - middle);
      int score;

      if (row->node == PLATEAU_NONE || inside < -self->slack)
        continue;
      if (inside > margin)
        return row->node;

      score =
          2 * (nodes[row->node].value - nodes[row->node].below >= box->count) + (inside >= -margin);
      if (score > best)
        {
          best = score;
          parent = row->node;
        }
    }
  return parent;
}

static void
place_box (Reader *self, Box *box, const Box *row, const Box *row_end)
{
  gboolean is_measured = isnan (box->count);
  PlateauFlamegraphNode node;

  if (is_measured)
    box->count = MIN (round (box->width / self->root.width * self->root.count), self->root.count);
  node = (PlateauFlamegraphNode){ choose_parent (self, box, row, row_end), box->label, box->count };

  if (node.parent == PLATEAU_NONE)
    {
      plateau_builder_warn (self->builder,
                            _ ("A box of the picture that stands on no other box was skipped"),
                            _ ("line %zu"), box->line);
      return;
    }
  if (is_measured)
    plateau_builder_warn (self->builder, _ ("A box without a count was measured by its width"),
                          _ ("line %zu"), box->line);
  else if (fabs (box->count - box->width / self->root.width * self->root.count)
           > (COUNT_SLACK + 2 * self->slack / self->root.width) * self->root.count + 1)
    plateau_builder_warn (self->builder,
                          _ ("A box’s count does not match its width; the count is shown"),
                          _ ("line %zu"), box->line);

  plateau_column_at (&self->nodes, PlateauFlamegraphNode, node.parent).below += node.value;
  if (plateau_column_append (&self->nodes, &node, 1))
    box->node = self->nodes.len - 1;
}

/* Row by row away from the root, which is at the top of an icicle graph. */
static void
build_tree (Reader *self)
{
  Box *boxes = self->boxes.data;
  const Box *row = &self->root;
  const Box *row_end = row + 1;

  if (self->boxes.len == 0)
    return;

  for (gsize i = 0; i < self->boxes.len; i++)
    boxes[i].y = fabs (boxes[i].y - self->root.y);
  qsort (boxes, self->boxes.len, sizeof (Box), compare_boxes);

  self->root.node = 0;
  for (gsize first = 0, i = 0; i < self->boxes.len; i++)
    {
      if (boxes[i].y != boxes[first].y)
        {
          row = &boxes[first];
          row_end = &boxes[i];
          first = i;
        }
      while (row < row_end && row->x + row->width + self->slack < boxes[i].x + boxes[i].width / 2)
        row++;
      place_box (self, &boxes[i], row, row_end);
    }
}

static void
choose_metric (Reader *self, PlateauFlamegraphTree *tree)
{
  const char *word = self->unit;
  PlateauUnit unit;
  double factor;

  if (word[0] == '\0' || g_str_equal (word, "samples"))
    tree->metric = plateau_builder_samples_metric (self->builder, PLATEAU_CLOCK_NONE);
  else if (plateau_unit_parse_word (word, &unit, &factor))
    {
      gboolean is_bytes = unit == PLATEAU_UNIT_BYTES;

      tree->factor = factor;
      tree->metric =
          plateau_builder_metric (self->builder, is_bytes ? "bytes" : "time",
                                  is_bytes ? _ ("Bytes") : _ ("Time"), unit, PLATEAU_CLOCK_NONE);
    }
  else
    tree->metric =
        plateau_builder_metric (self->builder, word, NULL, PLATEAU_UNIT_COUNT, PLATEAU_CLOCK_NONE);
}

static void
describe (Reader *self, gboolean is_first)
{
  PlateauBuilder *builder = self->builder;
  const char *heading = self->heading != NULL ? self->heading : "";

  plateau_builder_set_estimated (builder);
  plateau_builder_set_producer (builder, self->is_inferno ? "inferno" : "flamegraph.pl");
  if (strstr (heading, "py-spy record ") != NULL)
    plateau_builder_set_producer (builder, "py-spy");

  if (g_str_equal (heading, "Soroban Resource Consumption"))
    {
      plateau_builder_set_producer (builder, "erst");
      plateau_builder_warn (builder,
                            _ ("In erst’s graph, Total adds unlike units: CPU is instructions and "
                               "Memory is bytes. Their sum and the percentages mean nothing"),
                            NULL);
    }
  if (is_first)
    plateau_builder_warn (
        builder,
        _ ("The figures are approximate, as they were read from a picture: boxes too narrow to be "
           "drawn count as their caller’s own weight, and times, threads, kernel marks and "
           "fractions of counts cannot be recovered"),
        NULL);
  if (self->is_comparison)
    plateau_builder_warn (builder, _ ("The graph compares two profiles; only the second is shown"),
                          NULL);
}

static void
add_graph (Reader *self, const char *name)
{
  PlateauFlamegraphTree tree = { .name = name, .factor = 1 };
  PlateauFlamegraphNode root = {
    .parent = PLATEAU_NONE,
    .label = plateau_builder_string (self->builder, "(not drawn)", -1),
    .value = self->root.count,
  };

  if (!plateau_column_append (&self->nodes, &root, 1))
    return;

  build_tree (self);
  tree.nodes = self->nodes.data;
  tree.n_nodes = self->nodes.len;
  choose_metric (self, &tree);
  plateau_flamegraph_tree_add (&tree, self->builder);
}

gboolean
plateau_flamegraph_read_svg (PlateauMarkup *markup,
                             PlateauBuilder *builder,
                             const char *name,
                             guint *n_graphs,
                             gboolean *is_truncated,
                             GError **error)
{
  g_auto (Reader) reader = {
    .markup = markup,
    .builder = builder,
    .boxes = PLATEAU_COLUMN (Box, plateau_builder_get_budget (builder)),
    .nodes = PLATEAU_COLUMN (PlateauFlamegraphNode, plateau_builder_get_budget (builder)),
  };
  gsize line = markup->line;

  if (g_strcmp0 (plateau_markup_get_attribute (markup, "data-generator"), "Plateau") == 0)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED,
                           _ ("This is a picture that Plateau exported, and its figures are "
                              "rounded. Open the profile that it was made from"));
      return FALSE;
    }

  *is_truncated = !read_elements (&reader);
  if (reader.n_counted == 0 && reader.n_roots == 0)
    return TRUE;

  /* Boxes come in any order, and the weight of a missing one would pass for its caller's own. */
  if (*is_truncated)
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
                   _ ("The graph is cut short at line %zu"), markup->line);
      return FALSE;
    }
  if (reader.n_roots == 0)
    find_root (&reader);
  if (reader.n_roots != 1 || reader.root.width <= 0)
    {
      g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
                   _ ("The graph that starts at line %zu does not have one root, a box with 100%%"),
                   line);
      return FALSE;
    }

  describe (&reader, (*n_graphs)++ == 0);
  add_graph (&reader, name != NULL ? name : reader.heading);
  return TRUE;
}
