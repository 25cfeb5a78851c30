unit_tests += {'model': [
  'builder',
  'join',
  'module',
  'names',
]}
