support_sources = files(
  'plateau-test-bytes.c',
  'plateau-test-load.c',
  'plateau-test-profile.c',
  'plateau-test-random.c',
)

support_dep = declare_dependency(
  link_with: static_library('plateau-test-support', support_sources, dependencies: io_dep),
  include_directories: include_directories('.'),
  dependencies: io_dep,
)
