unit_tests += {'io': [
  'export-data',
  'load',
  'merge',
  'perf-data',
  'source-text',
]}
