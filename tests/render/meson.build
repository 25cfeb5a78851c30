unit_tests += {'render': [
  'changes',
  'compact-chart',
  'export',
  'first-screen',
  'html',
  'lanes',
  'marker-chart',
  'palette',
  'picture',
  'properties',
  'timeline-rows',
  'views',
]}
