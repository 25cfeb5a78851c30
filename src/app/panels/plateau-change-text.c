/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-change-text.h"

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
  const char *fate = plateau_change_get_fate (total);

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
