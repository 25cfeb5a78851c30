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
benchmark_programs = [
  plateau_cli,
  profile_generator,
  executable('plateau-measure', 'plateau-measure.c', dependencies: gio_dep),
  executable('plateau-benchmark', 'plateau-benchmark.c', dependencies: io_dep),
]

test('smoke', find_program('python3'), args: files('test_benchmark.py'),
  depends: benchmark_programs, suite: 'benchmarks', timeout: 120,
  env: {'PLATEAU_BUILD': meson.project_build_root(), 'LC_ALL': 'C.UTF-8',
    'PYTHONDONTWRITEBYTECODE': '1'})

# See docs/performance.md.
benchmark('targets', find_program('python3'),
  args: [files('benchmark.py'), meson.project_build_root()],
  depends: benchmark_programs, timeout: 0, verbose: true, env: {'PYTHONDONTWRITEBYTECODE': '1'})
