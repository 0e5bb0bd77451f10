foreach name : ['neighbours', 'sort']
  tests += {'source': 'numeric' / name + '.c', 'layer': numeric_dep}
endforeach
