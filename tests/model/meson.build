unit_tests += {'model': [
  'builder',
  'join',
  'metadata',
  'module',
  'names',
]}
