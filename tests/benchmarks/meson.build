subdir('generator')

# Built so that it keeps compiling, but not a test: see docs/performance.md.
executable('plateau-benchmark', 'plateau-benchmark.c', dependencies: io_dep)
