unit_tests += {'model': [
  'builder',
  'module',
]}
