unit_tests += {'base': [
  'containers',
  'memory',
  'text',
  'text-table',
]}
