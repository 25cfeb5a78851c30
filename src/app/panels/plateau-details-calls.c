/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-callers.h"
#include "plateau-details-calls.h"
#include "plateau-details-parts.h"
#include "plateau-figure-cell.h"
#include "plateau-name-cell.h"
#include "plateau-runner.h"

#define FIRST_ROWS 3
#define MORE_ROWS 100

typedef enum
{
  SECTION_OWN,
  SECTION_CALLERS,
  SECTION_CALLEES,
  N_SECTIONS,
} Section;

typedef struct
{
  PlateauResult *result;
  guint32 function;
  GArray *calls[N_SECTIONS]; /* PlateauCall; NULL where the section does not apply */
} Job;

/* What a row stands for. The one after the last call shown offers the rest. */
typedef struct
{
  Section section;
  guint position;
} Place;

struct _PlateauDetailsCalls
{
  GtkBox parent_instance;

  PlateauAnalysis *analysis;
  PlateauRunner *runner;
  GtkListBox *list; /* one for all sections, so that the arrow keys cross them */
  GArray *places;   /* Place, per row */
  Job shown;
  guint limits[N_SECTIONS];
};

G_DEFINE_FINAL_TYPE (PlateauDetailsCalls, plateau_details_calls, GTK_TYPE_BOX)

static guint32
get_selected (PlateauDetailsCalls *self)
{
  return plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis))->function;
}

static Place
get_place (PlateauDetailsCalls *self, GtkListBoxRow *row)
{
  return g_array_index (self->places, Place, gtk_list_box_row_get_index (row));
}

static const char *
get_title (Section section)
{
  if (section == SECTION_OWN)
    return _ ("From your code");
  return section == SECTION_CALLERS ? _ ("Called by") : _ ("Calls");
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  Place place = get_place (data, row);

  if (place.position == 0 && gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (row, plateau_details_heading_new (get_title (place.section), 0));
}

static void
add_call (PlateauDetailsCalls *self,
          Section section,
          const PlateauCall *call,
          const PlateauFigureScale *scale)
{
  const PlateauResult *result = self->shown.result;
  gboolean named = call->function != PLATEAU_NONE;
  g_autofree char *title =
      named ? plateau_profile_dup_function_title (result->profile, call->function)
            : g_strdup (_ ("Not from your code"));
  g_autofree char *value = result->comparison != NULL
                               ? plateau_delta_describe (&call->change, result->unit)
                               : plateau_format_value (call->total, result->unit);
  g_autofree char *spoken = g_strdup_printf ("%s: %s, %s", get_title (section), title, value);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *figure = plateau_figure_cell_new ();
  GtkWidget *name = named ? plateau_name_cell_new ()
                          : g_object_new (GTK_TYPE_LABEL, "label", title, "margin-start", 19,
                                          "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  if (result->comparison != NULL)
    plateau_figure_cell_set_change (PLATEAU_FIGURE_CELL (figure), scale, &call->change,
                                    &call->change);
  else
    plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (figure), scale, call->total);
  if (named)
    plateau_name_cell_set_function (PLATEAU_NAME_CELL (name), result, call->function);
  else
    gtk_widget_add_css_class (name, "dim-label");
  gtk_box_append (GTK_BOX (box), figure);
  gtk_box_append (GTK_BOX (box), name);
  gtk_list_box_row_set_activatable (
      GTK_LIST_BOX_ROW (plateau_details_list_add (self->list, box, spoken)), named);
}

static guint
count_calls (PlateauDetailsCalls *self, Section section)
{
  return self->shown.calls[section] != NULL ? self->shown.calls[section]->len : 0;
}

/* A last call is shown rather than offered, which takes as much room. */
static guint
count_shown (PlateauDetailsCalls *self, Section section)
{
  guint n_calls = count_calls (self, section);

  return n_calls <= self->limits[section] + 1 ? n_calls : self->limits[section];
}

static const PlateauCall *
get_call (PlateauDetailsCalls *self, Place place)
{
  return &g_array_index (self->shown.calls[place.section], PlateauCall, place.position);
}

static void
add_rows (PlateauDetailsCalls *self)
{
  const PlateauResult *result = self->shown.result;
  PlateauFigureScale scale = plateau_figure_scale_for (result);

  for (Section section = 0; section < N_SECTIONS; section++)
    for (guint i = 0; i < MIN (count_shown (self, section) + 1, count_calls (self, section)); i++)
      {
        Place place = { section, i };

        g_array_append_val (self->places, place);
        if (result->comparison != NULL)
          plateau_figure_scale_fit_change (&scale, &get_call (self, place)->change);
        else
          plateau_figure_scale_fit (&scale, get_call (self, place)->total);
      }

  for (guint i = 0; i < self->places->len; i++)
    {
      Place place = g_array_index (self->places, Place, i);

      if (place.position < count_shown (self, place.section))
        add_call (self, place.section, get_call (self, place), &scale);
      else
        plateau_details_list_add_more (self->list,
                                       count_calls (self, place.section) - place.position);
    }
}

/* The row at @wanted, else the nearest before it in its section, else the very first. */
static void
focus_place (PlateauDetailsCalls *self, Place wanted)
{
  guint best = 0;

  for (guint i = 0; i < self->places->len; i++)
    {
      Place place = g_array_index (self->places, Place, i);

      if (place.section == wanted.section && place.position <= wanted.position)
        best = i;
    }
  if (self->places->len > 0)
    plateau_details_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int)best)));
}

static void
rebuild (PlateauDetailsCalls *self, gboolean same_function)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  gboolean focused = focus != NULL && gtk_widget_is_focus (focus);
  Place place = focused ? get_place (self, GTK_LIST_BOX_ROW (focus)) : (Place){ 0 };

  gtk_list_box_set_header_func (self->list, NULL, NULL, NULL);
  plateau_details_list_empty (self->list);
  g_array_set_size (self->places, 0);
  add_rows (self);
  gtk_list_box_set_header_func (self->list, update_header, self, NULL);

  if (focused)
    focus_place (self, (Place){ place.section, same_function ? place.position : 0 });
}

static void
on_row_activated (PlateauDetailsCalls *self, GtkListBoxRow *row)
{
  Place place = get_place (self, row);

  if (self->shown.function != get_selected (self))
    return;

  if (place.position < count_shown (self, place.section))
    plateau_view_state_select_function (plateau_analysis_get_state (self->analysis),
                                        get_call (self, place)->function);
  else
    {
      self->limits[place.section] += MORE_ROWS;
      /* Not at once: the list still uses the row. */
      plateau_runner_request (self->runner);
    }
}

static void
clear_job (Job *job)
{
  g_clear_pointer (&job->result, plateau_result_unref);
  for (Section section = 0; section < N_SECTIONS; section++)
    g_clear_pointer (&job->calls[section], g_array_unref);
}

static void
free_job (gpointer job)
{
  clear_job (job);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauDetailsCalls *self = owner;
  PlateauResult *result = plateau_analysis_get_result (self->analysis);
  Job job = { .function = get_selected (self) };

  if (result == NULL || job.function == PLATEAU_NONE)
    return NULL;
  job.result = plateau_result_ref (result);
  return g_memdup2 (&job, sizeof job);
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const PlateauResult *result = job->result;
  GArray **own = &job->calls[SECTION_OWN];

  job->calls[SECTION_CALLERS] = plateau_list_callers (result, &job->function, 1);
  job->calls[SECTION_CALLEES] = plateau_list_callees (result, &job->function, 1);
  if (result->own_modules[result->profile->functions[job->function].module])
    return;

  *own = plateau_list_own_callers (result, job->function);
  if ((*own)->len == 1 && g_array_index (*own, PlateauCall, 0).function == PLATEAU_NONE)
    g_clear_pointer (own, g_array_unref);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauDetailsCalls *self = owner;
  Job *job = data;
  Job old = self->shown;

  if (job->function != get_selected (self))
    return;

  for (Section section = 0; section < N_SECTIONS && job->function != old.function; section++)
    self->limits[section] = FIRST_ROWS;
  self->shown = *job;
  *job = old;
  rebuild (self, self->shown.function == old.function);
  plateau_details_set_stale (GTK_WIDGET (self), FALSE);
}

static const PlateauJobType job_type = { prepare, work, deliver, free_job };

static void
update (PlateauDetailsCalls *self)
{
  if (self->shown.function == get_selected (self)
      && self->shown.result == plateau_analysis_get_result (self->analysis))
    plateau_details_set_stale (GTK_WIDGET (self), FALSE);
  else
    {
      if (self->shown.function != get_selected (self))
        plateau_details_set_stale (GTK_WIDGET (self), TRUE);
      plateau_runner_request (self->runner);
    }
}

static void
plateau_details_calls_dispose (GObject *object)
{
  PlateauDetailsCalls *self = PLATEAU_DETAILS_CALLS (object);

  if (self->list != NULL)
    gtk_list_box_set_header_func (g_steal_pointer (&self->list), NULL, NULL, NULL);
  g_clear_pointer (&self->runner, plateau_runner_free);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_object (&self->analysis);
  clear_job (&self->shown);

  G_OBJECT_CLASS (plateau_details_calls_parent_class)->dispose (object);
}

static void
plateau_details_calls_class_init (PlateauDetailsCallsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = plateau_details_calls_dispose;
}

static void
plateau_details_calls_init (PlateauDetailsCalls *self)
{
  self->shown.function = PLATEAU_NONE;
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  self->runner = plateau_runner_new (&job_type, self);
  self->list = plateau_details_list_new (_ ("Callers and Callees"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
}

GtkWidget *
plateau_details_calls_new (PlateauAnalysis *analysis)
{
  PlateauDetailsCalls *self =
      g_object_new (PLATEAU_TYPE_DETAILS_CALLS, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->analysis = g_object_ref (analysis);
  g_signal_connect_object (analysis, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_analysis_get_state (analysis), "changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
