/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-output.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-error.h"

void
plateau_output_init (PlateauOutput *self, GCancellable *cancellable)
{
  self->budget = (PlateauBudget){ .cancellable = cancellable };
  self->bytes = PLATEAU_COLUMN (char, &self->budget);
  self->notes = g_strv_builder_new ();
}

void
plateau_output_clear (PlateauOutput *self)
{
  plateau_column_clear (&self->bytes);
  g_strv_builder_unref (self->notes);
}

gboolean
plateau_output_has_failed (PlateauOutput *self)
{
  return plateau_budget_is_spent (&self->budget);
}

GBytes *
plateau_output_finish (PlateauOutput *self, GError **error)
{
  gsize length = self->bytes.len;

  if (g_cancellable_set_error_if_cancelled (self->budget.cancellable, error))
    return NULL;
  if (self->budget.exhausted)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
                           _ ("The file would not fit in memory. Export fewer tracks or a shorter "
                              "range."));
      return NULL;
    }
  return g_bytes_new_take (plateau_column_steal (&self->bytes), length);
}

void
plateau_output_note (PlateauOutput *self, gboolean applies, const char *note)
{
  if (applies)
    g_strv_builder_add (self->notes, note);
}

void
plateau_output_add (PlateauOutput *self, const char *text)
{
  plateau_column_append (&self->bytes, text, strlen (text));
}

static void
add_integer (PlateauOutput *self, guint64 value)
{
  char digits[20];
  gsize start = sizeof digits;

  do
    digits[--start] = (char)('0' + value % 10);
  while ((value /= 10) != 0);
  plateau_column_append (&self->bytes, digits + start, sizeof digits - start);
}

void
plateau_output_add_number (PlateauOutput *self, double value)
{
  char text[DBL_MAX_10_EXP + 64];
  int magnitude;

  if (value < 0)
    plateau_output_add (self, "-");
  value = fmin (fabs (value), DBL_MAX);
  if (value == floor (value) && value < 0x1p63)
    {
      add_integer (self, (guint64)value);
      return;
    }

  magnitude = (int)floor (log10 (value)) + 1;
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG + 1; digits++)
    {
      char format[16];

      g_snprintf (format, sizeof format, "%%.%df", MAX (digits - magnitude, 0));
      if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, value), NULL) == value)
        break;
    }
  if (strchr (text, '.') != NULL)
    for (char *last = text + strlen (text) - 1; *last == '0'; last--)
      *last = '\0';
  plateau_output_add (self, text);
  /* Without a decimal point, a reader might try to fit it in an integer. */
  if (value >= 0x1p63)
    plateau_output_add (self, ".0");
}
