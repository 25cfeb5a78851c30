/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-list-paint.h"
#include "plateau-widgets.h"

#define MARGIN 6
#define DOT_SIZE 8
#define DOT_ROOM 13
#define EXPANDER_SIZE 14
#define MIN_NOTE_WIDTH 24
#define MIN_LOCATION_WIDTH 100
#define BAR_HEIGHT 2
#define BAR_ALPHA 0.85F

typedef enum
{
  TEXT_END = 1 << 0, /* aligned to the far edge */
  TEXT_BOLD = 1 << 1,
  TEXT_DIGITS = 1 << 2,
  TEXT_CODE = 1 << 3,
} TextFlags;

typedef struct
{
  guint flags;
  float alpha;  /* 0 for opaque */
  double scale; /* 0 for the usual size */
  PangoEllipsizeMode ellipsize;
  int lines;         /* it wraps into at most so many, unless that is 0 */
  const char *color; /* a name in the style sheet, or NULL for the row's */
} TextStyle;

typedef struct
{
  const PlateauListLayout *layout;
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  PlateauRowStyle style;
  guint32 item;
  float alpha; /* of the whole row's text */
  int y;       /* of the line that is being drawn */
} Painter;

static GdkRGBA
get_color (const Painter *p, const char *name, float alpha)
{
  GtkStyleContext *context = gtk_widget_get_style_context (p->widget);
  GdkRGBA color;

  if (name == NULL || !gtk_style_context_lookup_color (context, name, &color))
    gtk_style_context_get_color (context, &color);
  color.alpha *= alpha;
  return color;
}

/* @x counts from the leading edge. */
static graphene_rect_t
get_rect (const Painter *p, int x, int y, int width, int height)
{
  if (gtk_widget_get_direction (p->widget) == GTK_TEXT_DIR_RTL)
    x = p->layout->width - x - width;
  return GRAPHENE_RECT_INIT ((float)x, (float)y, (float)width, (float)height);
}

static void
fill (const Painter *p, graphene_rect_t rect, float radius, GdkRGBA color)
{
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &rect, fminf (radius, rect.size.width / 2));
  gtk_snapshot_push_rounded_clip (p->snapshot, &outline);
  gtk_snapshot_append_color (p->snapshot, &color, &rect);
  gtk_snapshot_pop (p->snapshot);
}

static PangoLayout *
shape (const Painter *p, const char *text, int width, const TextStyle *style)
{
  /* The rows share their list's context, and so its cache of fonts. */
  PangoLayout *shaped = gtk_widget_create_pango_layout (
      p->snapshot != NULL ? gtk_widget_get_parent (p->widget) : p->widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen at a line break would read as part of the text. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  if (style->scale != 0)
    pango_attr_list_insert (attributes, pango_attr_scale_new (style->scale));
  if (style->flags & TEXT_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (style->flags & TEXT_DIGITS)
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style->flags & TEXT_CODE)
    pango_attr_list_insert (attributes, pango_attr_family_new ("monospace"));
  pango_layout_set_attributes (shaped, attributes);
  pango_layout_set_wrap (shaped, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (shaped, style->ellipsize);
  pango_layout_set_height (shaped, -MAX (style->lines, 1));
  if (style->ellipsize != PANGO_ELLIPSIZE_NONE)
    pango_layout_set_width (shaped, MAX (width, 1) * PANGO_SCALE);
  return shaped;
}

/* Draws @text between @x and @x + @width, on the line's baseline. Returns its extents. */
static PangoRectangle
draw_text (const Painter *p, const char *text, int x, int width, TextStyle style)
{
  g_autoptr (PangoLayout) shaped = shape (p, text, width, &style);
  float alpha = p->alpha * (style.alpha != 0 ? style.alpha : 1);
  PangoRectangle size;
  graphene_rect_t rect;
  GdkRGBA color;

  pango_layout_get_pixel_extents (shaped, NULL, &size);
  if (p->snapshot == NULL)
    return size;

  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    alpha = fmaxf (alpha, p->alpha < 1 ? 0.8F : 0.9F);
  color = get_color (p, style.color, alpha);
  rect = get_rect (p, style.flags & TEXT_END ? x + width - size.width : x,
                   p->y + p->layout->baseline - PANGO_PIXELS (pango_layout_get_baseline (shaped)),
                   size.width, 0);
  rect.origin.x -= (float)size.x;
  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &rect.origin);
  gtk_snapshot_append_layout (p->snapshot, shaped, &color);
  gtk_snapshot_restore (p->snapshot);
  return size;
}

static void
draw_figure (const Painter *p, const PlateauListColumn *c, const PlateauListCell *cell)
{
  static const char *const bars[] = { "shrank_color", "accent_bg_color", "grew_color" };
  int bar =
      c->full_bar > 0 ? (int)round ((c->width - MARGIN) * fmin (cell->size / c->full_bar, 1)) : 0;
  TextStyle value = { TEXT_END | TEXT_DIGITS, cell->noise ? 0.6F : 1 };
  TextStyle note = { value.flags, 0.75F * value.alpha, 0.84 };

  /* Most rows of a tree have no self weight; the few that do should stand out. */
  if (p->style.depth > 0 && c->column->type == PLATEAU_CELL_WEIGHT && cell->size == 0)
    value.alpha = note.alpha = 0.33F;
  else if (c->column->type == PLATEAU_CELL_NUMBER)
    value = (TextStyle){ TEXT_END | TEXT_CODE, 0.6F, 0.88 };
  else if (cell->one_sided && !cell->noise && c->column->type == PLATEAU_CELL_RELATIVE)
    value.color = cell->trend > 0 ? "error_color" : "shrank_text_color";
  else if (cell->one_sided && !cell->noise)
    note = (TextStyle){ note.flags | TEXT_BOLD, 1, note.scale };

  /* The bar lies under the figure, clear of its digits. */
  if (bar > 0)
    fill (
        p,
        get_rect (p, c->x + c->width - 2 - bar, p->y + p->layout->line_height - 1, bar, BAR_HEIGHT),
        1, get_color (p, bars[cell->trend + 1], BAR_ALPHA));
  draw_text (p, cell->text, c->x, c->width - c->note_width - 2, value);
  if (cell->note != NULL)
    draw_text (p, cell->note, c->x, c->width - 2, note);
}

static void
draw_expander (const Painter *p, int x)
{
  GdkRGBA color = get_color (p, NULL, 0.7F * p->alpha);
  graphene_rect_t rect =
      get_rect (p, x + (PLATEAU_EXPANDER_WIDTH - EXPANDER_SIZE) / 2,
                p->y + (p->layout->line_height - EXPANDER_SIZE) / 2, EXPANDER_SIZE, EXPANDER_SIZE);
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (p->widget)),
      p->style.expanded ? "pan-down-symbolic" : "pan-end-symbolic", NULL, EXPANDER_SIZE,
      gtk_widget_get_scale_factor (p->widget), gtk_widget_get_direction (p->widget), 0);

  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &rect.origin);
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), p->snapshot,
                                            EXPANDER_SIZE, EXPANDER_SIZE,
                                            (GdkRGBA[]){ color, color, color, color }, 4);
  gtk_snapshot_restore (p->snapshot);
}

static void
draw_dot (const Painter *p, int x, PlateauColor rgb, float alpha)
{
  graphene_rect_t rect =
      get_rect (p, x, p->y + (p->layout->line_height - DOT_SIZE) / 2, DOT_SIZE, DOT_SIZE);
  GdkRGBA rim = get_color (p, NULL, 0.3F * alpha);
  GskRoundedRect outline;

  fill (p, rect, DOT_SIZE,
        (GdkRGBA){ (float)(rgb >> 16 & 0xff) / 255, (float)(rgb >> 8 & 0xff) / 255,
                   (float)(rgb & 0xff) / 255, alpha });
  /* The graph's colours lie close to the background, so the dot needs a rim. */
  gsk_rounded_rect_init_from_rect (&outline, &rect, DOT_SIZE / 2.0F);
  gtk_snapshot_append_border (p->snapshot, &outline, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ rim, rim, rim, rim });
}

static gboolean
is_match (const Painter *p, const PlateauListCell *name)
{
  const PlateauMatches *matches = p->layout->matches;

  if (matches != NULL && p->style.depth > 0)
    return plateau_matches_has_node (matches, &p->layout->table->result->tree, p->style.node);
  return matches != NULL && matches->function_matches[name->index];
}

/* The longest stand-in that fits, or else the shortest. */
static const char *
choose_brief (const Painter *p, char *const *briefs, int room)
{
  for (; briefs[1] != NULL; briefs++)
    {
      g_autoptr (PangoLayout) shaped = shape (p, *briefs, 0, &(TextStyle){ 0 });
      int width;

      pango_layout_get_pixel_size (shaped, &width, NULL);
      if (width <= room)
        break;
    }
  return *briefs;
}

/* Short of room, a function's name loses its namespace, and then its beginning. Returns where the
 * name ends. */
static int
draw_name (const Painter *p, const PlateauListCell *cell, int indent, float alpha)
{
  const PlateauListColumn *c = &p->layout->name;
  gboolean plain = c->column->type == PLATEAU_CELL_TEXT;
  TextStyle style = { .alpha = plain || cell->has_dot || is_match (p, cell) ? alpha : 0.55F,
                      .ellipsize = c->column->type == PLATEAU_CELL_MARKER ? PANGO_ELLIPSIZE_END
                                                                          : PANGO_ELLIPSIZE_START };
  /* Plain text starts at the list's edge, unless figures come before it. */
  int margin = plain && c->column == p->layout->table->columns ? 0 : MARGIN;
  int x = c->x + (p->style.depth > 0 ? indent + PLATEAU_EXPANDER_WIDTH + 4 : margin);
  int start = plain ? x : x + DOT_ROOM;
  int room = c->x + c->width - start - margin;
  g_autoptr (PangoLayout) whole = shape (p, cell->text, 0, &(TextStyle){ 0 });
  int wanted;

  pango_layout_get_pixel_size (whole, &wanted, NULL);
  if (is_match (p, cell))
    fill (p,
          get_rect (p, x - 4, p->y - 1, DOT_ROOM + MIN (wanted, room) + 8,
                    p->layout->line_height + 2),
          4, get_color (p, "match_color", 0.45F));
  if (p->style.expandable)
    draw_expander (p, c->x + indent);
  if (cell->has_dot)
    draw_dot (p, x, cell->dot, alpha);
  draw_text (
      p, wanted > room && cell->briefs != NULL ? choose_brief (p, cell->briefs, room) : cell->text,
      start, room, style);
  return start + wanted;
}

static void
draw_note (const Painter *p, const char *text, int x, PlateauCellType type)
{
  int room = p->layout->name.x + p->layout->name.width - MARGIN - x;

  if (room >= (type == PLATEAU_CELL_LOCATION ? MIN_LOCATION_WIDTH : MIN_NOTE_WIDTH))
    draw_text (
        p, text, x, room,
        (TextStyle){ TEXT_END, 0.57F, type == PLATEAU_CELL_TEXT ? 0 : 0.9,
                     type == PLATEAU_CELL_MARKER ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_START });
}

/* All but code, which may wrap and so has to be measured too. */
static void
draw_first_line (Painter *p, int indent)
{
  const PlateauListLayout *layout = p->layout;
  g_auto (PlateauListCell) name =
      plateau_list_cell_new (layout->table, layout->name.column, p->item);
  gboolean selected = (gtk_widget_get_state_flags (p->widget) & GTK_STATE_FLAG_SELECTED) != 0;
  float name_alpha = 1;
  int name_end = 0;

  p->alpha = layout->matches != NULL && !is_match (p, &name) && !selected ? 0.55F : 1;
  plateau_list_layout_foreach (layout, c)
    if (c->place == PLATEAU_PLACE_NAME)
      name_end = draw_name (p, &name, indent, name_alpha);
    else if (c->place == PLATEAU_PLACE_NOTE || (c->place == PLATEAU_PLACE_FIGURE && c->width > 0))
      {
        g_auto (PlateauListCell) cell = plateau_list_cell_new (layout->table, c->column, p->item);

        if (c->place == PLATEAU_PLACE_NOTE)
          draw_note (p, cell.text, name_end + 2 * MARGIN, c->column->type);
        else
          draw_figure (p, c, &cell);
        if (c->column->type == PLATEAU_CELL_RELATIVE && cell.noise)
          name_alpha = 0.6F;
      }
  if (name.note != NULL)
    draw_note (p, name.note, name_end + MARGIN, PLATEAU_CELL_MARKER);
}

/* Shows where in the profile's time @marker lies, under the figures. */
static void
draw_time_line (const Painter *p, const PlateauMarker *marker)
{
  int length = MAX (p->layout->name.x - 2 * MARGIN, 3);
  double scale = length / (double)MAX (p->layout->table->profile->duration, 1);
  int width = (int)CLAMP (round ((double)(marker->end - marker->start) * scale), 3, length);
  int x = (int)CLAMP (round ((double)marker->start * scale), 0, length - width);
  int middle = p->y + p->layout->line_height / 2;
  graphene_rect_t line = get_rect (p, MARGIN, middle - 1, length, 2);

  fill (p, line, 0, get_color (p, NULL, 0.15F));
  /* Time runs to the right in every language. */
  fill (p, GRAPHENE_RECT_INIT (line.origin.x + (float)x, (float)middle - 4, (float)width, 8), 0,
        get_color (p, "accent_bg_color", 1));
}

/* Figures stay under the figures, and words start under the name. Returns the height of the line
 * or lines. */
static int
draw_below (const Painter *p, const PlateauTableColumn *column)
{
  gboolean wraps = column->type == PLATEAU_CELL_TEXT && column->title != NULL;
  TextStyle style = { .alpha = 0.7F, .ellipsize = PANGO_ELLIPSIZE_MIDDLE };
  g_auto (PlateauListCell) cell = { 0 };
  int end = p->layout->width - MARGIN;
  const PlateauListColumn *name = &p->layout->name;
  int x = name->x + (name->column->type == PLATEAU_CELL_TEXT ? 0 : MARGIN + DOT_ROOM);

  if (p->snapshot == NULL && !wraps)
    return p->layout->line_height;

  cell = plateau_list_cell_new (p->layout->table, column, p->item);
  if (wraps)
    {
      style = (TextStyle){ .alpha = style.alpha, .ellipsize = PANGO_ELLIPSIZE_END, .lines = 3 };
      return *cell.text != '\0' ? draw_text (p, cell.text, x, end - x, style).height + 5 : 0;
    }

  if (column->type == PLATEAU_CELL_SIDES)
    {
      TextStyle sides = { TEXT_DIGITS | TEXT_END, cell.noise ? 0.5F : 0.75F, 0.94 };
      g_autoptr (PangoLayout) shaped = shape (p, cell.note, 0, &sides);
      int figures_end;

      /* Sides that are wider than the figures push the words aside. */
      pango_layout_get_pixel_size (shaped, &figures_end, NULL);
      figures_end = MAX (figures_end, name->x - p->layout->style.column_spacing - 2);
      draw_text (p, cell.note, 0, figures_end, sides);
      x = MAX (x, figures_end + MARGIN);
      style = (TextStyle){ 0, sides.alpha, sides.scale, style.ellipsize };
    }
  else if (column->type == PLATEAU_CELL_LABEL)
    {
      draw_time_line (p, &p->layout->table->profile->markers[cell.index]);
      style.ellipsize = PANGO_ELLIPSIZE_END;
    }
  draw_text (p, cell.text, x, end - x, style);
  return p->layout->line_height;
}

int
plateau_list_measure_lead (const PlateauListLayout *layout, guint position)
{
  PlateauRowStyle style = plateau_list_layout_get_row_style (layout, position);

  return style.section != NULL && style.first ? layout->line_height + 5 : style.first;
}

static void
draw_lead (Painter *p, int height)
{
  p->y = 4 - height;
  if (p->style.section != NULL)
    draw_text (p, p->style.section, 4, p->layout->width - 4,
               (TextStyle){ TEXT_BOLD, 0.6F, 0, PANGO_ELLIPSIZE_END });
  else
    fill (p, get_rect (p, p->layout->name.x, -1, p->layout->name.width, 1), 0,
          get_color (p, NULL, 0.15F));
}

char *
plateau_list_describe_more (guint n_more)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more…", "%u more…", n_more), n_more);
}

int
plateau_list_paint_row (const PlateauListLayout *layout,
                        guint position,
                        int indent,
                        GtkWidget *widget,
                        GtkSnapshot *snapshot)
{
  Painter p = { layout,
                widget,
                snapshot,
                plateau_list_layout_get_row_style (layout, position),
                plateau_table_get_item (layout->table, position),
                1 };
  int padding = layout->style.row_padding;
  gboolean wrapped = FALSE;

  if (snapshot != NULL && p.style.first)
    draw_lead (&p, plateau_list_measure_lead (layout, position));

  p.y = padding;
  if (p.style.n_more > 0)
    {
      g_autofree char *text = plateau_list_describe_more (p.style.n_more);

      draw_text (&p, text, 4, layout->width, (TextStyle){ .color = "accent_color" });
      return layout->line_height + 2;
    }

  if (snapshot != NULL)
    draw_first_line (&p, indent);
  p.y += layout->line_height;
  plateau_list_layout_foreach (layout, c)
    if (c->place == PLATEAU_PLACE_BELOW)
      {
        /* The first line of a row has a pixel of bar under it. */
        p.y += !wrapped;
        p.y += draw_below (&p, c->column);
        wrapped = TRUE;
      }
  return p.y + padding - wrapped;
}
