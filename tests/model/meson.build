unit_tests += {'model': [
  'builder',
  'join',
  'module',
]}
