foreach name : ['knn', 'linear', 'models', 'neural', 'search', 'svr', 'worker']
  tests += {'source': 'model' / name + '.c', 'helpers': files('sample.c'), 'layer': model_dep}
endforeach

subdir('trees')
