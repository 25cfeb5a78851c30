unit_tests += {'analysis': [
  'chart',
  'markers',
  'result',
]}
