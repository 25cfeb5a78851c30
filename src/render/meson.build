render_sources = files(
)

render_deps = [analysis_dep, pangocairo_dep]
render_dep = declare_dependency(
  link_with: static_library('plateau-render', render_sources, dependencies: render_deps),
  include_directories: include_directories('.'),
  dependencies: render_deps,
)
