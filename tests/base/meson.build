unit_tests += {'base': [
  'containers',
  'text',
  'text-table',
]}
