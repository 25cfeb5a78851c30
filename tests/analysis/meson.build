unit_tests += {'analysis': [
  'chart',
  'markers',
  'outline',
  'result',
]}
