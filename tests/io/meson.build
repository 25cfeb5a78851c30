unit_tests += {'io': [
  'load',
  'merge',
  'perf-data',
  'source-text',
]}
