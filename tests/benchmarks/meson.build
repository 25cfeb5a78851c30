subdir('generator')

# Built so that it keeps compiling, but not a test: see docs/performance.md.
executable('plateau-benchmark', 'plateau-benchmark.c', dependencies: io_dep)

window_benchmark = executable('plateau-benchmark-window', 'plateau-benchmark-window.c',
  dependencies: app_dep)
if find_program('xvfb-run', required: false).found()
  benchmark('window', find_program('python3'),
    args: [files('../e2e/session.py'), window_benchmark],
    depends: compiled_schemas, timeout: 300, verbose: true,
    env: {'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data'})
endif
