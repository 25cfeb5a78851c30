unit_tests += {'render': [
  'picture',
  'views',
]}
