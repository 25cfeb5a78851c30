unit_tests += {'io': [
  'export-data',
  'limits',
  'load',
  'merge',
  'perf-data',
  'source-text',
  'variations',
]}
