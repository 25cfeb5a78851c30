render_sources = files(
  'paint/plateau-painter.c',
  'paint/plateau-svg.c',
  'picture/plateau-caption.c',
  'picture/plateau-captioned-picture.c',
  'picture/plateau-description.c',
  'picture/plateau-picture.c',
  'scene/plateau-labels.c',
  'scene/plateau-palette.c',
  'scene/plateau-scene.c',
  'timeline/plateau-timeline-data.c',
  'timeline/plateau-timeline-graph.c',
  'timeline/plateau-timeline-layout.c',
  'timeline/plateau-timeline-legend.c',
  'timeline/plateau-timeline-plan.c',
  'views/plateau-axis.c',
  'views/plateau-boxes.c',
  'views/plateau-callouts.c',
  'views/plateau-change.c',
  'views/plateau-chart-marks.c',
  'views/plateau-chart-view.c',
  'views/plateau-flame-view.c',
  'views/plateau-fold.c',
  'views/plateau-graph.c',
  'views/plateau-lane-markers.c',
  'views/plateau-layout.c',
  'views/plateau-marker-line.c',
  'views/plateau-marker-view.c',
  'views/plateau-sandwich-view.c',
  'views/plateau-sides.c',
  'views/plateau-view.c',
)
subdir('html')

render_inc = include_directories('html', 'paint', 'picture', 'scene', 'timeline', 'views')
render_deps = [analysis_dep, pangocairo_dep]
render_dep = declare_dependency(
  link_with: static_library('plateau-render', render_sources, dependencies: render_deps,
    include_directories: render_inc,
    c_pch: glib_pch),
  include_directories: render_inc,
  dependencies: render_deps,
)
