unit_tests += {'io': [
  'export-data',
  'export-write',
  'limits',
  'load',
  'merge',
  'perf-data',
  'source-text',
  'variations',
  'viewpoint',
]}
