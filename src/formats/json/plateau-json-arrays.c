/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-json-runs.h"
#include "plateau-json-steps.h"
#include "plateau-json.h"

static void
read_remaining_doubles (PlateauJson *self, PlateauColumn *column)
{
  while (next_member (self, ']'))
    {
      double value;

      plateau_json_run_doubles (self->window, column);
      value = plateau_json_read_double (self, (double)NAN);
      if (self->error == NULL)
        plateau_column_push (column, double, value);
    }
}

void
plateau_json_read_doubles (PlateauJson *self, PlateauColumn *column)
{
  plateau_json_enter_array (self);
  read_remaining_doubles (self, column);
}

static void
widen (PlateauColumn *column)
{
  PlateauColumn wide = PLATEAU_COLUMN (double, column->budget);

  for (gsize i = 0; i < column->len; i++)
    plateau_column_push (&wide, double, plateau_json_number_at (column, i));
  plateau_column_clear (column);
  *column = wide;
}

void
plateau_json_push_number (PlateauColumn *column, double value)
{
  if (column->item_size == sizeof (double))
    plateau_column_push (column, double, value);
  else if (isnan (value))
    plateau_column_push (column, gint32, PLATEAU_JSON_NARROW_NULL);
  else if (fabs (value) <= G_MAXINT32 && value == (gint32)value && (value != 0 || !signbit (value)))
    plateau_column_push (column, gint32, (gint32)value);
  else
    {
      widen (column);
      plateau_column_push (column, double, value);
    }
}

void
plateau_json_read_numbers (PlateauJson *self, PlateauColumn *column)
{
  plateau_json_enter_array (self);
  while (column->item_size != sizeof (double))
    {
      double value;

      if (!next_member (self, ']'))
        return;
      plateau_json_run_narrow (self->window, column);
      value = plateau_json_read_double (self, (double)NAN);
      if (self->error == NULL)
        plateau_json_push_number (column, value);
    }
  read_remaining_doubles (self, column);
}

static guint32
read_index (PlateauJson *self)
{
  gint64 value = plateau_json_read_int (self, -1);

  if (value >= PLATEAU_NONE)
    plateau_json_fail (self, _ ("An index is too large"));
  return value < 0 || value > PLATEAU_NONE ? PLATEAU_NONE : (guint32)value;
}

void
plateau_json_read_indexes (PlateauJson *self, PlateauColumn *column)
{
  plateau_json_enter_array (self);
  while (next_member (self, ']'))
    {
      guint32 index;

      plateau_json_run_indexes (self->window, column);
      index = read_index (self);
      if (self->error == NULL)
        plateau_column_push (column, guint32, index);
    }
}
