reading_dep = [table_dep, dependency('json-glib-1.0')]

foreach name : ['cases', 'dialects', 'import', 'large', 'real-files']
  tests += {'source': 'table' / name + '.c', 'layer': reading_dep, 'helpers': files('reading.c')}
endforeach

subdir('prepare')
