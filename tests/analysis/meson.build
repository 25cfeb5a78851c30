unit_tests += {'analysis': [
]}
