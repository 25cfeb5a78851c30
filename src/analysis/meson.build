analysis_sources = files(
  'plateau-buckets.c',
  'plateau-callers.c',
  'plateau-chart-build.c',
  'plateau-chart.c',
  'plateau-hot-spots.c',
  'plateau-intervals.c',
  'plateau-marker-groups.c',
  'plateau-marker-list.c',
  'plateau-marker-rows.c',
  'plateau-matcher.c',
  'plateau-owners.c',
  'plateau-outline.c',
  'plateau-paths.c',
  'plateau-pyramid.c',
  'plateau-query-check.c',
  'plateau-query-text.c',
  'plateau-query.c',
  'plateau-result.c',
  'plateau-sandwich.c',
  'plateau-search.c',
  'plateau-transforms.c',
  'plateau-tree-build.c',
  'plateau-tree-invert.c',
  'plateau-tree.c',
  'plateau-weights.c',
)

analysis_deps = [model_dep]
analysis_dep = declare_dependency(
  link_with: static_library('plateau-analysis', analysis_sources, dependencies: analysis_deps),
  include_directories: include_directories('.'),
  dependencies: analysis_deps,
)
