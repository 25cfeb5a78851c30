unit_tests += {'formats': [
  'firefox',
  'folded',
  'input',
  'json',
  'speedscope',
]}
