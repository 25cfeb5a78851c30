/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-chip-bar.h"
#include "plateau-layouts.h"
#include "plateau-query-text.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

/* What a chip stands for: one of these, or the index of a transform. */
enum
{
  CHIP_RANGE = -1,
  CHIP_DURING = -2,
  CHIP_INVERT = -3,
  CHIP_MIN_SHARE = -4,
  CHIP_SEARCH = -5,
  CHIP_OPENED = -6,
  CHIP_MARKER_FILTER = -7,
};

#define MAX_CHARACTERS 56

struct _PlateauChipBar
{
  PlateauPane parent_instance;

  char *search;        /* the text of the search's chip, or NULL */
  char *marker_filter; /* likewise */
  guint panel_idle;
};

G_DEFINE_FINAL_TYPE (PlateauChipBar, plateau_chip_bar, PLATEAU_TYPE_PANE)

static void
remove_chip (PlateauChipBar *self, GObject *chip)
{
  PlateauViewState *state = plateau_pane_get_state (self);
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (state));
  int part = GPOINTER_TO_INT (g_object_get_data (chip, "part"));

  switch (part)
    {
    case CHIP_RANGE:
      query->has_range = FALSE;
      break;
    case CHIP_DURING:
      query->during = PLATEAU_DURING_ALWAYS;
      g_clear_pointer (&query->during_text, g_free);
      break;
    case CHIP_INVERT:
      query->invert = FALSE;
      break;
    case CHIP_MIN_SHARE:
      query->min_share = 0;
      break;
    case CHIP_OPENED:
      g_clear_pointer (&query->opened, g_array_unref);
      break;
    case CHIP_SEARCH:
    case CHIP_MARKER_FILTER:
      break;
    default:
      g_array_remove_index (query->transforms, part);
    }

  if (gtk_widget_has_focus (GTK_WIDGET (chip)))
    gtk_widget_child_focus (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))),
                            GTK_DIR_TAB_BACKWARD);
  if (part == CHIP_SEARCH)
    {
      gboolean regex;

      plateau_view_state_get_search (state, &regex);
      plateau_view_state_set_search (state, "", regex);
    }
  else if (part == CHIP_MARKER_FILTER)
    plateau_view_state_set_marker_filter (state, "");
  else
    plateau_view_state_set_query (state, query);
}

/* Takes over @text; NULL adds nothing. */
static void
add_chip (PlateauChipBar *self, int part, char *text)
{
  g_autofree char *name = NULL;
  GtkWidget *chip;
  GtkWidget *label;
  GtkBox *box;

  if (text == NULL)
    return;

  box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                        MAX_CHARACTERS, NULL);
  plateau_label_set_text (label, text);
  gtk_box_append (box, label);
  gtk_box_append (box, gtk_image_new_from_icon_name ("window-close-symbolic"));

  /* Translators: %s is a filter, such as "Hide: parse". */
  name = g_strdup_printf (_ ("Remove “%s”"), text);
  chip = g_object_new (GTK_TYPE_BUTTON, "child", box, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class (chip, "chip");
  plateau_tooltip_set (chip, name);
  plateau_widget_set_name (chip, name);
  g_object_set_data (G_OBJECT (chip), "part", GINT_TO_POINTER (part));
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (remove_chip), self);
  gtk_widget_set_parent (chip, GTK_WIDGET (self));
  g_free (text);
}

static gboolean
is_page_in_sight (PlateauChipBar *self, const char *page)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GVariant) shown =
      G_IS_ACTION_GROUP (window)
          ? g_action_group_get_action_state (G_ACTION_GROUP (window), "side-panel")
          : NULL;

  return shown != NULL && g_variant_get_boolean (shown)
         && g_str_equal (plateau_view_state_get_page (plateau_pane_get_state (self)), page);
}

/* NULL unless a search colours the view with nothing else to say so. */
static char *
describe_search (PlateauChipBar *self)
{
  const PlateauMatches *matches = plateau_analysis_get_matches (plateau_pane_get_analysis (self));
  gboolean of_stacks =
      plateau_views[plateau_view_state_get_view (plateau_pane_get_state (self))]->shows_stacks;
  g_autofree char *text = NULL;
  g_autofree char *count = NULL;
  guint32 n;

  if (matches == NULL || is_page_in_sight (self, "search"))
    return NULL;

  of_stacks = of_stacks && (matches->n_functions > 0 || matches->n_markers == 0);
  n = of_stacks ? matches->n_functions : matches->n_markers;
  text = plateau_clip_text (matches->text, MAX_CHARACTERS / 2);
  if (n == 0 && matches->n_slices > 0)
    {
      count = plateau_matches_describe_slices (matches);
      /* Translators: as in "Search: vector · 12 calls" */
      return g_strdup_printf (_ ("Search: %s · %s"), text, count);
    }
  count = plateau_format_value (n, PLATEAU_UNIT_COUNT);
  return g_strdup_printf (of_stacks ? g_dngettext (GETTEXT_PACKAGE, "Search: %s · %s function",
                                                   "Search: %s · %s functions", n)
                                    : g_dngettext (GETTEXT_PACKAGE, "Search: %s · %s marker",
                                                   "Search: %s · %s markers", n),
                          text, count);
}

/* NULL unless the marker list's filter limits the view with nothing else to say so. */
static char *
describe_marker_filter (PlateauChipBar *self)
{
  PlateauViewState *state = plateau_pane_get_state (self);
  g_autofree char *text =
      plateau_clip_text (plateau_view_state_get_marker_filter (state), MAX_CHARACTERS / 2);

  if (*text == '\0' || !plateau_views[plateau_view_state_get_view (state)]->needs_marker_rows
      || is_page_in_sight (self, "markers"))
    return NULL;
  return g_strdup_printf (_ ("Markers With: %s"), text);
}

static char *
describe_opened (const PlateauQuery *query)
{
  guint n = plateau_query_count_opened (query);

  if (n == 0 || !query->compact
      || plateau_query_find_transform (query, PLATEAU_TRANSFORM_ONLY_MINE) >= 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u Library Row Open", "%u Library Rows Open", n), n);
}

/* The query bar's switch shows My Code, in the views that have it. */
static gboolean
is_on_switch (PlateauChipBar *self, const PlateauTransform *transform)
{
  return transform->kind == PLATEAU_TRANSFORM_ONLY_MINE
         && plateau_views[plateau_view_state_get_view (plateau_pane_get_state (self))]
                ->shows_stacks;
}

static void
plateau_chip_bar_changed (PlateauPane *pane, guint what)
{
  PlateauChipBar *self = PLATEAU_CHIP_BAR (pane);
  g_autofree char *search = describe_search (self);
  g_autofree char *marker_filter = describe_marker_filter (self);
  const PlateauQuery *query = plateau_view_state_get_query (plateau_pane_get_state (self));
  GtkWidget *first;

  if (!(what & (PLATEAU_CHANGE_QUERY | PLATEAU_CHANGE_VIEW))
      && g_strcmp0 (search, self->search) == 0
      && g_strcmp0 (marker_filter, self->marker_filter) == 0)
    return;

  g_free (self->search);
  self->search = g_strdup (search);
  g_free (self->marker_filter);
  self->marker_filter = g_strdup (marker_filter);

  plateau_widget_unparent_children (GTK_WIDGET (self));
  add_chip (self, CHIP_RANGE, plateau_query_describe_range (query));
  add_chip (self, CHIP_DURING,
            plateau_query_describe_during (query, plateau_pane_get_profile (self)));
  for (guint i = 0; i < query->transforms->len; i++)
    if (!is_on_switch (self, &g_array_index (query->transforms, PlateauTransform, i)))
      add_chip (
          self, (int)i,
          plateau_transform_describe (&g_array_index (query->transforms, PlateauTransform, i)));
  add_chip (self, CHIP_INVERT, query->invert ? g_strdup (_ ("Inverted")) : NULL);
  add_chip (self, CHIP_MIN_SHARE, plateau_query_describe_min_share (query));

  first = gtk_widget_get_first_child (GTK_WIDGET (self));
  if (first != gtk_widget_get_last_child (GTK_WIDGET (self)))
    gtk_widget_set_parent (g_object_new (GTK_TYPE_BUTTON, "label", _ ("Remove All"), "action-name",
                                         "win.clear-filters", "focus-on-click", FALSE, "has-frame",
                                         FALSE, NULL),
                           GTK_WIDGET (self));
  add_chip (self, CHIP_OPENED, describe_opened (query));
  add_chip (self, CHIP_MARKER_FILTER, g_steal_pointer (&marker_filter));
  add_chip (self, CHIP_SEARCH, g_steal_pointer (&search));
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL);
}

static void
follow_panel (gpointer data)
{
  PlateauChipBar *self = data;

  self->panel_idle = 0;
  if (plateau_pane_get_analysis (self) != NULL)
    plateau_chip_bar_changed (data, 0);
}

/* The panel may fold away during a layout, when no widget may be added. */
static void
on_panel_toggled (PlateauChipBar *self)
{
  if (self->panel_idle == 0)
    self->panel_idle = g_idle_add_once (follow_panel, self);
}

static void
plateau_chip_bar_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plateau_chip_bar_parent_class)->root (widget);
  if (G_IS_ACTION_GROUP (gtk_widget_get_root (widget)))
    g_signal_connect_swapped (gtk_widget_get_root (widget), "action-state-changed::side-panel",
                              G_CALLBACK (on_panel_toggled), widget);
}

static void
plateau_chip_bar_unroot (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), on_panel_toggled, widget);
  g_clear_handle_id (&PLATEAU_CHIP_BAR (widget)->panel_idle, g_source_remove);
  GTK_WIDGET_CLASS (plateau_chip_bar_parent_class)->unroot (widget);
}

static void
plateau_chip_bar_finalize (GObject *object)
{
  g_free (PLATEAU_CHIP_BAR (object)->search);
  g_free (PLATEAU_CHIP_BAR (object)->marker_filter);
  G_OBJECT_CLASS (plateau_chip_bar_parent_class)->finalize (object);
}

static void
plateau_chip_bar_class_init (PlateauChipBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_chip_bar_finalize;
  GTK_WIDGET_CLASS (klass)->root = plateau_chip_bar_root;
  GTK_WIDGET_CLASS (klass)->unroot = plateau_chip_bar_unroot;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_chip_bar_changed;
}

static void
plateau_chip_bar_init (PlateauChipBar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "chip-bar");
  gtk_widget_set_layout_manager (GTK_WIDGET (self), plateau_wrap_layout_new ());
}
