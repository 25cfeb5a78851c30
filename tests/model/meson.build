unit_tests += {'model': [
  'builder',
  'join',
  'metadata',
  'module',
  'own-code',
  'names',
  'rewrite',
]}
