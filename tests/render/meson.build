unit_tests += {'render': [
  'changes',
  'compact-chart',
  'export',
  'first-screen',
  'html',
  'palette',
  'picture',
  'properties',
  'timeline-rows',
  'views',
]}
