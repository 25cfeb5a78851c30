/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-canvas.h"
#include "plateau-help.h"
#include "plateau-loader.h"

#define PICTURE_HEIGHT 150

/* These functions are in libraries, so that they get other colours. */
#define PARSE "parse (node_modules/json/a.js:1)"
#define LINE "line (node_modules/text/a.js:1)"
#define WORD "word (node_modules/text/a.js:2)"

/* The template's text speaks of these names and shares. */
#define STACKS                                                                                     \
  "main;load 5\n"                                                                                  \
  "main;load;" PARSE " 55\n"                                                                       \
  "main;draw 6\n"                                                                                  \
  "main;draw;page 2\n"                                                                             \
  "main;draw;page;" LINE " 2\n"                                                                    \
  "main;draw;page;" LINE ";" WORD " 12\n"                                                          \
  "main;save 18\n"

struct _PlateauHelp
{
  AdwBin parent_instance;

  GtkFrame *frame;

  PlateauLoader *loader;
};

G_DEFINE_FINAL_TYPE (PlateauHelp, plateau_help, ADW_TYPE_BIN)

static void
on_loader_changed (PlateauHelp *self)
{
  PlateauProfile *profile = plateau_loader_get_profile (self->loader);
  g_autoptr (PlateauViewState) state = NULL;
  g_autoptr (PlateauAnalysis) analysis = NULL;

  if (profile == NULL || gtk_frame_get_child (self->frame) != NULL)
    return;

  state = plateau_view_state_new ();
  analysis = plateau_analysis_new (profile, state, G_MAXUINT32);
  gtk_frame_set_child (self->frame, g_object_new (PLATEAU_TYPE_CANVAS, "analysis", analysis,
                                                  "focusable", FALSE, NULL));
}

static void
plateau_help_dispose (GObject *object)
{
  g_clear_object (&PLATEAU_HELP (object)->loader);
  G_OBJECT_CLASS (plateau_help_parent_class)->dispose (object);
}

static void
plateau_help_class_init (PlateauHelpClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_help_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-help.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauHelp, frame);
}

static void
plateau_help_init (PlateauHelp *self)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (STACKS, -1, NULL);
  int dpi;

  gtk_widget_init_template (GTK_WIDGET (self));
  /* The rows grow with large text. */
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-xft-dpi", &dpi, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->frame), -1,
                               PICTURE_HEIGHT * MAX (dpi / 1024, 96) / 96);

  self->loader = plateau_loader_new (&(PlateauOrigin){ NULL, stream }, 1);
  g_signal_connect_object (self->loader, "changed", G_CALLBACK (on_loader_changed), self,
                           G_CONNECT_SWAPPED);
}
