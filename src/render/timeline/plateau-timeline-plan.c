/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-plan.h"

#include <math.h>

#include "plateau-bisect.h"

#define USUAL_HEIGHT 16
#define NAMED_HEIGHT 13
#define LEAST_HEIGHT 3
/* One or two graphs share this. */
#define LEAST_GRAPHS_HEIGHT 32
/* More room makes rows thicker and shows no more than this, which bounds the work of a frame. */
#define MAX_LINES_IN_SIGHT 64

static gboolean
is_shown (const PlateauTimelineRows *rows,
          const PlateauTimelineRow *row,
          const PlateauTimelineOptions *options)
{
  /* The sum of two sides would mean nothing. */
  gboolean collapsed = options->collapsed && !rows->compared;

  if (row->kind == PLATEAU_TIMELINE_SUM)
    return collapsed || rows->n_threads == 0 || (!options->idle && rows->items[rows->busiest].idle);
  if (collapsed)
    return row->kind == PLATEAU_TIMELINE_MARKERS;
  return options->idle || !row->idle;
}

static void
list_lines (PlateauTimelinePlan *self, const PlateauTimelineOptions *options)
{
  guint deepest = G_MAXUINT;

  self->lines = g_new (PlateauTimelineLine, self->rows->n_items);
  for (guint32 i = 0; i < self->rows->n_items; i++)
    {
      const PlateauTimelineRow *row = &self->rows->items[i];
      gboolean toggled = row->key != NULL && options->toggled != NULL
                         && g_hash_table_contains (options->toggled, row->key);

      if (row->depth > deepest || !is_shown (self->rows, row, options))
        continue;
      self->lines[self->n_lines++] = (PlateauTimelineLine){ i, row->starts_folded != toggled };
      deepest = row->starts_folded != toggled ? row->depth : G_MAXUINT;
    }
}

typedef enum
{
  SHARE_GRAPHS,  /* all threads and groups are equally tall */
  SHARE_CROWDS,  /* a thread with few siblings keeps its name */
  SHARE_THREADS, /* only headings keep their names */
} Sharing;

/* Whether @line takes a share of the room that the others leave. */
static gboolean
shares (const PlateauTimelinePlan *self, guint32 line, Sharing sharing)
{
  const PlateauTimelineRow *row = plateau_timeline_plan_get_row (self, line);

  if (sharing == SHARE_GRAPHS)
    return row->group != NULL || row->kind == PLATEAU_TIMELINE_SUM;
  return sharing == SHARE_CROWDS ? row->in_crowd : row->kind == PLATEAU_TIMELINE_THREAD;
}

static int
count_sharing (const PlateauTimelinePlan *self, Sharing sharing)
{
  int count = 0;

  for (guint32 i = 0; i < self->n_lines; i++)
    count += shares (self, i, sharing) ? 1 : 0;
  return count;
}

/* Negative if the lines that do not share are too many. */
static int
divide_room (const PlateauTimelinePlan *self, Sharing sharing, int room)
{
  int count = count_sharing (self, sharing);
  int left = room - ((int)self->n_lines - count) * self->named_height;

  return left < 0 ? -1 : left / MAX (count, 1);
}

PlateauTimelinePlan *
plateau_timeline_plan_new (PlateauTimelineRows *rows, const PlateauTimelineOptions *options)
{
  PlateauTimelinePlan *self = g_new0 (PlateauTimelinePlan, 1);
  int usual = (int)round (USUAL_HEIGHT * options->text_scale);
  int room = options->room;
  Sharing sharing = SHARE_GRAPHS;
  int pitch;

  self->rows = plateau_timeline_rows_ref (rows);
  self->named_height = (int)round (NAMED_HEIGHT * options->text_scale);
  list_lines (self, options);

  pitch = divide_room (self, sharing, room);
  self->squeezed = pitch < self->named_height;
  if (!self->squeezed || options->named)
    {
      int most = MAX (usual, LEAST_GRAPHS_HEIGHT / MAX (count_sharing (self, sharing), 1));

      /* Room that the user added makes even a few rows taller. */
      most = MAX (most * room / PLATEAU_TIMELINE_ROOM, most);
      pitch = MAX (MIN (pitch, most), self->named_height);
    }
  else
    {
      gboolean few_named = divide_room (self, SHARE_CROWDS, room / 2) >= 0;
      int least = MAX (LEAST_HEIGHT, room / MAX_LINES_IN_SIGHT);

      sharing = SHARE_CROWDS;
      if (divide_room (self, sharing, room) < least
          && (!few_named || divide_room (self, SHARE_THREADS, room) >= least))
        sharing = SHARE_THREADS;
      pitch = MIN (MAX (divide_room (self, sharing, room), least), self->named_height);
    }

  for (guint32 i = 0; i < self->n_lines; i++)
    {
      self->lines[i].y = self->height;
      self->lines[i].height = shares (self, i, sharing) ? pitch : self->named_height;
      self->height += self->lines[i].height;
    }
  return self;
}

void
plateau_timeline_plan_free (PlateauTimelinePlan *self)
{
  plateau_timeline_rows_unref (self->rows);
  g_free (self->lines);
  g_free (self);
}

guint32
plateau_timeline_plan_find (const PlateauTimelinePlan *self, double y)
{
  return PLATEAU_BISECT (i, 1, self->n_lines, self->lines[i].y > y) - 1;
}

GArray *
plateau_timeline_plan_list (const PlateauTimelinePlan *self,
                            double top,
                            double bottom,
                            guint32 spare)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 first = plateau_timeline_plan_find (self, top);
  guint32 end = MIN (plateau_timeline_plan_find (self, bottom) + 1 + spare, self->n_lines);

  for (guint32 i = first - MIN (first, spare); i < end; i++)
    g_array_append_val (rows, self->lines[i].row);
  return rows;
}
