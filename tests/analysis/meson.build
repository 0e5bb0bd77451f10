foreach name : ['large-tables', 'odd-tables']
  tests += {'source': 'analysis' / name + '.c', 'layer': analysis_test_dep}
endforeach

subdir('sampling')
subdir('predict')
subdir('forecast')
subdir('prototypes')
subdir('intervals')
