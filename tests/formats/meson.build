unit_tests += {'formats': [
  'firefox',
]}
