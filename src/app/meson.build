app_sources = files(
  'state/plateau-results.c',
  'state/plateau-runner.c',
  'state/plateau-view-state.c',
)

# Templates and style sheets, each under its base name in the resource bundle.
app_assets = [
]

resource_entries = []
foreach asset : app_assets
  resource_entries += '<file alias="@0@">@1@</file>'.format(asset.split('/')[-1], asset)
endforeach

app_resources = gnome.compile_resources('plateau-resources',
  configure_file(input: 'plateau.gresource.xml.in', output: 'plateau.gresource.xml',
    configuration: {'prefix': resource_path, 'entries': '\n'.join(resource_entries)}),
  source_dir: ['.', meson.project_source_root() / 'data'],
  c_name: 'plateau',
)

app_deps = [io_dep, gtk_dep, adwaita_dep]
app_inc = include_directories('.', 'panels', 'state', 'views')

# Linked whole, since only a constructor refers to the resources.
app_dep = declare_dependency(
  link_whole: static_library('plateau-app', app_sources, app_resources,
    include_directories: app_inc, dependencies: app_deps),
  include_directories: app_inc,
  dependencies: app_deps,
)
