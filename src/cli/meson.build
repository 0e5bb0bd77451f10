cli_sources = files('inspect.c', 'json.c', 'main.c', 'options.c', 'print.c', 'printout.c', 'progress.c')
cli_deps = [document_dep, dependency('json-glib-1.0')]
