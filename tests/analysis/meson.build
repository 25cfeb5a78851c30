unit_tests += {'analysis': [
  'chart',
  'lines',
  'markers',
  'outline',
  'result',
]}
