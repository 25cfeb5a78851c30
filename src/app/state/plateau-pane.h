/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* The base of every widget that shows part of a tab. It watches the analysis and its view state,
 * and unparents all its children when it is disposed of.
 *
 * Properties:
 *   analysis  set once, before the pane is shown. A template passes it on to a child with
 *             <property name="analysis" bind-source="TheTemplateClass" bind-property="analysis"/>
 */
#define PLATEAU_TYPE_PANE (plateau_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (PlateauPane, plateau_pane, PLATEAU, PANE, GtkWidget)

struct _PlateauPaneClass
{
  GtkWidgetClass parent_class;

  /* @what is a PlateauChange and PlateauAnswer mask. It is PLATEAU_CHANGE_ALL when the analysis is
   * set and when its profile is replaced; every index that the pane kept is then void. */
  void (*changed) (PlateauPane *self, guint what);
};

/* NULL until the property is set. */
PlateauAnalysis *plateau_pane_get_analysis (gpointer self);
PlateauViewState *plateau_pane_get_state (gpointer self);
PlateauProfile *plateau_pane_get_profile (gpointer self);
/* NULL until the first is ready, and while the query fails. */
PlateauResult *plateau_pane_get_result (gpointer self);
