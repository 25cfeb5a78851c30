unit_tests += {'render': [
  'changes',
  'picture',
  'views',
]}
