/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-view-state.h"

struct _PlateauViewState
{
  GObject parent_instance;

  PlateauQuery *query;
  PlateauView view;
  PlateauLook look;
  PlateauZoom zooms[PLATEAU_N_AXES];
  PlateauSelection selection;
  char *search;
  gboolean regex;
};

enum
{
  CHANGED,
  REVEAL,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PlateauViewState, plateau_view_state, G_TYPE_OBJECT)

static void
plateau_view_state_finalize (GObject *object)
{
  PlateauViewState *self = PLATEAU_VIEW_STATE (object);

  for (guint i = 0; i < PLATEAU_N_AXES; i++)
    g_clear_pointer (&self->zooms[i].path, g_array_unref);
  g_clear_pointer (&self->selection.path, g_array_unref);
  plateau_query_free (self->query);
  g_free (self->search);

  G_OBJECT_CLASS (plateau_view_state_parent_class)->finalize (object);
}

static void
plateau_view_state_class_init (PlateauViewStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_view_state_finalize;

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[REVEAL] = g_signal_new ("reveal", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_view_state_init (PlateauViewState *self)
{
  self->query = plateau_query_new ();
  self->search = g_strdup ("");
  self->selection = (PlateauSelection){ .function = PLATEAU_NONE, .marker = PLATEAU_NONE };
}

PlateauViewState *
plateau_view_state_new (void)
{
  return g_object_new (PLATEAU_TYPE_VIEW_STATE, NULL);
}

static void
emit_changed (PlateauViewState *self, guint what)
{
  g_signal_emit (self, signals[CHANGED], 0, what);
}

static gboolean
paths_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || b == NULL || a->len != b->len)
    return a == b;
  return a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (guint32)) == 0;
}

const PlateauQuery *
plateau_view_state_get_query (PlateauViewState *self)
{
  return self->query;
}

void
plateau_view_state_set_query (PlateauViewState *self, const PlateauQuery *query)
{
  if (plateau_query_equal (self->query, query))
    return;

  plateau_query_free (self->query);
  self->query = plateau_query_copy (query);
  /* A span's lane and extent mean something only in the result that they came from. */
  self->selection.span = (PlateauItem){ 0 };
  emit_changed (self, PLATEAU_CHANGE_QUERY);
}

PlateauView
plateau_view_state_get_view (PlateauViewState *self)
{
  return self->view;
}

void
plateau_view_state_set_view (PlateauViewState *self, PlateauView view)
{
  if (self->view == view)
    return;

  self->view = view;
  emit_changed (self, PLATEAU_CHANGE_VIEW);
}

PlateauLook
plateau_view_state_get_look (PlateauViewState *self)
{
  return self->look;
}

void
plateau_view_state_set_look (PlateauViewState *self, PlateauLook look)
{
  if (memcmp (&self->look, &look, sizeof look) == 0)
    return;

  self->look = look;
  emit_changed (self, PLATEAU_CHANGE_LOOK);
}

const char *
plateau_view_state_get_search (PlateauViewState *self, gboolean *regex)
{
  if (regex != NULL)
    *regex = self->regex;
  return self->search;
}

void
plateau_view_state_set_search (PlateauViewState *self, const char *text, gboolean regex)
{
  g_autofree char *previous = NULL;

  if (g_str_equal (self->search, text) && self->regex == regex)
    return;

  previous = self->search;
  self->search = g_strdup (text);
  self->regex = regex;
  emit_changed (self, PLATEAU_CHANGE_SEARCH);
}

const PlateauZoom *
plateau_view_state_get_zoom (PlateauViewState *self, PlateauAxis axis)
{
  return &self->zooms[axis];
}

void
plateau_view_state_set_zoom (PlateauViewState *self, PlateauAxis axis, const PlateauZoom *zoom)
{
  PlateauZoom *current = &self->zooms[axis];
  PlateauZoom wanted = zoom != NULL ? *zoom : (PlateauZoom){ 0 };

  if (current->from == wanted.from && current->to == wanted.to
      && paths_equal (current->path, wanted.path))
    return;

  if (wanted.path != NULL)
    g_array_ref (wanted.path);
  g_clear_pointer (&current->path, g_array_unref);
  *current = wanted;
  emit_changed (self, PLATEAU_CHANGE_ZOOM);
}

const PlateauSelection *
plateau_view_state_get_selection (PlateauViewState *self)
{
  return &self->selection;
}

/* Takes over the selection's path. */
static void
take_selection (PlateauViewState *self, PlateauSelection selection)
{
  PlateauSelection *current = &self->selection;
  gboolean same = current->function == selection.function && current->marker == selection.marker
                  && paths_equal (current->path, selection.path)
                  && plateau_item_equal (&current->span, &selection.span);

  g_clear_pointer (&current->path, g_array_unref);
  *current = selection;
  if (!same)
    emit_changed (self, PLATEAU_CHANGE_SELECTION);
}

void
plateau_view_state_select_function (PlateauViewState *self, guint32 function)
{
  take_selection (self, (PlateauSelection){ .function = function, .marker = PLATEAU_NONE });
}

void
plateau_view_state_select_node (PlateauViewState *self,
                                const PlateauTree *tree,
                                guint32 node,
                                const PlateauItem *span)
{
  PlateauSelection selection = { .function = tree->nodes[node].function, .marker = PLATEAU_NONE };

  if (selection.function != PLATEAU_NONE)
    selection.path = plateau_tree_dup_path (tree, node);
  if (span != NULL)
    selection.span = *span;
  take_selection (self, selection);
}

void
plateau_view_state_select_marker (PlateauViewState *self, guint32 marker)
{
  take_selection (self, (PlateauSelection){ .function = PLATEAU_NONE, .marker = marker });
}

void
plateau_view_state_reveal (PlateauViewState *self)
{
  if (self->selection.marker != PLATEAU_NONE)
    plateau_view_state_set_view (self, PLATEAU_VIEW_MARKERS);
  else if (self->view == PLATEAU_VIEW_MARKERS)
    plateau_view_state_set_view (self, PLATEAU_VIEW_FLAME);

  g_signal_emit (self, signals[REVEAL], 0);
}

guint32
plateau_selection_find_node (const PlateauSelection *selection, const PlateauTree *tree)
{
  guint32 node;

  if (selection->path == NULL)
    return PLATEAU_NONE;

  node = plateau_tree_follow (tree, selection->path);
  return tree->nodes[node].depth == selection->path->len ? node : PLATEAU_NONE;
}
