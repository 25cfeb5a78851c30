app_sources = files(
  'panels/plateau-copy-table.c',
  'panels/plateau-details-calls.c',
  'panels/plateau-details-cause.c',
  'panels/plateau-details-listing.c',
  'panels/plateau-details-parts.c',
  'panels/plateau-details-source.c',
  'panels/plateau-details.c',
  'panels/plateau-figure-cell.c',
  'panels/plateau-function-list.c',
  'panels/plateau-hot-spot-page.c',
  'panels/plateau-index-model.c',
  'panels/plateau-list-menu.c',
  'panels/plateau-marker-cell.c',
  'panels/plateau-marker-columns.c',
  'panels/plateau-marker-listing.c',
  'panels/plateau-marker-page.c',
  'panels/plateau-name-cell.c',
  'panels/plateau-panel-style.c',
  'panels/plateau-search-page.c',
  'panels/plateau-side-panel.c',
  'panels/plateau-table.c',
  'plateau-action-table.c',
  'plateau-application.c',
  'plateau-dialogs.c',
  'plateau-explorer.c',
  'plateau-export-action.c',
  'plateau-fixed-width.c',
  'plateau-keys.c',
  'plateau-page-actions.c',
  'plateau-page.c',
  'plateau-query-actions.c',
  'plateau-selection-menu.c',
  'plateau-welcome.c',
  'plateau-widgets.c',
  'plateau-window.c',
  'plateau-wrap-layout.c',
  'state/plateau-results.c',
  'state/plateau-runner.c',
  'state/plateau-selected.c',
  'state/plateau-settings.c',
  'state/plateau-source.c',
  'state/plateau-view-state.c',
  'views/plateau-call-tree-columns.c',
  'views/plateau-call-tree-list.c',
  'views/plateau-call-tree-row.c',
  'views/plateau-call-tree.c',
  'views/plateau-camera.c',
  'views/plateau-canvas-input.c',
  'views/plateau-canvas.c',
  'views/plateau-chip-bar.c',
  'views/plateau-filter-popover.c',
  'views/plateau-hover-card.c',
  'views/plateau-query-bar.c',
  'views/plateau-status-bar.c',
  'views/plateau-texture.c',
  'views/plateau-timeline-data.c',
  'views/plateau-timeline-input.c',
  'views/plateau-timeline-strip.c',
  'views/plateau-track-chooser.c',
  'views/plateau-warning-bar.c',
  'views/plateau-zoom.c',
)

# Templates and style sheets, each under its base name in the resource bundle.
app_assets = [
  'panels/panels.css',
  'panels/plateau-function-list.ui',
  'panels/plateau-hot-spot-page.ui',
  'panels/plateau-marker-page.ui',
  'panels/plateau-search-page.ui',
  'plateau-explorer.ui',
  'plateau-page.ui',
  'plateau-welcome.ui',
  'plateau-window.ui',
  'style.css',
  'views/plateau-call-tree.ui',
  'views/plateau-filter-popover.ui',
  'views/plateau-hover-card.ui',
  'views/plateau-query-bar.ui',
  'views/plateau-status-bar.ui',
  'views/plateau-track-chooser.ui',
]

resource_entries = []
foreach asset : app_assets
  resource_entries += '<file alias="@0@">@1@</file>'.format(asset.split('/')[-1], asset)
endforeach

app_resources = gnome.compile_resources('plateau-resources',
  configure_file(input: 'plateau.gresource.xml.in', output: 'plateau.gresource.xml',
    configuration: {'prefix': resource_path, 'app_id': app_id,
      'entries': '\n'.join(resource_entries)}),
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

plateau = executable('plateau', 'main.c', compiled_schemas, dependencies: app_dep, install: true)
