/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <sys/resource.h>
#include <time.h>

#include "plateau-load.h"
#include "plateau-painter.h"
#include "plateau-picture.h"

#define WIDTH 1920
#define HEIGHT 1080
#define N_FRAMES 20
#define ZOOM 100

/* CPU time, so that other programs on the machine disturb the figures less. */
static double
get_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void
report_step (const char *name, double *since)
{
  g_print ("%-24s %8.1f ms\n", name, get_milliseconds () - *since);
  *since = get_milliseconds ();
}

/* Each frame is one step of a zoom, so that none repeats the one before. */
static void
time_frames (const PlateauPicture *picture, const char *view, gboolean zoomed)
{
  g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
  g_autofree char *name = g_strconcat (view, zoomed ? ", zoomed" : ", whole",
                                       picture->matches != NULL ? ", search" : "", NULL);
  double extent = plateau_picture_get_extent (picture);
  double first = 0;
  double layout = 0;
  double paint = 0;

  for (int i = 0; i <= N_FRAMES; i++)
    {
      double span = extent / (zoomed ? ZOOM : 1) * (1 - 0.01 * i);
      PlateauViewport viewport = { (extent - span) / 2, (extent + span) / 2, 0, WIDTH, HEIGHT, 1 };
      double start = get_milliseconds ();
      g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
      double laid_out = get_milliseconds ();

      cairo_surface_destroy (plateau_painter_paint (painter, scene));
      if (i == 0)
        first = get_milliseconds () - start;
      else
        {
          layout += (laid_out - start) / N_FRAMES;
          paint += (get_milliseconds () - laid_out) / N_FRAMES;
        }
    }
  g_print ("%-24s %8.1f ms (layout %.1f, paint %.1f; first frame %.1f)\n", name, layout + paint,
           layout, paint, first);
}

static void
time_views (PlateauPicture picture, PlateauMatches *matches)
{
  static const char *const names[] = { [PLATEAU_VIEW_FLAME] = "flame",
                                       [PLATEAU_VIEW_CHART] = "chart",
                                       [PLATEAU_VIEW_MARKERS] = "markers" };

  for (guint view = 0; view < G_N_ELEMENTS (names); view++)
    {
      picture.view = view;
      if (plateau_picture_get_empty_reason (&picture) != NULL)
        continue;
      for (int searching = 0; searching < 2; searching++)
        {
          picture.matches = searching ? matches : NULL;
          time_frames (&picture, names[view], FALSE);
          time_frames (&picture, names[view], TRUE);
        }
    }
}

static void
time_query (PlateauProfile *profile, const PlateauQuery *query, const char *name)
{
  double since = get_milliseconds ();
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, &error);

  if (result == NULL)
    g_print ("%-24s %s\n", name, error->message);
  else
    g_print ("%-24s %8.1f ms (%u nodes)\n", name, get_milliseconds () - since,
             result->tree.n_nodes);
}

static void
time_queries (PlateauProfile *profile)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->has_range = TRUE;
  query->range_start = profile->duration / 20 * 9;
  query->range_end = profile->duration / 20 * 11;
  time_query (profile, query, "query, range");
  query->has_range = FALSE;

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_ONLY_MINE, NULL, FALSE, PLATEAU_NONE);
  time_query (profile, query, "query, only my code");
  g_array_set_size (query->transforms, 0);

  query->invert = TRUE;
  time_query (profile, query, "query, inverted");
}

static void
report_memory (const char *name)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_print ("%-24s %8ld MiB\n", name, usage.ru_maxrss / 1024);
}

static gboolean
time_file (GFile *file, const char *search, GError **error)
{
  double since = get_milliseconds ();
  g_autoptr (PlateauProfile) profile = plateau_load_file (file, NULL, error);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (PlateauMatches) matches = NULL;
  g_autoptr (PlateauChart) chart = NULL;
  g_autoptr (PlateauMarkerRows) rows = NULL;

  if (profile == NULL)
    return FALSE;
  report_step ("load", &since);
  result = plateau_result_new (profile, query, NULL, error);
  if (result == NULL)
    return FALSE;
  report_step ("query", &since);
  matches = plateau_matches_new (result, search, FALSE, NULL, error);
  if (matches == NULL)
    return FALSE;
  report_step ("search", &since);
  chart = plateau_chart_new (result, NULL);
  report_step ("chart index", &since);
  rows = plateau_marker_rows_new (result, NULL);
  report_step ("marker rows", &since);

  g_print ("%u nodes, %u deep; %u of %u functions match; %u markers\n", result->tree.n_nodes,
           result->tree.n_depths - 1, matches->n_functions, result->n_functions,
           profile->n_markers);
  time_views ((PlateauPicture){ .result = result, .chart = chart, .marker_rows = rows }, matches);
  report_memory ("peak memory");
  time_queries (profile);
  report_memory ("peak memory, inverted");
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (GError) error = NULL;

  if (argc < 2 || argc > 3)
    {
      g_printerr ("Usage: plateau-benchmark FILE [SEARCH]\n");
      return 2;
    }

  file = g_file_new_for_commandline_arg (argv[1]);
  if (!time_file (file, argc > 2 ? argv[2] : "12", &error))
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }

  return 0;
}
