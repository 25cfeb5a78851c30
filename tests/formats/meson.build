unit_tests += {'formats': [
  'd3-flame-graph',
  'call-graph',
  'callgrind',
  'firefox',
  'flamegraph-svg',
  'folded',
  'fprof',
  'input',
  'jslb',
  'json',
  'speedscope',
  'symbols',
]}
