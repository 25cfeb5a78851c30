unit_tests += {'render': [
  'changes',
  'export',
  'html',
  'palette',
  'picture',
  'properties',
  'views',
]}
