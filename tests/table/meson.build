reading_dep = [table_dep, dependency('json-glib-1.0')]

foreach name : ['cases', 'dialects', 'import', 'real-files']
  tests += {'source': 'table' / name + '.c', 'layer': reading_dep, 'helpers': files('reading.c')}
endforeach

subdir('prepare')

# Only compiled here, so that it keeps up with the reader; tests/fuzz/reader.sh runs it.
static_library('fuzz-reader', '../fuzz/reader.c', dependencies: table_dep)
