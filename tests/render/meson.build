unit_tests += {'render': [
  'changes',
  'export',
  'picture',
  'views',
]}
