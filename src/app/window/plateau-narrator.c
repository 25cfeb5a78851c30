/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-narrator.h"
#include "plateau-query-text.h"
#include "plateau-result.h"
#include "plateau-speech.h"
#include "plateau-summary-row.h"
#include "plateau-timeline-strip.h"
#include "plateau-zoom.h"

struct _PlateauNarrator
{
  PlateauPane parent_instance;

  guint untold; /* the changes whose answers are still to come */
  gboolean was_zoomed;
  char *filters; /* of the last result, without its range */
};

G_DEFINE_FINAL_TYPE (PlateauNarrator, plateau_narrator, PLATEAU_TYPE_PANE)

static char *
describe_query (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  g_autofree char *filters = plateau_query_describe (result->query, profile);
  g_autofree char *total = plateau_result_describe_total (result);
  g_autofree char *tracks = plateau_query_describe_tracks (result->query, profile);
  GString *text = g_string_new (NULL);

  if (result->query->transforms->len == 0 && !result->query->has_range
      && result->query->during == PLATEAU_DURING_ALWAYS && result->query->min_share == 0)
    plateau_summary_append_part (text, _ ("No filters"));
  plateau_summary_append_part (text, filters);
  plateau_summary_append_part (text, result->query->compact ? _ ("Compact") : NULL);
  plateau_summary_append_part (text, total);
  if (profile->n_metrics > 1)
    plateau_summary_append_part (
        text, plateau_profile_string (profile, profile->metrics[result->metric].title));
  if (profile->n_tracks > profile->n_runs)
    plateau_summary_append_part (text, tracks);
  return g_string_free (text, FALSE);
}

/* NULL if all is in view. */
static char *
describe_zoom (PlateauViewState *state, const PlateauPicture *picture)
{
  PlateauAxis axis = plateau_picture_get_axis (picture);
  const PlateauZoom *zoom = plateau_view_state_get_zoom (state, axis);
  PlateauViewport viewport = { 0 };
  g_autofree char *part = NULL;

  if (zoom->to <= zoom->from)
    return NULL;

  plateau_zoom_apply (state, picture, &viewport);
  if (plateau_views[picture->view]->needs_chart || plateau_views[picture->view]->needs_marker_rows)
    {
      part = plateau_query_describe_range (&(PlateauQuery){ .has_range = TRUE,
                                                            .range_start = (gint64)viewport.from,
                                                            .range_end = (gint64)viewport.to });
      /* Translators: for a screen reader; %s is a range of time. */
      return g_strdup_printf (_ ("Zoomed to %s"), part);
    }
  part = plateau_format_percent (viewport.to - viewport.from, plateau_picture_get_extent (picture));
  /* Translators: for a screen reader; %s is a percentage. */
  return g_strdup_printf (_ ("Zoomed to %s of the graph"), part);
}

static void
tell_zoom (PlateauNarrator *self, const PlateauPicture *picture)
{
  g_autofree char *text = describe_zoom (plateau_pane_get_state (self), picture);

  if (text != NULL || self->was_zoomed)
    plateau_announce (self, PLATEAU_TOPIC_ZOOM, text != NULL ? text : _ ("Zoomed out fully"));
  self->was_zoomed = text != NULL;
}

/* While it has the focus, the timeline tells of a new range or new tracks itself. */
static gboolean
is_told_by_timeline (PlateauNarrator *self, const PlateauResult *result)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autofree char *before = g_steal_pointer (&self->filters);
  PlateauQuery query = *result->query;

  query.has_range = FALSE;
  self->filters = plateau_query_describe (&query, result->profile);
  return root != NULL && PLATEAU_IS_TIMELINE_STRIP (gtk_root_get_focus (root))
         && g_strcmp0 (before, self->filters) == 0;
}

static void
plateau_narrator_changed (PlateauPane *pane, guint what)
{
  PlateauNarrator *self = PLATEAU_NARRATOR (pane);
  PlateauAnalysis *analysis = plateau_pane_get_analysis (self);
  const PlateauResult *result = plateau_analysis_get_result (analysis);
  PlateauPicture picture;
  guint untold;

  /* The opening choices and a new profile are not the user's steps. */
  if (!(what & (PLATEAU_ANSWER_PROFILE | PLATEAU_ANSWER_RESULT)))
    self->untold |= what;
  if (!plateau_analysis_is_current (analysis))
    return;

  untold = self->untold;
  self->untold = 0;
  if (result != NULL && ((what | untold) & (PLATEAU_ANSWER_RESULT | PLATEAU_CHANGE_QUERY))
      && is_told_by_timeline (self, result))
    untold &= ~(guint)PLATEAU_CHANGE_QUERY;
  if (result == NULL || !gtk_widget_get_mapped (gtk_widget_get_parent (GTK_WIDGET (self))))
    return;

  if (untold & PLATEAU_CHANGE_QUERY)
    {
      g_autofree char *text = describe_query (result);

      plateau_announce (self, PLATEAU_TOPIC_QUERY, text);
    }
  if ((untold & PLATEAU_CHANGE_ZOOM) && plateau_analysis_get_picture (analysis, &picture)
      && plateau_picture_get_empty_reason (&picture) == NULL)
    tell_zoom (self, &picture);
}

static void
plateau_narrator_finalize (GObject *object)
{
  g_free (PLATEAU_NARRATOR (object)->filters);
  G_OBJECT_CLASS (plateau_narrator_parent_class)->finalize (object);
}

static void
plateau_narrator_class_init (PlateauNarratorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_narrator_finalize;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_narrator_changed;
}

static void
plateau_narrator_init (PlateauNarrator *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
