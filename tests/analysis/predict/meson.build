tests += {'source': 'analysis/predict/scores.c', 'layer': analysis_dep}

foreach name : ['cases', 'comparison', 'real-data']
  tests += {
    'source': 'analysis/predict/@0@.c'.format(name),
    'helpers': files('sample.c'),
    'layer': analysis_test_dep,
  }
endforeach
