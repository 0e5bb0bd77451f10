foreach name : ['knn', 'models']
  tests += {'source': 'model' / name + '.c', 'helpers': files('sample.c'), 'layer': model_dep}
endforeach
