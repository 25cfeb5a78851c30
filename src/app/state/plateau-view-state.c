/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-view-state.h"

#define MAX_STEPS 200

/* One place in the history. */
typedef struct
{
  PlateauQuery *query;
  PlateauView view;
  PlateauZoom zooms[PLATEAU_N_AXES];
} Step;

struct _PlateauViewState
{
  GObject parent_instance;

  Step now;
  GQueue back;
  GQueue forward;
  gboolean join_next;

  PlateauLook look;
  PlateauSelection selection;
  char *search;
  gboolean regex;
  GVariant *sorts;
  char *page;
  GArray *expansions;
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
step_clear (Step *step)
{
  for (guint i = 0; i < PLATEAU_N_AXES; i++)
    g_clear_pointer (&step->zooms[i].path, g_array_unref);
  g_clear_pointer (&step->query, plateau_query_free);
}

static void
step_free (gpointer step)
{
  step_clear (step);
  g_free (step);
}

static Step *
step_copy (const Step *step)
{
  Step *copy = g_memdup2 (step, sizeof *step);

  copy->query = plateau_query_copy (step->query);
  for (guint i = 0; i < PLATEAU_N_AXES; i++)
    if (copy->zooms[i].path != NULL)
      g_array_ref (copy->zooms[i].path);
  return copy;
}

static void
plateau_view_state_finalize (GObject *object)
{
  PlateauViewState *self = PLATEAU_VIEW_STATE (object);

  step_clear (&self->now);
  plateau_view_state_forget_history (self);
  g_clear_pointer (&self->selection.path, g_array_unref);
  g_free (self->search);
  g_variant_unref (self->sorts);
  g_free (self->page);
  g_array_unref (self->expansions);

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
  self->now.query = plateau_query_new ();
  self->search = g_strdup ("");
  self->sorts = g_variant_ref_sink (g_variant_new ("a{sv}", NULL));
  self->page = g_strdup ("");
  self->expansions = plateau_expansions_new ();
  self->selection = (PlateauSelection){ .function = PLATEAU_NONE, .marker = PLATEAU_NONE };
}

PlateauViewState *
plateau_view_state_new (void)
{
  return g_object_new (PLATEAU_TYPE_VIEW_STATE, NULL);
}

/* A function that is gone ends the path, so a zoom falls back on the nearest caller. */
static GArray *
translate_path (const GArray *path, const PlateauTranslation *translation)
{
  GArray *copy = path != NULL ? g_array_copy ((GArray *)path) : NULL;

  for (guint i = 0; copy != NULL && i < copy->len; i++)
    g_array_index (copy, guint32, i) =
        plateau_translate_function (translation, g_array_index (path, guint32, i));
  return copy;
}

static Step
translate_step (const Step *step, const PlateauTranslation *translation)
{
  Step copy = *step;

  copy.query = plateau_translate_query (translation, step->query);
  for (guint i = 0; i < PLATEAU_N_AXES; i++)
    copy.zooms[i].path = translate_path (step->zooms[i].path, translation);
  return copy;
}

static void
translate_history (GQueue *copy, const GQueue *steps, const PlateauTranslation *translation)
{
  for (const GList *link = steps->head; link != NULL; link = link->next)
    {
      Step step = translate_step (link->data, translation);

      g_queue_push_tail (copy, g_memdup2 (&step, sizeof step));
    }
}

PlateauViewState *
plateau_view_state_new_translated (PlateauViewState *other, const PlateauTranslation *translation)
{
  PlateauViewState *self = plateau_view_state_new ();

  step_clear (&self->now);
  self->now = translate_step (&other->now, translation);
  translate_history (&self->back, &other->back, translation);
  translate_history (&self->forward, &other->forward, translation);

  self->look = other->look;
  plateau_view_state_set_search (self, other->search, other->regex);
  self->selection.function = plateau_translate_function (translation, other->selection.function);
  self->selection.marker = plateau_translate_marker (translation, other->selection.marker);
  if (self->selection.function != PLATEAU_NONE)
    self->selection.path = translate_path (other->selection.path, translation);
  return self;
}

void
plateau_view_state_translate (PlateauViewState *self, const PlateauTranslation *translation)
{
  g_autoptr (PlateauViewState) other = plateau_view_state_new_translated (self, translation);
  g_autoptr (GArray) expansions = self->expansions;
  PlateauViewState old = *self;

  self->now = other->now;
  self->back = other->back;
  self->forward = other->forward;
  self->selection = other->selection;
  other->now = old.now;
  other->back = old.back;
  other->forward = old.forward;
  other->selection = old.selection;

  self->expansions = g_array_copy (expansions);
  for (guint i = 0; i < expansions->len; i++)
    g_array_index (self->expansions, PlateauExpansion, i).function = plateau_translate_function (
        translation, g_array_index (expansions, PlateauExpansion, i).function);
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
  return self->now.query;
}

/* Call before any change to the step, with whether there will be one. */
static gboolean
begin_step (PlateauViewState *self, gboolean changing)
{
  gboolean join = self->join_next && !g_queue_is_empty (&self->back);

  self->join_next = FALSE;
  if (!changing)
    return FALSE;

  g_queue_clear_full (&self->forward, step_free);
  if (!join)
    g_queue_push_head (&self->back, step_copy (&self->now));
  if (self->back.length > MAX_STEPS)
    step_free (g_queue_pop_tail (&self->back));
  return TRUE;
}

static void
clear_zoom (PlateauZoom *zoom)
{
  g_clear_pointer (&zoom->path, g_array_unref);
  zoom->from = zoom->to = 0;
}

static gboolean
have_same_paths (const PlateauQuery *a, const PlateauQuery *b)
{
  return a->invert == b->invert && plateau_query_transforms_equal (a, b);
}

/* Drops the parts of the selection that would mean something else under the query that follows. */
static guint
loosen_selection (PlateauViewState *self, const PlateauQuery *next)
{
  self->selection.span = (PlateauItem){ 0 };
  if (self->selection.path == NULL || have_same_paths (self->now.query, next))
    return 0;

  g_clear_pointer (&self->selection.path, g_array_unref);
  return PLATEAU_CHANGE_SELECTION;
}

void
plateau_view_state_set_query (PlateauViewState *self, const PlateauQuery *query)
{
  g_autoptr (PlateauQuery) old = NULL;
  guint what = PLATEAU_CHANGE_QUERY;

  if (!begin_step (self, !plateau_query_equal (self->now.query, query)))
    return;

  what |= loosen_selection (self, query);
  old = self->now.query;
  self->now.query = plateau_query_copy (query);

  clear_zoom (&self->now.zooms[PLATEAU_AXIS_SANDWICH]);
  if (!have_same_paths (old, query))
    clear_zoom (&self->now.zooms[PLATEAU_AXIS_WEIGHT]);

  if (!query->has_range && old->has_range)
    clear_zoom (&self->now.zooms[PLATEAU_AXIS_TIME]);
  else if (query->has_range
           && (!old->has_range || query->range_start != old->range_start
               || query->range_end != old->range_end))
    self->now.zooms[PLATEAU_AXIS_TIME] =
        (PlateauZoom){ NULL, (double)query->range_start, (double)query->range_end };

  emit_changed (self, what);
}

static void
set_ownership (PlateauQuery *query, char **own, char **foreign)
{
  g_strfreev (query->own_modules);
  g_strfreev (query->foreign_modules);
  query->own_modules = g_strdupv (own);
  query->foreign_modules = g_strdupv (foreign);
}

void
plateau_view_state_set_ownership (PlateauViewState *self, char **own, char **foreign)
{
  set_ownership (self->now.query, own, foreign);
  self->selection.span = (PlateauItem){ 0 };
  emit_changed (self, PLATEAU_CHANGE_QUERY);
}

void
plateau_view_state_forget_history (PlateauViewState *self)
{
  g_queue_clear_full (&self->back, step_free);
  g_queue_clear_full (&self->forward, step_free);
}

void
plateau_view_state_join_next (PlateauViewState *self)
{
  self->join_next = TRUE;
}

gboolean
plateau_view_state_can_travel (PlateauViewState *self, gboolean forward)
{
  return !g_queue_is_empty (forward ? &self->forward : &self->back);
}

void
plateau_view_state_travel (PlateauViewState *self, gboolean forward)
{
  g_autofree Step *step = g_queue_pop_head (forward ? &self->forward : &self->back);
  guint what = PLATEAU_CHANGE_ZOOM;

  if (step == NULL)
    return;

  set_ownership (step->query, self->now.query->own_modules, self->now.query->foreign_modules);
  if (!plateau_query_equal (step->query, self->now.query))
    what |= PLATEAU_CHANGE_QUERY | loosen_selection (self, step->query);
  else if (step->view != self->now.view)
    what |= PLATEAU_CHANGE_VIEW;

  /* A zoom is undone in the view where it was made. A query shows in any view. */
  if (!(what & PLATEAU_CHANGE_VIEW))
    step->view = self->now.view;

  g_queue_push_head (forward ? &self->back : &self->forward, g_memdup2 (&self->now, sizeof *step));
  self->now = *step;
  emit_changed (self, what);
}

PlateauView
plateau_view_state_get_view (PlateauViewState *self)
{
  return self->now.view;
}

void
plateau_view_state_set_view (PlateauViewState *self, PlateauView view)
{
  if (self->now.view == view)
    return;

  self->now.view = view;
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

const char *
plateau_view_state_get_sort (PlateauViewState *self, const char *list, gboolean *descending)
{
  const char *column = NULL;

  *descending = FALSE;
  g_variant_lookup (self->sorts, list, "(&sb)", &column, descending);
  return g_intern_string (column);
}

void
plateau_view_state_set_sort (PlateauViewState *self,
                             const char *list,
                             const char *column,
                             gboolean descending)
{
  gboolean was_descending;
  GVariantDict sorts;

  if (g_strcmp0 (plateau_view_state_get_sort (self, list, &was_descending), column) == 0
      && was_descending == descending)
    return;

  g_variant_dict_init (&sorts, self->sorts);
  g_variant_dict_insert (&sorts, list, "(sb)", column, descending);
  g_variant_unref (self->sorts);
  self->sorts = g_variant_ref_sink (g_variant_dict_end (&sorts));
  emit_changed (self, PLATEAU_CHANGE_SORT);
}

const char *
plateau_view_state_get_page (PlateauViewState *self)
{
  return self->page;
}

void
plateau_view_state_set_page (PlateauViewState *self, const char *page)
{
  if (g_str_equal (self->page, page))
    return;

  g_free (self->page);
  self->page = g_strdup (page);
  emit_changed (self, PLATEAU_CHANGE_PAGE);
}

GArray *
plateau_view_state_get_expansions (PlateauViewState *self)
{
  return self->expansions;
}

const PlateauZoom *
plateau_view_state_get_zoom (PlateauViewState *self, PlateauAxis axis)
{
  return &self->now.zooms[axis];
}

void
plateau_view_state_set_zoom (PlateauViewState *self, PlateauAxis axis, const PlateauZoom *zoom)
{
  PlateauZoom *current = &self->now.zooms[axis];
  PlateauZoom wanted = zoom != NULL ? *zoom : (PlateauZoom){ 0 };

  if (!begin_step (self, current->from != wanted.from || current->to != wanted.to
                             || !paths_equal (current->path, wanted.path)))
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

  if (current->function != selection.function)
    clear_zoom (&self->now.zooms[PLATEAU_AXIS_SANDWICH]);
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
  else if (self->now.view == PLATEAU_VIEW_MARKERS)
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
