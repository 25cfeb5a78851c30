app_sources = files(
  'panels/plateau-details.c',
  'panels/plateau-figure-cell.c',
  'panels/plateau-function-list.c',
  'panels/plateau-index-model.c',
  'panels/plateau-marker-cell.c',
  'panels/plateau-marker-page.c',
  'panels/plateau-name-cell.c',
  'panels/plateau-panel-style.c',
  'panels/plateau-search-page.c',
  'panels/plateau-side-panel.c',
  'panels/plateau-table.c',
  'state/plateau-results.c',
  'state/plateau-runner.c',
  'state/plateau-view-state.c',
)

# Templates and style sheets, each under its base name in the resource bundle.
app_assets = [
  'panels/panels.css',
  'panels/plateau-function-list.ui',
  'panels/plateau-marker-page.ui',
  'panels/plateau-search-page.ui',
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
