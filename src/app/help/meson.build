app_sources += files('block-view.c', 'help.c', 'manual.c', 'markdown.c')

help_entries = []
foreach path : ['help.css', 'help.ui'] + manual_files
  help_entries += '<file>@0@</file>'.format(path)
endforeach

app_sources += gnome.compile_resources(
  'help-resources',
  configure_file(
    input: meson.project_source_root() / 'data/granary.gresource.xml.in',
    output: 'help.gresource.xml',
    configuration: {'PATH': resource_path + 'Help', 'FILES': '\n'.join(help_entries)},
  ),
  source_dir: [meson.project_source_root() / 'ui/help', meson.project_source_root() / 'docs'],
  c_name: 'gr_help',
)
