unit_tests += {'render': [
  'changes',
  'export',
  'html',
  'picture',
  'properties',
  'views',
]}
