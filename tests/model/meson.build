unit_tests += {'model': [
]}
