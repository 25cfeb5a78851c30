/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marker-list.h"

#include "plateau-matcher.h"

GArray *
plateau_list_markers (const PlateauResult *result, const char *filter, GCancellable *cancellable)
{
  const PlateauProfile *profile = result->profile;
  g_autoptr (GArray) markers = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (PlateauMatcher) matcher = NULL;

  if (filter != NULL && *filter != '\0')
    matcher = plateau_matcher_new (profile, filter, 0, cancellable, NULL);

  for (guint32 i = 0; i < profile->n_markers && !g_cancellable_is_cancelled (cancellable); i++)
    if (plateau_result_has_marker (result, i)
        && (matcher == NULL || plateau_matcher_test_marker (matcher, i)))
      g_array_append_val (markers, i);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&markers);
}
