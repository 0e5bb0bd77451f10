foreach name : ['scores', 'study']
  tests += {'source': 'analysis/sampling' / name + '.c', 'layer': analysis_test_dep}
endforeach
