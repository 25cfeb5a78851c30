model_sources = files(
  'plateau-binary.c',
  'plateau-builder-finish.c',
  'plateau-builder-frames.c',
  'plateau-builder-runs.c',
  'plateau-builder-states.c',
  'plateau-builder-warnings.c',
  'plateau-builder.c',
  'plateau-export-data.c',
  'plateau-function-key.c',
  'plateau-function-label.c',
  'plateau-function-match.c',
  'plateau-idle-tracks.c',
  'plateau-join.c',
  'plateau-marker-group.c',
  'plateau-metadata.c',
  'plateau-metric-match.c',
  'plateau-module.c',
  'plateau-profile-sort.c',
  'plateau-profile.c',
  'plateau-sample-writer.c',
  'plateau-stable-name.c',
  'plateau-stack-table.c',
  'plateau-variants.c',
)

model_deps = [base_dep]
model_dep = declare_dependency(
  link_with: static_library('plateau-model', model_sources, dependencies: model_deps,
    c_pch: glib_pch),
  include_directories: include_directories('.'),
  dependencies: model_deps,
)
