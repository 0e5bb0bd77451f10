foreach name : ['ensembles', 'granules', 'learner']
  tests += {
    'source': 'model/trees' / name + '.c',
    'helpers': files('../sample.c'),
    'layer': model_dep,
  }
endforeach
