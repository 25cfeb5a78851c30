# Each layer sees only the headers of the layers that it names, so includes go one way.
subdir('base')
subdir('model')
subdir('formats')
subdir('analysis')
subdir('render')
subdir('io')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
