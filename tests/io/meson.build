unit_tests += {'io': [
  'load',
  'perf-data',
  'source-text',
]}
