tests += {
  'source': 'cli/commands.c',
  'layer': declare_dependency(dependencies: [base_dep, dependency('json-glib-1.0')]),
}
