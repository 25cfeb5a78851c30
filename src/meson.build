# Parsing GLib's and GTK's headers is most of a quick build's time. Each file still includes what it
# needs: build-aux/lint reads it without these.
glib_pch = '../../build-aux/pch/plateau-glib-pch.h'
gtk_pch = '../../build-aux/pch/plateau-gtk-pch.h'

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
