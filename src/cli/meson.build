cli_sources = files(
  'main.c',
  'plateau-cli-arguments.c',
  'plateau-cli-callers.c',
  'plateau-cli-counts.c',
  'plateau-cli-diff.c',
  'plateau-cli-export.c',
  'plateau-cli-files.c',
  'plateau-cli-gate.c',
  'plateau-cli-info.c',
  'plateau-cli-markers.c',
  'plateau-cli-names.c',
  'plateau-cli-output.c',
  'plateau-cli-query-options.c',
  'plateau-cli-query.c',
  'plateau-cli-report.c',
  'plateau-cli-result.c',
  'plateau-cli-summary.c',
  'plateau-cli-thumbnail.c',
  'plateau-cli-top.c',
  'plateau-cli-tree.c',
)

plateau_cli = executable('plateau-cli', cli_sources, dependencies: io_dep, install: true)
