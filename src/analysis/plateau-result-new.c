/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-comparison.h"
#include "plateau-result-build.h"

PlateauResult *
plateau_result_new_full (PlateauProfile *profile,
                         const PlateauQuery *query,
                         gboolean with_tree,
                         PlateauPathCache *cache,
                         GCancellable *cancellable,
                         GError **error)
{
  g_return_val_if_fail (PLATEAU_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (query != NULL && cache != NULL, NULL);

  return plateau_profile_is_comparison (profile)
             ? plateau_comparison_build (profile, query, cache, cancellable, error)
             : plateau_result_build (profile, query, with_tree, cache, cancellable, error);
}

PlateauResult *
plateau_result_new (PlateauProfile *profile,
                    const PlateauQuery *query,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (PlateauPathCache) cache = plateau_path_cache_new ();

  return plateau_result_new_full (profile, query, TRUE, cache, cancellable, error);
}
