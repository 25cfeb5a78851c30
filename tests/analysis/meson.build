unit_tests += {'analysis': [
  'callers',
  'chart',
  'lines',
  'markers',
  'outline',
  'result',
  'timeline',
]}
