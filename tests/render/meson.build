unit_tests += {'render': [
]}
