document_test_dep = declare_dependency(dependencies: [document_dep, analysis_test_dep])

foreach name : ['damage', 'formats', 'history', 'project']
  tests += {
    'source': 'document' / name + '.c',
    'layer': document_test_dep,
    'helpers': ['document/work.c'],
  }
endforeach

subdir('export')
