foreach name : ['report', 'trust']
  tests += {'source': 'analysis/intervals' / name + '.c', 'layer': analysis_test_dep}
endforeach
