app_sources = files(
  'analysis-page.c',
  'application.c',
  'chooser.c',
  'examples.c',
  'export-actions.c',
  'notifier.c',
  'open-actions.c',
  'page-extra.c',
  'preferences.c',
  'project-actions.c',
  'recent.c',
  'results-view.c',
  'shortcuts.c',
  'sidebar.c',
  'table-card.c',
  'text-factory.c',
  'toast.c',
  'welcome.c',
  'window.c',
)

# Templates and style sheets, under ui/.
templates = [
  'about.ui',
  'analysis-page.ui',
  'results-view.ui',
  'shortcuts.ui',
  'style.css',
  'table-card.ui',
  'welcome-row.ui',
  'welcome.ui',
  'window.ui',
]

subdir('work')
subdir('settings')
subdir('data')
subdir('plot')
subdir('predict')
subdir('prototypes')
subdir('intervals')
subdir('help')

resource_entries = []
foreach path : templates + icons
  resource_entries += '<file>@0@</file>'.format(path)
endforeach
foreach path : examples
  resource_entries += '<file compressed="true">@0@</file>'.format(path)
endforeach

resource_list = configure_file(
  input: meson.project_source_root() / 'data/granary.gresource.xml.in',
  output: 'granary.gresource.xml',
  configuration: {'PATH': resource_path, 'FILES': '\n'.join(resource_entries)},
)
app_sources += gnome.compile_resources(
  'resources',
  resource_list,
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'gr',
)

app_deps = [
  document_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('md4c'),
]

# Whole, because nothing calls the resources: they register themselves.
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, dependencies: app_deps),
  sources: compiled_schema,
  dependencies: app_deps,
)
