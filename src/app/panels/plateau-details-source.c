/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-details-source.h"
#include "plateau-dialogs.h"
#include "plateau-escape.h"
#include "plateau-line-table.h"
#include "plateau-list.h"
#include "plateau-runner.h"
#include "plateau-settings.h"
#include "plateau-source-text.h"
#include "plateau-widgets.h"

#define FOLDERS_KEY "source-folders"
#define MAX_FOLDERS 16
#define LINES_AT_ONCE 50

typedef struct
{
  PlateauResult *result;
  guint32 function;
  char **folders;
  guint limit;

  guint n_left_out;
  PlateauSourceText *source;
  PlateauTable *table; /* NULL if no line was recorded */
  gboolean too_short;  /* the file lacks some of the lines */
  GError *error;
} Job;

typedef struct
{
  char *path;
  GAppInfo *editor;
  GError *error;
} Opening;

struct _PlateauDetailsSource
{
  PlateauPane parent_instance;

  PlateauRunner *runner;
  PlateauRunner *opener;
  GtkWidget *side_label;
  GtkWidget *note_label;
  PlateauList *list;
  GtkWidget *footnote;
  GtkWidget *more_button;
  GtkWidget *open_button;
  GtkWidget *choose_button;
  guint32 function;
  guint limit;
  char *path;          /* of the text that is shown */
  gboolean wants_line; /* one has been selected, and its text is yet to be looked for */
};

static guint line_found_signal;

G_DEFINE_FINAL_TYPE (PlateauDetailsSource, plateau_details_source, PLATEAU_TYPE_PANE)

static gpointer
prepare (gpointer owner)
{
  PlateauDetailsSource *self = owner;
  PlateauResult *result = plateau_pane_get_result (self);
  Job job = { .function = self->function, .limit = self->limit };

  if (result == NULL || job.function == PLATEAU_NONE
      || !(gtk_widget_get_mapped (owner) || self->wants_line))
    return NULL;
  job.result = plateau_result_ref (result);
  job.folders = g_settings_get_strv (plateau_settings_get (), FOLDERS_KEY);
  return g_memdup2 (&job, sizeof job);
}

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
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const PlateauProfile *profile = job->result->profile;
  const char *file = plateau_profile_string (profile, profile->functions[job->function].file);
  g_autoptr (GArray) lines = plateau_list_lines (job->result, job->function);
  PlateauLineTexts texts = { .dup_line = dup_source_line };
  guint32 last;

  if (lines->len > job->limit)
    {
      job->n_left_out = lines->len - job->limit;
      g_array_sort (lines, compare_totals);
      g_array_set_size (lines, job->limit);
      g_array_sort (lines, compare_numbers);
    }
  /* Names such as "<cfunc>" and "<string>" stand for no file. */
  if (*file != '\0' && *file != '<')
    job->source = plateau_source_text_find (file, (const char *const *)job->folders, &job->error);

  last = lines->len > 0 ? g_array_index (lines, PlateauLine, lines->len - 1).line : 0;
  texts.data = job->source;
  texts.n_lines = job->source != NULL ? job->source->ends->len : 0;
  job->too_short = job->source != NULL && last > texts.n_lines;
  if (last > 0)
    job->table = plateau_line_table_new (job->result, job->function, lines,
                                         job->source != NULL ? &texts : NULL);
}

static void
show_note (GtkWidget *label, const char *text)
{
  g_autofree char *line = plateau_escape_line (text != NULL ? text : "");

  plateau_label_set_text (label, line);
  gtk_widget_set_visible (label, text != NULL);
}

static void
show_lines (PlateauDetailsSource *self, const Job *job)
{
  /* A match by suffix may be another file of that name, so say which it is. */
  g_autofree char *path = job->source != NULL ? g_filename_display_name (job->source->path) : NULL;
  const char *note = job->table == NULL ? _ ("No lines were recorded for this function") : NULL;

  gtk_widget_set_visible (self->side_label, job->table != NULL && job->result->comparison != NULL);
  show_note (self->note_label,
             job->too_short ? _ ("This file is shorter than the one that was profiled") : note);
  plateau_widget_set_class (self->note_label, "warning", job->too_short);
  plateau_widget_set_class (self->note_label, "dim-label", !job->too_short);
  plateau_list_set_table (self->list, _ ("Source"), job->table, NULL);
  show_note (self->footnote, job->error != NULL ? job->error->message : path);
}

static GtkWidget *
find_selected_row (GtkWidget *list)
{
  GtkWidget *row = gtk_widget_get_first_child (plateau_list_get_body (PLATEAU_LIST (list)));

  while (row != NULL && !(gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED))
    row = gtk_widget_get_next_sibling (row);
  return row;
}

static void
show_selected_line (PlateauDetailsSource *self, const Job *job)
{
  guint32 line = plateau_view_state_get_selection (plateau_pane_get_state (self))->line;
  gboolean wanted = self->wants_line;

  self->wants_line = FALSE;
  if (line == 0 || job->table == NULL)
    return;

  plateau_list_select (self->list, plateau_line_table_find (job->table, line), FALSE);
  if (wanted && job->source != NULL)
    g_signal_emit (self, line_found_signal, 0);
  if (wanted)
    plateau_widget_scroll_to (self->list, find_selected_row);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauDetailsSource *self = owner;
  const Job *job = data;
  g_autofree char *more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u Lighter Line…", "%u Lighter Lines…", job->n_left_out),
      job->n_left_out);

  if (job->function != self->function || job->result->profile != plateau_pane_get_profile (self))
    return;

  g_free (self->path);
  self->path = job->source != NULL ? g_strdup (job->source->path) : NULL;
  show_lines (self, job);
  gtk_button_set_label (GTK_BUTTON (self->more_button), more);
  gtk_widget_set_visible (self->more_button, job->n_left_out > 0);
  gtk_widget_set_visible (self->open_button, job->source != NULL);
  gtk_widget_set_visible (self->choose_button, job->source != NULL || job->error != NULL);
  plateau_widget_set_class (self, "stale", FALSE);
  show_selected_line (self, job);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  plateau_result_unref (job->result);
  g_strfreev (job->folders);
  g_clear_pointer (&job->table, plateau_table_unref);
  plateau_source_text_free (job->source);
  g_clear_error (&job->error);
  g_free (job);
}

static const PlateauJobType job_type = { prepare, work, deliver, free_job };

static gpointer
prepare_opening (gpointer owner)
{
  PlateauDetailsSource *self = owner;
  Opening opening = { .path = g_strdup (self->path) };

  return opening.path != NULL ? g_memdup2 (&opening, sizeof opening) : NULL;
}

static void
find_editor (gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  /* It may have been replaced since it was shown. */
  g_autoptr (PlateauSourceText) source = plateau_source_text_read (opening->path, &opening->error);

  /* Never the handler of the file's own type, which might run it. */
  if (source != NULL)
    opening->editor = g_app_info_get_default_for_type ("text/plain", FALSE);
}

static void
launch_editor (gpointer owner, gpointer data)
{
  Opening *opening = data;
  g_autoptr (GFile) file = g_file_new_for_path (opening->path);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (owner));
  GList files = { .data = file };

  if (opening->editor != NULL
      && g_app_info_launch (opening->editor, &files, G_APP_LAUNCH_CONTEXT (context),
                            &opening->error))
    return;

  plateau_dialog_error (GTK_WINDOW (gtk_widget_get_root (owner)), _ ("Cannot Open the File"),
                        opening->error != NULL ? opening->error->message
                                               : _ ("No application is set to open plain text."));
}

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_clear_object (&opening->editor);
  g_clear_error (&opening->error);
  g_free (opening);
}

static const PlateauJobType opening_type = { prepare_opening, find_editor, launch_editor,
                                             free_opening };

static void
on_open_clicked (PlateauDetailsSource *self)
{
  plateau_runner_request (self->opener);
}

static void
remember_folder (GListModel *files, gpointer data)
{
  g_autoptr (GFile) folder = files != NULL ? g_list_model_get_item (files, 0) : NULL;
  g_auto (GStrv) old = g_settings_get_strv (plateau_settings_get (), FOLDERS_KEY);
  const char *folders[MAX_FOLDERS + 1] = { folder != NULL ? g_file_peek_path (folder) : NULL };
  guint n_folders = 1;

  if (folder == NULL)
    return;
  if (folders[0] == NULL || !g_utf8_validate (folders[0], -1, NULL))
    {
      plateau_dialog_error (NULL, _ ("Cannot Use the Folder"),
                            _ ("It must be a local folder whose name is valid UTF-8."));
      return;
    }

  for (guint i = 0; old[i] != NULL && n_folders < MAX_FOLDERS; i++)
    if (!g_str_equal (old[i], folders[0]))
      folders[n_folders++] = old[i];
  g_settings_set_strv (plateau_settings_get (), FOLDERS_KEY, folders);
}

static void
on_choose_clicked (GtkWidget *button)
{
  plateau_dialog_choose_folder (GTK_WINDOW (gtk_widget_get_root (button)),
                                _ ("Choose Source Folder"), remember_folder, NULL);
}

static void
update (PlateauDetailsSource *self)
{
  guint32 function = plateau_view_state_get_selection (plateau_pane_get_state (self))->function;

  if (function != self->function || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      self->function = function;
      self->limit = LINES_AT_ONCE;
      g_clear_pointer (&self->path, g_free);
      plateau_widget_set_class (self, "stale", TRUE);
      if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
        plateau_list_set_table (self->list, _ ("Source"), NULL, NULL);
    }
  plateau_runner_request (self->runner);
}

static void
on_more_clicked (PlateauDetailsSource *self)
{
  self->limit += LINES_AT_ONCE;
  update (self);
}

static void
plateau_details_source_changed (PlateauPane *pane, guint what)
{
  PlateauDetailsSource *self = PLATEAU_DETAILS_SOURCE (pane);

  if (what & PLATEAU_CHANGE_SELECTION)
    self->wants_line = plateau_view_state_get_selection (plateau_pane_get_state (self))->line != 0;
  if (what & (PLATEAU_ANSWER_RESULT | PLATEAU_CHANGE_SELECTION))
    update (self);
}

static void
plateau_details_source_dispose (GObject *object)
{
  PlateauDetailsSource *self = PLATEAU_DETAILS_SOURCE (object);

  g_clear_pointer (&self->runner, plateau_runner_free);
  g_clear_pointer (&self->opener, plateau_runner_free);
  g_clear_pointer (&self->path, g_free);

  G_OBJECT_CLASS (plateau_details_source_parent_class)->dispose (object);
}

static void
plateau_details_source_class_init (PlateauDetailsSourceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_details_source_dispose;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_details_source_changed;
  line_found_signal = g_signal_new ("line-found", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-details-source.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, open_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, choose_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, side_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, note_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, footnote);
  gtk_widget_class_bind_template_child (widget_class, PlateauDetailsSource, more_button);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_open_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_more_clicked);
}

static void
plateau_details_source_init (PlateauDetailsSource *self)
{
  self->function = PLATEAU_NONE;
  self->runner = plateau_runner_new (&job_type, self);
  self->opener = plateau_runner_new (&opening_type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  plateau_list_set_style (
      self->list, (PlateauListStyle){
                      .embedded = TRUE, .headings = TRUE, .row_padding = 1, .column_spacing = 6 });
  g_signal_connect_object (plateau_settings_get (), "changed::" FOLDERS_KEY, G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
}
