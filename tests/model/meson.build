foreach name : ['knn', 'linear', 'models', 'neural', 'search', 'svr', 'worker']
  tests += {'source': 'model' / name + '.c', 'helpers': files('sample.c'), 'layer': model_dep}
endforeach

subdir('trees')

executable('model-bench', 'bench.c', 'sample.c', dependencies: model_dep, build_by_default: false)
