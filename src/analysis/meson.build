analysis_sources = files(
)

analysis_deps = [model_dep]
analysis_dep = declare_dependency(
  link_with: static_library('plateau-analysis', analysis_sources, dependencies: analysis_deps),
  include_directories: include_directories('.'),
  dependencies: analysis_deps,
)
