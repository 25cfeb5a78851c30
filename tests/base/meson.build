unit_tests += {'base': [
  'containers',
  'json-writer',
  'memory',
  'text',
]}
