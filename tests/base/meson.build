unit_tests += {'base': [
  'containers',
  'text',
]}
