mime_types = []

# The Open dialog also offers names that are too common to claim in the file manager.
file_patterns = [
  '*.analysis', '*.data', '*.dump', '*.dump.gz', '*.htm', '*.html', '*.json', '*.json.gz',
  '*.json.zst', '*.out', '*.out.gz', '*.pb', '*.pb.gz', '*.perf', '*.prof', '*.svg', '*.txt',
  '*.txt.gz', '*flamegraph.js',
]

foreach line : import('fs').read('types.xml.in').split('\n')
  if line.contains('<mime-type ')
    mime_types += line.split('"')[1]
  elif line.contains('<glob ')
    file_patterns += line.split('"')[1]
  endif
endforeach

# pprof saves what it fetches as pprof.PROGRAM.METRICS.001.pb.gz, and counts up. GIO can match only
# the end of such a name.
saved_by_pprof = []
foreach metric : ['cpu', 'inuse_space', 'delay', 'goroutine']
  foreach number : range(1, 100)
    saved_by_pprof += '<glob pattern="*.@0@.@1@@2@.pb.gz"/>'.format(
      metric, number < 10 ? '00' : '0', number)
  endforeach
endforeach

# Flatpak exports only the icons that are named after the application.
mime_icon = app_id + '.profile'

mime_package = i18n.merge_file(
  input: configure_file(input: 'types.xml.in', output: 'types.xml.in',
    configuration: {'icon': mime_icon, 'saved_by_pprof': '\n    '.join(saved_by_pprof)}),
  output: app_id + '.xml', po_dir: meson.project_source_root() / 'po',
  install: true, install_dir: get_option('datadir') / 'mime' / 'packages')
