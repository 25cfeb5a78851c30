mime_types = []

# The Open dialog also offers names that are too common to claim in the file manager.
file_patterns = [
  '*.analysis', '*.data', '*.dump', '*.dump.gz', '*.htm', '*.html', '*.json', '*.json.gz',
  '*.json.zst', '*.out', '*.out.gz', '*.pb', '*.pb.gz', '*.prof', '*.svg', '*.txt', '*.txt.gz',
  '*flamegraph.js',
]

foreach line : import('fs').read('types.xml.in').split('\n')
  if line.contains('<mime-type ')
    mime_types += line.split('"')[1]
  elif line.contains('<glob ')
    file_patterns += line.split('"')[1]
  endif
endforeach

mime_package = i18n.merge_file(input: 'types.xml.in', output: app_id + '.xml',
  po_dir: meson.project_source_root() / 'po',
  install: true, install_dir: get_option('datadir') / 'mime' / 'packages')
