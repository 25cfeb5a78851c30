unit_tests += {'render': [
  'changes',
  'compact-chart',
  'export',
  'html',
  'palette',
  'picture',
  'properties',
  'views',
]}
