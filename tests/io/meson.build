unit_tests += {'io': [
]}
