cli_sources = files(
  'inspect.c',
  'json.c',
  'main.c',
  'options.c',
  'print.c',
  'printout.c',
  'progress.c',
  'rerun.c',
  'sandbox.c',
)
cli_deps = [document_dep, dependency('gio-unix-2.0')]
