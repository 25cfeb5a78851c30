render_sources = files(
  'plateau-axis.c',
  'plateau-callouts.c',
  'plateau-change.c',
  'plateau-chart-marks.c',
  'plateau-chart-view.c',
  'plateau-description.c',
  'plateau-flame-view.c',
  'plateau-fold.c',
  'plateau-graph.c',
  'plateau-labels.c',
  'plateau-lane-markers.c',
  'plateau-layout.c',
  'plateau-marker-line.c',
  'plateau-marker-view.c',
  'plateau-painter.c',
  'plateau-palette.c',
  'plateau-picture.c',
  'plateau-sandwich-view.c',
  'plateau-scene.c',
  'plateau-sheet.c',
  'plateau-sides.c',
  'plateau-svg.c',
  'plateau-timeline-legend.c',
  'plateau-timeline-paint.c',
)
subdir('html')

render_deps = [analysis_dep, pangocairo_dep]
render_dep = declare_dependency(
  link_with: static_library('plateau-render', render_sources, dependencies: render_deps,
    include_directories: include_directories('html')),
  include_directories: include_directories('.', 'html'),
  dependencies: render_deps,
)
