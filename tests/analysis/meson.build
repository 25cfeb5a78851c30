unit_tests += {'analysis': [
  'callers',
  'chart',
  'lines',
  'markers',
  'outline',
  'query',
  'query-random',
  'result',
  'timeline',
]}
