unit_tests += {'formats': [
]}
