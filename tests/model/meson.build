foreach name : ['knn', 'lstm', 'models', 'search', 'svr', 'worker']
  tests += {'source': 'model' / name + '.c', 'helpers': files('sample.c'), 'layer': model_dep}
endforeach
