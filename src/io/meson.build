io_sources = files(
  'plateau-export-data.c',
  'plateau-export-write.c',
  'plateau-export.c',
  'plateau-folder.c',
  'plateau-load-plan.c',
  'plateau-load.c',
  'plateau-perf-cut.c',
  'plateau-perf-data.c',
  'plateau-side-names.c',
  'plateau-report.c',
  'plateau-source-text.c',
)

io_deps = [formats_dep, render_dep, gio_unix_dep]
io_dep = declare_dependency(
  link_with: static_library('plateau-io', io_sources, dependencies: io_deps,
    c_pch: glib_pch),
  include_directories: include_directories('.'),
  dependencies: io_deps,
)
