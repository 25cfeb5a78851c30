unit_tests += {'base': [
]}
