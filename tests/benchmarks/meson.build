subdir('generator')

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

if get_option('gui')
  window_benchmark = executable('plateau-benchmark-window', 'plateau-benchmark-window.c',
    dependencies: app_dep)

  # See docs/performance.md.
  benchmark('targets', find_program('python3'),
    args: [files('benchmark.py'), meson.project_build_root()],
    depends: [benchmark_programs, window_benchmark, compiled_schemas], timeout: 0, verbose: true,
    env: {'PYTHONDONTWRITEBYTECODE': '1'})
endif
