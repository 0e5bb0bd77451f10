foreach name : ['forecast', 'input', 'real-data']
  tests += {
    'source': 'analysis/forecast' / name + '.c',
    'helpers': ['analysis/forecast/run.c'],
    'layer': analysis_test_dep,
  }
endforeach
