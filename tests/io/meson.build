unit_tests += {'io': [
  'export-data',
  'export-write',
  'limits',
  'load',
  'merge',
  'perf-data',
  'sandbox',
  'source-maps',
  'source-text',
  'variations',
  'viewpoint',
]}
