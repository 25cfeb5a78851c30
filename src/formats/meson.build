formats_sources = files(
  'plateau-decoder.c',
  'plateau-folded-line.c',
  'plateau-folded.c',
  'plateau-format.c',
  'plateau-frame-name.c',
  'plateau-input.c',
  'plateau-json-scanner.c',
  'plateau-json.c',
  'plateau-probe.c',
  'plateau-speedscope.c',
)

formats_deps = [model_dep, json_dep, zlib_dep, zstd_dep]
formats_dep = declare_dependency(
  link_with: static_library('plateau-formats', formats_sources, dependencies: formats_deps),
  include_directories: include_directories('.'),
  dependencies: formats_deps,
)
