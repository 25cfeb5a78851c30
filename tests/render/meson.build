unit_tests += {'render': [
  'picture',
]}
