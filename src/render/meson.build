render_sources = files(
  'paint/plateau-labels.c',
  'paint/plateau-painter.c',
  'paint/plateau-sheet.c',
  'paint/plateau-svg.c',
  'paint/plateau-timeline-legend.c',
  'paint/plateau-timeline-paint.c',
  'scene/plateau-change.c',
  'scene/plateau-description.c',
  'scene/plateau-layout.c',
  'scene/plateau-palette.c',
  'scene/plateau-picture.c',
  'scene/plateau-scene.c',
  'views/plateau-axis.c',
  'views/plateau-callouts.c',
  'views/plateau-chart-marks.c',
  'views/plateau-chart-view.c',
  'views/plateau-flame-view.c',
  'views/plateau-fold.c',
  'views/plateau-graph.c',
  'views/plateau-lane-markers.c',
  'views/plateau-marker-line.c',
  'views/plateau-marker-view.c',
  'views/plateau-sandwich-view.c',
  'views/plateau-sides.c',
)
subdir('html')

render_inc = include_directories('html', 'paint', 'scene', 'views')
render_deps = [analysis_dep, pangocairo_dep]
render_dep = declare_dependency(
  link_with: static_library('plateau-render', render_sources, dependencies: render_deps,
    include_directories: render_inc,
    c_pch: glib_pch),
  include_directories: render_inc,
  dependencies: render_deps,
)
