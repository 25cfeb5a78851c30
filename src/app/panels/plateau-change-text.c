/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-change-text.h"

/* Beyond this a factor is easier to read than a percent, and fits the column. */
#define MAX_GROWTH 10
#define MAX_FACTOR 9999

const char *
plateau_side_get_title (PlateauSide side)
{
  return side == PLATEAU_BEFORE ? _ ("Before") : _ ("After");
}

double
plateau_change_get_whole (const PlateauResult *result)
{
  const PlateauComparison *comparison = result->comparison;

  if (comparison == NULL)
    return result->whole;
  return fmax (result->whole, comparison->sides[PLATEAU_BEFORE]->whole * comparison->scale);
}

/* NULL for what is on both sides. */
static const char *
get_fate (const PlateauDelta *total)
{
  if ((total->before == 0) == (total->after == 0))
    return NULL;
  return total->before == 0 ? C_ ("change", "new") : C_ ("change", "gone");
}

char *
plateau_change_format_share (const PlateauDelta *delta, const PlateauDelta *total)
{
  if (get_fate (total) != NULL)
    return g_strdup (get_fate (total));
  if (delta->before == delta->after)
    return g_strdup ("");
  if (delta->before == 0)
    return g_strdup (C_ ("change", "from 0"));
  if (delta->before > 0 && delta->after / delta->before > MAX_FACTOR)
    return g_strdup_printf (">%d×", MAX_FACTOR);
  if (delta->before > 0 && delta->after / delta->before > MAX_GROWTH)
    return g_strdup_printf ("%.0f×", delta->after / delta->before);
  return plateau_delta_format_percent (delta);
}

void
plateau_add_change_columns (PlateauTextTable *table, const char *title, gboolean normalized)
{
  const char *parts[PLATEAU_N_CHANGE_COLUMNS] = { normalized ? _ ("Before, Normalized")
                                                             : _ ("Before"),
                                                  _ ("After"), _ ("Change"), _ ("Relative Change"),
                                                  _ ("Note") };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      /* Translators: the title of a column, as in "Self: Before" */
      g_autofree char *both = g_strdup_printf (C_ ("column", "%s: %s"), title, parts[i]);

      plateau_text_table_add_column (
          table, both, i + 1 < G_N_ELEMENTS (parts) ? PLATEAU_ALIGN_RIGHT : PLATEAU_ALIGN_LEFT);
    }
}

void
plateau_add_change_cells (PlateauTextTable *table,
                          const PlateauDelta *delta,
                          const PlateauDelta *total,
                          PlateauUnit unit,
                          double largest)
{
  const char *noise =
      !delta->significant && delta->before != delta->after ? _ ("within noise") : "";
  const char *fate = get_fate (total);

  plateau_text_table_add_figure (table, delta->before, unit, largest);
  plateau_text_table_add_figure (table, delta->after, unit, largest);
  plateau_text_table_add_figure (table, delta->after - delta->before, unit, largest);
  if (delta->before != 0)
    plateau_text_table_add_percent (table, delta->after - delta->before, fabs (delta->before));
  else
    plateau_text_table_add_cell (table, "");
  plateau_text_table_take_cell (
      table, fate != NULL ? g_strconcat (fate, *noise != '\0' ? ", " : "", noise, NULL)
                          : g_strdup (noise));
}
