io_sources = files(
  'plateau-export-data.c',
  'plateau-export-write.c',
  'plateau-export.c',
  'plateau-load-job.c',
  'plateau-load.c',
  'plateau-loader.c',
  'plateau-origin.c',
  'plateau-side-names.c',
  'plateau-report.c',
  'plateau-resolve.c',
  'plateau-snapshot.c',
  'plateau-source-text.c',
  'plateau-viewpoint-save.c',
  'plateau-viewpoint.c',
)

io_deps = [formats_dep, render_dep, gio_unix_dep]
io_dep = declare_dependency(
  link_with: static_library('plateau-io', io_sources, dependencies: io_deps,
    c_pch: glib_pch),
  include_directories: include_directories('.'),
  dependencies: io_deps,
)
