unit_tests += {'io': [
  'load',
]}
