unit_tests += {'analysis': [
  'callers',
  'chart',
  'comparison',
  'lines',
  'markers',
  'outline',
  'query',
  'query-random',
  'result',
  'sort',
  'tables',
  'timeline',
]}
