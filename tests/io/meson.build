unit_tests += {'io': [
  'load',
  'source-text',
]}
