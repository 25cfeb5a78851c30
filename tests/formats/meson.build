unit_tests += {'formats': [
  'd3-flame-graph',
  'firefox',
  'flamegraph-svg',
  'folded',
  'input',
  'json',
  'speedscope',
]}
