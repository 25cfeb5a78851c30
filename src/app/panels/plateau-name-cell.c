/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-name-cell.h"
#include "plateau-escape.h"
#include "plateau-panel-style.h"
#include "plateau-short-name.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define DOT_SIZE 8
#define DOT_GAP 5
#define MAX_LABEL_CHARS 120
#define MAX_TOOLTIP_CHARS 1000

struct _PlateauNameCell
{
  GtkWidget parent_instance;

  GtkWidget *name;
  GtkWidget *brief; /* stands in for a name that does not fit */
  GtkWidget *note;  /* made on first use; takes the room that the name leaves */
  PlateauTint tint;
};

G_DEFINE_FINAL_TYPE (PlateauNameCell, plateau_name_cell, GTK_TYPE_WIDGET)

static void
plateau_name_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GdkRGBA color = plateau_tint_resolve (PLATEAU_NAME_CELL (widget)->tint);
  int x = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL
              ? gtk_widget_get_width (widget) - DOT_SIZE
              : 0;
  int y = (gtk_widget_get_height (widget) - DOT_SIZE) / 2;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT ((float)x, (float)y, DOT_SIZE, DOT_SIZE);
  GskRoundedRect dot;

  gsk_rounded_rect_init_from_rect (&dot, &bounds, DOT_SIZE / 2.0F);
  gtk_snapshot_push_rounded_clip (snapshot, &dot);
  gtk_snapshot_append_color (snapshot, &color, &bounds);
  gtk_snapshot_pop (snapshot);

  /* The graph's colours lie close to the background, so the dot needs a rim. */
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  color.alpha *= 0.3F;
  gtk_snapshot_append_border (snapshot, &dot, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ color, color, color, color });

  GTK_WIDGET_CLASS (plateau_name_cell_parent_class)->snapshot (widget, snapshot);
}

static void
plateau_name_cell_measure (GtkWidget *widget,
                           GtkOrientation orientation,
                           int for_size,
                           int *minimum,
                           int *natural,
                           int *minimum_baseline,
                           int *natural_baseline)
{
  gtk_widget_measure (PLATEAU_NAME_CELL (widget)->name, orientation, -1, minimum, natural,
                      minimum_baseline, natural_baseline);
}

/* Puts @child at @start from the leading edge, or leaves it out if @width is too little. */
static void
place (GtkWidget *widget, GtkWidget *child, int start, int width)
{
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  int x = rtl ? gtk_widget_get_width (widget) - start - width : start;
  int minimum = 1;

  if (width > 0)
    gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  gtk_widget_set_child_visible (child, width >= minimum);
  if (width >= minimum)
    gtk_widget_size_allocate (child,
                              &(GtkAllocation){ x, 0, width, gtk_widget_get_height (widget) }, -1);
}

static void
plateau_name_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauNameCell *self = PLATEAU_NAME_CELL (widget);
  gboolean brief;
  int wanted;

  gtk_widget_measure (self->name, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &wanted, NULL, NULL);
  brief = wanted > width && *gtk_label_get_label (GTK_LABEL (self->brief)) != '\0';
  place (widget, self->name, 0, brief ? 0 : MIN (wanted, width));
  place (widget, self->brief, 0, brief ? width : 0);
  if (self->note != NULL)
    place (widget, self->note, wanted, width - wanted);
}

static void
plateau_name_cell_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (plateau_name_cell_parent_class)->css_changed (widget, change);
  gtk_widget_queue_draw (widget);
}

static void
plateau_name_cell_dispose (GObject *object)
{
  PlateauNameCell *self = PLATEAU_NAME_CELL (object);

  g_clear_pointer (&self->name, gtk_widget_unparent);
  g_clear_pointer (&self->brief, gtk_widget_unparent);
  g_clear_pointer (&self->note, gtk_widget_unparent);

  G_OBJECT_CLASS (plateau_name_cell_parent_class)->dispose (object);
}

static void
plateau_name_cell_class_init (PlateauNameCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_name_cell_dispose;
  widget_class->snapshot = plateau_name_cell_snapshot;
  widget_class->measure = plateau_name_cell_measure;
  widget_class->size_allocate = plateau_name_cell_size_allocate;
  widget_class->css_changed = plateau_name_cell_css_changed;
  gtk_widget_class_set_css_name (widget_class, "namecell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_CELL);
}

static void
plateau_name_cell_init (PlateauNameCell *self)
{
  self->name =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "margin-start", DOT_SIZE + DOT_GAP, NULL);
  gtk_widget_set_parent (self->name, GTK_WIDGET (self));
  self->brief = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "margin-start", DOT_SIZE + DOT_GAP,
                              "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  gtk_widget_set_child_visible (self->brief, FALSE);
  gtk_widget_set_parent (self->brief, GTK_WIDGET (self));
}

GtkWidget *
plateau_name_cell_new (void)
{
  return g_object_new (PLATEAU_TYPE_NAME_CELL, NULL);
}

static void
show_name (PlateauNameCell *self,
           const char *name,
           const char *brief,
           PangoEllipsizeMode ellipsize,
           PlateauTint tint)
{
  gtk_label_set_label (GTK_LABEL (self->name), name);
  gtk_label_set_label (GTK_LABEL (self->brief), g_str_equal (name, brief) ? "" : brief);
  gtk_label_set_ellipsize (GTK_LABEL (self->name), ellipsize);
  self->tint = tint;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
show_note (PlateauNameCell *self, const char *text)
{
  g_autofree char *clipped = plateau_clip_text (text, MAX_LABEL_CHARS);

  if (self->note == NULL && *text != '\0')
    {
      self->note =
          g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_widget_add_css_class (self->note, "note");
      gtk_widget_set_parent (self->note, GTK_WIDGET (self));
    }
  if (self->note != NULL)
    gtk_label_set_label (GTK_LABEL (self->note), clipped);
}

static void
set_tooltip (PlateauNameCell *self, const char *title, const char *subtitle)
{
  g_autofree char *first = plateau_clip_text (title, MAX_TOOLTIP_CHARS);
  g_autofree char *second = plateau_clip_text (subtitle, MAX_TOOLTIP_CHARS);
  g_autofree char *both = g_strconcat (first, "\n", second, NULL);

  plateau_tooltip_set (self, both);
}

static const char *
get_tail (const char *name)
{
  return g_utf8_offset_to_pointer (name, MAX (g_utf8_strlen (name, -1) - MAX_LABEL_CHARS, 0));
}

void
plateau_name_cell_set_function (PlateauNameCell *self,
                                const PlateauResult *result,
                                guint32 function)
{
  g_autofree char *title = plateau_profile_dup_function_title (result->profile, function);
  g_autofree char *place = plateau_profile_dup_function_place (result->profile, function);
  g_autofree char *name = plateau_shorten_name (title, PLATEAU_NAME_PLAIN);
  g_autofree char *brief = plateau_shorten_name (title, PLATEAU_NAME_CLASS);

  show_name (self, get_tail (name), get_tail (brief), PANGO_ELLIPSIZE_START,
             plateau_tint_for_function (result, function));
  show_note (self, "");
  set_tooltip (self, title, place);
}

static void
show_marker (PlateauNameCell *self,
             const PlateauProfile *profile,
             guint32 marker,
             const char *track)
{
  g_autofree char *title =
      plateau_escape_line (plateau_profile_string (profile, profile->markers[marker].name));
  g_autofree char *name = plateau_clip_text (title, MAX_LABEL_CHARS);

  show_name (self, name, "", PANGO_ELLIPSIZE_END, plateau_tint_for_marker (profile, marker));
  show_note (self, profile->n_tracks > 1 ? track : "");
  set_tooltip (self, title, track);
}

void
plateau_name_cell_set_marker_name (PlateauNameCell *self,
                                   const PlateauProfile *profile,
                                   guint32 marker)
{
  show_marker (self, profile, marker, "");
}

void
plateau_name_cell_set_marker (PlateauNameCell *self,
                              const PlateauProfile *profile,
                              guint32 marker,
                              const char *side)
{
  g_autofree char *track =
      plateau_profile_dup_track_title (profile, profile->markers[marker].track);
  g_autofree char *both = side != NULL ? g_strdup_printf ("%s · %s", side, track) : NULL;

  show_marker (self, profile, marker, both != NULL ? both : track);
}
